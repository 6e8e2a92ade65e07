"""Some passes handle a few actors one by one, and a crowd in arrays. The two ways must give the same bits."""

import random

import pytest

from tests.scenes import STATIC, ball, block, layers, make_game, prefab, run
from tui_shmup import Input
from tui_shmup.game.game import world_of

BARRAGE = """<bulletml><action label="top"><repeat><times>24</times><action>
<fire><direction type="sequence">15</direction><speed>2 + 9 * $rand</speed><bullet><action>
<changeDirection><direction type="aim">0</direction><term>20 * $rand</term></changeDirection>
<changeSpeed><speed>12 * $rand</speed><term>9</term></changeSpeed>
<accel><horizontal>1</horizontal><term>30</term></accel>
</action></bullet></fire>
</action></repeat></action></bulletml>"""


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
    return table_bits(game)


def table_after_a_barrage():
    """Bullets that turn, speed up and drift, and gems, among walls under a scrolling camera."""
    rng = random.Random(2)
    gun = {"pattern": {"file": "p.xml", "bullet": "bullet"}}
    gems = [ball(rng.randint(-8, 8), rng.randint(-8, 8), layer="gem", pickup={"gem": True}) for _ in range(12)]
    walls = [block(i - 3, -3, 0.5, 0.3, body=STATIC, angle=20 * i) for i in range(7)]
    pilots = [ball(x, -5, 0.2, pilot={}, body={"kind": "dynamic"}) for x in (-2, 2)]
    bullet = prefab(ball(radius=0.1, layer="bullet", mover={"despawn_margin": 0}))
    game = make_game(
        *pilots,
        *gems,
        *walls,
        gun,
        prefabs={"bullet": bullet, "gem": prefab(gems[0])},
        files={"p.xml": BARRAGE},
        gems={"prefab": "gem", "magnet": 5},
        camera={"scroll": [0.5, 1]},
        layers=layers(("default", "default"), ("default", "gem"), ("default", "bullet")),
    )
    run(game, 50, Input(0.2, 0.4), Input(-0.2, 0.3))
    return table_bits(game), game.checksum()


def table_bits(game):
    table = world_of(game).table
    return (
        table.poses.tobytes(),
        table.velocity.tobytes(),
        table.flight_xy.tobytes(),
        table.fit.tolist(),
        table.transformed.tolist(),
    )


@pytest.mark.parametrize(
    ("threshold", "scene"),
    [
        ("geometry.trig._FEW_ANGLES", table_after_a_chase),
        ("sim.movement.homing._FEW_PAIRS", table_after_a_chase),
        ("sim.movement.homing._FEW_TARGETS", table_after_a_chase),
        ("sim.movement.motion._FEW", table_after_a_chase),
        ("sim.state.extents._FEW", table_after_a_chase),
        ("geometry.vectorised.ball_sweep._FEW_EDGES", table_after_a_barrage),
        ("geometry.bounds._FEW_BOXES", table_after_a_barrage),
        ("sim.collision.narrow_phase._FEW_PAIRS", table_after_a_barrage),
        ("sim.combat.gems._FEW_GEMS", table_after_a_barrage),
        ("sim.movement.motion._FEW", table_after_a_barrage),
        ("sim.patterns.flight._FEW", table_after_a_barrage),
    ],
)
def test_one_by_one_and_in_arrays_agree(threshold, scene, monkeypatch):
    tables = []
    for few in (0, 10_000):
        monkeypatch.setattr(f"tui_shmup.{threshold}", few)
        tables.append(scene())
    assert tables[0] == tables[1]
