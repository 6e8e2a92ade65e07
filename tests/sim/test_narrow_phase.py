"""The narrow phase's arrays give the answers of the exact, pair-by-pair geometry."""

import copy
import dataclasses
import pickle
import random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.outlines import random_skyline, random_star
from tests.scenes import COLLISIONS, STATIC, ball, block, heard, layers, make_game, run
from tui_shmup import CollisionEnter
from tui_shmup.game.game import world_of
from tui_shmup.geometry.sweep import time_of_first_touch, touching
from tui_shmup.geometry.trig import length
from tui_shmup.sim.collision import balls, narrow_phase
from tui_shmup.sim.collision.broad_phase import near_pairs
from tui_shmup.sim.state import contact_set
from tui_shmup.sim.state.contact_set import NO_CONTACTS

CHEVRON = [(-1, -1), (0, 0.5), (1, -1), (0, 1)]  # its middle is outside it


def random_collider(rng, size, on_grid):
    extent = [size, size * (rng.choice([0.5, 1, 2]) if on_grid else rng.uniform(0.05, 3))]
    polygons = [CHEVRON, [(-1, -1), (1, -1), (-1, 1)], random_star(rng, 1)]
    polygon = [(x * size, y * size) for x, y in rng.choice(polygons)]
    return rng.choice([{"box": extent}, {"capsule": extent}, {"polygon": polygon}, {"circle": size / 2}])


def random_flyer(rng, layer, size, on_grid):
    """On the grid, many pairs touch exactly, or slide along each other."""
    number = (lambda most: rng.randint(-4 * most, 4 * most) / 4) if on_grid else (lambda most: rng.uniform(-most, most))
    speed = rng.choice([0, 15, 60])
    return {
        "at": [number(4), number(4)],
        "angle": rng.choice([0, 90, 0 if on_grid else rng.uniform(0, 360)]),
        "scale": rng.choice([1, 2, 0.5]),
        "collider": random_collider(rng, size, on_grid) | {"layer": layer, "offset": [rng.choice([0, 0.5]), 0]},
        "mover": {"velocity": [number(1) * speed, number(1) * speed], "despawn_margin": 100},
    }


def exact_answer(world, a, b, reported):
    """Whether a pair is in contact, and whether only on its way."""
    one, other = world.moved(a), world.moved(b)
    if touching(one.end, other.end):
        return True, False
    half_width = min(world.table.half_width[a], world.table.half_width[b])
    time = (
        time_of_first_touch(one, other) if length(one.dx - other.dx, one.dy - other.dy) + 1e-6 >= half_width else None
    )
    swept = time is not None and (time > 0 or not reported)
    return swept, swept


@pytest.mark.parametrize("seed", range(12))
def test_outlines_tested_in_arrays_agree_with_the_exact_test(seed, monkeypatch):
    monkeypatch.setattr(balls, "_MEASUREMENTS_AT_ONCE", 16_000 if seed % 3 else 200)
    exact_tests = []
    monkeypatch.setattr(narrow_phase, "touching", lambda a, b: exact_tests.append(a) or touching(a, b))
    rng, on_grid = random.Random(seed), seed % 2
    wide = [(-12, -3), (12, -3), *((12 - i / 2, rng.randint(-4, 4) / 4) for i in range(49))]
    outline = rng.choice([wide, wide, random_skyline(rng), random_star(rng, 5, corners=70)])
    terrain = {"collider": {"polygon": outline, "layer": "b"}, "body": STATIC, "angle": rng.choice([0, 0, 90])}
    shots = [random_flyer(rng, "a", rng.choice([0.25, 0.5]), on_grid) for _ in range(50)]
    targets = [random_flyer(rng, "b", rng.choice([0.125, 0.5, 2]), on_grid) for _ in range(12)]
    game = make_game(terrain, *shots, *targets, layers=layers(("a", "b")))
    world, answers = world_of(game), []
    for _ in range(3):
        game.step()
        a, b = near_pairs(world)
        no_circle = (world.table.noncircle_radius[a] > 0) & (world.table.noncircle_radius[b] > 0)
        reported = np.array([rng.random() < 0.5 for _ in a])
        keys = np.sort(contact_set.pair_keys(world.table.id[a], world.table.id[b])[reported])
        real, world.collisions.contacts = world.collisions.contacts, replace(NO_CONTACTS, keys=keys, since=keys)
        exact_tests.clear()
        contact, swept = narrow_phase.in_contact(world, a, b)
        assert len(exact_tests) <= len(a) / 20
        for row in range(len(a)):
            expected = exact_answer(world, a[row], b[row], reported[row])
            if no_circle[row] or not on_grid:  # a circle that grazes on its way has a test of its own
                assert (contact[row], row in swept) == expected
            assert (contact[row] and row not in swept) == (expected == (True, False))
            answers.append(expected)
            alone, swept_alone = narrow_phase.in_contact(world, a[row : row + 1], b[row : row + 1])
            assert (alone[0], bool(swept_alone)) == (contact[row], row in swept)
        world.collisions.contacts = real
    assert set(answers) == {(True, False), (True, True), (False, False)}


@pytest.mark.parametrize(("gap", "touches"), [(0, True), (0.9e-9, True), (1.1e-9, False), (1e-7, False)])
def test_a_crowd_of_boxes_touches_at_the_same_gap_as_one_box(gap, touches):
    game = make_game(block(0, -1, 40, 2), *(block(2 * i, 0.5 + gap, 1, 1) for i in range(8)))
    game.step()
    assert len(game.touching(1)) == 8 * touches


def bouncing_scene():
    falling = {"kind": "dynamic", "gravity": 30, "bounce": 0.8}
    shot = block(-9, 3, 0.5, 0.2, mover={"velocity": [200, 0]})
    return make_game(block(0, -1, 9, 1, body=STATIC), ball(2, 0, body=falling), ball(0, 3, spin=90), shot, ball(0.5, 3))


def test_a_contacts_values_are_the_same_however_late_they_are_read():
    early, late, read_at_once = bouncing_scene(), bouncing_scene(), []
    for kind in COLLISIONS:
        early.on(kind, lambda event: read_at_once.append((event.normal, event.penetration, event.contact_points)))
    events = heard(late, *COLLISIONS)
    for game in (early, late):
        run(game, 30)
        game.set_scale(3, 2)
        for actor in game.ids():
            game.release(actor)
    assert {event.target for event in events} == {1, 2, 3, 4, 5}
    assert [(event.normal, event.penetration, event.contact_points) for event in events] == read_at_once


def test_a_contacts_values_are_computed_once_and_only_if_they_are_read(monkeypatch):
    calls, compute = [], contact_set.contact_between
    monkeypatch.setattr(contact_set, "contact_between", lambda a, b: calls.append(a) or compute(a, b))
    game = make_game(ball(0, 0), ball(0.5, 0))
    events = heard(game, CollisionEnter)
    game.step()
    assert not calls
    assert ([event.normal for event in events], len(calls)) == ([(1, 0), (-1, 0)], 1)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, dataclasses.replace, lambda event: pickle.loads(pickle.dumps(event))]
)
def test_an_unread_event_is_an_ordinary_frozen_dataclass(duplicate):
    game = make_game(ball(0, 0), ball(0.5, 0))
    events = heard(game, CollisionEnter)
    game.step()
    twin = duplicate(events[0])
    assert vars(twin)["penetration"] == 0.5
    assert (twin, hash(twin)) == (events[0], hash(events[0]))
    assert "normal=(-1.0, 0.0)" in repr(events[1])
    assert not hasattr(twin, "norml")
