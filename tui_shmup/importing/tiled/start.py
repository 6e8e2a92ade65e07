"""Finding room for the ship on a map that does not place one."""

from collections.abc import Iterator
from typing import Any

from msgspec import convert

from tui_shmup.content.schema.components import Collider
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.shapes import Circle, Placed, figure_of
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.geometry.trig import Point, length

_USUAL_START = (0.0, -6.0)
_CLEARANCE = 0.3  # units
_STEP = 0.5


def free_start(actors: list[dict[str, Any]], bounds: Bounds) -> Point | None:
    """Return the place nearest to the usual start that is on the first screen and clear of every collider.

    Raises ValueError or ValidationError for a collider that no level could have.
    """
    obstacles = [_placed(actor) for actor in actors if "collider" in actor]
    ship = figure_of(Circle(_CLEARANCE))
    for x, y in sorted(_places(bounds), key=lambda at: length(at[0] - _USUAL_START[0], at[1] - _USUAL_START[1])):
        blocker = next((one for one in obstacles if gap_between(Placed(ship, x, y), one, 0) <= 0), None)
        if blocker is None:
            return x, y
        obstacles.insert(0, blocker)  # it probably blocks the next place too
    return None


def _placed(actor: dict[str, Any]) -> Placed:
    figure = figure_of(convert(actor["collider"], Collider).shape)
    return Placed(figure.posed(actor.get("angle", 0), 1, (0, 0)), *actor.get("at", (0, 0)))


def _places(bounds: Bounds) -> Iterator[Point]:
    for row in range(1, round(SCREEN_HEIGHT / _STEP)):
        for column in range(1, round(min(bounds.right - bounds.left, SCREEN_WIDTH) / _STEP)):
            yield bounds.left + column * _STEP, bounds.bottom + row * _STEP
