"""Why no hit? The answer is `game.explain`."""

from functools import partial

from tui_shmup.game.explanation import Cause, Explanation
from tui_shmup.game.investigation import Role
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.rows import FIELD_WIDTH, Rows, button
from tui_shmup.ui.palette import DANGER, FAINT, GOLD, GOOD, KEY, LABEL
from tui_shmup.ui.panels.buttons import Piece
from tui_shmup.ui.panels.lines import fit

_ROLES: tuple[Role, ...] = ("attacker", "target")
_CHECKS: dict[Cause, str] = {
    "layers": "layer matrix",
    "collider": "colliders",
    "bodies": "bodies",
    "position": "shape and position",
    "damage": "DamageOnContact",
    "health": "Health",
}


def why_page(desk: Desk, rows: Rows) -> None:
    investigation = desk.investigation
    for role in _ROLES:
        actor = investigation.chosen.get(role)
        name = "choose" if actor is None else fit(investigation.label(actor), rows.width - FIELD_WIDTH - 2).rstrip()
        rows.field(role, button(name, partial(desk.ask_for, role)))
    attacker, target = (investigation.chosen.get(role) for role in _ROLES)
    if attacker is None or target is None:
        rows.add()
        rows.prose("Choose two actors to see the first thing that keeps one from hurting the other.", LABEL)
        return
    rows.field("", button("swap", partial(investigation.chosen.update, {"attacker": target, "target": attacker})))
    absences = {actor: absence for actor in (attacker, target) if (absence := investigation.absence(actor))}
    for actor, absence in absences.items():
        rows.add()
        rows.prose(f"{investigation.label(actor)}: {absence}.", DANGER)
    if absences:
        rows.prose("Go to a tick at which both are there, or choose another.", LABEL)
    else:
        _verdict(rows, investigation.game.explain(attacker, target))


def _verdict(rows: Rows, explanation: Explanation) -> None:
    causes = list(_CHECKS)
    failed = causes.index(explanation.cause) if explanation.cause else len(causes)
    for number, check in enumerate(_CHECKS.values()):
        if number < failed:
            rows.add(Piece("ok ", GOOD), Piece(check, LABEL))
        elif number == failed:
            rows.add(Piece(f"NO {check}", KEY + DANGER))
        else:
            rows.add(Piece(f"·· {check}", FAINT))
    rows.add()
    if explanation.cause:
        rows.prose(f"No hit, because of {explanation.owner}: {explanation.reason}")
        rows.prose(explanation.remedy or "", GOLD)
    else:
        rows.prose(explanation.reason, GOOD)
    for note in explanation.notes:
        rows.prose(note, LABEL)
