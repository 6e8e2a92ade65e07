"""Actors placed one by one, each differing from the others, and outlines with thousands of points.

python -m benchmarks.placed_actors
"""

import random
import statistics
import time
from collections.abc import Callable

from tui_shmup import Game, Level
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer

HEAD = """
format = 1
layers = { names = ["Ship", "Shot"], collide = [["Ship", "Shot"]] }
prefabs.shot = { role = "bullet", collider = { layer = "Shot", capsule = [0.15, 0.5] } }

[[actors]]
collider = { layer = "Ship", circle = 0.15 }
pilot = {}
"""
between = random.Random(1).uniform
# What each actor has of its own, besides its place and velocity.
VARIETIES: dict[str, Callable[[], str]] = {
    "velocity": lambda: "",
    "radius": lambda: f"collider.circle = {between(0.1, 0.3):.4f}",
    "angle and scale": lambda: f"angle = {between(0, 360):.1f}\nscale = {between(1, 2):.3f}",
}


def placed_level_text(count: int, variety: str = "velocity") -> str:
    actors = (
        f'[[actors]]\nprefab = "shot"\nat = [{between(-8, 8):.3f}, {between(-7, 7):.3f}]\n'
        f"mover.velocity = [{between(-0.2, 0.2):.4f}, {between(-0.2, 0.2):.4f}]\n{VARIETIES[variety]()}\n"
        for _ in range(count)
    )
    return HEAD + "".join(actors)


def load(text: str) -> Level:
    return level_from_files("a.toml", {"a.toml": text.encode()})


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def placed_actors(count: int, variety: str) -> None:
    text = placed_level_text(count, variety)
    start = time.process_time()
    game = Game(load(text))
    renderer = Renderer(game, Look())
    renderer.draw(160, 48)
    first_frame = time.process_time() - start

    def frame() -> None:
        game.step()
        renderer.advance()
        renderer.draw(160, 48)

    cost = statistics.median(seconds(frame) for _ in range(60)) * 1000
    print(
        f"{count:,} actors, each with its own {variety}: {first_frame:.2f} s to the first frame;"
        f" {cost:.1f} ms to step and draw at 160×48 (58 fps allows 17.2)"
    )


if __name__ == "__main__":
    placed_actors(2_000, "velocity")
    for name in VARIETIES:
        placed_actors(10_000, name)
