"""A whole `game.step` beside Box2D 3 and pymunk, and how it grows with the bullets. Needs the `bench` extra.

python -m benchmarks.engine.collisions
"""

import gc
import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Sequence

from benchmarks.engine.crowd import Box2DCrowd, Flyer, OurCrowd, PymunkCrowd, Scene, crowded_scene, wall_pieces

HASH_CELLS = (None, 0.2, 0.3, 0.45, 0.6, 1.0)  # None is pymunk's default tree
AGREEMENT_TICKS = 120
HALF_SECOND = 30  # ticks: how long a scene stays crowded when nothing wraps


def ms_a_step(crowds: Sequence[OurCrowd | Box2DCrowd | PymunkCrowd], steps: int, rounds: int) -> list[float]:
    """The median CPU time of each. They take turns, so that a busy machine slows them all alike."""
    samples: list[list[float]] = [[] for _ in crowds]
    for _ in range(rounds):
        for crowd, times in zip(crowds, samples, strict=True):
            start = time.process_time()
            for _ in range(steps):
                crowd.step()
            times.append((time.process_time() - start) * 1000 / steps)
    return [statistics.median(times) for times in samples]


def check_box2d_agrees(scene: Scene) -> str:
    """Compare the number of overlaps in each tick, since Box2D's binding gives no more. Returns the totals, as text.

    For this our walls are cut up as Box2D's are. Its count is a few in a thousand lower than both ours and pymunk's, so
    it is pymunk that checks each pair.
    """
    pieces = [piece for wall in scene.walls for piece in wall_pieces(wall)]
    ours, theirs = OurCrowd(scene._replace(walls=pieces), wrap=False), Box2DCrowd(scene)
    own_total = other_total = 0
    sensors = sum(flyer.box is None for flyer in scene.flyers)  # the number of the first
    for tick in range(1, HALF_SECOND + 1):
        ours.step()
        theirs.step()
        count = sum(1 + (a >= sensors) for a, _ in ours.overlaps())  # two sensors each report the other
        if abs(count - theirs.overlap_count) > 3 + count / 100:
            sys.exit(f"on tick {tick} we find {count:,} overlaps and Box2D finds {theirs.overlap_count:,}")
        own_total += count
        other_total += theirs.overlap_count
    theirs.close()
    return f"{own_total:,} overlaps to Box2D's {other_total:,}"


def check_pymunk_agrees(ours: OurCrowd, theirs: PymunkCrowd, ticks: int) -> int:
    """Compare the overlapping pairs in each tick. Returns how many there were."""
    total = 0
    for tick in range(1, ticks + 1):
        ours.step()
        theirs.step()
        if difference := ours.overlaps() ^ theirs.overlaps():
            sys.exit(f"on tick {tick} we and pymunk disagree about {sorted(difference)}")
        total += len(ours.overlaps())
    return total


def beside_box2d(bullets: int, shape: str, target: float, *, turned: bool = False, rounds: int = 5) -> None:
    """Neither side runs Python for an event."""
    scene = crowded_scene(bullets, shape, turned=turned)
    check_pymunk_agrees(OurCrowd(scene), PymunkCrowd(scene, None), ticks=5)
    overlaps = check_box2d_agrees(scene)
    samples = []
    for _ in range(rounds):
        crowds = OurCrowd(scene, wrap=False), Box2DCrowd(scene)
        ms_a_step(crowds, steps=3, rounds=1)
        samples.append(ms_a_step(crowds, steps=9, rounds=3))
        crowds[1].close()
    own, other = map(statistics.median, zip(*samples, strict=True))
    name = f"{bullets:,} {'turned ' * turned}{shape} bullets, {overlaps}"
    print(f"{name}: {own:.2f} ms a step; Box2D, {other:.2f}: {other / own:.2f}× (target: {target}× or more)")


def beside_pymunk(bullets: int, target: float) -> None:
    """Both sides call Python for each contact that begins or ends."""
    scene = crowded_scene(bullets)
    costs = ms_a_step([PymunkCrowd(scene, cell) for cell in HASH_CELLS], steps=50_000 // bullets, rounds=7)
    cell = HASH_CELLS[costs.index(min(costs))]
    ours, theirs = OurCrowd(scene, listen=True), PymunkCrowd(scene, cell)
    overlaps = check_pymunk_agrees(ours, theirs, AGREEMENT_TICKS)
    print(f"{bullets:,} bullets, with listeners: both find the same {overlaps:,} overlaps in {AGREEMENT_TICKS} ticks")
    own, other = ms_a_step([ours, theirs], steps=60, rounds=15)  # a second has one checksum in it
    setting = f"a spatial hash of {cell}" if cell else "its tree"
    print(f"  {own:.2f} ms a step; pymunk with {setting}, {other:.2f}: {other / own:.1f}× (target: {target}× or more)")


def peak_megabytes(scene: Scene) -> float:
    gc.collect()
    tracemalloc.start()
    crowd = OurCrowd(scene)
    for _ in range(60):
        crowd.step()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def ten_times_the_bullets() -> None:
    scenes = crowded_scene(10_000), crowded_scene(100_000)
    few, many = ms_a_step([OurCrowd(scene) for scene in scenes], steps=60, rounds=9)
    small, large = map(peak_megabytes, scenes)
    print(f"10,000 to 100,000 bullets: {few:.2f} to {many:.1f} ms a step, {many / few:.1f}× (target: 12× or less)")
    print(f"  {small:.0f} to {large:.0f} MB at the peak, {large / small:.1f}× (target: 12× or less)")


def one_bucket() -> None:
    """Still bullets on two layers that ignore each other, and a player and an enemy that they would hit."""
    between = random.Random(1).uniform

    def scene(width: float, height: float) -> Scene:
        layers = ["PlayerBullet", "EnemyBullet"] * 5_000
        bullets = [Flyer(layer, (between(0.2, width), between(0.2, height)), (0, 0)) for layer in layers]
        return Scene([*bullets, Flyer("Player", (-5, 0), (0, 0), (1, 1)), Flyer("Enemy", (-5, 5), (0, 0), (1, 1))], [])

    heaped, spread = ms_a_step([OurCrowd(scene(0.8, 0.8)), OurCrowd(scene(9, 8))], steps=60, rounds=15)
    costs = f"{heaped:.2f} ms a step; spread out, {spread:.2f}"
    print(f"10,000 bullets in one bucket: {costs}: {heaped / spread:.2f}× (target: 2× or less)")


if __name__ == "__main__":
    beside_box2d(1_000, "circle", 1, rounds=25)
    beside_box2d(10_000, "circle", 3.5)
    for bullet_shape in ("capsule", "box", "triangle"):
        beside_box2d(10_000, bullet_shape, 1.2)
        beside_box2d(10_000, bullet_shape, 1.2, turned=True)
    beside_pymunk(1_000, 1)
    beside_pymunk(10_000, 3)
    ten_times_the_bullets()
    one_bucket()
