"""Discards the input that is over a game's limit."""

import re

from tui_shmup.ssh.allowance import Allowance

_UNFINISHED_SEQUENCE = re.compile(rb"\x1b(?:O|\[[ -?]{0,32})?\Z")


class InputGate:
    """An escape sequence is passed or discarded whole, since the game would take its pieces for keys."""

    def __init__(self, rate: int) -> None:
        self._allowance = Allowance(rate)
        self._held = b""  # the start of a sequence, from the end of what was last discarded

    def admit(self, data: bytes) -> bytes:
        data, self._held = self._held + data, b""
        allowed = data[: self._allowance.take(len(data))]
        if len(allowed) == len(data):
            return data
        if unfinished := _UNFINISHED_SEQUENCE.search(data):
            self._held = unfinished[0]
        return _UNFINISHED_SEQUENCE.sub(b"", allowed)
