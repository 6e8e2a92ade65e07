"""The camera, which is also the screen bounds: still, scrolling, or following the pilots from area to area."""

from tui_shmup.content.schema.level_file import Area
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_EASING = 0.16  # the share of the way that a following camera goes in a tick
_ARRIVED = 0.02


def scroll(world: World) -> None:
    """Advance a scrolling camera by one tick. It waits during a boss fight."""
    settings = world.level.camera
    stopped = settings.stop_after is not None and world.camera.scrolled >= to_ticks(settings.stop_after)
    if settings.scroll == (0, 0) or stopped or world.fights:
        world.camera.scroll = (0.0, 0.0)
        return
    world.camera.scrolled += 1
    x, y = world.camera.at
    world.camera.at = world.level.camera.position(world.camera.scrolled)
    world.camera.scroll = world.camera.at[0] - x, world.camera.at[1] - y


def scroll_to(world: World, ticks: int) -> None:
    """Jump to where the camera is after that many ticks of scrolling, with all that rides it."""
    if ticks != world.camera.scrolled:
        x, y = world.camera.at
        world.camera.at = world.level.camera.position(ticks)
        world.camera.scrolled = ticks
        for slot in world.table.follows_camera.nonzero()[0].tolist():
            at_x, at_y = world.table.position(slot)
            teleport(world, slot, (at_x + world.camera.at[0] - x, at_y + world.camera.at[1] - y))


def follow(world: World, *, at_once: bool = False) -> None:
    """Note which area the action is in, and move a following camera toward it."""
    follows = world.level.camera.follow
    focus = _middle_of_pilots(world) if follows else world.camera.at
    if focus is None:
        return
    _update_area(world, focus)
    if follows:
        x, y = focus if world.camera.area is None else _clamp_to_area(world.level.areas[world.camera.area], focus)
        dx, dy = x - world.camera.at[0], y - world.camera.at[1]
        if not at_once and length(dx, dy) > _ARRIVED:
            x = world.camera.at[0] + dx * _EASING
            y = world.camera.at[1] + dy * _EASING
        world.camera.at = x, y


def _middle_of_pilots(world: World) -> Point | None:
    slots = world.living_pilots()
    x = y = 0.0
    for slot in slots:
        x, y = x + world.table.x.item(slot), y + world.table.y.item(slot)
    return (x / len(slots), y / len(slots)) if slots else None


def _contains(area: Area, point: Point) -> bool:
    return abs(point[0] - area.at[0]) <= area.size[0] / 2 and abs(point[1] - area.at[1]) <= area.size[1] / 2


def _update_area(world: World, focus: Point) -> None:
    areas = world.level.areas
    if world.camera.area is None or not _contains(areas[world.camera.area], focus):
        entered = next((i for i, area in enumerate(areas) if _contains(area, focus)), None)
        if entered != world.camera.area:
            world.camera.area = entered
            world.camera.area_since = world.tick


def _clamp_to_area(area: Area, focus: Point) -> Point:
    """Return the camera position nearest to the focus that shows only this area."""
    slack_x = max(area.size[0] / 2 - HALF_WIDTH, 0.0)
    slack_y = max(area.size[1] / 2 - HALF_HEIGHT, 0.0)
    x, y = area.at
    return min(max(focus[0], x - slack_x), x + slack_x), min(max(focus[1], y - slack_y), y + slack_y)
