"""Rate limits on what a client sends: a token bucket, and a filter for a game's input that is built on it."""

import re
from time import monotonic

_UNFINISHED_SEQUENCE = re.compile(rb"\x1b(?:O|\[[ -?]{0,32})?\Z")


class TokenBucket:
    """Gains `rate` tokens a second, one for each byte, and holds at most one second's worth."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._tokens = float(rate)
        self._refilled_at = monotonic()

    def take(self, wanted: int) -> int:
        """Take up to `wanted` tokens, and return how many there were."""
        self._refill()
        allowed = min(wanted, int(self._tokens))
        self._tokens -= allowed
        return allowed

    def borrow(self, used: int) -> float:
        """Take `used` tokens even if that overdraws the bucket, and return the seconds until it is back at zero."""
        self._refill()
        self._tokens -= used
        return max(0.0, -self._tokens / self._rate)

    def _refill(self) -> None:
        now = monotonic()
        self._tokens = min(self._rate, self._tokens + (now - self._refilled_at) * self._rate)
        self._refilled_at = now


class InputLimiter:
    """Discards input beyond a rate. An escape sequence goes or stays whole, since its pieces would be read as keys."""

    def __init__(self, rate: int) -> None:
        self._bucket = TokenBucket(rate)
        self._partial_sequence = b""  # the start of a sequence, from the end of what was last discarded

    def filter(self, data: bytes) -> bytes:
        """Return the part of `data` that is within the rate."""
        data = self._partial_sequence + data
        self._partial_sequence = b""
        allowed = data[: self._bucket.take(len(data))]
        if len(allowed) == len(data):
            return data
        if unfinished := _UNFINISHED_SEQUENCE.search(data):
            self._partial_sequence = unfinished[0]
        return _UNFINISHED_SEQUENCE.sub(b"", allowed)
