"""One crowded scene, built for tui-shmup and for pymunk.

Bullets (a tenth of them the player's), 50 enemy boxes and a player box fly between two concave walls of 40 points each.
Whatever leaves the screen comes back on the other side, and nothing is hurt or released. Actors are numbered from 0:
bullets, then boxes, then walls.
"""

import random
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tui_shmup import Game
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.game import world_of

LAYERS = ("Player", "PlayerBullet", "Enemy", "EnemyBullet", "Terrain")
MATRIX = (
    ("PlayerBullet", "Enemy"),
    ("EnemyBullet", "Player"),
    ("Enemy", "Player"),
    ("PlayerBullet", "Terrain"),
    ("EnemyBullet", "Terrain"),
)
BULLET_RADIUS = 0.1
HALF_WIDTH, HALF_HEIGHT = 9.0, 8.0

Point = tuple[float, float]
Pair = tuple[int, int]


class Flyer(NamedTuple):
    layer: str
    at: Point
    velocity: Point
    box: Point | None = None  # otherwise a bullet


class Scene(NamedTuple):
    flyers: list[Flyer]
    walls: list[list[Point]]  # clockwise: the two corners at the back, then the ragged face


def crowded_scene(bullets: int) -> Scene:
    between = random.Random(1).uniform

    def anywhere() -> Point:
        return between(-9, 9), between(-8, 8)

    heights = [17 * step / 37 - 8.5 for step in range(38)]
    walls = [
        [(-9.5, -8.5), (-9.5, 8.5), *((between(-8.4, -7.0), -y) for y in heights)],
        [(9.5, 8.5), (9.5, -8.5), *((between(7.0, 8.4), y) for y in heights)],
    ]
    enemies = [
        Flyer("Enemy", anywhere(), (between(-1, 1), between(-3, -1)), (between(0.8, 1.2), between(0.8, 1.2)))
        for _ in range(50)
    ]
    shots = [Flyer("PlayerBullet", anywhere(), (between(-1, 1), 12.0)) for _ in range(bullets // 10)]
    shots += [Flyer("EnemyBullet", anywhere(), (between(-4, 4), between(-6, -1))) for _ in range(len(shots), bullets)]
    return Scene([*shots, *enemies, Flyer("Player", (0.0, -5.0), (3.0, 0.5), (0.8, 0.8))], walls)


def strays(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return ((np.abs(x) > HALF_WIDTH) | (np.abs(y) > HALF_HEIGHT)).nonzero()[0]


def wrapped(x: float, y: float) -> Point:
    across, down = (x > HALF_WIDTH) - (x < -HALF_WIDTH), (y > HALF_HEIGHT) - (y < -HALF_HEIGHT)
    return x - 2 * HALF_WIDTH * across, y - 2 * HALF_HEIGHT * down


class OurCrowd:
    def __init__(self, scene: Scene) -> None:
        text = f"format = 1\nlayers = {{ names = {list(LAYERS)}, collide = {[list(pair) for pair in MATRIX]} }}\n"
        prefabs: dict[tuple[str, Point | None], str] = {}
        for layer, box in dict.fromkeys((flyer.layer, flyer.box) for flyer in scene.flyers):
            name = prefabs[layer, box] = f"flyer{len(prefabs)}"
            shape = f"box = {list(box)}" if box else f"circle = {BULLET_RADIUS}"
            text += f"prefabs.{name} = {{ collider = {{ layer = '{layer}', {shape} }}, pool = {{}} }}\n"
        for number, wall in enumerate(scene.walls):
            collider = f"{{ layer = 'Terrain', polygon = {[list(point) for point in wall]} }}"
            text += f"prefabs.wall{number} = {{ body.kind = 'static', collider = {collider} }}\n"
        self.game = Game(level_from_files("crowd.toml", {"crowd.toml": text.encode()}))
        for flyer in scene.flyers:
            self.game.spawn(prefabs[flyer.layer, flyer.box], flyer.at, flyer.velocity)
        for number in range(len(scene.walls)):
            self.game.spawn(f"wall{number}", (0, 0))
        self._world = world_of(self.game)

    def step(self) -> None:
        table = self._world.table
        for slot in strays(table.x, table.y).tolist():
            table.x[slot], table.y[slot] = wrapped(table.x.item(slot), table.y.item(slot))
        self.game.step()

    def overlaps(self) -> set[Pair]:
        """Without the pairs that only met on the way."""
        touches = self._world.collisions.contacts
        pairs = zip(touches.keys.tolist(), *(touches.ids - 1).tolist(), strict=True)
        return {(a, b) for key, a, b in pairs if key not in touches.swept}


class PymunkCrowd:
    """Kinematic sensors that filter by layer, read in a batch so that no body costs Python time."""

    def __init__(self, scene: Scene, hash_cell: float | None) -> None:
        import pymunk.batch

        self._batch, self._buffer = pymunk.batch, pymunk.batch.Buffer()
        self._space = space = pymunk.Space()
        space.iterations = 1
        if hash_cell:
            space.use_spatial_hash(hash_cell, max(4000, 10 * len(scene.flyers)))
        self._bodies: dict[int, pymunk.Body] = {}
        self._pieces_touching: Counter[Pair] = Counter()

        def add(shape: pymunk.Shape, layer: str, number: int) -> None:
            others = {other for pair in MATRIX for own, other in (pair, pair[::-1]) if own == layer}
            mask = sum(1 << LAYERS.index(other) for other in others)
            shape.filter = pymunk.ShapeFilter(categories=1 << LAYERS.index(layer), mask=mask)
            shape.sensor, shape.number = True, number
            space.add(shape)

        for number, flyer in enumerate(scene.flyers):
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            body.position, body.velocity = flyer.at, flyer.velocity
            space.add(body)
            self._bodies[body.id] = body
            shape = pymunk.Poly.create_box(body, flyer.box) if flyer.box else pymunk.Circle(body, BULLET_RADIUS)
            add(shape, flyer.layer, number)
        # pymunk has only convex shapes, so each edge of a face is filled in to the wall's back.
        for number, ((back, _), _, *face) in enumerate(scene.walls, len(scene.flyers)):
            for one, other in pairwise(face):
                add(pymunk.Poly(space.static_body, [one, other, (back, other[1]), (back, one[1])]), "Terrain", number)
        space.on_collision(
            begin=self._count, separate=lambda arbiter, space, _: self._count(arbiter, space, -1), data=1
        )

    def _count(self, arbiter: object, _: object, change: int) -> None:
        a, b = arbiter.shapes
        self._pieces_touching[(a.number, b.number) if a.number < b.number else (b.number, a.number)] += change

    def step(self) -> None:
        fields = self._batch.BodyFields
        self._buffer.clear()
        self._batch.get_space_bodies(self._space, fields.BODY_ID | fields.POSITION, self._buffer)
        x, y = np.frombuffer(self._buffer.float_buf()).reshape(-1, 2).T
        ids = np.frombuffer(self._buffer.int_buf(), dtype=np.uintp)
        for row in strays(x, y).tolist():
            self._bodies[ids.item(row)].position = wrapped(x.item(row), y.item(row))
        self._space.step(1 / 60)

    def overlaps(self) -> set[Pair]:
        return {pair for pair, pieces in self._pieces_touching.items() if pieces}
