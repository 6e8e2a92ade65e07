"""`touching`, `overlap`, `raycast` and `actors`, against brute force."""

import math
import random

import pytest

from tests.outlines import random_basin, random_skyline, random_star
from tests.scenes import STATIC, ball, block, heard, layers, make_game, prefab
from tui_shmup import Box, Capsule, Circle, CollisionEnter, CollisionLeave, Polygon
from tui_shmup.game.game import world_of
from tui_shmup.geometry.shapes import Placed, figure_of
from tui_shmup.geometry.sweep import first_touch, gap_between, touching
from tui_shmup.sim.collision import broad_phase, narrow_phase

LAYERS = ["default", "a", "b"]
DOT = figure_of(Circle(1e-12))


def random_actor(rng, depth=0):
    size = rng.choice([0.1, 0.5, 1, 3]) * rng.uniform(0.5, 1)
    extent = [size, size * rng.uniform(0.1, 3)]
    shape = rng.choice([{"circle": size}, {"box": extent}, {"capsule": extent}, {"polygon": random_star(rng, size)}])
    collider = shape | {"layer": rng.choice(LAYERS), "enabled": rng.random() < 0.9}
    return {
        "at": [rng.uniform(-6, 6), rng.uniform(-6, 6)],
        "angle": rng.choice([0, 90, rng.uniform(0, 360)]),
        "scale": rng.choice([1, rng.uniform(0.3, 2)]),
        "spin": rng.choice([0, 200]),
        "mover": {"velocity": [rng.uniform(-50, 50), rng.uniform(-50, 50)], "despawn_margin": 1000},
        "children": [random_actor(rng, depth + 1)] if depth < 2 and rng.random() < 0.2 else [],
    } | ({"collider": collider | {"offset": [rng.choice([0, 1.5]), 0]}} if rng.random() < 0.9 else {})


def anywhere(rng):
    return rng.uniform(-9, 9), rng.uniform(-9, 9)


def changing_game(rng):
    """Yield one game again and again, after a tick or some commands."""
    terrain = {"collider": {"polygon": rng.choice([random_basin, random_skyline])(rng)}, "body": STATIC}
    prefabs = {name: prefab(random_actor(rng)) for name in "pqr"}
    actors = [random_actor(rng) for _ in range(25)]
    game = make_game(terrain, *actors, prefabs=prefabs, layers=layers(("a", "b"), ("a", "default")))
    for _ in range(10):
        yield game
        if rng.random() < 0.3:
            game.step()
            continue
        game.release(rng.choice(game.ids()))
        game.spawn(rng.choice("pqr"), anywhere(rng))
        game.move(rng.choice(game.ids()), anywhere(rng))
        game.set_angle(rng.choice(game.ids()), rng.uniform(0, 360))
        game.set_scale(rng.choice(game.ids()), rng.uniform(0.3, 4))
        game.set_layer(rng.choice(game.ids()), rng.choice(LAYERS))
        game.set_collider_enabled(rng.choice(game.ids()), rng.random() < 0.7)


def colliders(game, names):
    world = world_of(game)
    views = map(game.inspect, game.ids())
    chosen = [view.id for view in views if view.collider_enabled and (names is None or view.layer in names)]
    return {actor: world.placed(world.slot_of[actor]) for actor in chosen}


@pytest.fixture(params=range(12))
def rng(request, monkeypatch):
    monkeypatch.setattr(broad_phase, "_BRUTE_FORCE_LIMIT", 0 if request.param % 4 else 1000)
    monkeypatch.setattr(narrow_phase, "_FEW_PAIRS", 0 if request.param % 3 else 3)
    monkeypatch.setattr(narrow_phase, "_FEW_IN_A_QUERY", 0 if request.param % 3 else 3)
    monkeypatch.setattr(narrow_phase, "_SMALL_QUERY", 1000 if request.param % 2 else 0)
    monkeypatch.setattr(broad_phase, "_SMALL_PARTITION", 2)
    return random.Random(request.param)


def test_overlap_finds_what_brute_force_finds(rng):
    found = 0
    for game in changing_game(rng):
        before = game.checksum()
        size = rng.choice([0.2, 2, 6])
        for shape in (Circle(size), Box(size, 1), Capsule(1, size), Polygon(random_star(rng, size))):
            at, angle = anywhere(rng), rng.choice([0, rng.uniform(-400, 400)])
            names = rng.choice([None, None, ["a"], ("default", "b")])
            answer = game.overlap(shape, at, angle=angle, layers=names)
            probe = Placed(figure_of(shape).posed(angle), *at)
            assert answer == [actor for actor, own in colliders(game, names).items() if touching(probe, own)]
            found += len(answer)
        assert game.checksum() == before
    assert found


@pytest.mark.parametrize("shape", [Box(2, 1), Capsule(2, 1), Polygon([(-1, -0.5), (1, -0.5), (0, 0), (0, 0.5)])])
def test_overlap_agrees_with_the_exact_test_where_shapes_just_touch(shape):
    rng = random.Random(1)
    kinds = [{"circle": 0.25}, {"box": [0.5, 1]}, {"capsule": [0.5, 1]}, {"box": [6, 6]}]
    places = [[x / 2 + rng.choice([0, 0, 2e-9, -2e-9]), y / 2] for x in range(-4, 5) for y in range(-4, 5)]
    game = make_game(*({"at": at, "angle": rng.choice([0, 90]), "collider": rng.choice(kinds)} for at in places))
    for at, angle in (((0, 0), 0), ((0.25, 0.25), 90), ((0.25, 0), 180)):
        probe = Placed(figure_of(shape).posed(angle), *at)
        expected = [actor for actor, own in colliders(game, None).items() if touching(probe, own)]
        assert game.overlap(shape, at, angle=angle) == expected


