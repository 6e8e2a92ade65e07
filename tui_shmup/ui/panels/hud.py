"""The side panel during play."""

import math
import textwrap

from rich.style import Style

from tui_shmup.game.views import HealthView, HudView, PilotView
from tui_shmup.ui.controls.hints import fly_keys
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.lines import Line, LinesPanel, fit, line_width, printable

LABEL_WIDTH = 7
LEGEND_COLUMN = 10


class Hud(LinesPanel):
    DEFAULT_CSS = "Hud { background: $surface; padding: 1 0 0 1; }"

    def describe(self, view: HudView, keymap: Keymap, steering: str | None, modes: list[str]) -> None:
        """`steering` is the line that says how it works; None if nobody is flying. `modes` are what is switched on."""
        width, height = self.size.width - 1, self.size.height  # the legend may use the last column
        if width <= LABEL_WIDTH:
            return
        status = _status(view, width)
        if modes:
            status.append([(" ".join(modes), GOOD)])
        if view.hint:
            status += [(), *_wrapped(view.hint, GOLD, width)]
        if steering is None:
            keys = [*_replay_legend(keymap), ()]
        else:
            clauses = [steering] if len(steering) <= width else steering.split(", ")
            keys = [line for clause in clauses for line in _wrapped(clause, ACCENT, width)]
            keys += [*_legend(view, keymap, width), ()]
        gap = height - len(status) - len(keys)
        self.show([*status, *[()] * max(gap, 1), *keys])


def _status(view: HudView, width: int) -> list[Line]:
    room = width - LABEL_WIDTH
    lines: list[Line] = [[(fit(view.level_name, width), KEY)]]
    if view.area:
        lines.append([(fit(view.area, width), LABEL)])
    lines += [
        (),
        [_label("SCORE"), (f"{view.score:>{room},}", KEY)],
        [_label("KILLS"), (f"{view.kills:>{room},}", TEXT)],
    ]
    if view.progress is not None:
        lines.append([_label("STAGE"), *_bar(view.progress, room, ACCENT)])
    for pilot in view.pilots:
        lines += [(), *_pilot(pilot, room)]
    return lines


def _pilot(pilot: PilotView, room: int) -> list[Line]:
    lines: list[Line] = []
    if pilot.health:
        lines.append([_label("HP"), *_hit_points(pilot.health, room)])
    for label, seconds, style in (("SHIELD", pilot.shield, GOOD), ("RAPID", pilot.rapid_fire, GOLD)):
        if seconds:
            lines.append([_label(label), (f"{math.ceil(seconds)} s", style)])
    if pilot.reviving:
        lines.append([("Reviving…", GOLD)])
    return lines


def _hit_points(health: HealthView, room: int) -> Line:
    figure = f"{health.current}/{health.max}"
    room -= len(figure)
    if 2 * health.max > room:
        return [*_bar(health.current / health.max, room - 1, DANGER), (f" {figure}", TEXT)]
    lost = "♡ " * (health.max - health.current)
    return [("♥ " * health.current, DANGER), (lost.ljust(room - 2 * health.current), FAINT), (figure, TEXT)]


def _legend(view: HudView, keymap: Keymap, width: int) -> list[Line]:
    thrust = any(pilot.has_thrust for pilot in view.pilots)
    rows = [
        ((fly_keys(keymap), "fly"), (keymap.label("up"), "rise") if thrust else (keymap.label("fire"), "fire")),
        ((keymap.label("focus"), "focus"), (keymap.label("pause"), "pause")),
        ((keymap.label("inspect"), "inspect"), (keymap.label("help"), "help")),
    ]
    lines: list[Line] = []
    for first, second in rows:
        left, right = ([(key, KEY), (f" {word}", LABEL)] for key, word in (first, second))
        lines.append([*left, (" " * max(1, max(width // 2 + 1, LEGEND_COLUMN) - line_width(left)), LABEL), *right])
    return lines


def _replay_legend(keymap: Keymap) -> list[Line]:
    label = keymap.label
    words = {"{ } < >": "seek", "- +": "speed", label("inspect"): "inspect", label("quit"): "quit"}
    return [[(key, KEY), (f" {word}", LABEL)] for key, word in words.items()]


def _label(text: str) -> tuple[str, Style]:
    return text.ljust(LABEL_WIDTH), LABEL


def _bar(fraction: float, width: int, style: Style) -> Line:
    filled = math.ceil(fraction * width)
    return [("━" * filled, style), ("─" * (width - filled), FAINT)]


def _wrapped(text: str, style: Style, width: int) -> list[Line]:
    return [[(line, style)] for line in textwrap.wrap(printable(text), width)]
