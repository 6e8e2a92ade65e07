"""The reasons for which an SSH session ends or is refused."""

from typing import NamedTuple


class ExitReason(NamedTuple):
    log_text: str
    message: str = ""  # shown to the player
    status: int = 1  # what the client's `ssh` exits with


MAYBE_UNSAVED = "Your latest score may not have been saved."
ALL_SAVED = "Scores are saved."  # said at closing time, only if the game has confirmed it

QUIT = ExitReason("quit", status=0)
DROPPED = ExitReason("dropped")
CLOSING = ExitReason("arcade closed", "The arcade is closing. Thanks for playing!", 0)
IDLE = ExitReason("idle", "You were idle for too long, so the game has closed. Come back any time.", 0)
CRASHED = ExitReason("crashed", "Sorry, the game stopped on an internal error. Please connect again.")
BANNED = ExitReason("banned", "This key is banned from this arcade.")
RENAMED = ExitReason("name removed", "The host has removed your name. Connect again to play on.")
FULL = ExitReason("arcade full", "Sorry, the arcade is full. Please try again in a few minutes.")
DRAINING = ExitReason("draining", "Sorry, this host is about to restart. Please connect again.")
MOVED = ExitReason("run moved", "Your run has been continued from another connection, so this one has closed.", 0)
UNAVAILABLE = ExitReason("could not be served", "Sorry, the arcade cannot serve you just now. Please try again later.")
NO_TERMINAL = ExitReason("no terminal", "The game needs a terminal. Connect with `ssh -t`, or ask for `scores`.")
NO_SUCH_COMMAND = ExitReason(
    "unknown command",
    "This is a game: connect with no command. The only commands are "
    "`coop ROOM`, `watch [NAME]`, `who`, `scores [--json]` and `replay ID`.",
)
NO_ROOM_TO_WATCH = ExitReason("too many watchers", "Sorry, too many people are watching. Please try again later.")
NO_SUCH_REPLAY = ExitReason("no such replay", "No score has that id. `scores --json` lists them.")
REPLAY_ON_TERMINAL = ExitReason(
    "replay on a terminal", "A terminal would garble a replay. Use: ssh HOST replay ID > FILE"
)
