"""What the collision engine sees, drawn over a dimmed picture."""

import math
from functools import lru_cache

import numpy as np

from tui_shmup.content.schema.level import Blueprint, Level
from tui_shmup.geometry.arrays import Floats, Ints, distinct
from tui_shmup.render.art.appearances import Appearance, Appearances, shape_of
from tui_shmup.render.art.painting import ResolvedPaint
from tui_shmup.render.passes.actors import ActorPainter
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import transformed
from tui_shmup.render.raster.pixels import BLACK, WHITE, Material, dimmed, mix, pixel
from tui_shmup.sim.collision.broad_phase import occupied_buckets

_LAYER_COLOURS = (0xB0B8C8, 0x48C8FF, 0xA8A0FF, 0xFF8840, 0xFF58C8, 0x58F098, 0xE8D048, 0x40D8C8, 0xFF5858, 0xB0E040)
_NORMAL = pixel(WHITE, Material.MARK)
_CONTACT = pixel(WHITE, Material.CORE)
_NUMBER = pixel(WHITE, Material.CORE)
_NORMAL_LENGTH = 5  # columns
_NUMBERED_FROM = 5  # columns of reach; numbers would bury a smaller outline
_MOST_OUTLINES = 64
_MOST_CONTACTS = 48


def layer_colour(layer: int) -> int:
    """Return the colour, as 0xRRGGBB, for an index in `Level.layers`."""
    return _LAYER_COLOURS[layer % len(_LAYER_COLOURS)]


def draw_gizmos(scene: Scene) -> None:
    """Dim the picture, and draw the grid buckets, colliders and contacts over it."""
    table, canvas = scene.world.table, scene.canvas
    canvas.pixels[:] = dimmed(canvas.pixels)
    canvas.glyphs[:] = 0

    _draw_buckets(scene)
    appearances = _wireframe_appearances(scene.world.level)
    slots = table.collides.nonzero()[0]
    polygons = _polygons_in_view(scene, appearances)
    for slot in polygons:
        _draw_pieces(scene, slot)
    for slot in polygons:
        blueprint = table.info(slot).blueprint
        colour = pixel(layer_colour(table.layer.item(slot)), Material.MARK)
        canvas.outline(_in_world(scene, slot, _polygon_points(blueprint)), colour)
    others = np.setdiff1d(slots, np.array(polygons, dtype=np.int64), assume_unique=True)
    _draw_wireframes(scene, others)
    for slot in polygons:
        _number_points(scene, slot)
    _draw_contacts(scene)


def _draw_wireframes(scene: Scene, slots: Ints) -> None:
    """Outline colliders in the colours of the layers that they are on, which a command may have changed."""
    level, table = scene.world.level, scene.world.table
    plain_states = np.zeros(table.capacity, dtype=np.int64)
    layers = table.layer[slots]
    moved = layers != _first_layers(level)[table.blueprint[slots]]
    ActorPainter(scene, _wireframe_appearances(level), slots[~moved], plain_states).draw_through("bullet")
    for layer in distinct(layers[moved]).tolist():
        on_layer = slots[moved & (layers == layer)]
        ActorPainter(scene, _wireframe_appearances(level, layer), on_layer, plain_states).draw_through("bullet")


@lru_cache(maxsize=8)
def _first_layers(level: Level) -> Ints:
    """Return the layer that each blueprint's actors start on."""
    return np.array([blueprint.layer for blueprint in level.blueprints], dtype=np.int64)


@lru_cache(maxsize=40)  # a level's own, and one for each layer that it can have
def _wireframe_appearances(level: Level, layer: int | None = None) -> Appearances:
    """Make appearances that show each collider as an outline in the colour of `layer`, or else of its own layer."""
    appearances = []
    for blueprint in level.blueprints:
        colour = pixel(layer_colour(blueprint.layer if layer is None else layer), Material.MARK)
        is_static = blueprint.spec.body is not None and blueprint.spec.body.kind == "static"
        rim_only = ResolvedPaint(top=colour, rim=colour, fill=0, depth=0)
        appearances.append(Appearance("terrain" if is_static else "prop", None, rim_only, *shape_of(blueprint)))
    return Appearances(level, appearances)


