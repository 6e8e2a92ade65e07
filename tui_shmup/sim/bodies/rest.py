"""Bringing a group of bodies to a complete stop.

A heap never quite converges, and a body in a valley rocks by a hair. Once a whole group has been that slow for a while,
its moves are thrown away. The solver still runs for it, so a knock or a lost support needs nothing to wake it.
"""

from collections.abc import Sequence

from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.bodies.solids import Solid, Walls
from tui_shmup.sim.state.table import Table

_SLOW = 0.25  # as a share of what gravity adds in a tick, so that nothing rests in mid-air or without gravity
_TICKS_TO_REST = 30


def rest_if_slow(table: Table, group: Sequence[Solid], starts: Sequence[Point], walls: Walls) -> None:
    """Count the ticks for which an island has been slow, and undo its move once there are enough."""
    if not any(body.gravity for body in group):
        return
    slow = all(
        length(body.x - x, body.y - y) < _SLOW * abs(body.gravity)
        and length(body.dx, body.dy) < _SLOW * abs(body.gravity)
        and not any(wall.dx or wall.dy for wall in walls.near(body))
        for body, (x, y) in zip(group, starts, strict=True)
    )
    slots = [body.slot for body in group]
    table.slow_ticks[slots] = table.slow_ticks[slots] + 1 if slow else 0
    if table.slow_ticks[slots].min() > _TICKS_TO_REST:
        for body, start in zip(group, starts, strict=True):
            body.x, body.y = start
            body.dx, body.dy = 0.0, 0.0
