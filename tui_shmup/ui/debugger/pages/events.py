"""The log, newest first."""

from dataclasses import fields
from functools import partial

from rich.style import Style

from tui_shmup.game.event_log import other_of, target_of
from tui_shmup.sim import events
from tui_shmup.sim.events import EVENT_TYPES, Event
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.rows import Rows, checkbox, shown, wrapped
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, LABEL, TEXT
from tui_shmup.ui.panels.buttons import Piece, Row
from tui_shmup.ui.panels.lines import fit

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
}
_BOX_COLUMNS = (12, 13, 0)  # widths; the last takes what is left
_NAMING_FIELDS = ("name", "prefab")


def kind_of(kind: type[Event]) -> tuple[str, Style]:
    return KINDS.get(kind, (kind.__name__, TEXT))


def headline(event: Event) -> str:
    other = other_of(event)
    return f"{target_of(event)} ← {other}" if other else target_of(event)


def events_page(desk: Desk, rows: Rows) -> None:
    _filters(desk, rows)
    heard = list(desk.investigation.log.newest_first(desk.world.tick))
    tick_width = len(str(desk.world.tick))
    rows.add_many(2 * len(heard), lambda line: _event_row(desk, heard[line // 2], line % 2, tick_width, rows.width))
    if not heard:
        rows.prose("No such events lately.", LABEL)
    if event := desk.opened_event:
        values = [field.name for field in fields(event) if field.repr and not field.name.endswith(_NAMING_FIELDS)]
        text = "; ".join(f"{name} {shown(getattr(event, name))}" for name in values)
        name, style = kind_of(type(event))
        title = [Piece(fit(f"{name} {headline(event)}", rows.width), style)]
        rows.footer = [[Piece("─" * rows.width, FAINT)], title, *wrapped(text, TEXT, rows.width)]


def _filters(desk: Desk, rows: Rows) -> None:
    def toggle_actor() -> None:
        desk.logs_selection_only = not desk.logs_selection_only

    for first in range(0, len(EVENT_TYPES), len(_BOX_COLUMNS)):
        pieces = []
        for kind, width in zip(EVENT_TYPES[first:], _BOX_COLUMNS, strict=False):
            toggle = partial(desk.logged_kinds.symmetric_difference_update, [kind])
            box = checkbox(kind in desk.logged_kinds, kind_of(kind)[0], toggle)
            pieces += [box, Piece(" " * (width - len(box.text)))]
        rows.add(*pieces)
    selected = desk.investigation.selected
    if selected is None:
        rows.add(Piece("Select an actor to filter by it.", FAINT))
    else:
        label = fit(f"only {desk.investigation.label(selected)}", rows.width - len("[x] ")).rstrip()
        rows.add(checkbox(desk.logs_selection_only, label, toggle_actor))
    rows.add()


def _event_row(desk: Desk, event: Event, line: int, tick_width: int, width: int) -> Row:
    def open_event() -> None:
        desk.opened_event = None if desk.opened_event == event else event

    if line:
        return [Piece(fit(" " * (tick_width + 1) + _details(event), width), LABEL)]
    name, style = kind_of(type(event))
    return [
        Piece(f"{event.tick:>{tick_width}} ", LABEL),
        Piece(f"{name} ", style),
        Piece(fit(headline(event), width - tick_width - len(name) - 2), TEXT, open_event),
    ]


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
        case events.LimitReached():
            return event.message
    return f"at {shown(event.at)}"
