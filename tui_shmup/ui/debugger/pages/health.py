"""Every Health and every pool, live."""

from functools import partial

from tui_shmup.game.inspection import ids_with_health
from tui_shmup.game.views import actor_view, pool_views
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.pages.pools import pool_table
from tui_shmup.ui.debugger.rows import Rows, health_style
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.buttons import Piece, Row
from tui_shmup.ui.panels.lines import fit

_FLAGS_HEADING = " dead invuln remove"
_MOST_PINNED = 12  # rows of pools that stay in view below a long list of Health


def health_page(desk: Desk, rows: Rows) -> None:
    room = rows.width - len(_FLAGS_HEADING)
    rows.add(Piece("HEALTH", KEY + ACCENT), Piece(f"hp{_FLAGS_HEADING}".rjust(rows.width - len("HEALTH")), LABEL))
    rows.add_actors(ids_with_health(desk.world), lambda actor: _health_row(desk, actor, room))
    pools = [(), *pool_table(pool_views(desk.world), rows.width)]
    if len(pools) <= _MOST_PINNED:
        rows.footer = pools
    else:
        rows.add_all(pools)


def _health_row(desk: Desk, actor: int, room: int) -> Row:
    view = actor_view(desk.world, desk.world.slot_of[actor])
    health = view.health
    assert health
    hp = f" {health.current}/{health.max}"
    name = fit(view.name or view.prefab or f"#{actor}", room - len(hp))
    flags = ((health.dead, 5, DANGER), (health.invulnerable, 7, GOLD), (health.remove_on_death, 7, TEXT))
    return [
        Piece(name, KEY + GOLD if actor == desk.investigation.selected else TEXT, partial(desk.pick, actor)),
        Piece(hp, health_style(health)),
        *(Piece(("yes" if on else "no").rjust(width), style if on else FAINT) for on, width, style in flags),
    ]
