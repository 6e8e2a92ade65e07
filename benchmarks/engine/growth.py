"""How the cost of a tick and of a frame grows when a scene has ten times as many of one thing.

    python -m benchmarks.engine.growth [NAME ...]

The larger scene has ten times the work, so anything much over 10× is a cliff. It exits with 1 if there is one.
"""

import json
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tui_shmup import CollisionStay, Game, Input
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer

Table = dict[str, Any]
MOST_GROWTH = 15
WARM_UP_TICKS = 10
TICKS = 15
FAN = """<bulletml><action label="top"><repeat><times>999</times><action>
<fire><direction type="aim">$rand * 90</direction><speed>1</speed><bullet/></fire><wait>10</wait>
</action></repeat></action></bulletml>"""
LAYERS = {
    "names": ["Ship", "Enemy", "Shot", "Bullet", "Rock"],
    "collide": [["Ship", "Bullet"], ["Ship", "Enemy"], ["Shot", "Enemy"], ["Shot", "Rock"]],
}
SHIP = {"name": "ship", "at": [0, -7], "collider": {"layer": "Ship", "circle": 0.2}, "pilot": {}}
SHOT = {"collider": {"layer": "Shot", "capsule": [0.15, 0.5]}, "mover": {"velocity": [0, 0.5]}, "role": "shot"}
BULLET = {"collider": {"layer": "Bullet", "circle": 0.1}, "mover": {"velocity": [0, -0.5]}, "role": "bullet"}
ENEMY = {"collider": {"layer": "Enemy", "box": [0.5, 0.5]}, "health": {"max": 1_000_000}}
STATIC = {"body": {"kind": "static"}}
rng = random.Random(1)


def scattered(count: int, actor: Table, low: float = -6, high: float = 7) -> list[Table]:
    return [{"at": [round(rng.uniform(-8, 8), 3), round(rng.uniform(low, high), 3)]} | actor for _ in range(count)]


def of(actor: Table, **components: object) -> Callable[[int], list[Table]]:
    return lambda count: scattered(count, actor | components)


def homing(count: int) -> list[Table]:
    return scattered(count, SHOT | {"homing": {"layer": "Enemy"}}, high=0) + scattered(count, ENEMY, low=2)


def ragged_floor(points: int) -> list[Table]:
    """As long as it has points, with shots among its peaks."""
    peaks = [[points / 20 - i / 10, round(rng.uniform(-1, 1), 2)] for i in range(points)]
    floor = {"collider": {"layer": "Rock", "polygon": [[-points / 20, -9], [points / 20, -9], *peaks]}}
    return [floor | STATIC, *scattered(points // 3, SHOT, low=-1, high=1)]


def spinning_rock(points: int) -> list[Table]:
    turns = [math.tau * i / points for i in range(points)]
    outline = [[round((3 + math.sin(9 * turn) / 2) * trig(turn), 4) for trig in (math.sin, math.cos)] for turn in turns]
    return [{"collider": {"layer": "Rock", "polygon": outline}, "spin": 30}, *scattered(20, SHOT)]


def tiles(count: int) -> list[Table]:
    tile = {"collider": {"layer": "Rock", "box": [0.25, 0.25]}} | STATIC
    return [{"at": [i % 64 / 4 - 8, i // 64 / 4 - 6]} | tile for i in range(count)] + scattered(count // 10, SHOT)


def family(count: int) -> list[Table]:
    return [ENEMY | {"spin": 20, "children": scattered(count, {"prefab": "bullet"})}]


def doors(count: int) -> list[Table]:
    switch = {"collider": {"layer": "Enemy", "circle": 1}, "at": SHIP["at"]}
    walls = [wall | {"name": f"door{i}"} for i, wall in enumerate(scattered(count, ENEMY | STATIC))]
    return walls + [switch | {"switch": {"opens": [wall["name"]]}} for wall in walls]


def steady_hits(count: int) -> list[Table]:
    burn = {"release_self_on_hit": False, "interval": 0.02}
    enemies = [ENEMY | {"at": [i % 50, i // 50]} for i in range(count)]
    return enemies + [SHOT | {"at": enemy["at"], "damage_on_contact": burn} for enemy in enemies]


# For each: a generous count for a real level, and the actors of a scene with that many.
SCENES: dict[str, tuple[int, Callable[[int], list[Table]]]] = {
    "mover": (500, of(BULLET)),
    "lifetime": (500, of(BULLET, lifetime=100)),
    "spin": (200, of(SHOT, spin=90)),
    "grow": (200, of(BULLET, grow=0.5)),
    "track": (50, of(ENEMY, track=90)),
    "chase": (50, of(ENEMY, chase=1)),
    "path": (50, of(ENEMY, path={"points": [[1, 0], [0, 1], [-1, 0]], "speed": 1, "loop": True})),
    "ram": (50, of(ENEMY, ram={"after": 0.1, "warning": 0.2, "speed": 1})),
    "pulse": (50, of(BULLET, pulse={"warning": 0.1, "on": 0.1, "off": 0.1})),
    "homing": (300, homing),
    "weapon": (50, of(ENEMY, weapon={"projectile": "bullet", "shots_per_second": 6})),
    "pattern": (30, of(ENEMY, pattern={"file": "fan.xml", "bullet": "bullet"})),
    "children": (90, family),
    "pickup": (200, of(BULLET, pickup={"score": 1}, role="pickup")),
    "switch": (30, doors),
    "hits": (50, steady_hits),
    "tiles": (300, tiles),
    "ragged floor": (250, ragged_floor),
    "spinning outline": (300, spinning_rock),
    "listener": (50, steady_hits),
}


def inline(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={inline(item)}" for key, item in value.items()) + "}"
    return "[" + ",".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def game_of(actors: list[Table]) -> Game:
    tables = {"format": 1, "layers": LAYERS, "prefabs": {"bullet": BULLET}, "actors": [SHIP, *actors]}
    text = "".join(f"{key} = {inline(value)}\n" for key, value in tables.items())
    return Game(level_from_files("a.toml", {"a.toml": text.encode(), "fan.xml": FAN.encode()}))


def costs(name: str, count: int) -> Iterator[tuple[float, float]]:
    """Yield the CPU milliseconds of each tick, and of its frame at 160×48."""
    game = game_of(SCENES[name][1](count))
    if name == "listener":
        game.on(CollisionStay, lambda event: event.normal)
    renderer = Renderer(game, Look())
    for _ in range(WARM_UP_TICKS + TICKS):
        start = time.process_time()
        game.step(Input())
        stepped = time.process_time()
        renderer.advance()
        renderer.draw(160, 48)
        yield (stepped - start) * 1000, (time.process_time() - stepped) * 1000


def main() -> None:
    worst = 0.0
    for name in sys.argv[1:] or SCENES:
        count = SCENES[name][0]
        parts = []
        # The two scenes take turns, so that a busy machine slows both alike.
        turns = list(zip(costs(name, count), costs(name, 10 * count), strict=True))
        for what, few, many in zip(("tick", "frame"), *np.mean(turns[WARM_UP_TICKS:], axis=0), strict=True):
            parts.append(f"{what} {few:5.2f} to {many:6.2f} ms, {many / few:4.1f}×")
            worst = max(worst, many / few)
        print(f"{name:>21}, {count:3} to {10 * count:5,}: {';  '.join(parts)}", flush=True)
    print(
        f"The steepest is {worst:.1f}× (target: {MOST_GROWTH}× or less). 300 homing shots have a target of 4 ms a tick."
    )
    sys.exit(worst > MOST_GROWTH)


if __name__ == "__main__":
    main()
