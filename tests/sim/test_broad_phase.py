"""The collision pass against a brute-force twin."""

import itertools
import math
import random

import pytest

from tests.outlines import random_basin, random_skyline, random_star
from tests.scenes import KINEMATIC, STATIC, ball, heard, layers, make_game
from tui_shmup import CollisionEnter, CollisionLeave
from tui_shmup.game.game import world_of
from tui_shmup.geometry.sweep import first_touch, touching
from tui_shmup.geometry.trig import length
from tui_shmup.sim.collision import all_pairs, balls, broad_phase

NAMES = ["default", "a", "b", "c"]


@pytest.fixture(params=["grid", "by layer", "with crowd", "all pairs"])
def each_algorithm(request, monkeypatch):
    monkeypatch.setattr(broad_phase, "_BRUTE_FORCE_LIMIT", 1000 if request.param == "all pairs" else 0)
    monkeypatch.setattr(broad_phase, "_SMALL_CROWD", 1000 if request.param == "with crowd" else 0)
    monkeypatch.setattr(all_pairs, "_GRID_COST", -math.inf if request.param == "grid" else math.inf)


def random_actor(rng, centre, speed):
    size = rng.choice([0.001, 0.1, 0.5, 0.5, 1, 2, 5, 300]) * rng.uniform(0.5, 1)
    extent = [size, size * rng.uniform(0.1, 3)]
    shape = rng.choice(
        [{"circle": size}] * 2 + [{"box": extent}, {"capsule": extent}, {"polygon": random_star(rng, size)}]
    )
    collider = shape | {"layer": rng.choice(NAMES), "trigger": True, "enabled": rng.random() < 0.95}
    return {
        "at": [centre + rng.uniform(-6, 6), rng.uniform(-6, 6) - centre],
        "angle": rng.choice([0, 90, rng.uniform(0, 360)]),
        "scale": rng.choice([1, rng.uniform(0.2, 3)]),
        "collider": collider | {"offset": rng.choice([[0, 0], [rng.uniform(-2, 2), rng.uniform(-2, 2)]])},
        "body": rng.choice([STATIC, KINEMATIC, KINEMATIC]),
        "mover": {"velocity": [rng.uniform(-speed, speed), rng.uniform(-speed, speed)], "despawn_margin": 1e9},
    }


def brute_force(actors, matrix, before, after, earlier):
    """The pairs that must be in contact, and those that may be because they are too slow to need a sweep."""
    must, may = set(), set()
    for (i, a), (j, b) in itertools.combinations(enumerate(actors, start=1), 2):
        enabled = a["collider"]["enabled"] and b["collider"]["enabled"]
        if not enabled or {a["collider"]["layer"], b["collider"]["layer"]} not in matrix:
            continue
        if a["body"] == b["body"] == STATIC:
            continue
        dx = after[i].x - before[i].x - (after[j].x - before[j].x)
        dy = after[i].y - before[i].y - (after[j].y - before[j].y)
        time = first_touch(before[i], before[j], dx, dy)
        if touching(after[i], after[j]):
            must.add((i, j))
        elif time is not None and (time > 0 or (i, j) not in earlier):
            is_fast = length(dx, dy) >= min(after[i].figure.half_width, after[j].figure.half_width)
            (must if is_fast else may).add((i, j))
    return must, may


@pytest.mark.parametrize("seed", range(60))
def test_the_grid_finds_what_brute_force_finds(seed, each_algorithm):
    rng = random.Random(seed)
    pairs = rng.sample(list(itertools.combinations_with_replacement(NAMES, 2)), rng.randint(3, 8))
    centres, speed = rng.choice([[0], [0], [1e6], [0, 65535, -4e5]]), rng.choice([0, 5, 200])
    actors = [random_actor(rng, rng.choice(centres), speed) for _ in range(30)]
    assert_agrees_with_brute_force(actors, pairs, ticks=4)


def assert_agrees_with_brute_force(actors, pairs, ticks):
    game = make_game(*actors, layers={"names": NAMES[1:], "collide": pairs})
    world, events, found, seen = world_of(game), heard(game, CollisionEnter, CollisionLeave), set(), 0
    for _ in range(ticks):
        before, earlier = {actor: world.placed(slot) for actor, slot in world.slot_of.items()}, set(found)
        game.step()
        after = {actor: world.placed(slot) for actor, slot in world.slot_of.items()}
        found ^= {(event.target, event.actor) for event in events if event.target < event.actor}
        events.clear()
        must, may = brute_force(actors, [set(pair) for pair in pairs], before, after, earlier)
        assert must <= found <= must | may
        seen += len(found)
    assert seen


def test_layers_that_ignore_each_other_are_never_paired(each_algorithm):
    crowd = [ball(0, 0, 0.1, layer=layer) for layer in "ab" for _ in range(200)]
    game = make_game(*crowd, ball(5, 5, layer="c"), layers=layers(("a", "c"), ("b", "c")))
    game.step()
    assert world_of(game).collisions.pairs_tested == 0
    game.set_layers_collide("a", "b", True)
    game.step()
    assert world_of(game).collisions.pairs_tested == 200 * 200


def test_a_crowd_with_gaps_in_its_slots_is_paired_as_its_layers_change(each_algorithm):
    crowd = [ball(0, 0, 0.1, layer="c" if i == 4 else "a") for i in range(20)]
    game = make_game(*crowd, ball(layer="b"), layers=layers(("a", "b"), ("c", "default")))
    game.release(9)
    game.step()
    assert set(range(1, 21)) - set(game.touching(21)) == {5, 9}
    game.set_layer(5, "a")
    game.set_layer(6, "c")
    game.step()
    assert set(range(1, 21)) - set(game.touching(21)) == {6, 9}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("at_once", [16_000, 40])
def test_bullets_through_ragged_terrain_are_swept_as_brute_force_sweeps_them(seed, at_once, monkeypatch):
    monkeypatch.setattr(balls, "_MEASUREMENTS_AT_ONCE", at_once)
    rng = random.Random(seed)
    outline = rng.choice([random_star(rng, 6, corners=60), random_skyline(rng), random_basin(rng)])
    pose = rng.choice([{}, {"angle": rng.uniform(0, 360), "scale": rng.uniform(0.5, 2)}])
    actors = [{"collider": {"polygon": outline, "layer": "a", "enabled": True}, "body": STATIC} | pose]
    for _ in range(60):
        # Whole numbers run bullets exactly along edges and through corners.
        x, y, vx, vy = (rng.choice([rng.randint(-6, 6), rng.uniform(-6, 6)]) for _ in range(4))
        speed = rng.choice([2, 15, 60])
        bullet = ball(x, y, rng.choice([0.01, 0.25]), layer="b", velocity=[vx * speed, vy * speed], body=KINEMATIC)
        actors.append(bullet | {"collider": bullet["collider"] | {"enabled": True}})
    assert_agrees_with_brute_force(actors, [("a", "b")], ticks=5)
