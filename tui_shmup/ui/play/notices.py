"""What the banner says, and which of its offers Enter takes."""

import math
import textwrap
from collections.abc import Mapping

from textual.geometry import Size

from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.views import HudView
from tui_shmup.play.sessions.session import Session
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.terminal.sizes import SMALLEST_SIZE
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.play.naming import name_offer
from tui_shmup.ui.play.stage_table import stage_lines
from tui_shmup.ui.widgets.lines import Line, blank_controls, clickable, fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, GOLD, GOOD, KEY, LABEL, TEXT

_FATAL_HIT = clickable(LABEL, "fatal_hit")
INTRO_TICKS = 2 * TICKS_PER_SECOND
CARD_WIDTH = 34
_BONUSES = {"clear": "Clear", "hp": "HP left × {}", "bombs": "Bombs left × {}", "no_hit": "Never hit"}


def notice(session: Session, keymap: Keymap, window: Size, steering: Mapping[str, bool]) -> list[Line]:
    """Return the most pressing thing to say, or no lines during play.

    `steering` has the ways to steer, each with whether it is in use.
    """
    pauses = session.pauses
    view, status = session.hud, session.status
    if pauses.too_small:
        return [
            [("Window too small", KEY + GOLD)],
            [("Needs {}x{}".format(*SMALLEST_SIZE), TEXT)],
            [(f"Now {window.width}x{window.height}", LABEL)],
        ]
    if view.outcome != "playing" and not (pauses.by_player and status.much_at_stake):
        # A tally is large, so it waits until the boss has finished exploding.
        if view.bonuses and not session.at_rest:
            return []
        return [*_verdict_with_keys(view, status, keymap), *(name_offer(status, keymap) if session.at_rest else [])]
    if pauses.by_player:
        return [
            [("PAUSED", KEY + ACCENT)],
            (),
            offer(keymap, pause="resume", retry="new run" if status.much_at_stake else "retry", quit="quit"),
            offer(keymap, settings="settings", help="help"),
            *([] if session.timeline.is_replay or status.autopilot else _steering_offer(steering, keymap)),
        ]
    if pauses.silent:
        lost: list[Line] = [[("CONNECTION LOST", KEY + GOLD)], [("Paused until it is back", TEXT)], ()]
        return [*lost, offer(keymap, pause="play anyway")]
    if pauses.count:
        return [[("READY ", LABEL), (str(pauses.count), KEY + GOLD)]]
    if (countdown := continue_countdown(view)) and not session.playback.plays_back:
        return [*countdown, (), offer(keymap, bomb="continue", retry="new run", quit="quit")]
    if status.in_campaign and session.game.tick < INTRO_TICKS:
        name = view.level_name.upper()
        return [[(status.heading, LABEL)], [(" ".join(name) if 2 * len(name) <= CARD_WIDTH else name, KEY + GOLD)]]
    return []


def action_of_enter(session: Session) -> str | None:
    """Return the play screen's action for whatever the banner offers first."""
    status = session.status
    if session.pauses.any and not session.is_over:
        return "pause"
    if status.next_level:
        return "next_stage"
    if status.in_campaign and session.game.outcome == "won":
        return "ending"
    if any(pilot.continue_in for pilot in session.hud.pilots):
        return "bomb"
    return "retry" if session.decided else None


def place_line(place: int | None) -> list[Line]:
    if place is None:
        return []
    return [[("NEW HIGH SCORE", KEY + GOLD)] if place == 1 else [(f"Number {place} on the board", GOLD)]]


def _steering_offer(steering: Mapping[str, bool], keymap: Keymap) -> list[Line]:
    if len(steering) == 1:
        return []
    names = [(f"[{name}]", ACCENT) if in_use else (f" {name} ", LABEL) for name, in_use in steering.items()]
    return [(), offer(keymap, steering="steer another way"), names]


def continue_countdown(view: HudView) -> list[Line]:
    """Say how long is left to take a continue, or for an absent partner to return. Otherwise, nothing."""
    seconds = math.ceil(max((pilot.continue_in for pilot in view.pilots), default=0))
    if not seconds:
        return []
    if not view.continues:
        return [[("WAITING FOR THE PARTNER  ", KEY + DANGER), (str(seconds), KEY + GOLD)]]
    title = [("CONTINUE?  ", KEY + DANGER), (f"{seconds:2}", KEY + GOLD)]
    return [title, (), [(f"{view.continues} left. The score starts again.", TEXT)]]


def verdict(view: HudView, status: RunStatus) -> list[Line]:
    """Say how a stage has ended, and what comes next."""
    title, colour = ("STAGE CLEAR", GOOD) if view.outcome == "won" else ("GAME OVER", DANGER)
    if status.stages and view.outcome == "won" and not status.in_campaign:
        title = "ALL BOSSES DOWN"
    has_ending = status.in_campaign and view.outcome == "won"  # which lists the stages itself
    lists_stages = bool(status.stages) and not has_ending
    figures = [*stage_lines(status.stages, CARD_WIDTH), _score_line(view)] if lists_stages else _tally(view)
    lines: list[Line] = [[(title, KEY + colour)], (), *figures, *place_line(status.place), ()]
    return [*lines, *_preview(status.next_level)] if status.next_level else lines


def _verdict_with_keys(view: HudView, status: RunStatus, keymap: Keymap) -> list[Line]:
    lines = verdict(view, status)
    if status.next_level:
        return [*lines, [("enter", KEY), (" fly on", LABEL)]]
    if status.in_campaign and view.outcome == "won":
        return [*lines, [("enter", KEY), (" the ending", LABEL)]]
    lines.append(offer(keymap, retry="retry", quit="quit"))
    if view.outcome == "lost":
        lines.append([(keymap.label("fatal_hit"), KEY), (" see the fatal hit", _FATAL_HIT)])
    return lines


def _tally(view: HudView) -> list[Line]:
    if not view.bonuses and not view.is_arcade:
        return [[("SCORE ", LABEL), (f"{view.score:,}", TEXT), ("   KILLS ", LABEL), (f"{view.kills:,}", TEXT)]]
    facts = {"Kills": f"{view.kills:,}"}
    if view.chain:
        facts["Best chain"] = f"×{view.chain.best}"
    if view.phases:
        facts["Phases captured"] = f"{view.captures} of {view.phases}"
    facts |= {_BONUSES[bonus.name].format(bonus.times): f"+{bonus.points:,}" for bonus in view.bonuses if bonus.times}
    if view.repaired:
        facts["Repairs"] = f"+{view.repaired} HP"
    lines: list[Line] = [[(fit(name, CARD_WIDTH - len(fact)), LABEL), (fact, TEXT)] for name, fact in facts.items()]
    return [*lines, _score_line(view)]


def _score_line(view: HudView) -> Line:
    score = f"{view.score:,}"
    return [(fit("SCORE", CARD_WIDTH - len(score)), KEY), (score, KEY)]


def _preview(level: Level) -> list[Line]:
    about = textwrap.wrap(blank_controls(level.description), CARD_WIDTH, max_lines=4, placeholder="…")
    return [[("NEXT  ", LABEL), (level.name, KEY + ACCENT)], *([(line, TEXT)] for line in about), ()]


def offer(keymap: Keymap, **words: str) -> Line:
    spans = [((f"  {keymap.label(action)}", KEY), (f" {word}", LABEL)) for action, word in words.items()]
    (first, style), *rest = [span for pair in spans for span in pair]
    return [(first.lstrip(), style), *rest]
