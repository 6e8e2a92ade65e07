"""Parents and children: who is below whom, and keeping children where their parents put them."""

from collections.abc import Iterable

from tui_shmup.geometry.trig import Point, sin_cos, turned
from tui_shmup.sim.state.world import World


def descendants(world: World, actor: int) -> list[int]:
    """List the ids of all that is below an actor, parents first."""
    below = list(world.children.get(actor, ()))
    for child in below:
        below += world.children.get(child, ())
    return below


def follow_parents(world: World) -> None:
    for parent, children in world.children.items():
        place_children(world, world.slot_of[parent], children)


def follow_dynamic_parents(world: World) -> None:
    """Do `follow_parents` when only dynamic bodies have moved."""
    moved = set(world.dynamic)
    for parent, children in world.children.items():
        if parent in moved:
            place_children(world, world.slot_of[parent], children)
            moved.update(children)


def place_children(world: World, parent: int, children: Iterable[int], *, teleport: bool = False) -> None:
    """Place these ids relative to their parent's slot. A dynamic child only turns with it, unless in a `teleport`."""
    table = world.table
    x, y = table.position(parent)
    parent_angle, scale = table.angle.item(parent), table.scale.item(parent)
    sin, cos = sin_cos(parent_angle)
    for child in children:
        slot = world.slot_of[child]
        angle = parent_angle + table.local_angle.item(slot)
        if angle != table.angle.item(slot):
            table.angle[slot] = angle
            table.stale[slot] = True
        if teleport or child not in world.dynamic:
            local_x, local_y = table.local_x.item(slot), table.local_y.item(slot)
            table.x[slot] = x + (local_x * cos + local_y * sin) * scale
            table.y[slot] = y + (local_y * cos - local_x * sin) * scale


def teleport(world: World, slot: int, at: Point) -> None:
    """Put an actor somewhere, with its children, sweeping nothing on the way."""
    table = world.table
    info = table.info(slot)
    if info.ancestors:
        parent = world.slot_of[info.ancestors[0]]
        x, y = table.position(parent)
        local = turned((at[0] - x, at[1] - y), -table.angle.item(parent), 1 / table.scale.item(parent))
        table.local_x[slot], table.local_y[slot] = local
    dx, dy = at[0] - table.x.item(slot), at[1] - table.y.item(slot)
    table.x[slot], table.y[slot] = table.from_x[slot], table.from_y[slot] = at
    table.stale[slot] = True
    for child in descendants(world, info.id):
        row = world.slot_of[child]
        table.x[row] = table.from_x[row] = table.x.item(row) + dx
        table.y[row] = table.from_y[row] = table.y.item(row) + dy
        table.stale[row] = True
