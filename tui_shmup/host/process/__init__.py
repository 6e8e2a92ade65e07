"""What lies between the gateway and a game's process: starting it, its pty, and the pipes and their messages."""
