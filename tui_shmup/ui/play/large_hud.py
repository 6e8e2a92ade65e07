"""What the side panel adds when it has room: the score in large digits, a boss's phases, enemies and pools."""

from collections.abc import Mapping, Sequence

from rich.style import Style

from tui_shmup.game.views import ActorView, BossView, PoolView
from tui_shmup.ui.widgets.lines import Line, bar, fit, heading
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, TEXT

_DIGITS = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
)
_DIGIT_WIDTH = 4
_MOST_PADDED_DIGITS = 8
_FIGURE_WIDTH = 8


def large_score(score: int, width: int) -> list[Line]:
    """Write the score in large digits, with leading zeros. Returns no lines if it does not fit."""
    places = (width + 1) // _DIGIT_WIDTH
    figures = str(score)
    if score < 0 or len(figures) > places:
        return []
    zeros = "0" * (min(places, _MOST_PADDED_DIGITS) - len(figures))
    margin = " " * ((width + 1 - len(zeros + figures) * _DIGIT_WIDTH) // 2)
    return [[(margin + _spell(zeros, row), FAINT), (_spell(figures, row), GOLD)] for row in _DIGITS]


def _spell(figures: str, row: str) -> str:
    return "".join(row[int(figure) * _DIGIT_WIDTH :][:_DIGIT_WIDTH] for figure in figures)


def phase_lines(boss: BossView, width: int) -> list[Line]:
    """Show a boss's HP and list its phases, with a mark on the present one."""
    lines = [heading("PHASES", width), bar(boss.hp, width, DANGER)]
    for number, name in enumerate(boss.phase_names):
        mark, style = ("▶ ", KEY) if number == boss.phase else ("· ", LABEL if number < boss.phase else TEXT)
        lines.append([(mark, DANGER), (fit(name, width - len(mark)), style)])
    return lines


def enemy_lines(enemies: Sequence[ActorView], width: int, height: int) -> list[Line]:
    """Show the HP of as many enemies as fit."""
    rows = [
        _gauge(enemy.name or enemy.prefab or f"#{enemy.id}", enemy.health.current, enemy.health.max, width, DANGER)
        for enemy in enemies
        if enemy.health
    ]
    return [heading("ENEMY HP", width), *rows][:height] if height > 1 else []


def pool_lines(pools: Mapping[str, PoolView], width: int, height: int) -> list[Line]:
    """Show how many actors each pool has in play, against its most so far. The busiest are kept if not all fit."""
    used = sorted((name for name, pool in pools.items() if pool.peak), key=lambda name: -pools[name].peak)
    if not used or height < 2:
        return []
    rows = [_gauge(name, pools[name].active, pools[name].peak, width, ACCENT) for name in sorted(used[: height - 1])]
    return [heading("POOLS, IN PLAY / PEAK", width), *rows]


def _gauge(name: str, value: int, most: int, width: int, style: Style) -> Line:
    name_width = width * 2 // 5
    figure = f" {value}/{most}".rjust(_FIGURE_WIDTH)
    gauge = bar(value / most, width - name_width - len(figure), style)
    return [(fit(name, name_width - 1) + " ", LABEL), *gauge, (figure, TEXT)]
