"""Checks each boss phase: its length, how far the boss travels, what stalling pays, and where a ship can park.

\b
python -m benchmarks.campaign.phases [STAGE...] [--phase N] [--check pay|parking]
"""

import itertools
from typing import NamedTuple

import click
import numpy as np

from benchmarks.campaign.flights import AMPLE_HP, game_from, level_named, stage_ids
from tui_shmup import Game, Input
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH, TICKS_PER_SECOND
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import INSTANT
from tui_shmup.game.game import world_of
from tui_shmup.game.modes import RANKS
from tui_shmup.play.modes.campaign import boss_phases
from tui_shmup.sim.combat.scoring import gem_worth
from tui_shmup.sim.rules.bosses import hp_after
from tui_shmup.sim.state.fights import Fight

SPOTS = [*itertools.product((-8.5, -6, -3, 0, 3, 6, 8.5), (-7.5, -5, -2)), (-8.5, 7.5), (8.5, 7.5)]
PARKED_TICKS = 15 * TICKS_PER_SECOND  # a ship that is not hit for this long has found a place to park
_NO_LIMIT = 60 * TICKS_PER_SECOND  # how long a phase with no time limit is stalled


class Pay(NamedTuple):
    seconds: float  # that a quick clear takes
    quick: int  # points
    was_captured: bool
    late: int  # for a clear in the last second
    timed_out: int
    travel: tuple[float, float]  # the width and height of the box that the boss's middle covers

    @property
    def ratio(self) -> float:
        return max(self.late, self.timed_out) / max(self.quick, 1)


def at_wait(stage: str, difficulty: str, number: int) -> Game:
    """Start a game at the wait before a phase."""
    level = level_named(stage)
    game = game_from(level, boss_phases(level)[number].start, difficulty=difficulty, ship="kestrel")
    game.set_max_health(world_of(game).pilots[0], AMPLE_HP)
    while not world_of(game).fights:
        game.step()
    return game


def fight_of(game: Game) -> Fight:
    return next(iter(world_of(game).fights.values()))


def is_under_way(game: Game) -> bool:
    return bool(world_of(game).fights) and not world_of(game).scoring.phases


def points(game: Game) -> int:
    """Count the score without the tally, and the gems on the field as if they were all collected."""
    world = world_of(game)
    gems = np.count_nonzero(world.level.is_gem[world.table.blueprint] & (world.table.id > 0))
    return game.score - sum(bonus.points for bonus in world.scoring.bonuses) + int(gems) * gem_worth(world)


def measure_pay(stage: str, difficulty: str, number: int) -> Pay:
    """Fly a phase with no reaction time: once to clear it, and once shooting all but the boss until its time is up."""
    stalled = at_wait(stage, difficulty, number)
    quick, autopilot = stalled.copy(), Autopilot(INSTANT)
    fight = fight_of(stalled)
    end = fight.attacks_at + (fight.time_limit or _NO_LIMIT)
    while is_under_way(quick) and quick.tick < end:
        quick.step(autopilot.fly(quick))

    autopilot = Autopilot(INSTANT)
    stalled.set_invulnerable(fight.boss.id, True)
    places = []
    while stalled.tick < end - 1:
        stalled.step(autopilot.fly(stalled))
        if stalled.tick >= fight.attacks_at:
            places.append(fight_of(stalled).at)
    late = stalled.copy()
    late.set_invulnerable(fight.boss.id, False)
    boss = late.inspect(fight.boss.id)
    assert boss and boss.health
    late.damage(boss.id, boss.health.current - hp_after(fight.spec, fight.phase + 1, boss.health.max))
    late.step()
    stalled.step()

    width, height = np.ptp(places, axis=0).tolist()
    seconds = (quick.tick - fight.attacks_at) / TICKS_PER_SECOND
    was_captured = world_of(quick).scoring.captures > 0
    return Pay(seconds, points(quick), was_captured, points(late), points(stalled), (width, height))


def parking_places(stage: str, difficulty: str, number: int) -> list[tuple[float, float]]:
    """List the spots on the screen in which a ship that neither moves nor fires is not hit."""
    waiting = at_wait(stage, difficulty, number)
    while waiting.tick < fight_of(waiting).attacks_at - 1:
        waiting.step()
    safe = []
    for x, y in SPOTS:
        game = waiting.copy()
        world = world_of(game)
        game.move(world.pilots[0], (world.camera.at[0] + x, world.camera.at[1] + y))
        while is_under_way(game) and fight_of(game).flawless and game.tick < waiting.tick + PARKED_TICKS:
            game.step(Input())
        if not world.scoring.hits_taken and not world.pending_hits and fight_of(game).flawless:
            safe.append((x, y))
    return safe


def describe_pay(pay: Pay) -> str:
    width, height = pay.travel
    crosses = width >= SCREEN_WIDTH / 3 or height >= SCREEN_HEIGHT / 3
    return (
        f"{pay.seconds:4.1f} s, travels {width:4.1f} x {height:4.1f} ({'crosses' if crosses else 'STAYS'}),"
        f" quick {pay.quick:,}{'' if pay.was_captured else ' (not captured)'}, late {pay.late:,},"
        f" timed out {pay.timed_out:,} ({'ok' if pay.ratio < 1 else 'STALLING PAYS'})"
    )


@click.command(help=__doc__)
@click.argument("stages", nargs=-1)
@click.option("--phase", "numbers", type=click.IntRange(min=0), multiple=True, help="From 0, over the stage's bosses.")
@click.option("--check", "checks", type=click.Choice(["pay", "parking"]), multiple=True, default=["pay", "parking"])
@click.option("--difficulty", type=click.Choice(list(RANKS)), default="normal", show_default=True)
def main(stages: tuple[str, ...], numbers: tuple[int, ...], checks: tuple[str, ...], difficulty: str) -> None:
    for stage in stages or stage_ids():
        for number, phase in enumerate(boss_phases(level_named(stage))):
            if number in numbers or not numbers:
                found = [describe_pay(measure_pay(stage, difficulty, number))] if "pay" in checks else []
                if "parking" in checks:
                    safe = parking_places(stage, difficulty, number)
                    found.append(f"CAN PARK at {safe}" if safe else "nowhere to park")
                print(f"{stage} {number} {phase.name:16} {'; '.join(found)}", flush=True)


if __name__ == "__main__":
    main()
