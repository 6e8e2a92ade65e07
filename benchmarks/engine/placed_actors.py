"""Actors placed one by one, each differing from the others, and outlines with thousands of points.

python -m benchmarks.engine.placed_actors
"""

import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.screen.terminal import Figure, frames_per_second, playing, watch
from tui_shmup import Game, Level
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.handles import Handle, insert_point, place_after
from tui_shmup.editor.edits.items import actor_items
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
        f"mover.velocity = [{between(-0.5, 0.5):.4f}, {between(-0.5, 0.5):.4f}]\n{VARIETIES[variety]()}\n"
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


def placed_actors_in_a_terminal(count: int) -> None:
    """The whole program, on a real pty."""
    with tempfile.TemporaryDirectory() as name:
        level = Path(name) / "placed.toml"
        level.write_text(placed_level_text(count))
        with playing(Path(name), level, (160, 48)) as terminal:
            terminal.wait(1)
            rate = frames_per_second(watch(terminal, 4), 4)
    print(Figure(f"160x48, {count:,} actors placed one by one", rate, "fps", at_least=58))


def jagged_outlines(points: int) -> dict[str, list[tuple[float, float]]]:
    peaks = [(150 - 300 * i / points, between(0, 2) + i / points) for i in range(points - 2)]
    spikes = [(between(4, 7), math.tau * i / points) for i in range(points)]
    floor = [(-150, -3), (150, -3), *peaks]
    return {
        "floor": floor,
        "wall": [(y, x) for x, y in floor],
        "ring": [(radius * math.sin(turn), radius * math.cos(turn)) for radius, turn in spikes],
    }


def jagged_outline(name: str, points: list[tuple[float, float]]) -> None:
    rows = "".join(f"  [{x:.4f}, {y:.4f}],\n" for x, y in points)
    text = f'format = 1\n[[actors]]\nbody.kind = "static"\ncollider.polygon = [\n{rows}]\n'
    loading = seconds(lambda: load(text))
    document = Document(Path("a.toml"), text)
    cutting = seconds(lambda: document.level.blueprints[0].figure.pieces)

    def add_point() -> None:
        [item] = actor_items(document)
        document.apply(insert_point(item, Handle("point", 1), place_after(item, Handle("point", 0))))
        _ = actor_items(document)[0].regenerated  # as the editor shows it

    adding = statistics.median(seconds(add_point) for _ in range(3))
    print(
        f"A jagged {name} of {len(points):,} points: {loading:.2f} s to load (target: 0.3 or less), {cutting:.2f} s"
        f" to cut up when first needed, and {adding:.3f} s to add a point in the editor (target: 0.1 or less)"
    )


if __name__ == "__main__":
    for name, outline in jagged_outlines(3_000).items():
        jagged_outline(name, outline)
    placed_actors(2_000, "velocity")
    for name in VARIETIES:
        placed_actors(10_000, name)
    placed_actors_in_a_terminal(2_000)
    placed_actors_in_a_terminal(10_000)
