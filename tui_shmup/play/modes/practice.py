"""Practice: which places are open, what a ship may start with there, and the run itself."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from tui_shmup.content.schema.level import Level
from tui_shmup.game.results import PracticePoint
from tui_shmup.game.setup import Carry, Start
from tui_shmup.play.modes.campaign import BossPhase, boss_phases
from tui_shmup.play.modes.runs import FULL_POWER, Choices, Run

# Each stage's mid-boss and boss in edition 1. A player's progress may name them, whatever the stages call them today.
_FORMER_TITLES = {
    "stage1": ("Nautilus", "Dreadwake"),
    "stage2": ("Slag Scorpion", "The Excavator"),
    "stage3": ("Moon Moth", "Mother Bloom"),
    "stage4": ("The Foreman", "Anvil Heart"),
    "stage5": ("Parhelion", "The Winter Queen"),
    "stage6": ("The Herald", "Umbra, the Caller"),
}


class Loadout(Struct, frozen=True):
    """What a ship starts practice with. 0 is the usual: its own HP, and the stage's power, or all it can at a boss."""

    power: int = 0
    hp: int = 0


USUAL_LOADOUT = Loadout()


def largest_loadout(level: Level, ship: str) -> Loadout:
    """Return the most power and HP that a ship can have in a level. One that it does not offer is flown as its own."""
    placed = (actor.blueprint for actor in level.actors if actor.blueprint.spec.pilot)
    blueprint = level.prefabs[ship] if ship in level.ships else next(placed, None)
    if blueprint is None or blueprint.spec.pilot is None:
        return USUAL_LOADOUT
    health = blueprint.spec.health
    extra_hp = level.extra_hp.above_max if level.extra_hp else 0
    return Loadout(blueprint.spec.pilot.max_power, health.max + extra_hp if health else 0)


def point_of(level: Level, phase: BossPhase) -> PracticePoint:
    return PracticePoint(level.id, phase.title, phase.start.phase)


def open_phases(level: Level, reached: Collection[PracticePoint]) -> list[BossPhase]:
    """List a stage's phases up to the furthest that has been reached.

    A point may be from an earlier edition, whose boss had another title or more phases. It counts as the nearest one.
    """
    phases = boss_phases(level)
    points = [point for point in reached if point.level == level.id and point.boss]
    return phases[: max((_phases_up_to(point, phases) for point in points if phases), default=0)]


def _phases_up_to(point: PracticePoint, phases: list[BossPhase]) -> int:
    title = point.boss
    if all(phase.title != title for phase in phases):
        successors = dict(zip(_FORMER_TITLES.get(point.level, ()), (phases[0].title, phases[-1].title), strict=False))
        title = successors.get(title, title)
    counts = [count for count, phase in enumerate(phases, start=1) if phase.title == title]
    return counts[: point.phase + 1][-1] if counts else 0


def practice_run(level: Level, choices: Choices, phase: BossPhase | None, loadout: Loadout = USUAL_LOADOUT) -> Run:
    """Make a run that earns no score, from a stage's start or from a boss's phase."""
    start = phase.start if phase else None
    carry = FULL_POWER if phase else None
    if loadout.power:
        start = replace(start or Start(), power=loadout.power)
    if loadout.hp:
        carry = replace(carry or Carry(), hp=(loadout.hp,))
    return Run(level, choices, None, "PRACTICE", start=start, carry=carry, opens_practice=True)
