"""The replay file: a first line that names the format, then zlib-compressed MessagePack."""

import re
import zlib
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.game.commands import Command
from tui_shmup.game.setup import Setup
from tui_shmup.sim.checksum import RULES_VERSION
from tui_shmup.sim.world import Outcome

FORMAT = 1
SIGNATURE = b"tui-shmup replay "


class StageRecord(Struct, frozen=True, kw_only=True):
    rules: int
    main_file: str
    files: dict[str, bytes]  # the level and all that it used, built-in files too
    setup: Setup
    ticks: Annotated[int, Meta(ge=0, le=limits.REPLAY_TICKS)]
    inputs: bytes
    commands: tuple[tuple[int, Command], ...]  # each with the tick after which it was given
    checksums: tuple[str, ...]  # after ticks 60, 120...
    marks: tuple[str, ...]
    ending: tuple[str, int, Outcome]  # checksum, score and outcome


class _Body(Struct):
    stages: Annotated[list[StageRecord], Meta(min_length=1, max_length=limits.REPLAY_STAGES)]


def encode_stages(stages: Sequence[StageRecord]) -> bytes:
    return b"%s%d\n%s" % (SIGNATURE, FORMAT, zlib.compress(msgspec.msgpack.encode(_Body(list(stages)))))


def decode_stages(data: bytes, file: str) -> list[StageRecord]:
    header = re.match(SIGNATURE + rb"(\d{1,9})\n", data)
    if not header:
        raise ContentError(file, None, "this is not a tui-shmup replay")
    _require_known(file, "format", int(header[1]), FORMAT)
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(data[header.end() :], limits.REPLAY_BYTES + 1)
        if len(body) > limits.REPLAY_BYTES:
            raise ContentError(file, None, f"the replay unpacks to more than {limits.REPLAY_BYTES:,} bytes")
        if not unpacker.eof:
            raise ContentError(file, None, "the replay is cut short; copy it again")
        stages = msgspec.msgpack.decode(body, type=_Body).stages
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ContentError(file, None, f"the replay is damaged: {error}") from None
    for stage in stages:
        _require_known(file, "rules version", stage.rules, RULES_VERSION)
    return stages


def _require_known(file: str, what: str, version: int, newest: int) -> None:
    if not 1 <= version <= newest:
        problem = f"the replay has {what} {version}, and this release knows 1 to {newest}; upgrade tui-shmup"
        raise ContentError(file, None, problem)
