"""What is drawn around an actor to tell the player its state."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tui_shmup.content.schema.art import PIXELS_PER_UNIT
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import Point, turned
from tui_shmup.render.art import sprites
from tui_shmup.render.art.appearances import Appearances
from tui_shmup.render.art.pictures import WARNING_PIXEL
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.passes.warnings import LAST_WARNING
from tui_shmup.render.raster.pixels import Material, Pixels, pixel
from tui_shmup.sim.movement.motion import ram_warning_left
from tui_shmup.sim.rules.bosses import hp_after
from tui_shmup.sim.state.inputs import NO_INPUT, Input

_FLAME = tuple(pixel(colour, Material.BLAST) for colour in (0xFFE890, 0xFFA030, 0xC85018))
_SHIELD = pixel(0x60E0F0, Material.ZONE)
_FAILING_SHIELD = pixel(0x307888, Material.ZONE)
_BLAST = tuple(pixel(colour, Material.SHOT) for colour in (0xE0F8FF, 0x58A8E8, 0x244888))  # outermost first
_PHASE_MARK = pixel(0xFFE070, Material.MARK)
_BAR = pixel(0xE8483C, Material.MARK)
_EMPTY_BAR = pixel(0x40222C, Material.GUIDE)
_SELECTION = pixel(0xFFF060, Material.MARK)
_WARNING_LENGTH = 24.0  # units
_MOST_INDICATORS = 64  # of one kind
_MOST_BARS = 3
_LARGEST_RING = 128  # columns
_THICK_BARS_FROM = 36  # rows


def draw_ram_warnings(scene: Scene) -> None:
    """Draw a line where each ram is about to charge. It is unbroken, since dots would look like bullets."""
    world, table = scene.world, scene.world.table
    for slot in table.ramming.nonzero()[0][:_MOST_INDICATORS].tolist():
        ram = table.info(slot).blueprint.spec.ram
        if ram and (left := ram_warning_left(world, slot, ram)) > 0:
            x, y = table.position(slot)
            dx, dy = turned((0.0, -_WARNING_LENGTH), table.angle.item(slot))
            colour = LAST_WARNING if left < to_ticks(ram.warning) / 2 else WARNING_PIXEL
            scene.canvas.lines((x, y), (x + dx, y + dy), colour)


def draw_flames(scene: Scene, appearances: Appearances, inputs: Mapping[int, Input]) -> None:
    """Draw a flame behind each engine."""
    world, table = scene.world, scene.world.table
    for slot in scene.slots_of(appearances.has_engines)[:_MOST_INDICATORS]:
        info = table.info(slot)
        sprite = appearances.by_blueprint[table.blueprint.item(slot)].sprite
        if not sprite or world.is_dead(slot):
            continue
        pilot = info.blueprint.spec.pilot
        climbing = inputs.get(info.id, NO_INPUT).dy > 0
        if pilot and pilot.thrust and not climbing:
            continue
        zoom = min(sprites.zoom_at(scene.view.scale * table.scale.item(slot)), 8)
        flicker = 0 if scene.look.calm else world.tick // 3 % 2
        length = max(round((1 + flicker + 2 * climbing) * zoom), 1)
        angle = table.angle.item(slot) if sprite.turns else 0.0
        x, y = scene.pixel_of(slot)
        across, down, colours = _flame_dots(sprite.engines, zoom, length, round(angle))
        scene.canvas.coloured_dots(x + across, y + down, colours)


@lru_cache(maxsize=512)
def _flame_dots(engines: tuple[Point, ...], zoom: float, length: int, angle: int) -> tuple[Ints, Ints, Pixels]:
    """Return the x, y and colour of each pixel of a sprite's flames, measured from its own pixel."""
    density = PIXELS_PER_UNIT * zoom
    dots = []
    for engine_x, engine_y in engines:
        for step in range(length):
            spread = int(zoom / 2) if step < length / 2 else 0
            for side in range(-spread, spread + 1):
                dx, dy = turned((engine_x * density + side, engine_y * density - step), angle)
                heat = min(step * len(_FLAME) // length + abs(side) + (length == 1), len(_FLAME) - 1)
                dots.append((round(dx), -round(dy), _FLAME[heat]))
    across, down, colours = np.array(dots, dtype=np.int64).T
    return across, down, colours.astype(np.uint32)


def draw_shields(scene: Scene, appearances: Appearances) -> None:
    """Draw a ring around each shielded actor. It dims for its last two seconds."""
    world, table = scene.world, scene.world.table
    for slot in (table.shield_until > world.tick).nonzero()[0][:_MOST_INDICATORS].tolist():
        failing = table.shield_until.item(slot) - world.tick < 2 * TICKS_PER_SECOND
        dim = failing and (scene.look.calm or world.tick // 10 % 2 == 0)
        radius = _radius_around(scene, appearances, slot)
        x, y = scene.pixel_of(slot)
        scene.canvas.ring(x, y, radius, _FAILING_SHIELD if dim else _SHIELD)


def draw_blasts(scene: Scene, appearances: Appearances) -> None:
    """Draw a ring at the edge of whatever cancels bullets."""
    world, table = scene.world, scene.world.table
    for slot in scene.slots_of(appearances.is_blast)[:_MOST_INDICATORS]:
        blueprint = table.blueprint.item(slot)
        x, y = scene.pixel_of(slot)
        if table.collides[slot] and not appearances.reach[blueprint]:
            edge = round(world.level.atlas.bounding_radius.item(blueprint) * table.scale.item(slot) * scene.view.scale)
            colours = np.repeat(_BLAST[1:] if scene.look.calm else _BLAST, scene.view.cell.width).tolist()
            for radius, colour in zip(range(edge, 0, -1), colours, strict=False):
                if radius <= _LARGEST_RING * scene.view.cell.width:
                    scene.canvas.ring(x, y, radius, colour)


def _radius_around(scene: Scene, appearances: Appearances, slot: int) -> int:
    table = scene.world.table
    reach = appearances.reach.item(table.blueprint.item(slot)) * table.scale.item(slot) * scene.view.scale
    is_sprite = appearances.by_blueprint[table.blueprint.item(slot)].sprite is not None
    return min(math.ceil(reach * (0.8 if is_sprite else 1)) + 1, _LARGEST_RING * scene.view.cell.width)


def draw_boss_bars(scene: Scene, appearances: Appearances) -> None:
    """Draw a health bar for each boss on screen, marked where its phases end."""
    table, canvas = scene.world.table, scene.canvas
    bosses = [slot for slot in scene.slots_of(appearances.is_boss) if table.hp.item(slot) > 0]
    columns, rows, cell = scene.view.columns, scene.view.rows, scene.view.cell
    inset = columns // 7
    thickness = cell.height if rows >= _THICK_BARS_FROM else cell.height // 2
    for number, slot in enumerate(list(filter(scene.world.on_screen, bosses))[:_MOST_BARS]):
        bar = np.full((thickness, columns - 2 * inset), _EMPTY_BAR, dtype=np.uint32)  # one entry for each column
        bar[:, : math.ceil(bar.shape[1] * table.hp.item(slot) / table.max_hp.item(slot))] = _BAR
        if boss := table.info(slot).blueprint.spec.boss:
            ends = (hp_after(boss, phases, bar.shape[1]) for phases in range(1, len(boss.phases)))
            bar[:, [end - 1 for end in ends if end > 0]] = _PHASE_MARK
        canvas.paste(bar.repeat(cell.width, axis=1), inset * cell.width, number * cell.height)


def draw_selection(scene: Scene, appearances: Appearances, slot: int) -> None:
    """Draw four corners around the actor. They stay inside the view, so they also show which way one outside it is."""
    canvas = scene.canvas
    x, y = scene.pixel_of(slot)
    radius = _radius_around(scene, appearances, slot) + 1
    for dx in (-1, 1):
        for dy in (-1, 1):
            corner_x = min(max(x + dx * radius, 0), canvas.width - 1)
            corner_y = min(max(y + dy * radius, 0), canvas.height - 1)
            for step in range(2 * scene.view.cell.width):
                canvas.dot(corner_x - dx * step, corner_y, _SELECTION)
                canvas.dot(corner_x, corner_y - dy * step, _SELECTION)
