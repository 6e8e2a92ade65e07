"""What a game has been told so far, in a form that its copies can share."""

import struct
import zlib
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tui_shmup.content import limits
from tui_shmup.game.commands import Command
from tui_shmup.sim.state.inputs import STEPS, Input

_INPUT = struct.Struct("bbB")  # dx, dy, buttons
_CHECKSUMS_A_MINUTE = 60


def pack_inputs(inputs: Sequence[Input]) -> bytes:
    """One tick: a count, then three bytes for each pilot."""
    packed = min(len(inputs), limits.PILOTS).to_bytes()
    for pilot_input in inputs[: limits.PILOTS]:
        buttons = pilot_input.fire | pilot_input.focus << 1 | pilot_input.bomb << 2 | pilot_input.away << 3
        packed += _INPUT.pack(round(pilot_input.dx * STEPS), round(pilot_input.dy * STEPS), buttons)
    return packed


class PackedInputs:
    """Every pilot's Input, by tick. Each is unpacked when asked for, since a day of them would take gigabytes."""

    def __init__(self, packed: bytes, ticks: int) -> None:
        """Raises ValueError unless `packed` holds exactly that many ticks."""
        self._packed, self._starts = packed, array("I")
        position, size = 0, _INPUT.size
        with suppress(IndexError):
            for _ in range(ticks):
                self._starts.append(position)
                position += 1 + packed[position] * size
            if position == len(packed):
                return
        raise ValueError("its inputs do not match its length")

    def __len__(self) -> int:
        return len(self._starts)

    def followed_by(self, more: "PackedInputs") -> "PackedInputs":
        """Join two, without reading the first again."""
        joined = PackedInputs(b"", 0)
        joined._packed = self._packed + more._packed
        joined._starts = self._starts + array("I", (start + len(self._packed) for start in more._starts))
        return joined

    def __getitem__(self, tick: int) -> tuple[Input, ...]:
        first = self._starts[tick] + 1
        last = first + self._packed[first - 1] * _INPUT.size
        return _unpack_inputs(self._packed[first:last])


@lru_cache(maxsize=1024)
def _unpack_inputs(packed: bytes) -> tuple[Input, ...]:
    return tuple(_input(*fields) for fields in _INPUT.iter_unpack(packed))


@lru_cache(maxsize=1024)
def _input(dx: int, dy: int, buttons: int) -> Input:
    return Input(dx / STEPS, dy / STEPS, bool(buttons & 1), bool(buttons & 2), bool(buttons & 4), bool(buttons & 8))


class _Minute(NamedTuple):
    earlier: "_Minute | None"
    inputs: bytes  # compressed
    checksums: str  # with spaces between


class _RecordedCommand(NamedTuple):
    earlier: "_RecordedCommand | None"
    tick: int
    command: Command


class Recording(NamedTuple):
    """Immutable, with the past in linked lists: a copy of a game costs the same however long it has run."""

    minutes: _Minute | None = None
    recent_inputs: bytes = b""
    recent_checksums: tuple[str, ...] = ()
    last_command: _RecordedCommand | None = None
    marks: frozenset[str] = frozenset()

    def with_inputs(self, inputs: Sequence[Input]) -> "Recording":
        recent_inputs = self.recent_inputs + pack_inputs(inputs)
        return Recording(self.minutes, recent_inputs, self.recent_checksums, self.last_command, self.marks)

    def with_checksum(self, checksum: str) -> "Recording":
        checksums = (*self.recent_checksums, checksum)
        if len(checksums) < _CHECKSUMS_A_MINUTE:
            return self._replace(recent_checksums=checksums)
        minutes = _Minute(self.minutes, zlib.compress(self.recent_inputs), " ".join(checksums))
        return Recording(minutes, last_command=self.last_command, marks=self.marks)

    def with_command(self, tick: int, command: Command) -> "Recording":
        marks = self.marks if "edited" in self.marks else self.marks | {"edited"}
        last_command = _RecordedCommand(self.last_command, tick, command)
        return Recording(self.minutes, self.recent_inputs, self.recent_checksums, last_command, marks)

    def inputs_and_checksums(self) -> tuple[bytes, tuple[str, ...]]:
        minutes, minute = [], self.minutes
        while minute:
            minutes.append(minute)
            minute = minute.earlier
        minutes.reverse()
        inputs = b"".join(zlib.decompress(minute.inputs) for minute in minutes) + self.recent_inputs
        return inputs, (
            *(checksum for minute in minutes for checksum in minute.checksums.split()),
            *self.recent_checksums,
        )

    def commands(self) -> tuple[tuple[int, Command], ...]:
        commands, recorded = [], self.last_command
        while recorded:
            commands.append((recorded.tick, recorded.command))
            recorded = recorded.earlier
        return tuple(reversed(commands))
