"""The autopilot's timing: it observes at intervals, and acts on each observation after a delay."""

from collections import deque
from dataclasses import replace

from tui_shmup.game.autopilot.observation import Observation, observe
from tui_shmup.game.autopilot.planner import plan_move
from tui_shmup.game.game import Game, world_of
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.movement.pilots import clamp_to_bounds
from tui_shmup.sim.state.inputs import Input

REACTION_TICKS = 12  # 200 ms
HOLD_TICKS = 8  # so at most eight changes of direction in a second


class Autopilot:
    """Flies the first pilot. Call `fly` once before each step, and use a new Autopilot for each game."""

    def __init__(self, reaction: int = REACTION_TICKS, hold: int = HOLD_TICKS, *, bombs: bool = True) -> None:
        self._reaction, self._hold, self._bombs = reaction, hold, bombs
        self._observations: deque[Observation] = deque()  # seen, and not yet reacted to
        self._own_moves: deque[Input] = deque(maxlen=reaction)
        self._move = Input(fire=True)

    def fly(self, game: Game) -> Input:
        world = world_of(game)
        if (game.tick + self._reaction) % self._hold == 0 and (pilots := world.living_pilots()):
            self._observations.append(observe(world, pilots[0]))
        move = self._move
        if self._observations and game.tick >= self._observations[0].tick + self._reaction:
            observation = self._observations.popleft()
            self._move, doomed = plan_move(
                game.level.atlas, observation, self._estimate_position(observation), self._reaction, self._hold
            )
            move = replace(self._move, bomb=doomed and self._bombs and observation.ship.bombs > 0)
        self._own_moves.append(move)
        return move

    def _estimate_position(self, observation: Observation) -> Point:
        """Estimate where the ship is by now, from where it was seen, and the keys pressed since."""
        ship = observation.ship
        x, y = ship.at
        for move in self._own_moves:
            speed = (ship.focus_speed if move.focus else ship.speed) / max(length(move.dx, move.dy), 1.0)
            x, y = clamp_to_bounds(ship.room, x + move.dx * speed, y + move.dy * speed)
        return x, y
