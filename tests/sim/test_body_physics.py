"""Energy, turning solids, and riding: the rules that bodies follow from version 2 on."""

import itertools
import math
import random
from pathlib import Path

import pytest
from pytest import approx

from tests.outlines import random_basin
from tests.scenes import KINEMATIC, STATIC, at, block, heard, kinds_of, make_game, run
from tests.sim.test_bodies import FLOOR, SHAPES, any_shape, body, terrain, track
from tui_shmup import Box, Circle, CollisionEnter, CollisionLeave, Game, Input, Polygon, contact, load_level
from tui_shmup.game.game import world_of
from tui_shmup.sim.state.checksum import checksum

FAULTS = Path(__file__).parent / "faults"
BIN = FLOOR, block(-2.5, 50, 1, 100, body=STATIC), block(2.5, 50, 1, 100, body=STATIC)
ELL = [(-0.4, -0.4), (0.4, -0.4), (0.4, 0), (0, 0), (0, 0.4), (-0.4, 0.4)]


def velocity(game, actor):
    return game.inspect(actor).velocity


def speed(game, actor):
    return math.hypot(*velocity(game, actor))


def energies(game, materials, ticks):
    """The total energy before the first tick and after each. `materials` has a mass and gravity for each id."""
    totals = []
    for _ in range(ticks + 1):
        totals.append(sum(m * (speed(game, i) ** 2 / 2 + g * at(game, i)[1]) for i, (m, g) in materials.items()))
        game.step()
    return totals


def largest_rise(totals):
    return max(later - earlier for earlier, later in itertools.pairwise(totals))


def random_shape(rng):
    size = rng.uniform(0.15, 0.4)
    triangle = [(0, size), (size, -size), (-size, -size)]
    shapes = [{"circle": size}, {"box": [2 * size, 0.5]}, {"capsule": [size, 0.8]}, {"polygon": triangle}]
    return rng.choice([*shapes, {"polygon": ELL}])


def random_heap(seed):
    """A game with bodies that do not overlap, and each one's mass and gravity."""
    rng = random.Random(seed)
    gravity, thrown = rng.choice([0, 5, 20, 60]), rng.choice([0, 5, 60])
    most_bounce = rng.choice([0, 0.5, 0.9, 0.999])
    heap, materials = [], {}
    for i in range(9):
        mass = rng.choice([0.1, 1, 1, 50])
        start = [rng.uniform(-1, 1) * (thrown or not gravity) for _ in "xy"]
        material = {"bounce": most_bounce * rng.choice([1, 1, 0.5]), "friction": rng.choice([0, 0.1, 1])}
        actor = body(
            i % 3 * 1.2 - 1.2, 1 + i // 3 * 1.2, random_shape(rng), start, gravity=gravity, mass=mass, **material
        )
        heap.append(actor | {"angle": rng.choice([0, rng.uniform(0, 360)])})
        materials[i + 1] = mass, gravity
    ground = [terrain(random_basin(rng)) | {"at": [0, -6]}] if seed % 3 == 0 else BIN
    return make_game(*heap, *ground), materials


@pytest.mark.parametrize("seed", [*range(10), 26, 103])  # in the last two, bodies are driven into each other
def test_energy_never_rises_with_bounce_below_1_and_nothing_driving(seed):
    game, materials = random_heap(seed)
    assert largest_rise(energies(game, materials, 90)) < 1e-6


def test_a_bouncy_heap_loses_energy_and_stays_in_its_bin():
    game, ids = Game(load_level(FAULTS / "bouncy_heap.toml")), range(4, 24)
    assert largest_rise(energies(game, dict.fromkeys(ids, (1, 20)), 150)) < 1e-6
    assert all(abs(at(game, i)[0]) < 1.6 + 1e-6 and at(game, i)[1] > -5.1 - 1e-6 for i in ids)
    assert min(math.dist(at(game, a), at(game, b)) for a, b in itertools.combinations(ids, 2)) > 0.79


@pytest.mark.parametrize("bounce", [0.5, 0.9, 0.99])
def test_a_ball_rises_again_by_the_square_of_its_bounce(bounce):
    game = make_game(body(0, 4.5, gravity=20, bounce=bounce), FLOOR)
    assert max(y for _, y in track(game, 1, 90)[45:]) - 0.5 == approx(4 * bounce * bounce, abs=0.01)


def test_an_impact_passes_down_a_row_of_elastic_balls():
    game = make_game(body(-2, 0, velocity=(6, 0), bounce=1), *(body(x, 0, bounce=1) for x in (2, 0, 1)))
    run(game, 20)
    assert [velocity(game, i)[0] for i in (1, 2, 3, 4)] == approx([0, 6, 0, 0])