def test_a_ray_hits_what_brute_force_hits_first(rng):
    hits = 0
    for game in changing_game(rng):
        for names in (None, ["a", "default"]):
            (x, y), end = anywhere(rng), anywhere(rng)
            end = rng.choice([end, end, (x, end[1]), (end[0], y)])
            dx, dy = end[0] - x, end[1] - y
            hit = game.raycast((x, y), end, layers=names)
            placed = colliders(game, names)
            times = [(first_touch(Placed(DOT, x, y), own, dx, dy), actor) for actor, own in placed.items()]
            time, actor = min((found for found in times if found[0]), default=(None, None))
            assert (hit and hit.actor) == actor
            if hit:
                hits += 1
                assert hit.distance == pytest.approx(time * math.hypot(dx, dy))
                assert hit.point == pytest.approx((x + dx * time, y + dy * time), abs=1e-9)
                outside = Placed(DOT, *hit.point).shifted(hit.normal[0] * 1e-5, hit.normal[1] * 1e-5)
                assert gap_between(outside, placed[actor]) == pytest.approx(1e-5, rel=1e-3)
    assert hits


def test_actors_has_the_values_that_inspect_gives(rng):
    for game in changing_game(rng):
        layer, name = rng.choice([None, *LAYERS]), rng.choice([None, None, "p"])
        views = map(game.inspect, game.ids())
        views = [view for view in views if layer in (None, view.layer) and name in (None, view.prefab)]
        arrays = game.actors(layer=layer, prefab=name)
        assert arrays.at.shape == arrays.velocity.shape == (len(views), 2)
        assert arrays.ids.tolist() == [view.id for view in views]
        assert arrays.at.tolist() == [list(view.at) for view in views]
        assert arrays.velocity.tolist() == [list(view.velocity) for view in views]
        before = game.checksum()
        arrays.ids[:] = arrays.at[:] = arrays.velocity[:] = 7
        assert game.checksum() == before


def test_touching_lists_who_has_entered_and_not_left(rng):
    events = None
    for game in changing_game(rng):
        events = heard(game, CollisionEnter, CollisionLeave) if events is None else events
        pairs = set()
        for event in events:
            pairs ^= {(event.target, event.actor)}
        for actor in range(max(game.ids()) + 2):
            assert game.touching(actor) == sorted(other for own, other in pairs if own == actor)


def test_a_ray_along_the_cut_between_two_pieces_gets_the_outlines_normal():
    notched = [(0, -2), (4, -2), (4, 2), (0, 2), (1, 0)]
    hit = make_game({"collider": {"polygon": notched}}).raycast((9, 0), (-9, 0))
    assert (hit.point, hit.normal, hit.distance) == ((4, 0), (1, 0), 5)


def test_a_ray_skips_what_holds_its_start_and_prefers_the_oldest():
    game = make_game(ball(0, 0, 1), block(5, 0, 2, 2), block(5, 0, 2, 4))
    assert [game.raycast(start, (9, 0)).actor for start in ((0, 0), (-1, 0), (-2, 0))] == [2, 2, 1]
    assert game.raycast((0, 0), (4, 0)).distance == 4
    assert game.raycast((2, 0), (2, 0)) is game.raycast((2, 0), (3, 0)) is None


def test_an_empty_world_answers_with_nothing():
    game = make_game()
    assert (game.overlap(Circle(1), (0, 0)), game.raycast((0, 0), (1, 1)), game.touching(1)) == ([], None, [])
    assert game.actors(layer="default").at.shape == (0, 2)


def test_layers_may_be_one_name_or_none_at_all():
    game = make_game(ball(layer="ab"), ball(), layers=layers(("ab", "ab")))
    assert [game.overlap(Circle(1), (0, 0), layers=names) for names in ("ab", [], None)] == [[1], [], [1, 2]]
    assert not game.replay().modified


@pytest.mark.parametrize(
    ("query", "error", "words"),
    [
        (lambda game: game.overlap("circle", (0, 0)), TypeError, "expected a Circle"),
        (lambda game: game.overlap(Circle(1), (math.nan, 0)), ValueError, "at must be two finite"),
        (lambda game: game.overlap(Circle(1e300), (0, 0)), ValueError, "the shape"),
        (lambda game: game.overlap(Circle(1), (0, 0), angle=math.inf), ValueError, "angle must be"),
        (lambda game: game.overlap(Circle(1), (0, 0), layers=["defualt"]), ValueError, "did you mean 'default'"),
        (lambda game: game.raycast((0, 0, 0), (1, 1)), ValueError, "start must be two"),
        (lambda game: game.raycast((0, 0), (1e300, 1)), ValueError, "end must be within"),
        (lambda game: game.actors(layer="x"), ValueError, "unknown layer 'x'"),
        (lambda game: game.actors(prefab="x"), ValueError, "unknown prefab 'x'"),
    ],
)
def test_a_bad_argument_is_refused_by_name(query, error, words):
    with pytest.raises(error, match=words):
        query(make_game(ball()))
