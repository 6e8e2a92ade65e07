import json
import math
import random
from pathlib import Path

import pytest
from pytest import approx

from tui_shmup import Box, Capsule, Circle, Polygon, contact

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/contacts.jsonl").read_text().splitlines()]
# A floor at y = 0 between two towers of unequal height, so that it is cut into pieces.
VALLEY = Polygon([(-6, -2), (-6, 3), (-4, 3), (-4, 0), (4, 0), (4, 1), (6, 1), (6, -2)])
# A wall whose face, x = 0, is crossed by cuts from the notches behind it.
NOTCHED_WALL = Polygon([(0, 3), (0, -3), (-4, -3), (-3, -1), (-4, 0), (-3, 1), (-4, 3)])


def shape_of(case):
    if "circle" in case:
        return Circle(case["circle"])
    return Box(*case["box"]) if "box" in case else Polygon(case["polygon"])


def test_all_reference_contacts_agree():
    assert len(CASES) == 600
    for case in CASES:
        found = contact(shape_of(case["a"]), case["a"]["at"], shape_of(case["b"]), case["b"]["at"])
        assert (found is not None) == case["touching"], case
        if "normal" in case:
            assert found.normal == approx(case["normal"], abs=1e-6), case
            assert found.penetration == approx(case["penetration"], abs=1e-6), case
        if "points" in case:
            assert len(found.contact_points) == case["points"], case


@pytest.mark.parametrize("a", [Circle(1), Box(2, 2), Capsule(2, 5), Polygon([(-1, 1), (1, 0), (-1, -1)])])
@pytest.mark.parametrize("b", [Circle(1), Box(2, 2), Capsule(2, 3)])
def test_a_gap_of_a_billionth_is_contact_and_a_wider_one_is_not(a, b):
    for gap in (0, 0.9e-9):
        found = contact(a, (0, 0), b, (2 + gap, 0))
        assert found.normal == approx((1, 0))
        assert found.penetration == 0
        assert all(x == approx(1) for x, _ in found.contact_points)
    assert contact(a, (0, 0), b, (2 + 2e-9, 0)) is None


@pytest.mark.parametrize(("shape", "depth"), [(Circle(1), 2), (Box(2, 2), 2), (Capsule(1, 3), 1)])
def test_shapes_in_the_same_place_still_get_a_unit_normal(shape, depth):
    found = contact(shape, (3, 3), shape, (3, 3))
    assert math.hypot(*found.normal) == approx(1)
    assert found.penetration == approx(depth)


def test_two_boxes_give_the_clipped_ends_of_the_incident_edge():
    found = contact(Box(4, 2), (0, 0), Box(2, 2), (1.5, 1.75))
    assert (found.normal, found.penetration) == ((0, 1), 0.25)
    assert sorted(found.contact_points) == [(0.5, 0.75), (2, 0.75)]


def test_a_corner_in_a_face_gives_one_point():
    found = contact(Box(4, 2), (0, 0), Box(2, 2), (0, 2.3), b_angle=45)
    assert found.contact_points == (approx((0, 2.3 - math.sqrt(2))),)


def test_a_capsule_is_upright_with_round_ends():
    assert contact(Capsule(1, 3), (0, 0), Circle(0.1), (0, 1.55)).penetration == approx(0.05)
    assert contact(Capsule(1, 3), (0, 0), Circle(0.1), (0.55, 0.9)).normal == approx((1, 0))
    assert contact(Capsule(1, 3), (0, 0), Circle(0.1), (0.5, 1.5)) is None


def test_a_wide_capsule_lies_down():
    assert contact(Capsule(3, 1), (0, 0), Circle(0.1), (1.55, 0)).penetration == approx(0.05)


def test_crossed_capsules_part_the_shortest_way():
    found = contact(Capsule(1, 5), (0, 0), Capsule(1, 5), (1.5, 0), b_angle=90)
    assert (found.normal, found.penetration) == (approx((1, 0)), approx(1.5))


def test_capsules_in_line_touch_only_end_to_end():
    assert contact(Capsule(1, 3), (0, 0), Capsule(1, 3), (0, 3.1)) is None
    assert contact(Capsule(1, 3), (0, 0), Capsule(1, 3), (0, 2.9)).normal == approx((0, 1))


def test_angles_are_clockwise():
    arrow = Polygon([(0, 3), (0.2, 0), (-0.2, 0)])
    assert contact(arrow, (0, 0), Circle(0.2), (2.5, 0), a_angle=90)
    assert contact(arrow, (0, 0), Circle(0.2), (-2.5, 0), a_angle=90) is None


def test_a_concave_polygon_is_solid_inside_and_empty_in_its_hollows():
    assert contact(VALLEY, (0, 0), Circle(0.2), (0, -1))
    assert contact(VALLEY, (0, 0), Circle(0.2), (0, 0.5)) is None


@pytest.mark.parametrize("shape", [Circle(0.2), Box(0.4, 0.4), Capsule(0.4, 0.6)])
@pytest.mark.parametrize("depth", [0.05, 0.3, 0.8])
def test_normals_never_point_across_a_seam(shape, depth):
    for step in range(-30, 31):
        found = contact(NOTCHED_WALL, (0, 0), shape, (0.2 - depth, step / 20))
        assert (found.normal, found.penetration) == (approx((1, 0)), approx(depth)), step


def random_convex(rng):
    sizes = rng.uniform(0.2, 3), rng.uniform(0.2, 3)
    corners = [
        (math.cos(a) * sizes[0], math.sin(a) * sizes[1]) for a in sorted(rng.sample(range(6), rng.randint(3, 6)))
    ]
    return rng.choice([Circle(sizes[0]), Box(*sizes), Capsule(*sizes), Polygon(corners)])


def test_moving_by_the_penetration_along_the_normal_just_parts_two_shapes():
    rng, contacts = random.Random(1), 0
    for _ in range(1000):
        a, b, (x, y) = random_convex(rng), random_convex(rng), (rng.uniform(-2, 2), rng.uniform(-2, 2))
        angles = {"a_angle": rng.uniform(0, 360), "b_angle": rng.choice([0, 90, rng.uniform(0, 360)])}
        if found := contact(a, (0, 0), b, (x, y), **angles):
            contacts += 1
            for extra, touches in ((1e-6, False), (-1e-6, True)):
                shift = found.penetration + extra
                moved = x + found.normal[0] * shift, y + found.normal[1] * shift
                assert (contact(a, (0, 0), b, moved, **angles) is not None) == touches
            if {type(a), type(b)} & {Circle, Capsule}:
                [point] = found.contact_points
                assert contact(a, (0, 0), Circle(1e-6), point, a_angle=angles["a_angle"])
                assert contact(b, (x, y), Circle(1e-6), point, a_angle=angles["b_angle"])
    assert contacts > 500


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Circle(0),
        lambda: Circle(math.nan),
        lambda: Box(1, -1),
        lambda: Capsule(math.inf, 1),
        lambda: Polygon([(0, 0), (1, 1), (2, 2)]),
        lambda: Polygon([(0, 0), (1, math.nan), (2, 0)]),
        lambda: contact(Circle(1), (math.nan, 0), Circle(1), (0, 0)),
        lambda: contact(Circle(1), (0, 0), Circle(1), (0, 0), a_angle=math.inf),
    ],
)
def test_bad_numbers_are_refused_with_an_error(attempt):
    with pytest.raises(ValueError, match=r"finite|three points"):
        attempt()
