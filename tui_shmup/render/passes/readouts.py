"""Writes a ship's HP and bombs beside it for a moment when they change, since a player has no time for the panel."""

from msgspec import Struct
from msgspec.structs import astuple

from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.sim.state.world import World

SHOWN_TICKS = 100
# As zones, they are behind everything that can hurt.
_HP = pixel(0xFF6464, Material.ZONE)
_BOMBS = pixel(0x70FFB8, Material.ZONE)
_MOST_SYMBOLS = 6  # more are written as a number
_DISTANCE = 1.4  # units from the ship's middle


class _Supplies(Struct, frozen=True):
    hp: int
    max_hp: int
    bombs: int


class Readouts:
    """Watches the pilots of one world, tick by tick."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._supplies: dict[int, _Supplies] = {}  # by the pilot's id
        self._shown_until: dict[int, int] = {}  # a tick, by the pilot's id
        self.advance()

    def advance(self) -> None:
        """Start a readout for each pilot whose HP or bombs differ from the last tick's."""
        world, table = self._world, self._world.table
        for pilot in world.pilots:
            if (slot := world.slot_of.get(pilot)) is not None:
                supplies = _Supplies(table.hp.item(slot), table.max_hp.item(slot), table.bombs.item(slot))
                if self._supplies.get(pilot, supplies) != supplies:
                    self._shown_until[pilot] = world.tick + SHOWN_TICKS
                self._supplies[pilot] = supplies

    def draw(self, scene: Scene) -> None:
        world = self._world
        for pilot, until in self._shown_until.items():
            slot = world.slot_of.get(pilot)
            if world.tick < until and slot is not None and not world.is_dead(slot):
                hp, max_hp, bombs = astuple(self._supplies[pilot])
                lines = [(_hp_text(hp, max_hp, scene.look.ascii), _HP)] if max_hp else []
                if world.table.info(slot).blueprint.spec.bomb:
                    lines.append((_bombs_text(bombs, scene.look.ascii), _BOMBS))
                _write_beside(scene, slot, lines)


def _hp_text(hp: int, max_hp: int, use_ascii: bool) -> str:
    if use_ascii:
        return f"hp {hp}/{max_hp}"
    return "♥" * hp + "♡" * (max_hp - hp) if max_hp <= _MOST_SYMBOLS else f"♥ {hp}/{max_hp}"


def _bombs_text(bombs: int, use_ascii: bool) -> str:
    if use_ascii:
        return f"b {bombs}"
    return "◆" * bombs if 0 < bombs <= _MOST_SYMBOLS else f"◆ {bombs}"


def _write_beside(scene: Scene, slot: int, lines: list[tuple[str, int]]) -> None:
    """Write lines of text with their colours to the right of an actor, or to its left if there is no room."""
    view = scene.view
    x, y = scene.pixel_of(slot)
    column, row = x // view.cell.width, y // view.cell.height
    if not (lines and 0 <= column < view.columns and 0 <= row < view.rows):
        return
    distance = round(_DISTANCE * view.columns_per_unit)
    fits_right = column + distance + max(len(text) for text, _ in lines) <= view.columns
    top = min(row, view.rows - len(lines))
    for number, (text, colour) in enumerate(lines):
        left = column + distance if fits_right else column - distance - len(text) + 1
        scene.canvas.text(left, top + number, text, colour)
