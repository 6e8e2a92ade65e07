"""The log, newest first."""

from dataclasses import fields
from functools import partial

from rich.cells import cell_len
from rich.style import Style

from tui_shmup.game.debug.event_log import other_of, target_of
from tui_shmup.sim.state import events
from tui_shmup.sim.state.events import EVENT_TYPES, Event
from tui_shmup.ui.debugger.rows import Rows, button, checkbox, shown, wrapped
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, LABEL, TEXT

KINDS: dict[type[Event], tuple[str, Style]] = {
    events.CollisionEnter: ("Enter", GOOD),
    events.CollisionStay: ("Stay", LABEL),
    events.CollisionLeave: ("Leave", ACCENT),
    events.HealthChanged: ("Health", TEXT),
    events.Damaged: ("Damaged", GOLD),
    events.Died: ("Died", DANGER),
    events.Spawned: ("Spawned", LABEL),
    events.Released: ("Released", LABEL),
    events.LimitReached: ("Limit", DANGER),
    events.Fired: ("Fired", LABEL),
    events.Grazed: ("Grazed", ACCENT),
    events.Collected: ("Pickup", GOOD),
    events.Bombed: ("Bombed", GOLD),
    events.PhaseStarted: ("Phase", ACCENT),
    events.PhaseEnded: ("PhaseEnd", ACCENT),
    events.Scored: ("Scored", GOLD),
    events.HpEarned: ("ExtraHP", GOOD),
    events.CuePlayed: ("Cue", LABEL),
}
_BOX_COLUMNS = (12, 13, 0)  # widths; the last takes what is left
_FIRST_KINDS = 9  # offered at first, so that the log itself has room
_NAMING_FIELDS = ("name", "prefab")


def kind_of(kind: type[Event]) -> tuple[str, Style]:
    return KINDS.get(kind, (kind.__name__, TEXT))


def headline(event: Event) -> str:
    other = other_of(event)
    return f"{target_of(event)} ← {other}" if other else target_of(event)


def events_page(state: DebuggerState, rows: Rows) -> None:
    _filters(state, rows)
    logged = list(state.debugger.log.newest_first(state.debugger.game.tick))
    tick_width = len(str(state.debugger.game.tick))
    rows.add_many(2 * len(logged), lambda line: _event_row(state, logged[line // 2], line % 2, tick_width, rows.width))
    if not logged:
        rows.prose("No such events lately.", LABEL)
    if event := state.opened_event:
        values = [field.name for field in fields(event) if field.repr and not field.name.endswith(_NAMING_FIELDS)]
        text = "; ".join(f"{name} {shown(getattr(event, name))}" for name in values)
        name, style = kind_of(type(event))
        title = [Span(fit(f"{name} {headline(event)}", rows.width), style)]
        rows.footer = [[Span("─" * rows.width, FAINT)], title, *wrapped(text, TEXT, rows.width)]


def _filters(state: DebuggerState, rows: Rows) -> None:
    def toggle_actor() -> None:
        state.logs_selection_only = not state.logs_selection_only

    def toggle_offer() -> None:
        state.offers_all_kinds = not state.offers_all_kinds

    for first in range(0, len(EVENT_TYPES) if state.offers_all_kinds else _FIRST_KINDS, len(_BOX_COLUMNS)):
        spans = []
        for kind, width in zip(EVENT_TYPES[first:], _BOX_COLUMNS, strict=False):
            toggle = partial(state.logged_kinds.symmetric_difference_update, [kind])
            box = checkbox(kind in state.logged_kinds, kind_of(kind)[0], toggle)
            spans += [box, Span(" " * (width - len(box.text)))]
        rows.add(*spans)
    selected = state.debugger.selected
    if selected is None:
        rows.add(Span("Select an actor to filter by it.", LABEL))
    else:
        label = fit(f"only {state.debugger.label(selected)}", rows.width - len("[x] ")).rstrip()
        rows.add(checkbox(state.logs_selection_only, label, toggle_actor))
    rows.add(button("fewer kinds" if state.offers_all_kinds else "more kinds", toggle_offer))


def _event_row(state: DebuggerState, event: Event, line: int, tick_width: int, width: int) -> Row:
    def open_event() -> None:
        state.opened_event = None if state.opened_event == event else event

    name, style = kind_of(type(event))
    room = width - tick_width - len(name) - 2
    title = headline(event)
    details = _details(event)
    if cell_len(title) > room and (other := other_of(event)):  # both actors matter more than the details
        title = target_of(event)
        details = f"← {other} {details}"
    if line:
        return [Span(fit(" " * (tick_width + 1) + details, width), LABEL)]
    tick = Span(f"{event.tick:>{tick_width}} ", LABEL)
    return [tick, Span(f"{name} ", style), Span(fit(title, room), TEXT, open_event)]


def _details(event: Event) -> str:
    match event:
        case events.CollisionEvent():
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in event.contact_points)
            normal = ",".join(shown(round(part, 2)) for part in event.normal)
            return f"n {normal} pen {shown(round(event.penetration, 2))} at {points}"
        case events.HitEvent():
            return f"amount {event.amount}, hp {event.current}/{event.max}"
        case events.HealthChanged():
            return f"hp {event.current}/{event.max}"
        case events.Released():
            return f"reason {event.reason}"
        case events.Fired():
            return f"{len(event.projectiles):,} × {event.projectile_prefab}"
        case events.Grazed() | events.Collected():
            return f"{event.points:,} points"
        case events.Bombed():
            return f"{event.bombs} left{', cancelled a hit' if event.saved else ''}"
        case events.PhaseEvent():
            return f"phase {event.phase}: {event.title}"
        case events.LimitReached():
            return event.message
    return f"at {shown(event.at)}"
