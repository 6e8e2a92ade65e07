"""The hierarchy."""

from functools import partial

from tui_shmup.game.actor_tree import Group, actor_tree
from tui_shmup.game.views import actor_view
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.rows import GAP, Rows, button, health_bar, health_style, wrapped
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.buttons import Piece, Row
from tui_shmup.ui.panels.lines import fit

_STATE_WIDTH = 14  # for the HP or the layer
_BAR_WIDTH = 6
_DEEPEST_INDENT = 5


def actors_page(desk: Desk, rows: Rows) -> None:
    tree = actor_tree(desk.world, desk.actor_filter)
    wanted = f"filter: {fit(desk.actor_filter, 9).rstrip()}" if desk.actor_filter else "filter"
    rows.add(button(wanted, desk.ask_filter), GAP, button("pick on field", desk.aim))
    rows.add_actors(tree.ids, lambda actor: _actor_row(desk, actor, 0, rows.width))
    for group in tree.groups:
        rows.add(*_group_row(desk, group, rows.width), key=group.prefab)
        if group.prefab in desk.open_groups:
            rows.add_actors(group.ids, lambda actor: _actor_row(desk, actor, 1, rows.width))
    if not len(tree.ids) and not tree.groups:
        rows.prose("No actor matches the filter." if desk.actor_filter else "There are no actors.", LABEL)
    rows.footer = _selection(desk, rows.width)


def _actor_row(desk: Desk, actor: int, indent: int, width: int) -> Row:
    slot = desk.world.slot_of[actor]
    life, view = desk.world.table.life(slot), actor_view(desk.world, slot)
    is_selected = actor == desk.investigation.selected
    depth = min(indent + len(life.ancestors), _DEEPEST_INDENT)
    margin = ("●" if is_selected else " ") + " " + "  " * depth
    if life.ancestors:
        margin = margin[:-2] + "└ "
    state: Row = [Piece(" " + fit(view.layer or "", _STATE_WIDTH - 1), LABEL if view.collider_enabled else FAINT)]
    if health := view.health:
        figure = f" {health.current}/{health.max}".ljust(_STATE_WIDTH - _BAR_WIDTH - 1)
        state = [GAP, *health_bar(health, _BAR_WIDTH), Piece(figure, health_style(health))]
    name = fit(life.label, width - len(margin) - max(sum(len(piece.text) for piece in state), _STATE_WIDTH))
    return [
        Piece(margin, GOLD if is_selected else FAINT),
        Piece(name, KEY + GOLD if is_selected else TEXT, partial(desk.pick, actor)),
        *state,
    ]


def _group_row(desk: Desk, group: Group, width: int) -> Row:
    arrow = "▼" if group.prefab in desk.open_groups else "▶"
    toggle = partial(desk.open_groups.symmetric_difference_update, [group.prefab])
    return [
        Piece(fit(f"{arrow} {group.prefab}", width - _STATE_WIDTH), ACCENT, toggle),
        Piece(f" ×{len(group.ids):,}", LABEL),
    ]


def _selection(desk: Desk, width: int) -> list[Row]:
    investigation, actor = desk.investigation, desk.investigation.selected
    if actor is None:
        return []
    name = [Piece("● ", GOLD), Piece(fit(investigation.label(actor), width - 2), KEY + GOLD)]
    return [name, *wrapped(investigation.absence(actor) or "", DANGER, width, indent=2)]
