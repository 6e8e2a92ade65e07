"""Ways to steer when the terminal reports no key releases. Times are in ticks and distances in world units."""

import math

from tui_shmup.geometry.trig import Point
from tui_shmup.ui.controls.repeats import Repeats

Direction = tuple[int, int]

PIXEL = 1 / 3  # at 80×24

# A tap followed by the stop key within 100 ms lasts this long, and may carry the ship this far.
TAP_TICKS = 7
TAP_REACH = 2.8 * PIXEL


def capped(x: float, y: float) -> Point:
    length = max(1.0, math.hypot(x, y))
    return x / length, y / length


class Glide:
    """A key counts as held from its first byte until its auto-repeat falls silent."""

    def __init__(self) -> None:
        self._repeats = Repeats()
        self._signs = [0, 0]
        self._until = [0.0, 0.0]
        self._held_axes: set[int] = set()
        self._set_off = 0

    def press(self, direction: Direction, now: int) -> None:
        if self._heading(now) == (0, 0):
            self._set_off = now
        # A second key silences the first for good, so the first is taken to be down for as long as the second.
        earlier_keys_held = self._repeats.surely_held(now) or self._latched()
        self._repeats.record(direction, now)
        same_hold = self._repeats.gap < math.inf and any(now < self._until[axis] for axis in self._held_axes)
        if not (earlier_keys_held or same_hold):
            self._held_axes.clear()
        for axis, sign in enumerate(direction):
            if sign:
                self._signs[axis] = sign
                self._held_axes.add(axis)
        for axis in self._held_axes:
            self._until[axis] = now + self._repeats.wait

    def interrupt(self, now: int) -> None:
        """Another key has ended the auto-repeat, so silence no longer means release: fly on until told."""
        self._repeats.forget_key()
        for axis in self._held_axes:
            if now < self._until[axis]:
                self._until[axis] = math.inf

    def stop(self) -> None:
        self._repeats.forget_key()
        self._signs = [0, 0]
        self._until = [0.0, 0.0]
        self._held_axes.clear()

    def flies(self, direction: Direction, now: int) -> bool:
        """Whether the ship is already going that way."""
        return all(sign in (0, flown) for sign, flown in zip(direction, self._heading(now), strict=True))

    def stick(self, now: int, reach: float) -> Point:
        """Where to push this tick. `reach` is how far a full push takes the ship in one."""
        x, y = capped(*self._heading(now))
        push = min(1.0, TAP_REACH / (TAP_TICKS * reach)) if now - self._set_off < TAP_TICKS else 1.0
        return x * push, y * push

    def _heading(self, now: int) -> Direction:
        x, y = (sign if now < until else 0 for sign, until in zip(self._signs, self._until, strict=True))
        return x, y

    def _latched(self) -> bool:
        return math.inf in self._until


class Cruise(Glide):
    """A key sets a heading, which lasts until the next key. Two keys together make a diagonal."""

    def _heading(self, now: int) -> Direction:
        x, y = (sign if axis in self._held_axes else 0 for axis, sign in enumerate(self._signs))
        return x, y


class Steps:
    """Each byte of a key moves the ship a fixed distance, at its normal speed."""

    # Auto-repeat can ask for steps faster than the ship flies them. It may run only this many ahead.
    BACKLOG = 2

    def __init__(self) -> None:
        self._left_to_go = [0.0, 0.0]

    def press(self, direction: Direction, length: float) -> None:
        for axis, sign in enumerate(direction):
            if sign:
                ahead = max(0.0, self._left_to_go[axis] * sign)
                self._left_to_go[axis] = sign * min(ahead + length, self.BACKLOG * length)

    def stop(self) -> None:
        self._left_to_go = [0.0, 0.0]

    def stick(self, reach: float) -> Point:
        """Where to push this tick, which is then counted as flown."""
        x, y = self._left_to_go
        push_x, push_y = capped(x / reach, y / reach)
        self._left_to_go = [round(x - push_x * reach, 9), round(y - push_y * reach, 9)]
        return push_x, push_y
