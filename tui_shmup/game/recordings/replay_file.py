"""The replay file: a first line that names the format, then zlib-compressed MessagePack."""

import re
import zlib
from collections.abc import Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import check_size
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.commands import Command
from tui_shmup.game.setup import Setup
from tui_shmup.sim.state.versions import NEWEST
from tui_shmup.sim.state.world import Outcome

FORMAT = 1
SIGNATURE = b"tui-shmup replay "
_MARKS = ("edited", "rewound", "slowed")

_Part = TypeVar("_Part")
_ClassName = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]


class StageRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: int
    main_file: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
    files: Annotated[dict[str, bytes], Meta(max_length=limits.LEVEL_FILES)]  # all that it used, built-in ones too
    setup: Setup
    ticks: int
    inputs: bytes
    commands: tuple[tuple[int, Command], ...]  # each with the tick after which it was given
    checksums: Annotated[tuple[str, ...], Meta(max_length=limits.SECONDS)]  # after ticks 60, 120...
    marks: Annotated[tuple[str, ...], Meta(max_length=len(_MARKS))]
    ending: tuple[str, int, Outcome]  # checksum, score and outcome
    behaviours: Annotated[tuple[_ClassName, ...], Meta(max_length=limits.BEHAVIOURS)] = ()  # in the order they ran


class _Body(Struct):
    stages: Annotated[list[Raw], Meta(min_length=1, max_length=limits.REPLAY_STAGES)]


class _Outline(Struct):
    """Enough of a stage to tell whether the rest is safe to read, and is in a form that this release knows."""

    rules: int
    ticks: Annotated[int, Meta(ge=0)]
    commands: Annotated[list[Raw], Meta(max_length=limits.REPLAY_COMMANDS)]


def encode_stages(stages: Sequence[StageRecord]) -> bytes:
    return b"%s%d\n%s" % (SIGNATURE, FORMAT, zlib.compress(msgspec.msgpack.encode({"stages": stages})))


def decode_stages(data: bytes, file: str) -> list[StageRecord]:
    stages = _decoded(_unpacked(data, file), _Body, file).stages
    ticks = commands = 0
    for stage in stages:
        outline = _decoded(stage, _Outline, file)
        _require_known(file, "rules version", outline.rules, NEWEST.number)
        ticks, commands = ticks + outline.ticks, commands + len(outline.commands)
        if ticks > limits.REPLAY_TICKS:
            raise _too_many(file, "ticks", limits.REPLAY_TICKS)
        if commands > limits.REPLAY_COMMANDS:
            raise _too_many(file, "commands", limits.REPLAY_COMMANDS)
    return [_consistent(_decoded(stage, StageRecord, file), file) for stage in stages]


def check_record(stage: StageRecord) -> None:
    """Raise ValueError, with the cause, if the parts of a record do not go together."""
    if len(stage.checksums) != stage.ticks // TICKS_PER_SECOND:
        raise ValueError("a stage's checksums do not match its length")
    if not all(0 <= tick <= stage.ticks for tick, _ in stage.commands):
        raise ValueError("a command is outside its stage's time")
    if not set(stage.marks).issubset(_MARKS) or len(stage.marks) > len(_MARKS):
        raise ValueError(f"its marks may only be {', '.join(_MARKS)}")


def _unpacked(data: bytes, file: str) -> bytes:
    check_size(data, file, limits.REPLAY_BYTES)
    header = re.match(SIGNATURE + rb"(\d{1,9})\n", data)
    if not header:
        raise ContentError(file, None, "this is not a tui-shmup replay" if data else "the file is empty")
    _require_known(file, "format", int(header[1]), FORMAT)
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(memoryview(data)[header.end() :], limits.REPLAY_BYTES + 1)
    except zlib.error as error:
        raise _damaged(file, str(error)) from None
    if len(body) > limits.REPLAY_BYTES:
        raise ContentError(file, None, f"the replay unpacks to more than the limit of {limits.REPLAY_BYTES:,} bytes")
    if not unpacker.eof:
        raise ContentError(file, None, "the replay is cut short; copy it again")
    return body


def _decoded(packed: bytes | Raw, kind: type[_Part], file: str) -> _Part:
    try:
        return msgspec.msgpack.decode(packed, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if long := re.fullmatch(r"Expected `(?:array|object)` of length <= (\d+) - at `.*\.(\w+)`", str(error)):
            raise _too_many(file, long[2], int(long[1])) from None
        raise _damaged(file, str(error)) from None


def _consistent(stage: StageRecord, file: str) -> StageRecord:
    try:
        check_record(stage)
    except ValueError as error:
        raise _damaged(file, str(error)) from None
    return stage


def _require_known(file: str, what: str, version: int, newest: int) -> None:
    if version < 1:
        raise _damaged(file, f"there is no {what} {version}")
    if version > newest:
        problem = f"the replay has {what} {version}, which is newer than this release reads ({newest})"
        raise ContentError(file, None, f"{problem}; upgrade tui-shmup")


def _too_many(file: str, what: str, most: int) -> ContentError:
    return ContentError(file, None, f"the replay has more {what} than the limit of {most:,}")


def _damaged(file: str, cause: str) -> ContentError:
    return ContentError(file, None, f"the replay is damaged: {cause}")
