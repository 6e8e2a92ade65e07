"""Tracks which keys are down, believing what arrives over what the terminal agreed to.

A multiplexer may agree to report releases and then send none, for all keys or only for those that type text. So each of
those two kinds is on trial until a report of that kind names its event type. On trial, a key is held only while it is
not silent for longer than auto-repeat allows. If it is, that kind counts as having no releases, until one does come.
"""

from typing import Literal

from tui_shmup.content import limits
from tui_shmup.terminal.input.key_reports import KeyReport
from tui_shmup.terminal.keys import KeyHold

LONGEST_REPEAT_DELAY = 0.72  # seconds; X11 waits 0.66 before it repeats
LONGEST_REPEAT_GAP = 0.2  # seconds

_Kind = Literal["text", "functional"]
_KeyId = tuple[_Kind, int, str]


class Holds:
    """It has no clock: the caller waits `timeout` seconds after each held key, and then calls `give_up`."""

    def __init__(self) -> None:
        self.agreed = False  # whether the terminal says that it reports releases
        self._has_releases: dict[_Kind, bool] = {}  # a kind that is missing is on trial
        self._down: dict[_KeyId, KeyHold] = {}
        self._repeating = False

    @property
    def timeout(self) -> float | None:
        """Seconds of silence after which the keys on trial are no longer held, or None if there are none."""
        if all(kind in self._has_releases for kind, _, _ in self._down):
            return None
        return LONGEST_REPEAT_GAP if self._repeating else LONGEST_REPEAT_DELAY

    def press(self, report: KeyReport) -> tuple[KeyHold, bool] | None:
        """Return the key's hold and whether this is a repeat, or None if no release is to be expected."""
        key = _key_id(report)
        if report.event_type is not None:
            self._has_releases[key[0]] = True
        if not self._has_releases.get(key[0], self.agreed) or report.code == 0:  # 0 is text from an input method
            return None
        self._repeating = report.event_type == "repeat" or key in self._down  # not every terminal marks repeats
        hold = self._down.setdefault(key, KeyHold())
        if len(self._down) > limits.HELD_KEYS:
            self._end(next(iter(self._down)))
        return hold, self._repeating

    def release(self, report: KeyReport) -> None:
        key = _key_id(report)
        self._has_releases[key[0]] = True
        self._end(key)

    def release_all(self) -> None:
        for key in list(self._down):
            self._end(key)

    def give_up(self) -> None:
        """End the holds that are on trial, and expect no more releases of their kinds."""
        on_trial = [key for key in self._down if key[0] not in self._has_releases]
        for key in on_trial:
            self._has_releases[key[0]] = False
            self._end(key)

    def _end(self, key: _KeyId) -> None:
        if hold := self._down.pop(key, None):
            hold.released = True


def _key_id(report: KeyReport) -> _KeyId:
    return "text" if report.unshifted else "functional", report.code, report.final
