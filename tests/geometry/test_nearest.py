"""What homing computes in arrays has the bits of the plain computation."""

import random

import numpy as np
import pytest

from tui_shmup.geometry.trig import bearing, bearings, length
from tui_shmup.geometry.vectorised.nearest import nearest_targets


@pytest.mark.parametrize(("count", "targets"), [(1, 0), (1, 1), (5, 9), (200, 60), (1100, 20), (150, 150), (4100, 1)])
@pytest.mark.parametrize("spread", ["even", "on a grid", "in one place"])
def test_each_point_finds_the_nearest_target_that_is_not_itself(count, targets, spread):
    rng = random.Random(count)
    number = {"even": lambda: rng.uniform(-9, 9), "on a grid": lambda: rng.randint(-4, 4), "in one place": lambda: 1}
    points = [(number[spread](), number[spread]()) for _ in range(count)]
    own = [i if i < count and rng.random() < 0.6 else -1 for i in range(targets)]
    places = [points[i] if i >= 0 else (number[spread](), number[spread]()) for i in own]
    arrays = (np.array(pairs, dtype=float).reshape(-1, 2).T for pairs in (points, places))
    found = nearest_targets(*arrays, np.array(own, dtype=int)).tolist()
    for i, (x, y) in enumerate(points):
        others = (place for place, who in zip(places, own, strict=True) if who != i)
        _, best = min(((length(ox - x, oy - y), (ox, oy)) for ox, oy in others), default=(0, None))
        assert (places[found[i]] if found[i] >= 0 else None) == best
        assert found[i] < 0 or own[found[i]] != i


def test_bearings_in_arrays_have_the_same_bits():
    rng = random.Random(1)
    vectors = [[rng.choice([0, 1, -1, 1e-300, rng.uniform(-9, 9), rng.gauss(0, 1)]) for _ in "xy"] for _ in range(2000)]
    assert bearings(*np.array(vectors).T).tolist() == [bearing(x, y) for x, y in vectors]
