"""Levels for the terminal benchmarks."""

import random
from pathlib import Path

SHIP_COLOUR = "12fe34"  # nothing else is drawn in it
SECONDS = 40
FILL_SECONDS = 5  # until the first bullets have crossed the field
STREAMS = 100
FIELD_HEIGHT = 16

_HEAD = f"""
format = 1
name = "Benchmark"

[layers]
names = ["Player", "EnemyProjectile"]
collide = [["Player", "EnemyProjectile"]]

[sprites.ship]
palette = {{ s = "#{SHIP_COLOUR}" }}
frames = ["sssss\\nsssss\\nsssss\\nsssss"]

[prefabs.bullet]
role = "bullet"
collider = {{ layer = "EnemyProjectile", circle = 0.15 }}
pool = {{ prewarm = 2500, max_size = 4000 }}

[[actors]]
name = "player"
at = [0, -6]
sprite = "ship"
collider = {{ layer = "Player", circle = 0.15 }}
health = {{ max = 3 }}
pilot = {{ speed = 8 }}
"""


def write_bullet_scene(folder: Path, bullets: int) -> Path:
    """A level in which streams of harmless bullets cross the field, `bullets` of them in view at a time."""
    rng = random.Random(1)
    text = _HEAD
    for _ in range(STREAMS if bullets else 0):
        start, end, fall = rng.uniform(-9, 9), rng.uniform(-9, 9), rng.uniform(4, 7)
        crossing = FIELD_HEIGHT / fall
        every = crossing * STREAMS / bullets
        text += f"""
[[waves]]
prefab = "bullet"
at = [{start}, {FIELD_HEIGHT / 2}]
mover = {{ velocity = [{(end - start) / crossing}, {-fall}], despawn_margin = 0.15 }}
time = {rng.uniform(0, every)}
every = {every}
count = {int(SECONDS / every)}
"""
    path = folder / f"bullets-{bullets}.toml"
    path.write_text(text)
    return path
