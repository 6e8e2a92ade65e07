import itertools
import math
import random

import pytest
from pytest import approx

from tests.outlines import random_basin, random_star
from tests.scenes import COLLISIONS, KINEMATIC, STATIC, at, ball, block, heard, kinds_of, make_game, run
from tui_shmup import Box, Capsule, Circle, CollisionEnter, CollisionLeave, Polygon, contact

FLOOR = block(0, -1, 400, 2, body=STATIC)  # its top is y = 0
SHAPES = {"circle": {"circle": 0.5}, "box": {"box": [1, 1]}, "capsule": {"capsule": [0.6, 1]}}
any_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def body(x, y, shape=SHAPES["circle"], velocity=(0, 0), **material):
    mover = {"velocity": velocity, "despawn_margin": 1e6}
    return {"at": [x, y], "collider": shape, "body": {"kind": "dynamic"} | material, "mover": mover}


def terrain(points):
    return {"collider": {"polygon": points}, "body": STATIC}


def track(game, actor, ticks):
    places = []
    for _ in range(ticks):
        game.step()
        places.append(at(game, actor))
    return places


def wander(game, actors, ticks=30):
    """The furthest that any of the actors gets from where it is now."""
    start, furthest = {actor: at(game, actor) for actor in actors}, 0
    for _ in range(ticks):
        game.step()
        furthest = max(furthest, *(math.dist(start[actor], at(game, actor)) for actor in actors))
    return furthest


def test_gravity_is_in_units_a_second_squared():
    game = make_game(body(0, 0, gravity=10))
    run(game, 60)
    assert game.inspect(1).velocity == approx((0, -10))
    assert at(game, 1) == approx((0, -5), abs=0.1)


@any_shape
def test_a_body_at_rest_neither_sinks_nor_jitters_nor_flickers(shape):
    game = make_game(body(0, 3, shape, gravity=20), FLOOR)
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    run(game, 60)
    assert wander(game, [1], 200) == 0
    assert at(game, 1) == approx((0, 0.5), abs=1e-9)
    assert kinds_of(events) == ["Enter"]
    assert events[0].normal == (0, -1)


def test_a_bounce_keeps_its_share_of_the_speed():
    game = make_game(body(0, 2.05, velocity=(3, -10), bounce=0.5), FLOOR)
    events = heard(game, *COLLISIONS, actor=1)
    run(game, 30)
    assert game.inspect(1).velocity == approx((3, 5))
    assert kinds_of(events) == ["Enter", "Leave"]


def test_a_perfect_bounce_gains_no_height():
    game = make_game(body(0, 4, gravity=20, bounce=1), FLOOR)
    heights = [y for _, y in track(game, 1, 1200)]
    assert 3.8 < max(heights[-150:]) <= max(heights) < 4.05


@pytest.mark.parametrize("bounce", [0.3, 0.9])
def test_a_bouncing_body_comes_to_rest(bounce):
    game = make_game(body(0, 2, gravity=20, bounce=bounce), FLOOR)
    run(game, 600)
    assert wander(game, [1]) == 0


@any_shape
def test_friction_stops_a_slide_where_physics_says(shape):
    game = make_game(body(0, 0.5, shape, velocity=(5, 0), gravity=10, friction=0.5), FLOOR)
    run(game, 120)
    assert at(game, 1)[0] == approx(5 * 5 / (2 * 0.5 * 10), abs=0.1)
    assert wander(game, [1]) == 0


@any_shape
@pytest.mark.parametrize(("friction", "slides"), [(0, True), (0.3, True), (0.8, False)])
def test_a_body_slides_down_a_slope_unless_friction_holds_it(shape, friction, slides):
    game = make_game(body(0, 1, shape, gravity=10, friction=friction), terrain([(-40, 20), (40, -20), (-40, -20)]))
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    run(game, 60)
    assert (wander(game, [1]) > 0.5) if slides else (wander(game, [1]) < 1e-9)
    assert kinds_of(events) == ["Enter"]


def test_mass_decides_how_far_each_body_is_pushed():
    game = make_game(body(-1, 0, velocity=(4, 0), mass=3), body(1, 0))
    run(game, 40)
    assert [game.inspect(actor).velocity for actor in (1, 2)] == [approx((3, 0)), approx((3, 0))]


def test_equal_elastic_bodies_swap_velocities():
    game = make_game(body(-1, 0, velocity=(200, 0), bounce=1), body(1, 0, bounce=1))
    game.step()
    assert [game.inspect(actor).velocity for actor in (1, 2)] == [approx((0, 0)), approx((200, 0))]


