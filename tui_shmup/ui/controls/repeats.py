"""Tells auto-repeat from typing, on terminals that send the same bytes for both. Times are in ticks."""

import math
from collections import deque

LONGEST_DELAY = 43  # X11 waits 660 ms before it repeats; the rest is for jitter
SLOWEST_REPEAT = 8
SHORTEST_WAIT = 10
JITTER = 4
DELAYS_TO_AGREE = 3


class Repeats:
    def __init__(self) -> None:
        self.gap = math.inf  # since the same key last came, with no other in between
        self._key: object = None
        self._at = -math.inf
        self._pause_before_repeats = math.inf
        self._delays: deque[float] = deque(maxlen=DELAYS_TO_AGREE)

    @property
    def repeating(self) -> bool:
        return self.gap <= SLOWEST_REPEAT

    @property
    def wait(self) -> float:
        """How long the latest key may stay silent and still be held."""
        if self.repeating:
            return max(SHORTEST_WAIT, 2 * self.gap)
        # Once this keyboard's delay is known, a tap need not carry the ship through the longest one.
        if len(self._delays) == DELAYS_TO_AGREE and max(self._delays) - min(self._delays) <= JITTER:
            return min(LONGEST_DELAY, max(self._delays) + 2 * JITTER)
        return LONGEST_DELAY

    def record(self, key: object, now: int) -> None:
        was_repeating = self.repeating
        self.gap = now - self._at if key == self._key else math.inf
        self._key, self._at = key, now
        if self.repeating and math.isfinite(self._pause_before_repeats):
            self._delays.append(self._pause_before_repeats)
        # A pause in the middle of a run of repeats is the link's doing, not the keyboard's.
        self._pause_before_repeats = math.inf if self.repeating or was_repeating else self.gap

    def surely_held(self, now: int) -> bool:
        """Whether the latest key came so recently that a finger must still be on it."""
        return now - self._at <= (self.gap + JITTER if self.repeating else SLOWEST_REPEAT)

    def forget_key(self) -> None:
        self._key, self._at = None, -math.inf
        self.gap = self._pause_before_repeats = math.inf
