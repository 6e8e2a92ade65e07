"""What a game has been told so far, in a form that its copies can share."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_shmup.game.commands import Command
from tui_shmup.sim.controls import STEPS, Input

_INPUT = struct.Struct("bbB")  # dx, dy, buttons
_MOST_PILOTS = 255


def pack_inputs(inputs: Sequence[Input]) -> bytes:
    """One tick: a count, then three bytes for each pilot."""
    return bytes([min(len(inputs), _MOST_PILOTS)]) + b"".join(
        _INPUT.pack(round(wish.dx * STEPS), round(wish.dy * STEPS), wish.fire | wish.focus << 1 | wish.bomb << 2)
        for wish in inputs[:_MOST_PILOTS]
    )


def unpack_inputs(packed: bytes) -> Iterator[tuple[Input, ...]]:
    """Raises ValueError if the last tick is cut short."""
    known: dict[bytes, tuple[Input, ...]] = {}
    position = 0
    while position < len(packed):
        start, position = position + 1, position + 1 + packed[position] * _INPUT.size
        if position > len(packed):
            raise ValueError("the inputs are cut short")
        if (tick := packed[start:position]) not in known:
            known[tick] = tuple(
                Input(dx / STEPS, dy / STEPS, bool(buttons & 1), bool(buttons & 2), bool(buttons & 4))
                for dx, dy, buttons in _INPUT.iter_unpack(tick)
            )
        yield known[tick]


class _Second(NamedTuple):
    earlier: "_Second | None"
    inputs: bytes
    checksum: str


class _Order(NamedTuple):
    earlier: "_Order | None"
    tick: int
    command: Command


class Recording(NamedTuple):
    """Immutable, with the past in linked lists: a copy of a game costs the same however long it has run."""

    seconds: _Second | None = None
    recent_inputs: bytes = b""
    orders: _Order | None = None
    marks: frozenset[str] = frozenset()

    def with_inputs(self, inputs: Sequence[Input]) -> "Recording":
        return Recording(self.seconds, self.recent_inputs + pack_inputs(inputs), self.orders, self.marks)

    def with_checksum(self, checksum: str) -> "Recording":
        return self._replace(seconds=_Second(self.seconds, self.recent_inputs, checksum), recent_inputs=b"")

    def with_command(self, tick: int, command: Command) -> "Recording":
        return self._replace(orders=_Order(self.orders, tick, command), marks=self.marks | {"edited"})

    def inputs_and_checksums(self) -> tuple[bytes, tuple[str, ...]]:
        seconds, second = [], self.seconds
        while second:
            seconds.append(second)
            second = second.earlier
        seconds.reverse()
        inputs = b"".join(second.inputs for second in seconds) + self.recent_inputs
        return inputs, tuple(second.checksum for second in seconds)

    def commands(self) -> tuple[tuple[int, Command], ...]:
        commands, order = [], self.orders
        while order:
            commands.append((order.tick, order.command))
            order = order.earlier
        return tuple(reversed(commands))
