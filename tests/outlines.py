"""Random simple polygons."""

import math


def random_star(rng, radius=5.0, corners=None):
    """Clockwise, and usually concave."""
    count = corners or rng.randint(4, 24)
    angles = [-(i + rng.uniform(0.1, 0.9)) * math.tau / count for i in range(count)]
    reaches = [radius * rng.uniform(0.25, 1) for _ in angles]
    return [(math.cos(angle) * reach, math.sin(angle) * reach) for angle, reach in zip(angles, reaches, strict=True)]


def random_skyline(rng):
    """Whole-number steps, so many corners share a height."""
    heights = [rng.randint(1, 4) for _ in range(rng.randint(2, 9))]
    roof = [(x + side, height) for x, height in enumerate(heights) for side in (0, 1)]
    return [(0, 0), *roof, (len(heights), 0)]


def random_basin(rng):
    """A ragged floor between two walls, from x = -8 to 8."""
    xs = sorted(rng.uniform(-7.5, 7.5) for _ in range(rng.randint(2, 14)))
    floor = [(x, rng.choice([-4, rng.uniform(-6, -1)])) for x in xs]
    return [(-9, -9), (-9, 90), (-8, 90), (-8, -3), *floor, (8, -3), (8, 90), (9, 90), (9, -9)]
