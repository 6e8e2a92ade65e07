"""A game's side of flying together and of watching. `host/live` is the gateway's side."""
