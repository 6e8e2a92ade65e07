"""The campaign's difficulty curve, as the model pilots find it. They are models, not people: trust only the shape.

\b
python -m benchmarks.campaign.curve                  every row of the table beside its target; --row picks some
python -m benchmarks.campaign.curve --stage stage3   one stage or level file, with its hits by wave time and phase
"""

import itertools
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import mean

import click

from benchmarks.campaign.flights import Flight, Result, fly_campaign, fly_stage, level_named, stage_ids
from benchmarks.campaign.phases import measure_pay
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.autopilot.skills import SKILLS
from tui_shmup.game.modes import RANKS
from tui_shmup.play.modes.campaign import boss_phases

SHIPS = ("kestrel", "lance", "heron")
ROWS = ("novice", "average", "good", "ships", "stalling")


def show(measure: str, found: str, target: str, holds: bool) -> None:
    print(f"{'ok  ' if holds else 'MISS'} {measure}: {found} (target: {target})", flush=True)


class Table:
    """Measures the rows. Flights that two rows share are flown once."""

    def __init__(self, pool: Executor, seeds: range) -> None:
        self._pool = pool
        self._seeds = seeds
        self._hits: dict[str, list[float]] = {}  # by ship

    def _fly(self, stage: str, skill: str, difficulty: str, ship: str, *, real_hp: bool = False) -> list[Result]:
        flights = [Flight(stage, skill, difficulty, ship, seed, real_hp) for seed in self._seeds]
        return list(self._pool.map(fly_stage, flights))

    def _campaigns(self, skill: str, difficulty: str, *, continues: bool) -> tuple[float, str]:
        """Return the share of campaigns that are cleared, and a description of them."""
        cleared = list(self._pool.map(partial(fly_campaign, skill, difficulty, continues=continues), self._seeds))
        wins = cleared.count(len(stage_ids()))
        return wins / len(cleared), f"{wins} of {len(cleared)}; stages cleared {cleared}"

    def _mean_hits(self, ship: str) -> list[float]:
        if ship not in self._hits:
            results = (self._fly(stage, "average", "normal", ship) for stage in stage_ids())
            self._hits[ship] = [mean(len(one.hits) for one in stage) for stage in results]
        return self._hits[ship]

    def novice(self) -> None:
        for stage in stage_ids()[:2]:
            wins = sum(one.won for one in self._fly(stage, "novice", "easy", SHIPS[0], real_hp=True))
            runs = len(self._seeds)
            show(f"novice on easy clears {stage}", f"{wins} of {runs}", "9 in 10", wins >= 0.9 * runs)
        share, found = self._campaigns("novice", "easy", continues=True)
        show("novice on easy clears the campaign with continues", found, "usually", share > 0.5)

    def average(self) -> None:
        hits = self._mean_hits(SHIPS[0])
        steps = [after - before for before, after in itertools.pairwise(hits)]
        holds = abs(hits[0] - 1) <= 0.75 and abs(hits[-1] - 5) <= 1 and all(-1 <= step <= 2 for step in steps)
        found = " ".join(f"{one:.1f}" for one in hits)
        show("average on normal, mean hits", found, "about 1 to about 5, no dip over 1, no step over 2", holds)

    def good(self) -> None:
        share, found = self._campaigns("good", "hard", continues=False)
        show("good on hard clears the campaign with no continue", found, "about half", 0.3 <= share <= 0.7)

    def ships(self) -> None:
        hits = {ship: mean(self._mean_hits(ship)) for ship in SHIPS}
        found = ", ".join(f"{ship} {one:.2f}" for ship, one in hits.items())
        holds = max(hits.values()) <= 1.25 * min(hits.values())
        show("average on normal, mean hits of each ship", found, "within 25%", holds)

    def stalling(self) -> None:
        for stage in stage_ids():
            phases = boss_phases(level_named(stage))
            pays = list(self._pool.map(partial(measure_pay, stage, "normal"), range(len(phases))))
            worst = max(range(len(phases)), key=lambda number: pays[number].ratio)
            found = f"at most {pays[worst].ratio:.2f} times, in {phases[worst].name}"
            show(f"stalling against a quick capture in {stage}", found, "under 1", pays[worst].ratio < 1)


def show_breakdown(results: list[Result]) -> None:
    """Print the means of some flights of one stage, and where their hits were taken."""
    runs = len(results)
    print(
        f"hits {mean(len(one.hits) for one in results):.1f} {[len(one.hits) for one in results]},"
        f" won {sum(one.won for one in results)} of {runs}, {mean(one.seconds for one in results):.0f} s,"
        f" bombs {mean(one.bombs for one in results):.1f}, captures {mean(one.captures for one in results):.1f},"
        f" score {mean(one.score for one in results):,.0f}"
    )
    ticks_in = sum((one.ticks_in for one in results), Counter[str]())
    for place, ticks in ticks_in.items():
        sources = Counter(source for one in results for where, source in one.hits if where == place)
        by = ", ".join(f"{source} {count}" for source, count in sources.most_common())
        print(f"  {place:34} {ticks / runs / TICKS_PER_SECOND:5.1f} s {sources.total() / runs:5.2f} hits  {by}")


@click.command(help=__doc__)
@click.option("--row", "rows", type=click.Choice(ROWS), multiple=True)
@click.option("--stage", "stages", multiple=True)
@click.option("--skill", type=click.Choice(list(SKILLS)), default="average", show_default=True)
@click.option("--difficulty", type=click.Choice(list(RANKS)), default="normal", show_default=True)
@click.option("--ship", "ships", multiple=True, default=SHIPS[:1], show_default=True)
@click.option("--phase", type=click.IntRange(min=0), help="Only this one, counted from 0 over the stage's bosses.")
@click.option("--from", "first_second", type=float, default=0.0, help="Start at this second of the stage's clock.")
@click.option("--to", "last_second", type=float, help="Stop at this second of the stage's clock.")
@click.option("--real-hp", is_flag=True, help="Fly with the ship's own HP, instead of enough to finish.")
@click.option("--seeds", type=click.IntRange(min=1), default=10, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), default=1, show_default=True, help="How many processes fly.")
def main(
    rows: tuple[str, ...],
    stages: tuple[str, ...],
    skill: str,
    difficulty: str,
    ships: tuple[str, ...],
    phase: int | None,
    first_second: float,
    last_second: float | None,
    real_hp: bool,
    seeds: int,
    jobs: int,
) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        for stage, ship in itertools.product(stages, ships):
            print(f"{stage}, {skill} on {difficulty}, {ship}: ", end="", flush=True)
            flight = Flight(stage, skill, difficulty, ship, 0, real_hp, phase, first_second, last_second)
            show_breakdown(list(pool.map(fly_stage, [flight._replace(seed=seed) for seed in range(seeds)])))
        table = Table(pool, range(seeds))
        for row in rows or (() if stages else ROWS):
            getattr(table, row)()


if __name__ == "__main__":
    main()
