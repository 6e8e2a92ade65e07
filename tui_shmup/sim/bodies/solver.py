"""The body solver: moving the dynamic bodies for one tick.

A solid body must never end inside a wall or pass through one, stacks must come to rest, and nothing may gain energy
unless something drives it. A wall is any static or kinematic solid. The solver assumes that walls have already moved,
and that bodies do not rotate when struck.

Bodies are solved together, in `dynamics.py`. The exception is what most levels have: a weightless ship with only still
or sliding walls near it, which is swept by itself in `sweeping.py`. Old replays use `version1.py`.
"""

from itertools import compress

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.bounds import BoxList
from tui_shmup.geometry.trig import length
from tui_shmup.sim.bodies import version1
from tui_shmup.sim.bodies.dynamics import Dynamics
from tui_shmup.sim.bodies.moves import material_of, read_bodies, read_body, write_bodies, write_body
from tui_shmup.sim.bodies.separation import separate
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls
from tui_shmup.sim.bodies.sweeping import Sweep, moved_freely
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
    slots = [slot for _, slot in sorted(world.dynamic.items())]
    solid = _solid_bodies(world, slots)
    if not world.rules.solves_bodies_together:
        version1.move_bodies(world, slots, solid, solver_contacts)
    else:
        turns = Turns(world, start_angles)
        ships = _lone_ships(world, slots, solid, turns)
        _sweep_ships(world, ships, solver_contacts)
        for ship in ships:
            del solid[slots.index(ship.slot)]
            slots.remove(ship.slot)
        if slots:
            bodies = read_bodies(world, slots, solid)
            Dynamics(world, bodies, turns, solver_contacts).advance()
            write_bodies(world, bodies)
    follow_dynamic_parents(world)
    return solver_contacts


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


def _lone_ships(world: World, slots: list[int], solid: list[bool], turns: Turns) -> list[Solid]:
    """List the solid, weightless pilots that neither another body nor a turning wall can reach in this tick."""
    piloted = [world.dynamic[pilot] for pilot in world.pilots if pilot in world.dynamic]
    ships = [
        read_body(world, slot) for slot in piloted if solid[slots.index(slot)] and not material_of(world, slot).gravity
    ]
    table = world.table
    layers_met = 0
    for ship in ships:
        layers_met |= world.collisions.layer_masks[table.layer.item(ship.slot)]
    others = [slot for slot in (*compress(slots, solid), *turns.walls) if layers_met >> table.layer.item(slot) & 1]
    if not others:
        return ships
    boxes = swept_boxes(world)
    for slot in turns.walls:
        boxes[:, slot] = turns.swept_box(slot)
    paths = BoxList(boxes.take(others, 1))
    lone = []
    for ship in ships:
        region = ship.swept_bounds(0.0, 0.0, _CLEARANCE + 2 * length(ship.dx, ship.dy))
        layer = table.layer.item(ship.slot)
        nearby = (others[i] for i in paths.overlapping(*region))
        if not any(slot != ship.slot and world.layers_meet(layer, table.layer.item(slot)) for slot in nearby):
            lone.append(ship)
    return lone


def _sweep_ships(world: World, ships: list[Solid], solver_contacts: SolverContacts) -> None:
    """Move each of these ships by itself, among the walls."""
    if not ships:
        return
    walls = Walls(world)
    for ship in ships:
        if not moved_freely(ship, walls):
            separate([ship], (), walls, solver_contacts)
            Sweep([ship], (), walls, solver_contacts).advance()
        write_body(world, ship.slot, ship.x, ship.y, ship.dx, ship.dy)
