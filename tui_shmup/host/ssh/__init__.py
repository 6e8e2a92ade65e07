"""The gateway: the arcade's SSH server."""
