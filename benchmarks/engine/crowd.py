"""One crowded scene, built for tui-shmup, Box2D 3 and pymunk.

Bullets (a tenth of them the player's), 50 enemy boxes and a player box fly between two concave walls of 40 points each.
Whatever leaves the screen comes back on the other side, and nothing is hurt or released. Actors are numbered from 0:
bullets, then boxes, then walls.
"""

import math
import random
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tui_shmup import CollisionEnter, CollisionLeave, Game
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
BULLET_WIDTH, BULLET_HEIGHT = 0.15, 0.5
BULLET_CORE = (0, (BULLET_WIDTH - BULLET_HEIGHT) / 2), (0, (BULLET_HEIGHT - BULLET_WIDTH) / 2)  # of a capsule
BULLET_TRIANGLE = [[-0.1, -0.2], [0.1, -0.2], [0.0, 0.3]]
BULLET_COLLIDERS = {
    "circle": f"circle = {BULLET_RADIUS}",
    "capsule": f"capsule = [{BULLET_WIDTH}, {BULLET_HEIGHT}]",
    "box": f"box = [{BULLET_WIDTH}, {BULLET_HEIGHT}]",
    "triangle": f"polygon = {BULLET_TRIANGLE}",
}
HALF_WIDTH, HALF_HEIGHT = 9.0, 8.0

Point = tuple[float, float]
Pair = tuple[int, int]


class Flyer(NamedTuple):
    layer: str
    at: Point
    velocity: Point
    box: Point | None = None  # otherwise a bullet
    angle: int = 0  # degrees, clockwise


class Scene(NamedTuple):
    flyers: list[Flyer]
    walls: list[list[Point]]  # clockwise: the two corners at the back, then the ragged face
    bullet_shape: str = "circle"


def crowded_scene(bullets: int, shape: str = "circle", *, turned: bool = False) -> Scene:
    """`turned` gives every bullet and enemy an angle of its own."""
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
    flyers = [flyer._replace(angle=round(between(0, 360)) if turned else 0) for flyer in (*shots, *enemies)]
    return Scene([*flyers, Flyer("Player", (0.0, -5.0), (3.0, 0.5), (0.8, 0.8))], walls, shape)


def layer_mask(layer: str) -> int:
    """A bit for each layer that this one meets."""
    others = {other for pair in MATRIX for own, other in (pair, pair[::-1]) if own == layer}
    return sum(1 << LAYERS.index(other) for other in others)


def wall_pieces(wall: list[Point]) -> list[list[Point]]:
    """The other engines have only convex shapes, so each edge of a wall's face is filled in to its back."""
    (back, _), _, *face = wall
    return [[one, other, (back, other[1]), (back, one[1])] for one, other in pairwise(face)]


