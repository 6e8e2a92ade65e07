"""The box over an arcade's title screen that lists who is playing."""

from tui_shmup.play.live.messages import Lobby
from tui_shmup.ui.widgets.lines import Line, fit
from tui_shmup.ui.widgets.palette import ACCENT, GOLD, LABEL, TEXT

MOST_PLAYERS = 4
_NAME_WIDTH = 10
_SCORE_WIDTH = 10


def playing_now_lines(lobby: Lobby, width: int) -> list[Line]:
    """List the leading players and the rooms that want a partner, or nothing if the arcade is empty."""
    lines: list[Line] = [[("PLAYING NOW", ACCENT)]] if lobby.players else []
    for player in lobby.players[:MOST_PLAYERS]:
        stage = fit(player.stage, width - _NAME_WIDTH - _SCORE_WIDTH - 1)
        score = f"{player.score:>{_SCORE_WIDTH},}"
        lines.append([(f"{fit(player.name, _NAME_WIDTH)} ", TEXT), (stage, LABEL), (score, TEXT)])
    if len(lobby.players) > MOST_PLAYERS:
        lines.append([(f"and {len(lobby.players) - MOST_PLAYERS} more", LABEL)])
    waiting = [room.pilots[0] for room in lobby.rooms if len(room.pilots) == 1 and not room.has_word]
    if waiting:
        lines.append([(fit(f"Looking for a partner: {', '.join(waiting)}", width), GOLD)])
    return lines
