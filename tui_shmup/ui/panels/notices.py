"""What the banner says."""

from textual.geometry import Size

from tui_shmup.game.game import Game
from tui_shmup.terminal.sizes import SMALLEST_SIZE
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.palette import ACCENT, DANGER, GOLD, GOOD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.lines import Line
from tui_shmup.ui.pauses import Pauses

SEE_FATAL_HIT = "see the fatal hit"


def notice(pauses: Pauses, game: Game, keymap: Keymap, window: Size) -> list[Line]:
    """The most pressing thing to say, or no lines during play."""

    def offer(**words: str) -> Line:
        pieces = [((f"  {keymap.label(action)}", KEY), (f" {word}", LABEL)) for action, word in words.items()]
        (first, style), *rest = [piece for pair in pieces for piece in pair]
        return [(first.lstrip(), style), *rest]

    if pauses.too_small:
        return [
            [("Window too small", KEY + GOLD)],
            [("Needs {}x{}".format(*SMALLEST_SIZE), TEXT)],
            [(f"Now {window.width}x{window.height}", LABEL)],
        ]
    if game.outcome != "playing":
        title, colour = ("STAGE CLEAR", GOOD) if game.outcome == "won" else ("GAME OVER", DANGER)
        return [
            [(title, KEY + colour)],
            (),
            [("SCORE ", LABEL), (f"{game.score:,}", TEXT), ("   KILLS ", LABEL), (f"{game.kills:,}", TEXT)],
            (),
            offer(retry="retry", quit="quit"),
            *([offer(fatal_hit=SEE_FATAL_HIT)] if game.outcome == "lost" else []),
        ]
    if pauses.by_player:
        return [
            [("PAUSED", KEY + ACCENT)],
            (),
            offer(pause="resume", retry="retry", quit="quit"),
            offer(settings="settings", help="help"),
        ]
    if pauses.silent:
        return [[("CONNECTION LOST", KEY + GOLD)], [("Paused until it is back", TEXT)], (), offer(pause="play anyway")]
    return [[("READY ", LABEL), (str(pauses.count), KEY + GOLD)]] if pauses.count else []
