"""Enter does whatever the banner offers first."""

from tui_shmup.play.pauses import Pauses
from tui_shmup.play.session import Session


def meaning_of_enter(session: Session, pauses: Pauses) -> str | None:
    """The name of one of the play screen's actions."""
    status = session.status
    if pauses.any and not session.is_over:
        return "pause"
    if status.next_level:
        return "next_stage"
    if status.in_campaign and session.game.outcome == "won":
        return "ending"
    if any(pilot.continue_in for pilot in session.hud.pilots):
        return "bomb"
    return "retry" if session.decided else None
