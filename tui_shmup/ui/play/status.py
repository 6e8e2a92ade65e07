"""The upper part of the side panel: how the run is going."""

import math
import textwrap
from functools import lru_cache

from rich.style import Style

from tui_shmup.game.views import HealthView, HudView, PilotView
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.render.passes.team import PILOT_COLOURS
from tui_shmup.ui.widgets.lines import Line, bar, blank_controls, fit, line_width
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT

LABEL_WIDTH = 7
PILOT_STYLES = tuple(Style(color=f"#{colour:06x}", bold=True) for colour in PILOT_COLOURS)


def status_groups(view: HudView, status: RunStatus, width: int) -> list[list[Line]]:
    """Only what the level has, in groups that belong together."""
    room = width - LABEL_WIDTH
    groups = [
        _names(view, status, width),
        _figures(view, status, room),
        *_pilots(view, status, width),
        _risks(view, room),
        _boss(view, width),
    ]
    return [group for group in groups if group]


def wrapped(text: str, style: Style, width: int) -> list[Line]:
    return [[(line, style)] for line in _wrap(text, width)]


@lru_cache(maxsize=32)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(textwrap.wrap(blank_controls(text), width))


def _names(view: HudView, status: RunStatus, width: int) -> list[Line]:
    heading = f"{status.heading} " if status.heading else ""
    lines: list[Line] = [[(heading, ACCENT), (fit(view.level_name, width - len(heading)), KEY)]]
    if heading and len(heading + view.level_name) > width:
        lines = [[(heading, ACCENT)], [(fit(view.level_name, width), KEY)]]
    return [*lines, [(fit(view.area, width), LABEL)]] if view.area else lines


def _figures(view: HudView, status: RunStatus, room: int) -> list[Line]:
    lines: list[Line] = [[_label("SCORE"), (f"{view.score:>{room},}", KEY)]]
    if status.best is not None and (status.best or view.is_arcade):
        beaten = view.score > status.best
        lines.append([_label("BEST"), (f"{max(view.score, status.best):>{room},}", GOLD if beaten else LABEL)])
    if not view.is_arcade:
        lines.append([_label("KILLS"), (f"{view.kills:>{room},}", TEXT)])
    if view.round is not None:
        lines.append([_label("WAVE"), (f"{view.round:>{room},}", TEXT)])
    if view.progress is not None:
        lines.append([_label("STAGE"), *bar(view.progress, room, ACCENT)])
    return lines


def _pilots(view: HudView, status: RunStatus, width: int) -> list[list[Line]]:
    if len(view.pilots) == len(PILOT_STYLES):
        return [[line for index in range(len(view.pilots)) for line in _team_pilot(view, status, index, width)]]
    watched: list[Line] = [[(fit(name, width), PILOT_STYLES[0])] for name in status.pilot_names]
    return [[*watched, *_pilot(pilot, width - LABEL_WIDTH)] for pilot in view.pilots]


def _team_pilot(view: HudView, status: RunStatus, index: int, width: int) -> list[Line]:
    """Describe one of two pilots in three lines, so that both fit the smallest window."""
    pilot = view.pilots[index]
    tag = "YOU" if index == status.own_pilot else f"P{index + 1}"
    name = status.pilot_names[index] if index < len(status.pilot_names) else ""
    title = tag if name == tag else f"{tag} {name}"
    states = _team_states(pilot, width - len(f"{tag} …"))
    lines: list[Line] = [[(fit(title, width - line_width(states)), PILOT_STYLES[index]), *states]]
    if pilot.health:
        lines.append([_label("HP"), *_hit_points(pilot.health, width - LABEL_WIDTH)])
    supplies = []
    if pilot.bombs is not None:
        supplies += [_label("BOMBS"), (f"{pilot.bombs:<2}", GOOD)]
    if pilot.max_power > 1:
        supplies += [("POWER ", LABEL), (f"{pilot.power}/{pilot.max_power}", ACCENT)]
    return [*lines, supplies] if supplies else lines


def _team_states(pilot: PilotView, room: int) -> Line:
    """Say that a pilot is down or away, or else give the seconds of as many of their timers as fit."""
    if pilot.health and pilot.health.current == 0:
        return [(" DOWN", KEY + DANGER)]
    if pilot.away:
        return [(" AWAY", KEY + DANGER)]
    timers = [(f" {label} {seconds}", style) for label, seconds, style in _timers(pilot)]
    while line_width(timers) > room and timers:
        timers.pop()
    return timers


def _timers(pilot: PilotView) -> list[tuple[str, int, Style]]:
    """List the label, whole seconds and style of each pickup that has yet to wear off."""
    timers = (("SHIELD", pilot.shield, GOOD), ("RAPID", pilot.rapid_fire, GOLD))
    return [(label, math.ceil(seconds), style) for label, seconds, style in timers if seconds]


def _pilot(pilot: PilotView, room: int) -> list[Line]:
    lines: list[Line] = []
    if pilot.health:
        lines.append([_label("HP"), *_hit_points(pilot.health, room)])
    if pilot.bombs is not None:
        bombs = "◆ " * pilot.bombs if 2 * pilot.bombs <= room else f"◆ {pilot.bombs}"
        lines.append([_label("BOMBS"), (bombs, GOOD) if bombs else ("none", LABEL)])
    if pilot.max_power > 1:
        lines.append([_label("POWER"), *_gauge(pilot.power, pilot.max_power, room, ACCENT)])
    lines += [[_label(label), (f"{seconds} s", style)] for label, seconds, style in _timers(pilot)]
    if pilot.reviving:
        lines.append([("Reviving…", GOLD)])
    return lines


def _risks(view: HudView, room: int) -> list[Line]:
    lines: list[Line] = []
    if chain := view.chain:
        multiplier = f"×{chain.multiplier} "
        about_to_fall = chain.multiplier > 1 and chain.time_left < 1 / 3
        gauge = bar(chain.to_next, room - len(multiplier), DANGER if about_to_fall else GOLD)
        lines.append([_label("CHAIN"), (multiplier, KEY + GOLD), *gauge])
    if view.gem_worth is not None:
        lines.append([_label("GEM"), (f"{view.gem_worth:,}", KEY + GOOD), (" each", LABEL)])
    if view.grazes is not None:
        lines.append([_label("GRAZE"), (f"{view.grazes:,}", TEXT)])
    return lines


def _boss(view: HudView, width: int) -> list[Line]:
    if boss := view.boss:
        count = f"{boss.phase + 1}/{len(boss.phase_names)} "
        phase = fit(boss.phase_names[boss.phase], width - len(count))
        return [[(fit(boss.title.upper(), width), KEY + DANGER)], [(count, LABEL), (phase, TEXT)]]
    if view.warning:
        return [[(fit(view.warning.upper(), width), KEY + DANGER)], [("is coming", TEXT)]]
    return []


def _hit_points(health: HealthView, room: int) -> Line:
    figure = f"{health.current}/{health.max}"
    room_left = room - len(figure)
    gap = " " if 2 * health.max <= room_left else ""
    if health.max >= room_left:
        return _gauge(health.current, health.max, room, DANGER)
    held, lost = f"♥{gap}" * health.current, f"♡{gap}" * (health.max - health.current)
    return [(held, DANGER), (lost.ljust(room_left - len(held)), FAINT), (figure, TEXT)]


def _gauge(value: int, most: int, room: int, style: Style) -> Line:
    figure = f" {value}/{most}"
    return [*bar(value / most, room - len(figure), style), (figure, TEXT)]


def _label(text: str) -> tuple[str, Style]:
    return text.ljust(LABEL_WIDTH), LABEL
