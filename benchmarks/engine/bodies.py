"""What a tick costs with heaps of dynamic bodies, while they settle and once they have.

python benchmarks/engine/bodies.py [WORD]    only the scenes whose names contain the word
"""

import random
import statistics
import sys
import time
from collections.abc import Sequence

from tui_shmup import Game
from tui_shmup.content.loading.loader import level_from_files

BALL = "collider.circle = 0.4"
BOX = "collider.box = [0.8, 0.8]"
MIXED = (
    BALL,
    BOX,
    "collider.capsule = [0.5, 0.8]",
    "collider.polygon = [[-0.4, -0.3], [0.4, -0.3], [0, 0.4]]",
    "collider.box = [0.6, 0.4], angle = 30",
)
SETTLING_TICKS = 180
LATER_TICKS = 120

# Name, shapes, count, columns, bounce, and the target in milliseconds.
SCENES = (
    ("36 balls", (BALL,), 36, 6, 0.2, 4),
    ("300 boxes", (BOX,), 300, 20, 0.0, 12),
    ("36 bouncy balls", (BALL,), 36, 6, 0.8, None),
    ("36 mixed shapes", MIXED, 36, 6, 0.2, None),
    ("360 balls", (BALL,), 360, 20, 0.2, None),
    ("360 mixed shapes", MIXED, 360, 20, 0.2, None),
    ("1,000 boxes, the limit", (BOX,), 1000, 40, 0.0, None),
)


def heap(shapes: Sequence[str], count: int, columns: int, bounce: float) -> Game:
    """Make a bin, with bodies above its floor in uneven, staggered rows, so that most land on two others."""
    chance = random.Random(1)
    body = f'body = {{ kind = "dynamic", gravity = 20, bounce = {bounce}, friction = 0.3 }}'
    walls = [(columns / 2, -0.5, columns + 3, 1), (-0.5, 50, 1, 100), (columns + 1, 50, 1, 100)]
    actors = [f'{{ at = [{x}, {y}], body.kind = "static", collider.box = [{w}, {h}] }}' for x, y, w, h in walls]
    for i in range(count):
        row, column = divmod(i, columns)
        x, y = column + 0.5 + row % 2 / 2 + chance.uniform(-0.09, 0.09), row + 0.6
        actors.append(f'{{ prefab = "shape{chance.randrange(len(shapes))}", at = [{x}, {y}] }}')
    lines = [
        "format = 1",
        'layers.collide = [["default", "default"]]',
        *(f"prefabs.shape{i} = {{ {shape}, {body} }}" for i, shape in enumerate(shapes)),
        f"actors = [{', '.join(actors)}]",
    ]
    return Game(level_from_files("heap.toml", {"heap.toml": "\n".join(lines).encode()}))


def tick_times(game: Game, ticks: int) -> list[float]:
    """Return the CPU time of each tick, in milliseconds."""
    times = []
    for _ in range(ticks):
        start = time.process_time()
        game.step()
        times.append((time.process_time() - start) * 1000)
    return times


def main() -> None:
    print(f"{'ms a tick':24}{'settling':>10}{'worst':>8}{'later':>8}{'µs a body':>11}{'target':>8}")
    for name, shapes, count, columns, bounce, target in SCENES:
        if all(word in name for word in sys.argv[1:]):
            game = heap(shapes, count, columns, bounce)
            settling = tick_times(game, SETTLING_TICKS)
            mean = statistics.mean(settling)
            later = statistics.mean(tick_times(game, LATER_TICKS))
            print(f"{name:24}{mean:10.1f}{max(settling):8.1f}{later:8.1f}{mean * 1000 / count:11.0f}{target or '':>8}")


if __name__ == "__main__":
    main()
