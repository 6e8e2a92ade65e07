"""The hierarchy, and the prefabs that can be spawned into it."""

from functools import partial

from rich.cells import cell_len

from tui_shmup.game.debug.actor_tree import Group
from tui_shmup.ui.debugger.rows import GAP, Rows, button, health_style, wrapped
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, KEY, LABEL, SWITCHED_OFF, TEXT

_LONGEST_LAYER = 13
_DEEPEST_INDENT = 5


def actors_page(state: DebuggerState, rows: Rows) -> None:
    wanted = f"filter: {fit(state.actor_filter, 9).rstrip()}" if state.actor_filter else "filter"
    filter_button = button(wanted, state.ask_filter)
    if state.lists_prefabs:
        rows.add(filter_button, GAP, button("back", partial(state.turn_to, "Actors")))
        _prefabs(state, rows)
    else:
        rows.add(filter_button, GAP, button("pick", state.aim), GAP, button("spawn", state.list_prefabs))
        _tree(state, rows)
    rows.footer = _selection(state, rows.width)


def _prefabs(state: DebuggerState, rows: Rows) -> None:
    wanted = state.actor_filter.strip().lower()
    prefabs = sorted(prefab for prefab in state.debugger.level.prefabs if wanted in prefab.lower())

    def prefab_row(index: int) -> Row:
        prefab = prefabs[index]
        style = KEY + GOLD if prefab == state.prefab_to_spawn else TEXT
        return [Span("+ ", ACCENT), Span(fit(prefab, rows.width - 2), style, partial(state.ask_where_to_spawn, prefab))]

    rows.add_many(len(prefabs), prefab_row)
    if not prefabs:
        rows.prose("No prefab matches the filter." if wanted else "This level has no prefabs.", LABEL)


def _tree(state: DebuggerState, rows: Rows) -> None:
    tree = state.debugger.tree(state.actor_filter)
    rows.add_actors(tree.ids, lambda actor: _actor_row(state, actor, 0, rows.width))
    for group in tree.groups:
        rows.add(*_group_row(state, group, rows.width), key=group.prefab)
        if group.prefab in state.open_groups:
            rows.add_actors(group.ids, lambda actor: _actor_row(state, actor, 1, rows.width))
    if not len(tree.ids) and not tree.groups:
        rows.prose("No actor matches the filter." if state.actor_filter else "There are no actors.", LABEL)


def _actor_row(state: DebuggerState, actor: int, indent: int, width: int) -> Row:
    record = state.debugger.describe(actor)
    view = record.view
    is_selected = actor == state.debugger.selected
    depth = min(indent + record.depth, _DEEPEST_INDENT)
    margin = ("●" if is_selected else " ") + " " + "  " * depth
    if record.depth:
        margin = margin[:-2] + "└ "
    if view.health:
        summary = Span(f" {view.health.current}/{view.health.max}", health_style(view.health))
    else:
        layer = fit(view.layer or "", _LONGEST_LAYER).rstrip()
        summary = Span(f" {layer}".rstrip(), LABEL if view.collider_enabled else SWITCHED_OFF)
    # A long name is cut before its id, which tells twins apart.
    suffix = "" if view.name else f" #{actor}"
    room = width - len(margin) - cell_len(summary.text)
    name = fit(record.label.removesuffix(suffix), room - len(suffix)).rstrip() + suffix
    return [
        Span(margin, GOLD if is_selected else FAINT),
        Span(fit(name, room), KEY + GOLD if is_selected else TEXT, partial(state.pick, actor)),
        summary,
    ]


def _group_row(state: DebuggerState, group: Group, width: int) -> Row:
    arrow = "▼" if group.prefab in state.open_groups else "▶"
    toggle = partial(state.open_groups.symmetric_difference_update, [group.prefab])
    count = f" ×{len(group.ids):,}"
    return [Span(fit(f"{arrow} {group.prefab}", width - len(count)), ACCENT, toggle), Span(count, LABEL)]


def _selection(state: DebuggerState, width: int) -> list[Row]:
    debugger = state.debugger
    actor = debugger.selected
    if actor is None:
        return []
    name = [Span("● ", GOLD), Span(fit(debugger.label(actor), width - 2), KEY + GOLD)]
    return [name, *wrapped(debugger.absence(actor) or "", DANGER, width, indent=2)]