def test_overlapping_bodies_are_pushed_apart_by_mass():
    game = make_game(body(0, 0, mass=3), body(0.6, 0))
    events = heard(game, CollisionEnter, actor=1)
    game.step()
    assert (at(game, 1), at(game, 2)) == (approx((-0.1, 0)), approx((0.9, 0)))
    assert events[0].penetration == approx(0.4)


@pytest.mark.parametrize("kind", [STATIC, KINEMATIC])
def test_only_dynamic_bodies_are_pushed_out(kind):
    game = make_game(ball(0, 0.2, body=kind), body(5, 0.2), FLOOR)
    game.step()
    assert (at(game, 1), at(game, 2), at(game, 3)) == ((0, 0.2), approx((5, 0.5)), (0, -1))


@pytest.mark.parametrize(
    "floor", [block(0, -1, 9, 1), FLOOR | {"collider": {"box": [9, 1], "trigger": True}}], ids=["no body", "trigger"]
)
def test_a_trigger_reports_overlap_and_pushes_nothing(floor):
    game = make_game(body(0, 1, velocity=(0, -6)), floor)
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    run(game, 60)
    assert (at(game, 1), kinds_of(events)) == (approx((0, -5)), ["Enter", "Leave"])


def test_the_matrix_decides_what_is_solid_to_what():
    game = make_game(body(0, 1, velocity=(0, -6)), FLOOR, layers={})
    run(game, 60)
    assert at(game, 1) == approx((0, -5))


@pytest.mark.parametrize("shape", [SHAPES["circle"], SHAPES["box"]])
@pytest.mark.parametrize("masses", [(1, 1, 1, 1, 1), (1, 100)])
def test_a_stack_comes_to_rest_without_sinking(shape, masses):
    stack = [body(0, 0.7 + 1.3 * i, shape, gravity=20, mass=mass, bounce=0.3) for i, mass in enumerate(masses)]
    game, ids = make_game(*stack, FLOOR), range(1, len(masses) + 1)
    run(game, 180)
    events = heard(game, CollisionEnter, CollisionLeave)
    assert wander(game, ids) < 1e-6
    assert [at(game, actor)[1] for actor in ids] == approx([actor - 0.5 for actor in ids], abs=1e-4)
    assert events == []


def test_a_heap_in_a_bowl_comes_to_rest():
    rng, ids = random.Random(3), range(1, 9)
    heap = [body(rng.uniform(-1, 1), 1.2 * i, gravity=20, friction=0.4, bounce=0.2) for i in ids]
    game = make_game(
        *heap, terrain([(-4, 20), (-3, 20), (-2, 1), (0, -1), (2, 1), (3, 20), (4, 20), (4, -3), (-4, -3)])
    )
    run(game, 300)
    events = heard(game, CollisionEnter, CollisionLeave)
    assert wander(game, ids) < 1e-3
    assert min(math.dist(at(game, a), at(game, b)) for a, b in itertools.combinations(ids, 2)) > 1 - 1e-3
    assert events == []


@pytest.mark.parametrize("seed", range(6))
def test_mixed_bodies_on_ragged_ground_stop_completely(seed):
    rng = random.Random(seed)
    shapes = rng.choices(list(SHAPES.values()), k=5)
    heap = [
        body(rng.uniform(-1, 1), i, s, gravity=20, friction=0.3, mass=rng.choice([1, 5])) for i, s in enumerate(shapes)
    ]
    game = make_game(*heap, terrain(random_basin(rng)))
    run(game, 400)
    assert wander(game, range(1, 6)) == 0


def test_a_box_does_not_rock_in_a_shallow_valley():
    valley = terrain([(-10, 7.25), (0, 0), (10, 4.75), (10, -1), (-10, -1)])
    game = make_game(body(1, 3, SHAPES["box"], gravity=20, friction=0.3), valley)
    run(game, 240)
    assert wander(game, [1]) == 0


@pytest.mark.parametrize("gravity", [0.5, 30])
def test_a_body_at_rest_falls_as_soon_as_its_floor_is_gone(gravity):
    game = make_game(body(0, 0.5, gravity=gravity), FLOOR)
    run(game, 100)
    game.release(2)
    run(game, 6)
    assert game.inspect(1).velocity == approx((0, -gravity / 10))


@any_shape
@pytest.mark.parametrize("angle", [0, 30])
def test_sliding_across_an_outlines_pieces_is_one_enter_and_one_leave_and_never_snags(shape, angle):
    # Teeth underneath make cuts that end on the flat top.
    teeth = [(-1 - i % 2, y) for i, y in enumerate(range(-6, 7))]
    slab = terrain([(0, 6), (0, -6), *teeth]) | {"angle": -90 + angle}
    along = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
    game = make_game(
        body(-4 * along[0], 1 - 4 * along[1], shape, velocity=(3 * along[0], 3 * along[1]), gravity=10), slab
    )
    events, speeds = heard(game, CollisionEnter, CollisionLeave, actor=1), []
    for _ in range(240):
        game.step()
        speeds.append(game.inspect(1).velocity[0])
    assert kinds_of(events) == ["Enter", "Leave"]
    assert all(later >= earlier - 1e-9 for earlier, later in itertools.pairwise(speeds))


