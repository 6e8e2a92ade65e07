"""Flights of the model pilots through a stage, a part of one or the campaign, and what each cost them."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from tui_shmup import Bombed, Carry, Damaged, Game, Input, Level, PhaseEnded, Start, load_level
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import SKILLS
from tui_shmup.game.game import world_of
from tui_shmup.play.modes.campaign import CONTINUES, boss_phases
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.sim.state.world import World

MOST_TICKS = 10 * 60 * TICKS_PER_SECOND
AMPLE_HP = 99
_STRETCH = 10  # seconds of waves in one line of a breakdown

level_named = cache(load_level)


class Flight(NamedTuple):
    stage: str
    skill: str
    difficulty: str
    ship: str
    seed: int
    real_hp: bool = False  # otherwise it has enough to finish
    phase: int | None = None  # only this one, counted from 0 over the stage's bosses
    first_second: float = 0.0  # on the stage's clock
    last_second: float | None = None


class Result(NamedTuple):
    won: bool
    seconds: float
    score: int  # without the tally, which ample HP would swell
    bombs: int
    captures: int
    ticks_in: Counter[str]  # by the stretch of waves or the phase, in order
    hits: list[tuple[str, str]]  # where, and by what


def stage_ids() -> list[str]:
    return [stage.id for stage in Catalogue().stages]


def game_from(level: Level, start: Start, *, difficulty: str, ship: str, seed: int = 0) -> Game:
    """Start part-way, with one more step of power for each boss that has come or is about to."""
    bosses = {phase.start.tick for phase in boss_phases(level)}
    carry = Carry(power=(level.power + sum(tick <= start.tick for tick in bosses),), bombs=(0,))
    return Game(
        level, seed=seed, difficulty=difficulty, ships=[ship] if level.ships else None, carry=carry, start=start
    )


def place_in_stage(world: World) -> str:
    for fight in world.fights.values():
        return f"{fight.spec.title}: {'the end' if fight.is_ending else fight.phase_spec.name}"
    first = world.clock // TICKS_PER_SECOND // _STRETCH * _STRETCH
    return f"waves {first}-{first + _STRETCH} s"


def fly_stage(flight: Flight) -> Result:
    level = level_named(flight.stage)
    start = (
        Start(tick=to_ticks(flight.first_second)) if flight.phase is None else boss_phases(level)[flight.phase].start
    )
    game = game_from(level, start, difficulty=flight.difficulty, ship=flight.ship, seed=flight.seed)
    world = world_of(game)
    pilot = world.pilots[0]
    if not flight.real_hp:
        game.set_max_health(pilot, AMPLE_HP)
    hits: list[tuple[str, str]] = []
    bombs: list[Bombed] = []
    phases: list[PhaseEnded] = []
    game.on(Damaged, lambda hit: hits.append((place_in_stage(world), hit.source_prefab or "a squeeze")), actor=pilot)
    game.on(Bombed, bombs.append)
    game.on(PhaseEnded, phases.append)

    autopilot = Autopilot(SKILLS[flight.skill])
    last_clock = MOST_TICKS if flight.last_second is None else to_ticks(flight.last_second)
    ticks_in: Counter[str] = Counter()
    while game.outcome == "playing" and game.tick < MOST_TICKS and world.clock < last_clock:
        game.step(autopilot.fly(game))
        ticks_in[place_in_stage(world)] += 1
        if phases and flight.phase is not None:
            break
    seconds = game.tick / TICKS_PER_SECOND
    score = game.score - sum(bonus.points for bonus in world.scoring.bonuses)
    return Result(game.outcome == "won", seconds, score, len(bombs), world.scoring.captures, ticks_in, hits)


def fly_campaign(skill: str, difficulty: str, seed: int, *, continues: bool) -> int:
    """Return how many stages the pilot clears."""
    carry = Carry(continues=CONTINUES if continues else 0)
    for cleared, stage in enumerate(stage_ids()):
        game = Game(level_named(stage), seed=seed, difficulty=difficulty, carry=carry)
        autopilot = Autopilot(SKILLS[skill])
        while game.outcome == "playing" and game.tick < MOST_TICKS:
            move = autopilot.fly(game)
            game.step(move if world_of(game).living_pilots() else Input(bomb=True))
        if game.outcome != "won":
            return cleared
        carry = game.carry()
    return len(stage_ids())