def strays(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return ((np.abs(x) > HALF_WIDTH) | (np.abs(y) > HALF_HEIGHT)).nonzero()[0]


def wrapped(x: float, y: float) -> Point:
    across, down = (x > HALF_WIDTH) - (x < -HALF_WIDTH), (y > HALF_HEIGHT) - (y < -HALF_HEIGHT)
    return x - 2 * HALF_WIDTH * across, y - 2 * HALF_HEIGHT * down


class OurCrowd:
    def __init__(self, scene: Scene, *, listen: bool = False, wrap: bool = True) -> None:
        text = f"format = 1\nlayers = {{ names = {list(LAYERS)}, collide = {[list(pair) for pair in MATRIX]} }}\n"
        prefabs: dict[tuple[str, Point | None], str] = {}
        for layer, box in dict.fromkeys((flyer.layer, flyer.box) for flyer in scene.flyers):
            name = prefabs[layer, box] = f"flyer{len(prefabs)}"
            shape = f"box = {list(box)}" if box else BULLET_COLLIDERS[scene.bullet_shape]
            text += f"prefabs.{name} = {{ collider = {{ layer = '{layer}', {shape} }}, pool = {{}} }}\n"
        for number, wall in enumerate(scene.walls):
            collider = f"{{ layer = 'Terrain', polygon = {[list(point) for point in wall]} }}"
            text += f"prefabs.wall{number} = {{ body.kind = 'static', collider = {collider} }}\n"
        self.game = Game(level_from_files("crowd.toml", {"crowd.toml": text.encode()}))
        self._world = world = world_of(self.game)
        for flyer in scene.flyers:
            self.game.set_angle(self.game.spawn(prefabs[flyer.layer, flyer.box], flyer.at, flyer.velocity), flyer.angle)
        for number in range(len(scene.walls)):
            self.game.spawn(f"wall{number}", (0, 0))
        self._wrap = wrap
        if not wrap:
            world.table.despawns[:] = False
        self._touching: Counter[Pair] = Counter()
        if listen:
            self.game.on(CollisionEnter, self._entered)
            self.game.on(CollisionLeave, self._left)

    def _entered(self, event: CollisionEnter) -> None:
        self._touching[event.target, event.actor] += 1

    def _left(self, event: CollisionLeave) -> None:
        self._touching[event.target, event.actor] -= 1

    def step(self) -> None:
        table = self._world.table
        for slot in strays(table.x, table.y).tolist() if self._wrap else ():
            table.x[slot], table.y[slot] = wrapped(table.x.item(slot), table.y.item(slot))
        self.game.step()

    def overlaps(self) -> set[Pair]:
        """Without the pairs that only met on the way."""
        touches = self._world.collisions.contacts
        pairs = zip(touches.keys.tolist(), *(touches.ids - 1).tolist(), strict=True)
        return {(a, b) for key, a, b in pairs if key not in touches.swept}


class Box2DCrowd:
    """Kinematic bullets that visit sensors, which is Box2D's quickest way to enter and leave events.

    The events stay in its arrays, so no Python runs for them. Nothing wraps, since that would need Python.
    """

    def __init__(self, scene: Scene) -> None:
        import pyb2d3 as b2

        self._world = world = b2.World(gravity=(0, 0))
        self.overlap_count = 0  # of shapes, so a bullet over two pieces of a wall counts twice

        def add(body: object, geometry: object, layer: str, *, is_sensor: bool) -> None:
            only = b2.make_filter(category_bits=1 << LAYERS.index(layer), mask_bits=layer_mask(layer))
            body.create_shape(b2.shape_def(is_sensor=is_sensor, enable_sensor_events=True, filter=only), geometry)

        bullet = {
            "circle": b2.circle(radius=BULLET_RADIUS),
            "capsule": b2.capsule(*BULLET_CORE, BULLET_WIDTH / 2),
            "box": b2.box(BULLET_WIDTH / 2, BULLET_HEIGHT / 2),
            "triangle": b2.polygon(points=BULLET_TRIANGLE),
        }[scene.bullet_shape]
        for flyer in scene.flyers:
            rotation = b2.Rot(0)  # its own sine and cosine are only approximate
            rotation.c, rotation.s = math.cos(math.radians(flyer.angle)), -math.sin(math.radians(flyer.angle))
            body = world.create_kinematic_body(position=flyer.at, rotation=rotation, linear_velocity=flyer.velocity)
            geometry = b2.box(flyer.box[0] / 2, flyer.box[1] / 2) if flyer.box else bullet
            add(body, geometry, flyer.layer, is_sensor=flyer.box is not None)
        ground = world.create_static_body(position=(0, 0))
        for wall in scene.walls:
            for piece in wall_pieces(wall):
                add(ground, b2.polygon(points=piece), "Terrain", is_sensor=True)

    def step(self) -> None:
        self._world.step(1 / 60, 1)
        events = self._world.get_sensor_events()
        self.overlap_count += events.begin_count - events.end_count

    def close(self) -> None:
        self._world.destroy()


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
            shape.filter = pymunk.ShapeFilter(categories=1 << LAYERS.index(layer), mask=layer_mask(layer))
            shape.sensor, shape.number = True, number
            space.add(shape)

        bullet = {
            "circle": lambda body: pymunk.Circle(body, BULLET_RADIUS),
            "capsule": lambda body: pymunk.Segment(body, *BULLET_CORE, BULLET_WIDTH / 2),
            "box": lambda body: pymunk.Poly.create_box(body, (BULLET_WIDTH, BULLET_HEIGHT)),
            "triangle": lambda body: pymunk.Poly(body, BULLET_TRIANGLE),
        }[scene.bullet_shape]
        for number, flyer in enumerate(scene.flyers):
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            body.position, body.velocity, body.angle = flyer.at, flyer.velocity, -math.radians(flyer.angle)
            space.add(body)
            self._bodies[body.id] = body
            shape = pymunk.Poly.create_box(body, flyer.box) if flyer.box else bullet(body)
            add(shape, flyer.layer, number)
        for number, wall in enumerate(scene.walls, len(scene.flyers)):
            for piece in wall_pieces(wall):
                add(pymunk.Poly(space.static_body, piece), "Terrain", number)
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
