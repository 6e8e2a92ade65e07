"""A limit on bytes a second."""

import re
from time import monotonic


class TokenBucket:
    """Grows at `rate`, and saves up at most one second's worth."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._balance = float(rate)
        self._counted = monotonic()

    def take(self, wanted: int) -> int:
        """Returns how many of the wanted bytes are allowed."""
        self._grow()
        allowed = min(wanted, int(self._balance))
        self._balance -= allowed
        return allowed

    def borrow(self, used: int) -> float:
        """Returns the seconds until the debt is paid, or 0 if there is none."""
        self._grow()
        self._balance -= used
        return max(0.0, -self._balance / self._rate)

    def _grow(self) -> None:
        now = monotonic()
        self._balance = min(self._rate, self._balance + (now - self._counted) * self._rate)
        self._counted = now


_UNFINISHED_SEQUENCE = re.compile(rb"\x1b(?:O|\[[ -?]{0,32})?\Z")


class InputGate:
    """An escape sequence is passed or discarded whole, since the game would take its pieces for keys."""

    def __init__(self, rate: int) -> None:
        self._allowance = TokenBucket(rate)
        self._held = b""  # the start of a sequence, from the end of what was last discarded

    def admit(self, data: bytes) -> bytes:
        data, self._held = self._held + data, b""
        allowed = data[: self._allowance.take(len(data))]
        if len(allowed) == len(data):
            return data
        if unfinished := _UNFINISHED_SEQUENCE.search(data):
            self._held = unfinished[0]
        return _UNFINISHED_SEQUENCE.sub(b"", allowed)
