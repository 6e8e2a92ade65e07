"""The length of a tick and the size of the screen."""

from functools import lru_cache

TICKS_PER_SECOND = 60
SCREEN_WIDTH, SCREEN_HEIGHT = 18.0, 16.0


@lru_cache(maxsize=1024)  # each tick converts the same few durations again
def to_ticks(seconds: float) -> int:
    """Convert to the nearest whole number of ticks; at least one unless `seconds` is 0."""
    return max(1, round(seconds * TICKS_PER_SECOND)) if seconds else 0
