"""The autopilot's timing and its mistakes.

It observes at intervals, and acts on each observation after its reaction time. A model of a person also misjudges
bullets, overlooks the far ones, and has lapses. Its random numbers come from the game's seed, and never from the
game's own stream, so the same seed gives the same flight and a replay needs no pilot.
"""

import random
from collections import deque
from dataclasses import replace

import numpy as np
from msgspec import structs

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.game.autopilot.observation import Circles, Observation, observe
from tui_shmup.game.autopilot.planner import plan_move
from tui_shmup.game.autopilot.skills import BEST, LAPSE_SECONDS, Skill
from tui_shmup.game.game import Game, seed_of, world_of
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.movement.pilots import clamp_to_bounds
from tui_shmup.sim.state.inputs import Input


class Autopilot:
    """Flies one pilot, counted from 0. Call `fly` once before each step, and use a new Autopilot for each game."""

    def __init__(self, skill: Skill = BEST, pilot: int = 0) -> None:
        self._skill = skill
        self._pilot = pilot
        self._random: random.Random | None = None  # seeded at the first sight of the game
        self._observations: deque[Observation] = deque()  # seen, and not yet reacted to
        self._own_moves: deque[Input] = deque(maxlen=skill.reaction)
        self._move = Input(fire=True)
        self._lapse_until = 0

    def fly(self, game: Game) -> Input:
        """Return the pilot's input for the next tick. A dead pilot takes no continue."""
        if self._random is None:
            self._random = random.Random(f"{seed_of(game)} {game.level.id} {self._pilot}")
        if (game.tick + self._skill.reaction) % self._skill.hold == 0:
            self._look(game)
        move = self._move
        if self._observations and game.tick >= self._observations[0].tick + self._skill.reaction:
            move = self._decide(game, self._observations.popleft())
        self._own_moves.append(move)
        return move

    def _chance(self) -> float:
        assert self._random
        return self._random.random()

    def _look(self, game: Game) -> None:
        world = world_of(game)
        slot = world.slot_of.get(world.pilots[self._pilot]) if self._pilot < len(world.pilots) else None
        if slot is None or world.is_dead(slot) or self._is_in_lapse(game.tick):
            return
        observation = observe(world, slot)
        if self._skill.bullets_seen is not None:
            observation = structs.replace(observation, circles=self._misjudged(observation))
        self._observations.append(observation)

    def _is_in_lapse(self, tick: int) -> bool:
        if tick >= self._lapse_until and self._chance() < self._skill.lapses * self._skill.hold / TICKS_PER_SECOND:
            shortest, longest = LAPSE_SECONDS
            self._lapse_until = tick + to_ticks(shortest + (longest - shortest) * self._chance())
        return tick < self._lapse_until

    def _misjudged(self, observation: Observation) -> Circles:
        """Keep the nearest small dangers, each with an error in its position and velocity."""
        skill, circles = self._skill, observation.circles
        off_x = circles.x - observation.ship.at[0]
        off_y = circles.y - observation.ship.at[1]
        seen = (off_x * off_x + off_y * off_y).argsort(kind="stable")[: skill.bullets_seen]
        errors = self._errors(4 * len(seen)).reshape(4, -1)
        return Circles(
            x=circles.x[seen] + errors[0] * skill.position_error,
            y=circles.y[seen] + errors[1] * skill.position_error,
            dx=circles.dx[seen] * (1 + errors[2] * skill.velocity_error),
            dy=circles.dy[seen] * (1 + errors[3] * skill.velocity_error),
            radius=circles.radius[seen],
            harmless_for=circles.harmless_for[seen],
        )

    def _errors(self, count: int) -> Floats:
        """Draw nearly normal errors with a deviation of 1. Sums give the same bits everywhere; logarithms do not."""
        return np.array([2 * (self._chance() + self._chance() + self._chance()) - 3 for _ in range(count)])

    def _decide(self, game: Game, observation: Observation) -> Input:
        """Choose the move to hold from now on, and return it with a bomb if one is called for."""
        skill = self._skill
        plan = plan_move(
            game.level.atlas, observation, self._estimate_position(observation), skill.reaction, skill.hold
        )
        self._move = plan.move
        if plan.doomed and observation.ship.bombs > 0 and self._chance() < skill.bomb_chance:
            return replace(plan.move, bomb=True)
        return plan.move

    def _estimate_position(self, observation: Observation) -> Point:
        """Estimate where the ship is by now, from where it was seen, and the keys pressed since."""
        ship = observation.ship
        x, y = ship.at
        for move in self._own_moves:
            speed = (ship.focus_speed if move.focus else ship.speed) / max(length(move.dx, move.dy), 1.0)
            x, y = clamp_to_bounds(ship.room, x + move.dx * speed, y + move.dy * speed)
        return x, y
