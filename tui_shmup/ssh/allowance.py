"""A limit on bytes a second."""

from time import monotonic


class Allowance:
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
