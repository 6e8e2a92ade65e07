"""The gateway's side of flying together and of watching. It routes messages and keeps time, and runs no game."""
