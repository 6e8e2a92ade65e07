"""The hierarchy."""

from functools import partial

from tui_shmup.game.debug.actor_tree import Group
from tui_shmup.ui.debugger.rows import GAP, Rows, button, health_bar, health_style, wrapped
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, TEXT

_STATE_WIDTH = 14  # for the HP or the layer
_BAR_WIDTH = 6
_DEEPEST_INDENT = 5


def actors_page(state: DebuggerState, rows: Rows) -> None:
    tree = state.debugger.tree(state.actor_filter)
    wanted = f"filter: {fit(state.actor_filter, 9).rstrip()}" if state.actor_filter else "filter"
    rows.add(button(wanted, state.ask_filter), GAP, button("pick on field", state.aim))
    rows.add_actors(tree.ids, lambda actor: _actor_row(state, actor, 0, rows.width))
    for group in tree.groups:
        rows.add(*_group_row(state, group, rows.width), key=group.prefab)
        if group.prefab in state.open_groups:
            rows.add_actors(group.ids, lambda actor: _actor_row(state, actor, 1, rows.width))
    if not len(tree.ids) and not tree.groups:
        rows.prose("No actor matches the filter." if state.actor_filter else "There are no actors.", LABEL)
    rows.footer = _selection(state, rows.width)


def _actor_row(state: DebuggerState, actor: int, indent: int, width: int) -> Row:
    record = state.debugger.describe(actor)
    view = record.view
    is_selected = actor == state.debugger.selected
    depth = min(indent + record.depth, _DEEPEST_INDENT)
    margin = ("●" if is_selected else " ") + " " + "  " * depth
    if record.depth:
        margin = margin[:-2] + "└ "
    summary: Row = [Span(" " + fit(view.layer or "", _STATE_WIDTH - 1), LABEL if view.collider_enabled else FAINT)]
    if health := view.health:
        figure = f" {health.current}/{health.max}".ljust(_STATE_WIDTH - _BAR_WIDTH - 1)
        summary = [GAP, *health_bar(health, _BAR_WIDTH), Span(figure, health_style(health))]
    name = fit(record.label, width - len(margin) - max(sum(len(span.text) for span in summary), _STATE_WIDTH))
    return [
        Span(margin, GOLD if is_selected else FAINT),
        Span(name, KEY + GOLD if is_selected else TEXT, partial(state.pick, actor)),
        *summary,
    ]


def _group_row(state: DebuggerState, group: Group, width: int) -> Row:
    arrow = "▼" if group.prefab in state.open_groups else "▶"
    toggle = partial(state.open_groups.symmetric_difference_update, [group.prefab])
    return [
        Span(fit(f"{arrow} {group.prefab}", width - _STATE_WIDTH), ACCENT, toggle),
        Span(f" ×{len(group.ids):,}", LABEL),
    ]


def _selection(state: DebuggerState, width: int) -> list[Row]:
    debugger, actor = state.debugger, state.debugger.selected
    if actor is None:
        return []
    name = [Span("● ", GOLD), Span(fit(debugger.label(actor), width - 2), KEY + GOLD)]
    return [name, *wrapped(debugger.absence(actor) or "", DANGER, width, indent=2)]