@any_shape
def test_nothing_snags_between_separate_tiles(shape):
    game = make_game(
        body(0, 0.5, shape, velocity=(3, 0), gravity=10), *(block(x, -0.5, 1, 1, body=STATIC) for x in range(8))
    )
    run(game, 120)
    assert at(game, 1) == approx((6, 0.5))


@pytest.mark.parametrize("shape", [*SHAPES.values(), {"circle": 0.02}])
@pytest.mark.parametrize("bounce", [0, 1])
def test_nothing_passes_through_a_thin_wall_at_200_units_a_second(shape, bounce):
    walls = [block(x, 0, 0.05, 900, body=STATIC) for x in (-1.1, 1.1)]
    game = make_game(body(0, 0, shape, velocity=(200, 37), bounce=bounce), *walls, ball(2.3, 0, 0.9))
    behind_the_wall = heard(game, CollisionEnter, actor=4)
    assert max(abs(x) for x, _ in track(game, 1, 60)) < 1.075
    assert (at(game, 1)[1], behind_the_wall) == (approx(37), [])


def test_a_heavy_body_cannot_knock_a_light_one_through_a_wall():
    game = make_game(
        body(-5, 0, velocity=(200, 0), mass=1000), body(-0.6, 0, {"circle": 0.1}), block(0, 0, 0.05, 9, body=STATIC)
    )
    assert max(x for x, _ in track(game, 2, 20)) <= -0.125 + 1e-6


def test_a_moving_platform_lifts_and_carries():
    lift = block(0, -0.5, 6, 1, body=KINEMATIC, mover={"velocity": [1, 2]})
    game = make_game(body(0, 0.5, gravity=20, friction=1), lift)
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    run(game, 120)
    assert (at(game, 1), kinds_of(events)) == (approx((2, 4.5), abs=0.01), ["Enter"])


def test_a_fast_thin_paddle_does_not_pass_through_a_body():
    game = make_game(body(0, 0, {"circle": 0.1}), block(-2, 0, 0.05, 4, body=KINEMATIC, mover={"velocity": [200, 0]}))
    game.step()
    assert at(game, 1)[0] == approx(at(game, 2)[0] + 0.125)


def test_a_crushed_body_is_not_pressed_through_a_still_wall():
    press = block(0, 3, 4, 1, body=KINEMATIC, mover={"velocity": [0, -3]})
    game = make_game(body(0, 0.5, gravity=10), block(0, -0.025, 50, 0.05, body=STATIC), press)
    assert min(y for _, y in track(game, 1, 150)) > 0.5 - 1e-6


def test_a_body_stops_in_a_narrow_wedge():
    game = make_game(body(0, 9, gravity=20), terrain([(-3, 10), (-1, 10), (0, 0), (1, 10), (3, 10), (3, -1), (-3, -1)]))
    run(game, 120)
    assert wander(game, [1]) < 1e-6
    assert at(game, 1) == approx((0, 0.5 * math.hypot(1, 10)), abs=1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_bodies_dropped_and_thrown_at_random_outlines_never_end_inside(seed):
    rng = random.Random(seed)
    points = random_basin(rng) if seed % 2 else random_star(rng)
    size = rng.uniform(0.05, 0.6)
    triangle = [(0, size), (size, -size), (-size, -size)]
    kinds = [
        (Circle(size), {"circle": size}),
        (Box(size, 0.7), {"box": [size, 0.7]}),
        (Capsule(size, 1), {"capsule": [size, 1]}),
        (Polygon(triangle), {"polygon": triangle}),
    ]
    shapes, bodies = [], []
    for shape, collider in rng.choices(kinds, k=3):
        x, y, speed = rng.uniform(-6, 6), rng.uniform(-2, 7), rng.choice([0, 10, 200])  # some start inside
        material = {"gravity": rng.choice([0, 25]), "bounce": rng.choice([0, 0.6]), "friction": rng.choice([0, 0.5])}
        bodies.append(body(x, y, collider, (-x * speed / 8, -abs(y) * speed / 8), **material))
        shapes.append(shape)
    game, outline = make_game(*bodies, terrain(points)), Polygon(points)
    for _ in range(80):
        game.step()
        for actor, shape in enumerate(shapes, start=1):
            found = contact(shape, at(game, actor), outline, (0, 0))
            assert found is None or found.penetration < 1e-6
