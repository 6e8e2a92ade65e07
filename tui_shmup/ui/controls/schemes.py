"""Ways to steer when the terminal reports no key releases. Times are in ticks and distances in world units.

Such a terminal sends a key's bytes once, is silent for up to 0.66 s, and only then repeats them. Until then a tap and a
hold look the same. Pressing another key ends the repeats for good, although the first key may still be down.

A scheme turns those bytes into a push: for each axis, the fraction of the ship's speed, from -1 to 1.
"""

import math
from typing import Protocol

from msgspec import Struct

from tui_shmup.geometry.trig import Point
from tui_shmup.ui.controls.repeats import SLOWEST_REPEAT, Repeats

Direction = tuple[int, int]

PIXEL = 1 / 3  # in half blocks at 80×24
NUDGE_TICKS = 7  # a tap followed by the stop key within 100 ms lasts this long


class TapMotion(Struct, frozen=True):
    """How far the ship may go on a key that has yet to repeat: first in a quick nudge, then creeping."""

    nudge: float = 2.8 * PIXEL
    second_nudge: float = 6 * PIXEL  # for a byte that may be the first repeat, which deserves full speed
    total: float = 7.2 * PIXEL


NUDGE_THEN_CREEP = TapMotion()


class Steering(Protocol):
    """What `Controls` asks of a scheme."""

    def press(self, direction: Direction, now: int) -> None:
        """Take a byte of a direction key."""

    def interrupt(self, now: int) -> None:
        """Take a byte of any other key."""

    def stop(self) -> None: ...

    def heading(self, now: int) -> Direction:
        """Return the way that the ship is going."""

    def push(self, now: int, reach: float) -> Point:
        """Return this tick's push. `reach` is how far a full push takes the ship in one tick."""


def capped(x: float, y: float) -> Point:
    """Shorten a push that is longer than 1."""
    length = max(1.0, math.hypot(x, y))
    return x / length, y / length


class _Axis(Struct):
    """The horizontal or vertical part of a glide."""

    sign: int = 0
    until: float = 0  # the tick at which it ends, unless another byte comes
    held: bool = False  # whether its key is taken to be down for as long as the latest key is
    repeated: bool = False  # whether its key has repeated, so that it was no tap
    pressed_at: int = 0
    nudge_ticks: int = NUDGE_TICKS
    nudge: float = 0  # the furthest that the nudge may carry the ship
    creep_ticks: float = 1


class Glide:
    """A key counts as held from its first byte until its auto-repeat falls silent.

    Until it repeats, the ship gets a nudge and then creeps. So a tap stays short, and a hold never stands still.
    """

    def __init__(self, tap: TapMotion = NUDGE_THEN_CREEP) -> None:
        self._tap = tap
        self._repeats = Repeats()
        self._axes = (_Axis(), _Axis())

    def press(self, direction: Direction, now: int) -> None:
        earlier_keys_held = self._repeats.surely_held(now) or any(axis.until == math.inf for axis in self._axes)
        self._repeats.record(direction, now)
        same_hold = self._repeats.gap < math.inf and any(axis.held and now < axis.until for axis in self._axes)
        for axis, sign in zip(self._axes, direction, strict=True):
            # A second key silences the first, so the first is taken to be down for as long as the second.
            axis.held = bool(sign) or (axis.held and (earlier_keys_held or same_hold))
            if sign:
                axis.sign = sign
                self._plan_tap(axis, now, may_be_repeat=same_hold)
            if axis.held:
                axis.until = now + self._repeats.wait
                axis.repeated = axis.repeated or self._repeats.repeating

    def interrupt(self, now: int) -> None:
        """Fly on until told otherwise: another key has ended the auto-repeat, so silence no longer means release."""
        self._repeats.forget_key()
        for axis in self._axes:
            if axis.held and now < axis.until:
                axis.until = math.inf

    def stop(self) -> None:
        self._repeats.forget_key()
        self._axes = (_Axis(), _Axis())

    def heading(self, now: int) -> Direction:
        x, y = (axis.sign if now < axis.until else 0 for axis in self._axes)
        return x, y

    def push(self, now: int, reach: float) -> Point:
        x, y = capped(*self.heading(now))
        x_reach, y_reach = (self._allowed_reach(axis, now, reach) for axis in self._axes)
        return x * min(1.0, x_reach / reach), y * min(1.0, y_reach / reach)

    def _plan_tap(self, axis: _Axis, now: int, *, may_be_repeat: bool) -> None:
        """Spread a tap's distance over the time for which its key may stay silent."""
        axis.repeated = False
        axis.pressed_at = now
        axis.nudge = self._tap.second_nudge if may_be_repeat else self._tap.nudge
        axis.nudge_ticks = SLOWEST_REPEAT if may_be_repeat else NUDGE_TICKS
        axis.creep_ticks = max(1, self._repeats.wait - axis.nudge_ticks)

    def _allowed_reach(self, axis: _Axis, now: int, reach: float) -> float:
        """Return the furthest that the ship may go along this axis in this tick."""
        if axis.repeated:
            return reach
        nudge = min(axis.nudge, reach * axis.nudge_ticks)
        if now - axis.pressed_at < axis.nudge_ticks:
            return nudge / axis.nudge_ticks
        return (self._tap.total - nudge) / axis.creep_ticks


class Cruise(Glide):
    """A key sets a heading, which lasts until the next key. Two keys together make a diagonal."""

    def heading(self, now: int) -> Direction:
        x, y = (axis.sign if axis.held else 0 for axis in self._axes)
        return x, y

    def _allowed_reach(self, axis: _Axis, now: int, reach: float) -> float:
        nudging = now - axis.pressed_at < axis.nudge_ticks
        return super()._allowed_reach(axis, now, reach) if nudging else reach


class Steps:
    """Each byte of a key moves the ship a fixed distance, at its normal speed."""

    # Auto-repeat can ask for steps faster than the ship flies them. It may run only this many ahead.
    BACKLOG = 2

    def __init__(self, length: float) -> None:
        self._length = length
        self._left_to_go = [0.0, 0.0]

    def press(self, direction: Direction, now: int) -> None:
        for axis, sign in enumerate(direction):
            if sign:
                ahead = max(0.0, self._left_to_go[axis] * sign)
                self._left_to_go[axis] = sign * min(ahead + self._length, self.BACKLOG * self._length)

    def interrupt(self, now: int) -> None:
        """Change nothing: a step is finished whatever else is pressed."""

    def stop(self) -> None:
        self._left_to_go = [0.0, 0.0]

    def heading(self, now: int) -> Direction:
        x, y = ((distance > 0) - (distance < 0) for distance in self._left_to_go)
        return x, y

    def push(self, now: int, reach: float) -> Point:
        """Return this tick's push, which is then counted as flown."""
        x, y = self._left_to_go
        if not (x or y):
            return 0.0, 0.0
        push_x, push_y = capped(x / reach, y / reach)
        self._left_to_go = [round(x - push_x * reach, 9), round(y - push_y * reach, 9)]
        return push_x, push_y
