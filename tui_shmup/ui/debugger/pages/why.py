"""Why no hit? The answer is `game.explain`."""

from functools import partial

from tui_shmup.game.debug.debugger import PickRole
from tui_shmup.game.explanation import Cause, Explanation
from tui_shmup.ui.debugger.rows import FIELD_WIDTH, Rows, button
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import DANGER, FAINT, GOLD, GOOD, KEY, LABEL

_ROLES: tuple[PickRole, ...] = ("attacker", "target")
_CHECKS: dict[Cause, str] = {
    "layers": "layer matrix",
    "collider": "colliders",
    "bodies": "bodies",
    "position": "shape and position",
    "damage": "DamageOnContact",
    "health": "Health",
}


def why_page(state: DebuggerState, rows: Rows) -> None:
    debugger = state.debugger
    for role in _ROLES:
        actor = debugger.chosen.get(role)
        name = "choose" if actor is None else fit(debugger.label(actor), rows.width - FIELD_WIDTH - 2).rstrip()
        rows.field(role, button(name, partial(state.ask_for, role)))
    attacker, target = (debugger.chosen.get(role) for role in _ROLES)
    if attacker is None or target is None:
        rows.add()
        rows.prose("Choose two actors to see the first thing that keeps one from hurting the other.", LABEL)
        return
    rows.field("", button("swap", partial(debugger.chosen.update, {"attacker": target, "target": attacker})))
    absences = {actor: absence for actor in (attacker, target) if (absence := debugger.absence(actor))}
    for actor, absence in absences.items():
        rows.add()
        rows.prose(f"{debugger.label(actor)}: {absence}.", DANGER)
    if absences:
        rows.prose("Go to a tick at which both are there, or choose another.", LABEL)
    else:
        _verdict(rows, debugger.game.explain(attacker, target))


def _verdict(rows: Rows, explanation: Explanation) -> None:
    causes = list(_CHECKS)
    failed = causes.index(explanation.cause) if explanation.cause else len(causes)
    for number, check in enumerate(_CHECKS.values()):
        if number < failed:
            rows.add(Span("ok ", GOOD), Span(check, LABEL))
        elif number == failed:
            rows.add(Span(f"NO {check}", KEY + DANGER))
        else:
            rows.add(Span(f"·· {check}", FAINT))
    rows.add()
    if explanation.cause:
        rows.prose(f"No hit, because of {explanation.owner}: {explanation.reason}")
        rows.prose(explanation.remedy or "", GOLD)
    else:
        rows.prose(explanation.reason, GOOD)
    for note in explanation.notes:
        rows.prose(note, LABEL)
