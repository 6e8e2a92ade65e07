"""The ways in which a visit ends."""

from typing import NamedTuple


class Farewell(NamedTuple):
    logged: str
    told: str = ""
    status: int = 1  # what the client's `ssh` exits with


QUIT = Farewell("quit", status=0)
DROPPED = Farewell("dropped")
CLOSING = Farewell("arcade closed", "The arcade is closing. Scores are saved. Thanks for playing!", 0)
IDLE = Farewell("idle", "You were idle for too long, so the game has closed. Come back any time.", 0)
CRASHED = Farewell("crashed", "Sorry, the game stopped on an internal error. Please connect again.")
BANNED = Farewell("banned", "This key is banned from this arcade.")
RENAMED = Farewell("name removed", "The host has removed your name. Connect again to play on.")
FULL = Farewell("arcade full", "Sorry, the arcade is full. Please try again in a few minutes.")
UNAVAILABLE = Farewell("could not be served", "Sorry, the arcade cannot serve you just now. Please try again later.")
NO_TERMINAL = Farewell("no terminal", "The game needs a terminal. Connect with `ssh -t`, or ask for `scores`.")
NO_SUCH_COMMAND = Farewell("unknown command", "This is a game: connect with no command. The only command is `scores`.")
