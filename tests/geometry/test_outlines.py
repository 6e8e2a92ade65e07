import math
import random

import numpy as np
import pytest
from pytest import approx

from tests.outlines import random_basin, random_skyline, random_star
from tui_shmup import Polygon
from tui_shmup.geometry import slabs
from tui_shmup.geometry.outline import CrossingError, contains, signed_area, simple_outline, turns
from tui_shmup.geometry.shapes import figure_of
from tui_shmup.geometry.trig import bearing, sin_cos, sines_cosines

ELL = [(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0)]


@pytest.mark.parametrize(
    "points",
    [ELL[::-1], [*ELL, ELL[0]], [(0, 0), (0, 0.7), (0, 1.1), *ELL[1:]], [ELL[0], *ELL], [*ELL, (1, 0)]],
    ids=["counter-clockwise", "closed", "collinear", "repeated", "collinear at the end"],
)
def test_untidy_outlines_give_the_same_polygon(points):
    assert set(figure_of(Polygon(points)).outline) == set(ELL)
    assert signed_area(figure_of(Polygon(points)).outline) == 3


def test_a_crossing_outline_is_refused_with_both_edges_named():
    with pytest.raises(CrossingError, match=r"edge 2-3 \[0, 2\] to \[2, 0\] meets edge 4-1 \[2, 2\] to \[0, 0\]"):
        Polygon([(0, 0), (0, 2), (2, 0), (2, 2)])


@pytest.mark.parametrize(
    "points",
    [[(0, 0), (0, 2), (1, 0), (2, 2), (2, 0)], [(0, 0), (0, 2), (3, 2), (2, 2), (2, 0)]],
    ids=["a corner on an edge", "doubling back"],
)
def test_an_outline_that_touches_itself_is_refused(points):
    with pytest.raises(CrossingError):
        Polygon(points)


@pytest.mark.parametrize("make", [random_star, random_skyline, random_basin])
def test_pieces_are_convex_and_cover_the_outline_exactly_once(make):
    rng = random.Random(2)
    for _ in range(150):
        points = make(rng)
        points = [(y, x) for x, y in points] if rng.random() < 0.5 else points
        pieces = [piece.points for piece in figure_of(Polygon(points)).pieces]
        assert all(set(turns(piece)) == {1} for piece in pieces)
        assert sum(map(signed_area, pieces)) == approx(abs(signed_area(points)))
        for _ in range(20):
            x, y = rng.uniform(-6, 6), rng.uniform(-6, 6)
            assert sum(contains(piece, x, y) for piece in pieces) == contains(points, x, y)


def test_portable_trigonometry_matches_the_c_library():
    angles = [random.Random(i).uniform(-720, 720) for i in range(500)]
    for angle, sin, cos in zip(angles, *sines_cosines(np.array(angles)), strict=True):
        assert sin_cos(angle) == (sin, cos)
        assert (sin, cos) == approx((math.sin(math.radians(angle)), math.cos(math.radians(angle))), abs=1e-14)
        assert bearing(sin, cos) == approx(math.degrees(math.atan2(sin, cos)), abs=1e-12)


def test_right_angles_are_exact():
    assert [sin_cos(angle) for angle in (0, 90, 180, -90)] == [(0, 1), (1, 0), (0, -1), (-1, 0)]
    assert [bearing(x, y) for x, y in ((0, 2), (2, 2), (2, 0), (0, -2), (-2, 0))] == [0, 45, 90, 180, -90]


@pytest.mark.parametrize("seed", range(30))
def test_the_sweep_line_cuts_as_sorting_each_slab_afresh_does(seed, monkeypatch):
    rng = random.Random(seed)
    outline = simple_outline(rng.choice([random_star(rng, corners=80), random_skyline(rng)]))
    pieces = slabs.convex_pieces(outline)
    monkeypatch.setattr(slabs, "_THIN_SLAB", 1e9)
    assert slabs.convex_pieces(outline) == pieces
