"""What a query costs among 10,000 actors, once the tick's buckets exist.

python -m benchmarks.engine.queries
"""

import random
import statistics
import time
from collections.abc import Callable

from benchmarks.engine.crowd import OurCrowd, crowded_scene
from tui_shmup import Box, Capsule, Circle, Game, Polygon

CALLS = 100
between = random.Random(1).uniform
TRIANGLE = Polygon([(-0.5, -0.5), (0.5, -0.5), (0, 0.5)])


def anywhere() -> tuple[float, float]:
    return between(-8, 8), between(-7, 7)


def short_ray(game: Game) -> object:
    x, y = anywhere()
    return game.raycast((x, y), (x + 1, y + 1))


def move_and_overlap(game: Game) -> object:
    game.move(round(between(1, 10_000)), anywhere())
    return game.overlap(Circle(0.5), anywhere())


# Each with its target in ms, if it has one.
QUERIES: dict[str, tuple[Callable[[Game], object], float | None]] = {
    "touching": (lambda game: game.touching(10_001), 0.2),
    "overlap, a circle": (lambda game: game.overlap(Circle(0.5), anywhere()), 0.2),
    "overlap, a box": (lambda game: game.overlap(Box(1, 1), anywhere()), 0.2),
    "overlap, a turned capsule": (lambda game: game.overlap(Capsule(0.5, 1), anywhere(), angle=between(0, 90)), 0.2),
    "overlap, a triangle": (lambda game: game.overlap(TRIANGLE, anywhere()), 0.2),
    "overlap, a box of a new size": (lambda game: game.overlap(Box(between(0.5, 1), 1), anywhere()), 0.2),
    "raycast, a short one": (short_ray, 0.2),
    "raycast, across the screen": (lambda game: game.raycast(anywhere(), anywhere()), None),
    "a move, then an overlap": (move_and_overlap, None),
    "actors": (lambda game: game.actors(), 0.5),
    "actors on a layer": (lambda game: game.actors(layer="EnemyBullet"), 0.5),
}


def ms_a_call(query: Callable[[Game], object], game: Game) -> float:
    start = time.process_time()
    for _ in range(CALLS):
        query(game)
    return (time.process_time() - start) * 1000 / CALLS


if __name__ == "__main__":
    for shape in ("circle", "capsule"):
        crowd = OurCrowd(crowded_scene(10_000, shape))
        crowd.step()
        for name, (query, target) in QUERIES.items():
            cost = statistics.median(ms_a_call(query, crowd.game) for _ in range(5))
            print(f"Among {shape}s, {name}: {cost:.3f} ms" + (f" (target: {target} or less)" if target else ""))
