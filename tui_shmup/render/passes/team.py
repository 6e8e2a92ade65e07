"""Tells two pilots' ships apart, and shows where one who is down can be rescued."""

from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.sim.rules.team import RESCUE_REACH, ticks_to_rescue
from tui_shmup.sim.state.records import TeamState

PILOT_COLOURS = (0x58D0FF, 0xFFB040)
_TAG_BELOW = 1.9  # units
_PROGRESS_CELLS = 5


def draw_team(scene: Scene, team: TeamState, own_pilot: int | None) -> None:
    """Write a tag under each ship, since colour alone would not do in every look. `own_pilot` counts from 0."""
    world = scene.world
    pilots = list(enumerate(zip(world.pilots, PILOT_COLOURS, strict=False)))
    if own_pilot == 0:
        pilots.reverse()  # where the ships meet, the player's own tag must be the one on top
    for index, (pilot, colour) in pilots:
        slot = world.slot_of.get(pilot)
        if slot is None:
            continue
        ink = pixel(colour, Material.SHOT)  # in front of the engine's flame, and behind enemies and bullets
        tag = "YOU" if index == own_pilot else f"P{index + 1}"
        if world.is_dead(slot):
            x, y = scene.pixel_of(slot)
            scene.canvas.ring(x, y, round(RESCUE_REACH * scene.view.scale), ink)
            _write(scene, slot, 0.0, _rescue_text(team, scene.look.ascii), ink)
        else:
            _write(scene, slot, _TAG_BELOW, f"{tag} away" if pilot in team.away_ticks else tag, ink)


def _rescue_text(team: TeamState, use_ascii: bool) -> str:
    if not team.rescue_ticks:
        return "SOS"
    full, empty = "#-" if use_ascii else "━─"
    return (full * -(-_PROGRESS_CELLS * team.rescue_ticks // ticks_to_rescue(team))).ljust(_PROGRESS_CELLS, empty)


def _write(scene: Scene, slot: int, below: float, text: str, ink: int) -> None:
    """Write centred on an actor, `below` units under it, or as far above it at the bottom of the view."""
    view = scene.view
    x, y = scene.pixel_of(slot)
    offset = round(below * view.scale)
    row = (y + offset) // view.cell.height
    if row >= view.rows:
        row = (y - offset) // view.cell.height
    left = min(max(x // view.cell.width - len(text) // 2, 0), view.columns - len(text))
    scene.canvas.text(left, row, text, ink)
