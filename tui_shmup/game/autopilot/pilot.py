"""The autopilot's reflexes."""

from collections import deque
from dataclasses import replace

from tui_shmup.game.autopilot.observation import Sight, look
from tui_shmup.game.autopilot.planner import choose
from tui_shmup.game.game import Game, world_of
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.movement.pilots import nearest_in
from tui_shmup.sim.state.inputs import Input

REACTION_TICKS = 12  # 200 ms
HOLD_TICKS = 8  # so at most eight changes of direction in a second


class Autopilot:
    """Flies the first pilot. Call `fly` once before each step, and use a new Autopilot for each game."""

    def __init__(self, reaction: int = REACTION_TICKS, hold: int = HOLD_TICKS, *, bombs: bool = True) -> None:
        self._reaction, self._hold, self._bombs = reaction, hold, bombs
        self._sights: deque[Sight] = deque()  # seen, and not yet reacted to
        self._own_moves: deque[Input] = deque(maxlen=reaction)
        self._move = Input(fire=True)

    def fly(self, game: Game) -> Input:
        world = world_of(game)
        if (game.tick + self._reaction) % self._hold == 0 and (pilots := world.living_pilots()):
            self._sights.append(look(world, pilots[0]))
        move = self._move
        if self._sights and game.tick >= self._sights[0].tick + self._reaction:
            sight = self._sights.popleft()
            self._move, doomed = choose(game.level.atlas, sight, self._reckon(sight), self._reaction, self._hold)
            move = replace(self._move, bomb=doomed and self._bombs and sight.ship.bombs > 0)
        self._own_moves.append(move)
        return move

    def _reckon(self, sight: Sight) -> Point:
        """Where the ship must be by now: where it was seen, and the keys pressed since."""
        ship = sight.ship
        x, y = ship.at
        for move in self._own_moves:
            speed = (ship.focus_speed if move.focus else ship.speed) / max(length(move.dx, move.dy), 1.0)
            x, y = nearest_in(ship.room, x + move.dx * speed, y + move.dy * speed)
        return x, y
