"""The SSH arcade: a gateway that speaks SSH, and a fork server that starts a game on a pty for each player."""
