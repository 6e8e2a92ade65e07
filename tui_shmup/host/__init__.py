"""The SSH arcade, which is three kinds of process.

- The gateway (`ssh/`, `process/`, `live/` and the modules of this folder) speaks SSH and decides who gets a game.
- The fork server (`worker/fork_server.py`) loads the game once, and forks a process for each player.
- A game (`worker/hosted_game.py`) runs on a pty of its own, and exchanges `messages` with the gateway on a pipe.
"""
