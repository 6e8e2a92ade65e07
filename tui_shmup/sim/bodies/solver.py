"""The body solver: moving the dynamic bodies for one tick.

A solid body must never end inside a wall or pass through one, stacks must come to rest, and nothing may gain energy
unless something drives it. A wall is any static or kinematic solid. The solver assumes that walls have already moved,
and that bodies do not rotate when struck.

Bodies are solved together, in `dynamics.py`. The exception is what most levels have: a weightless ship with only still
or sliding walls near it, which is swept by itself in `sweeping.py`. Old replays use `version1.py`. Most levels
need neither that nor `dynamics.py`, so both are imported on first use, for a quicker start.
"""

from itertools import compress

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.bounds import BoxList
from tui_shmup.geometry.trig import length
from tui_shmup.sim.bodies.moves import (
    material_of,
    move_freely,
    read_bodies,
    read_body,
    wanted_move,
    write_bodies,
    write_body,
)
from tui_shmup.sim.bodies.separation import separate
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls
from tui_shmup.sim.bodies.sweeping import Sweep
from tui_shmup.sim.bodies.turning import Turns
from tui_shmup.sim.state.extents import swept_boxes
from tui_shmup.sim.state.hierarchy import follow_dynamic_parents
from tui_shmup.sim.state.world import World

_CLEARANCE = 1.0  # a ship is alone if it is this far from the path of every other body and turning wall


def move_bodies(world: World, start_angles: Floats) -> SolverContacts | None:
    """Move every dynamic body, given each slot's angle before this tick.

    Returns what they ran into, or None if there are no bodies.
    """
    if not world.dynamic:
        return None
    solver_contacts = SolverContacts()
    slots = [world.dynamic[actor] for actor in sorted(world.dynamic)]
    if world.rules.solves_bodies_together:
        _solve(world, slots, Turns(world, start_angles), solver_contacts)
    else:
        from tui_shmup.sim.bodies import version1

        version1.move_bodies(world, slots, _solid_bodies(world, slots), solver_contacts)
    follow_dynamic_parents(world)
    return solver_contacts


def _solve(world: World, slots: list[int], turns: Turns, solver_contacts: SolverContacts) -> None:
    is_solid = dict(zip(slots, _solid_bodies(world, slots), strict=True))
    if ships := _lone_ships(world, is_solid, turns):
        walls = Walls(world)
        for ship in ships:
            _sweep_ship(world, ship, walls, solver_contacts)
            del is_solid[ship]
    if is_solid:
        from tui_shmup.sim.bodies.dynamics import Dynamics

        bodies = read_bodies(world, list(is_solid), list(is_solid.values()))
        Dynamics(world, bodies, turns, solver_contacts).advance()
        write_bodies(world, bodies)


def _solid_bodies(world: World, slots: list[int]) -> list[bool]:
    """Tell which bodies are solved as solids, and report a problem if there are too many."""
    table = world.table
    solid = [table.solid.item(slot) and table.collides.item(slot) for slot in slots]
    if len(slots) > limits.SOLID_BODIES:
        problem = f"at most {limits.SOLID_BODIES:,} solid dynamic bodies are solved, so newer ones pass through solids"
        for i in [i for i, is_solid in enumerate(solid) if is_solid][limits.SOLID_BODIES :]:
            world.report_problem(slots[i], "bodies", f"{problem}; make some of them triggers")
            solid[i] = False
    return solid


def _lone_ships(world: World, is_solid: dict[int, bool], turns: Turns) -> list[int]:
    """List the solid, weightless pilots that neither another body nor a turning wall can reach in this tick."""
    table = world.table
    ships = []
    layers_met = 0
    for pilot in world.pilots:
        slot = world.dynamic.get(pilot)
        if slot is not None and is_solid[slot] and not material_of(world, slot).gravity:
            ships.append(slot)
            layers_met |= world.collisions.layer_masks[table.layer.item(slot)]
    if not ships:
        return ships
    solids = (*compress(is_solid, is_solid.values()), *turns.walls)
    others = [slot for slot in solids if layers_met >> table.layer.item(slot) & 1]
    if not others:
        return ships
    boxes = swept_boxes(world)
    for slot in turns.walls:
        boxes[:, slot] = turns.swept_box(slot)
    paths = BoxList(boxes.take(others, 1))
    return [ship for ship in ships if _is_alone(world, read_body(world, ship), others, paths)]


def _is_alone(world: World, ship: Solid, others: list[int], paths: BoxList) -> bool:
    """Tell whether a ship is well clear of the paths of these slots, as far as they are on layers that it meets."""
    layers = world.table.layer
    region = ship.swept_bounds(0.0, 0.0, _CLEARANCE + 2 * length(ship.dx, ship.dy))
    nearby = (others[i] for i in paths.overlapping(*region) if others[i] != ship.slot)
    return not any(world.layers_meet(layers.item(ship.slot), layers.item(slot)) for slot in nearby)


def _sweep_ship(world: World, slot: int, walls: Walls, solver_contacts: SolverContacts) -> None:
    """Move a ship by itself, among the walls."""
    dx, dy = wanted_move(world, slot)
    if walls.any_in_the_way(slot, dx, dy):
        ship = read_body(world, slot)
        separate([ship], (), walls, solver_contacts)
        Sweep([ship], (), walls, solver_contacts).advance()
        write_body(world, slot, ship.x, ship.y, ship.dx, ship.dy)
    else:
        move_freely(world, slot, dx, dy)