@pytest.mark.parametrize("gravity", [0, 20])
@pytest.mark.parametrize("light", [1, 2])
def test_a_heavy_body_does_not_sink_into_light_ones_that_it_slams_against_a_wall(gravity, light):
    row = [body(1.5 - i, 0.5, SHAPES["box"], gravity=gravity, mass=0.1) for i in range(light)]
    game = make_game(*row, body(-1.4, 0.5, SHAPES["box"], (60, 0), gravity=gravity, mass=100), *BIN)
    assert max(x for x, _ in track(game, light + 1, 15)) == approx(1.5 - light, abs=0.01)


def test_elastic_balls_in_a_closed_box_keep_their_energy():
    rng = random.Random(1)
    balls = [
        body(i % 3 - 1, 1 + i // 3, {"circle": 0.3}, [rng.uniform(-9, 9) for _ in "xy"], bounce=1) for i in range(9)
    ]
    game = make_game(*balls, *BIN, block(0, 5, 9, 1, body=STATIC))
    totals = energies(game, dict.fromkeys(range(1, 10), (1, 0)), 120)
    assert totals[-1] == approx(totals[0], rel=1e-3)


@pytest.mark.parametrize(
    "disturb",
    [
        lambda game: game.release(1),
        lambda game: game.move(1, (3, 0.5)),
        lambda game: game.set_velocity(2, (3, 0)),
        lambda game: game.set_velocity(3, (0, 1)),
        lambda game: game.set_angle(3, 30),
        lambda game: game.set_scale(1, 0.5),
        lambda game: game.set_collider_enabled(3, False),
    ],
)
def test_a_stack_at_rest_wakes_when_anything_about_it_changes(disturb):
    stack = [body(0, y, SHAPES["box"], gravity=20) for y in (0.5, 1.5)]
    game = make_game(*stack, FLOOR | {"body": KINEMATIC})
    run(game, 40)
    assert world_of(game).bodies.sleep
    disturb(game)
    run(game, 15)
    assert math.dist(at(game, 2), (0, 1.5)) > 0.05


def test_a_copy_of_a_heap_plays_on_alike():
    game, _ = random_heap(1)
    run(game, 40)
    copy = game.copy()
    run(game, 20)
    run(copy, 20)
    assert checksum(world_of(copy)) == checksum(world_of(game))


def bat(length, spin, **components):
    return block(0, 0, length, 0.3, body=KINEMATIC, spin=spin, **components)


def speed_after_strike(game, actor):
    for _ in range(120):
        game.step()
        if speed(game, actor):
            return speed(game, actor)
    return 0


def test_a_bat_sends_a_ball_off_at_twice_the_speed_of_its_surface():
    assert speed_after_strike(Game(load_level(FAULTS / "spinning_bat.toml")), 2) == approx(6.8, abs=0.1)


@pytest.mark.parametrize("spin", [90, -360, 1500, -7200, 21_600])
@pytest.mark.parametrize("distance", [2, 15])
@pytest.mark.parametrize("bounce", [0, 1])
def test_a_bat_strikes_at_any_length_and_spin(spin, distance, bounce):
    game = make_game(body(0, distance, {"circle": 0.1}, bounce=bounce), bat(2 * distance + 0.4, spin))
    events = heard(game, CollisionEnter, actor=1)
    assert speed_after_strike(game, 1) == approx((1 + bounce) * abs(math.radians(spin)) * distance, rel=0.2)
    assert velocity(game, 1)[0] * spin > 0
    assert len(events) == 1


@any_shape
@pytest.mark.parametrize("spin", [120, -2000])
@pytest.mark.parametrize("turning", ["parent", "child", "both"])
def test_a_solid_strikes_when_it_or_its_parent_turns(shape, spin, turning):
    share = {"parent": 1, "child": 0, "both": 0.5}[turning]
    arm = {"collider": {"box": [2, 0.1], "offset": [4 * (share < 1), 0]}, "at": [4 * (share == 1), 0]}
    parent = {"spin": spin * share, "children": [arm | {"body": KINEMATIC, "spin": spin * (1 - share)}]}
    game = make_game(body(0, math.copysign(4, -spin), shape, bounce=1), parent)
    assert speed_after_strike(game, 1) == approx(2 * abs(math.radians(spin)) * 4, rel=0.15)
    assert velocity(game, 1)[0] < 0


@pytest.mark.parametrize("spin", [60, -700])
def test_a_turning_concave_drum_keeps_its_bodies_in(spin):
    cup = [(-3, -3), (3, -3), (3, 3), (0.1, 3), (0.1, 2.8), (2.8, 2.8), (2.8, -2.8)]
    cup += [(-x, y) for x, y in reversed(cup[2:])]
    drum = terrain(cup) | {"body": KINEMATIC, "spin": spin}
    material = {"gravity": 20, "bounce": 0.3, "friction": 0.5}
    game = make_game(body(-1, 0, **material), body(1, 0, SHAPES["box"], **material), drum)
    for _ in range(70):
        game.step()
        for actor, shape in ((1, Circle(0.5)), (2, Box(1, 1))):
            found = contact(shape, at(game, actor), Polygon(cup), (0, 0), b_angle=game.inspect(3).angle)
            assert found is None or found.penetration < 1e-6
            assert math.hypot(*at(game, actor)) < 3.6


@any_shape
def test_a_turning_wheel_carries_what_lies_on_it(shape):
    wheel = {"at": [0, -10], "collider": {"circle": 10}, "body": KINEMATIC, "spin": 5}
    game = make_game(body(0, 0.5, shape, gravity=20, friction=1), wheel)
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    run(game, 30)
    assert velocity(game, 1)[0] == approx(math.radians(5) * 10, rel=0.02)
    assert kinds_of(events) == ["Enter"]


def test_a_weightless_ship_is_struck_by_a_bat():
    ship = body(0, 3, {"circle": 0.2}) | {"pilot": {"thrust": 1, "speed": 50}}
    assert speed_after_strike(make_game(ship, bat(8, 720)), 1) > 30


def test_setting_an_angle_is_a_jump_and_strikes_nothing():
    game = make_game(body(2, -2), bat(8, 0))
    game.step()
    game.set_angle(2, 90)
    game.step()
    assert (at(game, 1), speed(game, 1)) == ((2, -2), 0)


def lander(y=0.75, thrust=40, **material):
    return body(0, y, SHAPES["box"], **{"gravity": 20, "friction": 1} | material) | {"pilot": {"thrust": thrust}}


def pad(**motion):
    return block(0, 0, 4, 0.5, body=KINEMATIC, **motion)


PADS = {
    "sideways": pad(mover={"velocity": [2, 0]}),
    "up": pad(mover={"velocity": [-1, 2]}),
    "down": pad(mover={"velocity": [1, -2]}),
    "round": pad(path={"points": [[2, 2], [0, 4], [-2, 2]], "loop": True, "speed": 3}),
    "zigzag": pad(path={"points": [[2, 2], [4, 0], [6, 2]], "smooth": False, "speed": 2.5}),
    "turning": pad(mover={"velocity": [1, 0]}, spin=4),
}


def test_an_idle_ship_rides_a_moving_pad():
    game = Game(load_level(FAULTS / "moving_pad.toml"))
    run(game, 180)
    assert at(game, 2) == approx((at(game, 1)[0], 0.75), abs=0.15)


@pytest.mark.parametrize("motion", PADS)
@pytest.mark.parametrize("thrust", [0, 40])
def test_a_ship_rides_a_pad_that_moves_in_any_way(motion, thrust):
    game = make_game(lander(thrust=thrust), PADS[motion])
    run(game, 150)
    assert at(game, 1) == approx((at(game, 2)[0], at(game, 2)[1] + 0.75), abs=0.4)


def test_a_ship_steers_relative_to_its_pad_and_flies_free_once_it_takes_off():
    ship = lander(friction=0) | {"pilot": {"thrust": 40, "speed": 3}}
    game = make_game(ship, PADS["sideways"] | {"collider": {"box": [12, 0.5]}})
    run(game, 20, Input(dx=-1))
    assert velocity(game, 1) == approx((-1, 0))
    run(game, 20)
    assert velocity(game, 1) == approx((2, 0))
    run(game, 30, Input(dy=1))
    assert velocity(game, 1)[0] == approx(0)
    assert at(game, 1)[1] > 1.5


@pytest.mark.parametrize("motion", ["sideways", "up", "down", "round"])
def test_a_stack_with_a_ship_on_top_rides_a_pad(motion):
    crates = [body(0, 0.75 + i, SHAPES["box"], gravity=20, friction=1, mass=mass) for i, mass in enumerate((1, 5))]
    game = make_game(*crates, lander(2.75), PADS[motion])
    run(game, 120)
    x, y = at(game, 4)
    assert [at(game, i + 1) for i in range(3)] == [approx((x, y + 0.75 + i), abs=0.4) for i in range(3)]


def test_a_ship_cannot_speed_up_by_dragging_the_crate_under_it():
    crate = body(0, 0.5, {"box": [6, 1]}, gravity=20, friction=0.01, mass=0.1)
    game = make_game(lander(1.5, friction=100) | {"pilot": {"thrust": 40, "speed": 2}}, crate, FLOOR)
    run(game, 60, Input(dx=1))
    assert 1 < velocity(game, 1)[0] <= 2 + 1e-9