def _draw_buckets(scene: Scene) -> None:
    """Draw a small cross at each corner of each occupied bucket, in its layer's colour."""
    buckets = occupied_buckets(scene.world)
    layers = np.array([layer for layer, _ in buckets])
    sides = np.array([bounds for _, bounds in buckets])
    for layer in set(layers.tolist()):
        own = sides[layers == layer]
        columns, rows = scene.canvas.place_in_cells(own[:, (0, 2, 0, 2)].ravel(), own[:, (1, 1, 3, 3)].ravel())
        scene.canvas.marks(columns, rows, "+", pixel(mix(layer_colour(layer), BLACK, 0.35), Material.GUIDE))


def _polygons_in_view(scene: Scene, appearances: Appearances) -> list[int]:
    table = scene.world.table
    left, bottom, right, top = scene.view.bounds
    x = table.x
    y = table.y
    reach = appearances.reach[table.blueprint] * table.scale
    near = (x + reach > left) & (x - reach < right) & (y + reach > bottom) & (y - reach < top)
    slots = (table.collides & near & (reach * scene.view.columns_per_unit >= _NUMBERED_FROM)).nonzero()[0].tolist()
    return [slot for slot in slots if len(_polygon_points(table.info(slot).blueprint))][:_MOST_OUTLINES]


@lru_cache(maxsize=1024)
def _polygon_points(blueprint: Blueprint) -> Floats:
    """Return a polygon's (points, 2), in the order of the level file. Other shapes have none."""
    collider = blueprint.spec.collider
    return np.array(collider.polygon) + collider.offset if collider and collider.polygon else np.zeros((0, 2))


@lru_cache(maxsize=1024)
def _cuts(blueprint: Blueprint) -> Floats:
    """Return both ends of each edge between two convex pieces, as (2 × cuts, 2). Cuts are horizontal."""
    pieces = [piece.points for piece in blueprint.figure.pieces] if blueprint.figure else []
    edges = [(points[i - 1], points[i]) for points in pieces for i in range(len(points))]
    return np.array([edge for edge in edges if edge[0][1] == edge[1][1]]).reshape(-1, 2)


def _in_world(scene: Scene, slot: int, points: Floats) -> Floats:
    table = scene.world.table
    return transformed(points, table.angle.item(slot), table.scale.item(slot)) + table.position(slot)


def _draw_pieces(scene: Scene, slot: int) -> None:
    table = scene.world.table
    edges = _in_world(scene, slot, _cuts(table.info(slot).blueprint))
    colour = mix(layer_colour(table.layer.item(slot)), BLACK, 0.6)
    scene.canvas.lines(edges[0::2], edges[1::2], pixel(colour, Material.GUIDE))


def _number_points(scene: Scene, slot: int) -> None:
    """Number a polygon's points from 1. A number that would run into another is left out."""
    canvas = scene.canvas
    points = _in_world(scene, slot, _polygon_points(scene.world.table.info(slot).blueprint))
    columns, rows = canvas.place_in_cells(points[:, 0], points[:, 1])
    seen = ((columns >= 0) & (columns < scene.view.columns) & (rows >= 0) & (rows < scene.view.rows)).nonzero()[0]
    _, first_in_cell = np.unique(rows[seen] * scene.view.columns + columns[seen], return_index=True)
    for index in sorted(seen[first_in_cell].tolist()):
        text, row = str(index + 1), rows.item(index)
        column = max(min(columns.item(index), scene.view.columns - len(text)), 0)
        if _NUMBER not in canvas.glyph_colours[row, max(column - 1, 0) : column + len(text) + 1]:
            canvas.text(column, row, text, _NUMBER)


def _draw_contacts(scene: Scene) -> None:
    contacts, canvas = scene.world.collisions.contacts, scene.canvas
    centre_x, centre_y = scene.view.centre
    xs, ys = contacts.poses[:2]
    nearest = np.argsort(np.hypot(xs - centre_x, ys - centre_y).min(axis=0), kind="stable")[:_MOST_CONTACTS]
    length = _NORMAL_LENGTH / scene.view.columns_per_unit
    for index in nearest.tolist():
        contact = contacts.contact(index, scene.world.info_of)
        dx, dy = contact.normal
        for x, y in contact.contact_points:
            tip = x + dx * length, y + dy * length
            canvas.lines((x, y), tip, _NORMAL)
            arrow = ">^<v"[round(math.atan2(dy, dx) / (math.pi / 2)) % 4]
            canvas.label(tip, arrow, _NORMAL)
            canvas.label((x, y), "X", _CONTACT)
