"""Finds keyboard inputs that finish `ascent`, and writes them where the tests read them.

Run it after changing the level, with the waypoints below moved to match: python -m scripts.find_ascent_route
"""

import sys
from pathlib import Path

from scripts.key_runs import encode
from tui_shmup import Game, Input, load_level

ROUTE_FILE = Path(__file__).resolve().parent.parent / "tests" / "levels" / "ascent_route.txt"
TICKS_PER_DECISION = 12  # five changes a second at most
MOST_TICKS = 3 * 60 * 60

Point = tuple[float, float]
Direction = tuple[int, int]

# From the middle of each area.
WAYPOINTS: dict[str, list[Point]] = {
    "Trailhead": [(-2, -1), (2, 0), (8, 0.5)],
    "Pinewood": [(-5, -0.5), (-1, -2.5), (3, -1.5), (8, -1.8)],
    "Old mine": [(-5, -2), (-1.6, -3.6), (2.4, -3.8), (4, 1), (4, 7)],
    "Acid grotto": [(4, -3), (0, -2.4), (-5.4, -1), (-5.4, 4.5), (3, 4.4), (-5, 4.5), (-5, 7.5)],
    "Furnace": [(-5, -2), (-4, 2.4), (0, 2), (8, 3)],
    "Ruined keep": [(-4.5, 3), (-4.5, -1), (-5.3, -3.8), (-1, -3.5), (5.8, -3), (5.4, 2), (5, 7.5)],
    "Glacier": [(4.8, -4.4), (-4, -3.6), (-4.2, 4.5), (3, 5), (8, 5)],
    "Storm": [(-4.6, 4), (-4, -1), (-1, -3.6), (2.6, -4.4), (5, 0), (4.8, 7.5)],
    "Above the clouds": [(4.6, -3), (1, 2.6), (-2.8, 2.6)],
}
_NEAR = 1.1  # units
_CLOSE_ENOUGH_ACROSS = 0.6
_LOOK_AHEAD = 0.45  # seconds


class Navigator:
    """Says which keys someone following the waypoints would hold now."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._points = [(area.at[0] + x, area.at[1] + y) for area in game.level.areas for x, y in WAYPOINTS[area.name]]
        self._next = 0

    @property
    def target(self) -> Point:
        return self._points[self._next]

    def direction(self) -> Direction:
        ship = self._game.inspect(self._game.find("player") or 0)
        assert ship, "a dead pilot stays in the world"
        x, y = ship.at
        if ship.health and ship.health.dead:
            self._next = self._first_of_area_at((x, y))
        elif max(abs(self.target[0] - x), abs(self.target[1] - y)) < _NEAR:
            self._next = min(self._next + 1, len(self._points) - 1)
        across = self.target[0] - x
        above = self.target[1] - (y + ship.velocity[1] * _LOOK_AHEAD)
        return 0 if abs(across) < _CLOSE_ENOUGH_ACROSS else 1 if across > 0 else -1, int(above > 0)

    def _first_of_area_at(self, point: Point) -> int:
        """Each area's checkpoint is at its entrance."""
        areas = self._game.level.areas
        nearest = min(areas, key=lambda area: max(abs(area.at[0] - point[0]), abs(area.at[1] - point[1])))
        return sum(len(WAYPOINTS[area.name]) for area in areas[: areas.index(nearest)])


def find_route() -> list[Input]:
    """One input for each tick. Raises RuntimeError if the waypoints do not lead to the top."""
    game = Game(load_level("ascent"))
    navigator = Navigator(game)
    route: list[Input] = []
    while game.outcome != "won":
        if game.tick >= MOST_TICKS:
            raise RuntimeError(f"the ship never reached the waypoint at {navigator.target}")
        dx, dy = navigator.direction()
        for _ in range(TICKS_PER_DECISION):
            route.append(Input(dx=dx, dy=dy, fire=True))
            game.step(route[-1])
    return route


def main() -> None:
    try:
        route = find_route()
    except RuntimeError as error:
        sys.exit(str(error))
    ROUTE_FILE.write_text(encode(route), encoding="utf-8")
    print(f"{ROUTE_FILE}: {len(route) / 60:.0f} seconds")


if __name__ == "__main__":
    main()
