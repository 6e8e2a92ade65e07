"""Every Health and every pool, live."""

from functools import partial

from tui_shmup.ui.debugger.pages.pools import pool_table
from tui_shmup.ui.debugger.rows import Rows, health_style
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, TEXT

_FLAGS_HEADING = " dead invuln remove"
_MOST_PINNED = 12  # rows of pools that stay in view below a long list of Health


def health_page(state: DebuggerState, rows: Rows) -> None:
    room = rows.width - len(_FLAGS_HEADING)
    rows.add(Span("HEALTH", KEY + ACCENT), Span(f"hp{_FLAGS_HEADING}".rjust(rows.width - len("HEALTH")), LABEL))
    rows.add_actors(state.debugger.ids_with_health(), lambda actor: _health_row(state, actor, room))
    pools = [(), *pool_table(state.debugger.game.pools(), rows.width)]
    if len(pools) <= _MOST_PINNED:
        rows.footer = pools
    else:
        rows.add_all(pools)


def _health_row(state: DebuggerState, actor: int, room: int) -> Row:
    view = state.debugger.describe(actor).view
    health = view.health
    assert health
    hp = f" {health.current}/{health.max}"
    name = fit(view.name or view.prefab or f"#{actor}", room - len(hp))
    flags = ((health.dead, 5, DANGER), (health.invulnerable, 7, GOLD), (health.remove_on_death, 7, TEXT))
    return [
        Span(name, KEY + GOLD if actor == state.debugger.selected else TEXT, partial(state.pick, actor)),
        Span(hp, health_style(health)),
        *(Span(("yes" if on else "no").rjust(width), style if on else FAINT) for on, width, style in flags),
    ]
