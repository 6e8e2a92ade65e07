"""The commands that a client can give to `ssh`: what they mean, and the answers of those that need no game."""

import asyncio
from dataclasses import dataclass

from rich.cells import set_cell_size

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons
from tui_shmup.host.arcade import Arcade
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.process.messages import Destination
from tui_shmup.play.live.messages import LONGEST_ROOM_NAME, Lobby, name_problem
from tui_shmup.store.names import LONGEST_NAME
from tui_shmup.store.score_text import boards_json, boards_text

_STAGE_WIDTH = 28
_MOST_ID_DIGITS = 18


@dataclass(frozen=True)
class Answer:
    """What a command prints."""

    output: str | bytes


async def run_command(arcade: Arcade, command: str, *, has_terminal: bool) -> Answer | Destination | ExitReason:
    """Answer a command, or return the game that it asks for, or the reason for refusing it. Raises StoreError."""
    match command.split():
        case ["scores"]:
            return Answer(await asyncio.to_thread(boards_text, await arcade.scores()))
        case ["scores", "--json"]:
            return Answer(await asyncio.to_thread(boards_json, await arcade.scores()))
        case ["who"]:
            return Answer(_who_text(await arcade.hub.lobby()))
        case ["replay", entry]:
            return exit_reasons.REPLAY_ON_TERMINAL if has_terminal else await _replay(arcade, entry)
        case ["coop", *words] if words:
            problem = name_problem(" ".join(words), LONGEST_ROOM_NAME)
            refusal = ExitReason("bad room name", f"A room's name {problem}.")
            return refusal if problem else Destination("coop", " ".join(words))
        case ["watch", *words] if len(words) <= 1:
            return Destination("watch", printable("".join(words))[: 2 * LONGEST_NAME])
    return exit_reasons.NO_SUCH_COMMAND


async def _replay(arcade: Arcade, entry: str) -> Answer | ExitReason:
    if not (entry.isascii() and entry.isdigit() and len(entry) <= _MOST_ID_DIGITS):
        return exit_reasons.NO_SUCH_REPLAY
    scores = await arcade.scores()
    data = await asyncio.to_thread(scores.replay_data, int(entry))
    return exit_reasons.NO_SUCH_REPLAY if data is None else Answer(data)


def _who_text(lobby: Lobby) -> str:
    def row(name: str, stage: str, score: str) -> str:
        return f"{set_cell_size(name, LONGEST_NAME)} {set_cell_size(printable(stage), _STAGE_WIDTH)} {score:>10}"

    if not lobby.players:
        return "Nobody is playing just now."
    rows = [row(printable(player.name), player.stage, f"{player.score:,}") for player in lobby.players]
    return "\n".join([row("NAME", "STAGE", "SCORE"), *rows])
