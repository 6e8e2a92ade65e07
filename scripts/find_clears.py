"""Finds keyboard inputs that clear campaign stages on `insane` with no hit and no bomb, for the tests to feed.

Run it after changing a stage: python -m scripts.find_clears [STAGE...]

An autopilot with no reaction time flies. When it is hit, the search goes back and has it start off another way.
"""

import random
import sys
from pathlib import Path

from scripts.key_runs import encode
from tui_shmup import Game, Input, load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import INSTANT
from tui_shmup.game.game import world_of

CLEARS = Path(__file__).resolve().parent.parent / "tests" / "campaign" / "clears"
_SAVE_EVERY = 20  # ticks
_MOST_TRIES = 80  # at one spot
_MOST_TICKS = 8 * 60 * 60


def new_game(stage: str) -> Game:
    return Game(load_level(stage), difficulty="insane")


def find_clear(stage: str) -> list[Input]:
    """Raises RuntimeError, naming the time, if it finds no way past some spot."""
    game, autopilot, chance = new_game(stage), Autopilot(INSTANT), random.Random(0)
    saves: list[Game] = []
    inputs: list[Input] = []
    detour: list[Input] = []
    furthest = tries = 0
    while game.outcome != "won":
        if game.tick == len(saves) * _SAVE_EVERY:
            saves.append(game.copy())
        inputs.append(detour.pop() if detour else autopilot.fly(game))
        game.step(inputs[-1])
        world = world_of(game)
        if game.tick > _MOST_TICKS:
            raise RuntimeError(f"{stage}: it does not end; the stage's clock is at {world.clock / 60:.1f} s")
        if world.pending_hits or world.scoring.hits_taken:
            tries = 1 if game.tick > furthest + 30 else tries + 1
            furthest = max(furthest, game.tick)
            if tries > _MOST_TRIES:
                where = f"tick {furthest}, {world.clock / 60:.1f} s on the stage's clock"
                phases = [fight.phase_spec.name for fight in world.fights.values()]
                raise RuntimeError(f"{stage}: no way found past {where}, boss phases {phases}")
            del saves[max(len(saves) - chance.randint(1, 2 + tries // 6), 1) :]
            game, autopilot = saves[-1].copy(), Autopilot(INSTANT)
            del inputs[game.tick :]
            detour = [Input(chance.randint(-1, 1), chance.randint(-1, 1), fire=True)] * chance.randint(
                2, 10 + tries // 2
            )
    return inputs


def main(stages: list[str]) -> None:
    for stage in stages or [stage for stage in built_in_ids() if load_level(stage).campaign]:
        try:
            inputs = find_clear(stage)
        except RuntimeError as error:
            sys.exit(str(error))
        (CLEARS / f"{stage}.txt").write_text(encode(inputs), encoding="utf-8")
        print(f"{stage}: cleared in {len(inputs) / 60:.0f} seconds")


if __name__ == "__main__":
    main(sys.argv[1:])
