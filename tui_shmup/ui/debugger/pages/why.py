"""Why no hit? The answer is `game.explain`."""

from functools import partial

from tui_shmup.game.debug.debugger import PickRole
from tui_shmup.game.explanation import Cause, Explanation
from tui_shmup.ui.debugger.rows import FIELD_WIDTH, GAP, Rows, button
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import DANGER, GOLD, GOOD, KEY, LABEL

_ROLES: tuple[PickRole, ...] = ("attacker", "target")
_CHECKS: dict[Cause, str] = {
    "layers": "layer matrix",
    "collider": "colliders",
    "bodies": "bodies",
    "position": "shape and position",
    "damage": "DamageOnContact",
    "health": "Health",
}
_NEED_COLLIDERS: tuple[Cause, ...] = ("layers", "position")


def why_page(state: DebuggerState, rows: Rows) -> None:
    debugger = state.debugger
    for role in _ROLES:
        actor = debugger.chosen.get(role)
        name = "choose" if actor is None else fit(debugger.label(actor), rows.width - FIELD_WIDTH - 2).rstrip()
        rows.field(role, button(name, partial(state.ask_for, role)))
    attacker, target = (debugger.chosen.get(role) for role in _ROLES)
    if attacker is None or target is None:
        rows.add()
        rows.prose("Choose two actors to see all that keeps one from hurting the other.", LABEL)
        return
    rows.field("", button("swap", partial(debugger.chosen.update, {"attacker": target, "target": attacker})))
    if debugger.can_explain(attacker, target):
        views = (debugger.game.inspect(actor) for actor in (attacker, target))
        lacks_collider = any(view and view.shape is None for view in views)
        _checklist(rows, debugger.game.explain(attacker, target), _NEED_COLLIDERS if lacks_collider else ())
        return
    for actor in dict.fromkeys((attacker, target)):
        if absence := debugger.absence(actor):
            rows.add()
            rows.prose(f"{debugger.label(actor)}: {absence}.", DANGER)
    rows.prose("Go to a tick at which both are there, or choose another.", LABEL)


def _checklist(rows: Rows, explanation: Explanation, skipped: tuple[Cause, ...]) -> None:
    """Add a line for each check, then what is wrong and what to change for each failure."""
    for cause, check in _CHECKS.items():
        if cause in explanation.causes:
            rows.add(Span(f"NO {check}", KEY + DANGER))
        elif cause in skipped:
            rows.add(Span(f"·· {check}", LABEL))
        else:
            rows.add(Span("ok", GOOD), GAP, Span(check, LABEL))
    for failure in explanation.failures:
        rows.add()
        rows.prose(f"{failure.owner[0].upper()}{failure.owner[1:]}: {failure.reason}")
        rows.prose(failure.remedy, GOLD)
    rows.add()
    rows.prose(explanation.summary or "", LABEL if explanation.failures else GOOD)
    for note in explanation.notes:
        rows.prose(note, LABEL)
