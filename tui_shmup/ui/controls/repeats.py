"""Tells auto-repeat from typing, on terminals that send the same bytes for both. Times are in ticks.

A held key sends one byte, waits for the keyboard's repeat delay, and then sends bytes a short gap apart. So a short gap
means a hold. The delay differs between keyboards, and is learnt from the silence before each run of repeats.
"""

import math
from collections import deque

LONGEST_DELAY = 43  # X11 waits 660 ms before it repeats; the rest is for jitter
SLOWEST_REPEAT = 8  # the longest gap that counts as auto-repeat
SHORTEST_WAIT = 10  # for the next repeat, however fast they have been coming
JITTER = 4  # by how much a link may delay one byte more than another
DELAYS_TO_AGREE = 3  # before the keyboard's delay counts as known


class Repeats:
    """Follows the latest key."""

    def __init__(self) -> None:
        self.gap = math.inf  # between its last two bytes; infinite if another key came before the last
        self._key: object = None
        self._last_byte_at = -math.inf
        self._possible_delay = math.inf  # the last gap, which was the keyboard's delay if repeats follow
        self._delays: deque[float] = deque(maxlen=DELAYS_TO_AGREE)

    @property
    def repeating(self) -> bool:
        return self.gap <= SLOWEST_REPEAT

    @property
    def wait(self) -> float:
        """How long the latest key may stay silent and still be held."""
        if self.repeating:
            return max(SHORTEST_WAIT, 2 * self.gap)
        # Once this keyboard's delay is known, a tap need not last as long as the longest one.
        if len(self._delays) == DELAYS_TO_AGREE and max(self._delays) - min(self._delays) <= JITTER:
            return min(LONGEST_DELAY, max(self._delays) + 2 * JITTER)
        return LONGEST_DELAY

    def record(self, key: object, now: int) -> None:
        """Take note of a key's byte."""
        was_repeating = self.repeating
        self.gap = now - self._last_byte_at if key == self._key else math.inf
        self._key = key
        self._last_byte_at = now
        if self.repeating and math.isfinite(self._possible_delay):
            self._delays.append(self._possible_delay)
        # A pause in the middle of a run of repeats is the link's doing, not the keyboard's.
        self._possible_delay = math.inf if self.repeating or was_repeating else self.gap

    def surely_held(self, now: int) -> bool:
        """Return whether the latest key came so recently that a finger must still be on it."""
        return now - self._last_byte_at <= (self.gap + JITTER if self.repeating else SLOWEST_REPEAT)

    def forget_key(self) -> None:
        """Forget the latest key, but not the keyboard's delay."""
        self._key = None
        self._last_byte_at = -math.inf
        self.gap = self._possible_delay = math.inf
