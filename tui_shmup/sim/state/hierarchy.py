"""Keeping children where their parents put them."""

from tui_shmup.geometry.trig import Point, turned
from tui_shmup.sim.state.table import BodyKind
from tui_shmup.sim.state.world import World


def follow_parents(world: World) -> None:
    for parent, children in world.children.items():
        for child in children:
            follow_parent(world, world.slot_of[child], world.slot_of[parent])


def follow_parent(world: World, slot: int, parent: int, *, teleport: bool = False) -> None:
    """Place a child relative to its parent. A dynamic child only turns with it, unless this is a `teleport`."""
    table = world.table
    parent_angle = table.angle.item(parent)
    angle = parent_angle + table.local_angle.item(slot)
    if angle != table.angle.item(slot):
        table.angle[slot] = angle
        table.stale[slot] = True
    if teleport or table.body.item(slot) != BodyKind.DYNAMIC:
        dx, dy = turned((table.local_x.item(slot), table.local_y.item(slot)), parent_angle, table.scale.item(parent))
        table.x[slot] = table.x.item(parent) + dx
        table.y[slot] = table.y.item(parent) + dy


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
    below = list(world.children.get(info.id, ()))
    for child in below:
        below += world.children.get(child, ())
        row = world.slot_of[child]
        table.x[row] = table.from_x[row] = table.x.item(row) + dx
        table.y[row] = table.from_y[row] = table.y.item(row) + dy
        table.stale[row] = True
