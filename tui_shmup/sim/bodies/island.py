"""Carrying a group of bodies that might touch each other through one tick, from impact to impact."""

from collections.abc import Iterator, Sequence

from tui_shmup.geometry.convex import ConvexPiece, Difference
from tui_shmup.geometry.sweep import GRAZE, Block, blocks, piece_pairs
from tui_shmup.sim.bodies.impulses import Hold, rebound, resolve
from tui_shmup.sim.bodies.solids import Encounters, Solid, Walls

_HoldKey = tuple[int, int, ConvexPiece, ConvexPiece]

NEAR = 0.02  # bodies this close are kept apart ahead of time, which spares a pile countless tiny impacts
_IMPACTS, _IMPACTS_PER_BODY = 14, 2  # with none left, the island waits out the rest of the tick
_SAME_TIME = 1e-9
_CREEP = 1e-7  # units a tick: what is left of the solver's error


def _key(a: Solid, b: Solid, pair: Difference) -> _HoldKey:
    return a.id, b.id, pair.a, pair.b


class Island:
    def __init__(
        self, bodies: Sequence[Solid], neighbours: Sequence[tuple[Solid, Solid]], walls: Walls, encounters: Encounters
    ) -> None:
        self._bodies, self._neighbours, self._walls, self._encounters = bodies, neighbours, walls, encounters
        self._time = 0.0  # the share of the tick that has passed
        self._holds: dict[_HoldKey, Hold] = {}
        self._crushing: set[tuple[int, int]] = set()  # ids of a body and a moving wall that it cannot get away from

    def advance(self) -> None:
        self._hold_near_bodies()
        for _ in range(_IMPACTS + _IMPACTS_PER_BODY * len(self._bodies)):
            self._resolve()
            impacts = list(self._impacts())
            first = min((block.time for _, _, block in impacts), default=1.0)
            if first > _SAME_TIME:
                self._move(first)
                if not impacts or self._time >= 1 - _SAME_TIME:
                    return
                self._let_go()
                self._hold_near_bodies()
            for a, b, block in impacts:
                if block.time <= first + _SAME_TIME:
                    self._collide(a, b, block)

    def _hold_near_bodies(self) -> None:
        for a, b in self._neighbours:
            for pair in piece_pairs(a.placed_at(0), b.placed_at(0), margin=NEAR):
                gap, nx, ny, _ = pair.nearest(a.x - b.x, a.y - b.y)
                if gap <= NEAR and not rebound(a, b, nx, ny, self._time):
                    self._holds[_key(a, b, pair)] = Hold(a, b, pair, nx, ny, -max(gap, 0.0) / (1 - self._time))

    def _resolve(self) -> None:
        holds = list(self._holds.values())
        resolve(self._bodies, holds)
        for hold in holds:
            hold.parting = min(hold.parting, 0.0)  # a bounce is given once
            for body in (hold.a, hold.b):
                if hold.push > 0 and not body.is_wall and abs(body.dx) + abs(body.dy) < _CREEP:
                    body.dx = body.dy = 0.0

    def _impacts(self) -> Iterator[tuple[Solid, Solid, Block]]:
        left = 1 - self._time
        against_walls = [
            (body, wall)
            for body in self._bodies
            for wall in self._walls.near(body, body.dx * left, body.dy * left)
            if (body.id, wall.id) not in self._crushing
        ]
        for a, b in (*against_walls, *self._neighbours):
            dx, dy = (a.dx - b.dx) * left, (a.dy - b.dy) * left
            if dx or dy:
                for block in blocks(a.placed_at(self._time), b.placed_at(self._time), dx, dy):
                    if b.is_wall or _key(a, b, block.pair) not in self._holds:
                        yield a, b, block

    def _move(self, share: float) -> None:
        """Move by a share of what is left of the tick."""
        duration = share * (1 - self._time)
        self._time += duration
        for body in self._bodies:
            body.x, body.y = body.x + body.dx * duration, body.y + body.dy * duration
        for hold in self._holds.values():
            if hold.push > 0 and share == 1 and not hold.b.is_wall:
                self._encounters.meet(hold.a, hold.b, self._time)

    def _let_go(self) -> None:
        """Keep only the holds on walls that still touch."""
        kept = {}
        for key, hold in self._holds.items():
            if hold.b.is_wall:
                _, x, y = hold.b.placed_at(self._time)
                gap, nx, ny, _ = hold.pair.nearest(hold.a.x - x, hold.a.y - y)
                if gap <= GRAZE and nx * hold.nx + ny * hold.ny > 1 - _SAME_TIME:
                    kept[key] = hold
        self._holds = kept

    def _collide(self, a: Solid, b: Solid, block: Block) -> None:
        self._encounters.meet(a, b, self._time)
        key = _key(a, b, block.pair)
        if key not in self._holds or not b.is_wall or block.time > _SAME_TIME:
            parting = rebound(a, b, block.out_x, block.out_y, self._time)
            self._holds[key] = Hold(a, b, block.pair, block.out_x, block.out_y, parting)
        elif b.dx or b.dy:  # a still wall wins over a moving one, which passes over the body
            self._crushing.add((a.id, b.id))
            self._holds = {key: hold for key, hold in self._holds.items() if key[:2] != (a.id, b.id)}
        else:  # wedged: no velocity satisfies every hold
            a.dx = a.dy = a.give = 0.0
