"""Every Health, as a bar behind its actor's name, and below them the pools."""

import math
from functools import partial
from typing import NamedTuple

from rich.cells import set_cell_size
from rich.style import Style

from tui_shmup.game.views import ActorView, HealthView
from tui_shmup.ui.debugger.pages.pools import pool_table
from tui_shmup.ui.debugger.rows import Rows, health_style
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Callback, Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, GOLD, KEY, LABEL, TEXT

_STAYS_MARK = "*"
_LOW = 1 / 3  # of the maximum
_FULL_BAR = Style(bgcolor="#17603f")
_HURT_BAR = Style(bgcolor="#6b5514")
_LOW_BAR = Style(bgcolor="#86252b")
_INVULNERABLE_BAR = Style(bgcolor="#1f4f80")


class _Widths(NamedTuple):
    id: int
    name: int
    hp: int


def health_page(state: DebuggerState, rows: Rows) -> None:
    summary = state.debugger.health_summary()
    id_width = len(f"#{summary.ids.max(initial=0)}")
    hp_width = len(f"{summary.largest_max}/{summary.largest_max}")
    widths = _Widths(id_width, rows.width - id_width - hp_width - 2, hp_width)
    rows.header = [[Span("HEALTH", KEY + ACCENT), Span("hp".rjust(rows.width - len("HEALTH")), LABEL)]]
    rows.add_actors(summary.ids, lambda actor: _health_row(state, state.debugger.describe(actor).view, widths))
    if not len(summary.ids):
        rows.prose("No actor has Health.", LABEL)
    if summary.any_stays_when_dead:
        rows.add(Span(f"{_STAYS_MARK} not removed on death".rjust(rows.width), LABEL))
    rows.footer = [(), *pool_table(state.debugger.game.pools(), rows.width)]


def _health_row(state: DebuggerState, view: ActorView, widths: _Widths) -> Row:
    health = view.health
    assert health
    status = " dead" if health.dead else " invuln" if health.invulnerable else ""
    name = (view.name or view.prefab or "actor") + ("" if health.remove_on_death else f" {_STAYS_MARK}")
    is_selected = view.id == state.debugger.selected
    text = fit(name, widths.name - len(status)) + status
    pick = partial(state.pick, view.id)
    return [
        Span(f"#{view.id}".rjust(widths.id), KEY + GOLD if is_selected else LABEL, pick),
        Span(" "),
        *_bar(text, widths.name, health, KEY + GOLD if is_selected else TEXT, pick),
        Span(f" {health.current}/{health.max}".rjust(widths.hp + 1), health_style(health)),
    ]


def _bar(text: str, width: int, health: HealthView, style: Style, pick: Callback) -> Row:
    """Colour the background of as much of a text as there is HP left."""
    share = health.current / health.max
    colour = _FULL_BAR if share == 1 else _HURT_BAR if share > _LOW else _LOW_BAR
    if health.invulnerable:
        colour = _INVULNERABLE_BAR
    cells = math.ceil(width * share)
    filled = set_cell_size(text, cells)
    rest = set_cell_size(text[len(filled) :], width - cells)
    return [Span(filled, style + colour, pick), Span(rest, style, pick)]
