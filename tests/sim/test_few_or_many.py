"""Some passes handle a few actors one by one, and a crowd in arrays. The two ways must give the same bits."""

import random

import pytest

from tests.scenes import ball, block, layers, make_game, run
from tui_shmup.game.game import world_of


def table_after_a_chase():
    rng = random.Random(1)

    def spot():
        return rng.randint(-5, 5), rng.randint(-5, 5)  # whole numbers, so that targets tie

    homing = [{"layer": "foe", "turn": turn, "range": 4} for turn in (90, 20_000)] + [{"layer": "foe", "speed": 3}]
    shots = [ball(*spot(), velocity=[0, rng.choice((-2, 2))], homing=rng.choice(homing)) for _ in range(9)]
    foes = [block(*spot(), 1, 2, layer="foe", health={}, spin=30 * i, scale=1 + i / 3) for i in range(4)]
    hunter = ball(*spot(), layer="foe", health={}, velocity=[1, 0], homing=homing[0])
    game = make_game(*shots, *foes, hunter, layers=layers(("default", "foe")))
    run(game, 40)
    table = world_of(game).table
    return table.poses.tobytes(), table.velocity.tobytes(), table.fit.tolist(), table.transformed.tolist()


@pytest.mark.parametrize(
    "threshold",
    [
        "geometry.trig._FEW_ANGLES",
        "sim.movement.homing._FEW_PAIRS",
        "sim.movement.motion._FEW_TURNS",
        "sim.state.extents._FEW",
    ],
)
def test_one_by_one_and_in_arrays_agree(threshold, monkeypatch):
    tables = []
    for few in (0, 10_000):
        monkeypatch.setattr(f"tui_shmup.{threshold}", few)
        tables.append(table_after_a_chase())
    assert tables[0] == tables[1]
