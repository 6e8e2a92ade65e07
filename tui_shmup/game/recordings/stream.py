"""A run as a stream of small pieces, which is how it is saved and watched while it is played.

It must be cheap to append to, and every first part of it must be a whole replay, since it can be cut off anywhere.

It assumes that pieces are read in the order in which they were written, with none missing.

The first piece is a `RunHeader`, with all the content that the run can come to need. A `WholeStage` starts the next
stage, or replaces the present one after a rewind or an edit. `MoreTicks` extends the present stage. Each piece says how
the game stands at its end, so a reader has the score without playing, and need only play the last stage to go on.
"""

import zlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tui_shmup.content.errors import ContentError
from tui_shmup.game.modes import Board
from tui_shmup.game.recordings.recording import PackedInputs
from tui_shmup.game.recordings.replay_file import StageRecord, check_record
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.sim.state.versions import BY_NUMBER
from tui_shmup.sim.state.world import Outcome

FORMAT = 1
STREAM_NAME = "the saved run"  # in messages, where a file's name would be


class WholeStage(Struct, frozen=True, kw_only=True, tag="stage"):
    index: int  # counted from 0
    record: StageRecord  # its files are named but empty, since the header has them
    continues: int  # taken in the whole run


class RunHeader(Struct, frozen=True, kw_only=True, tag="header"):
    format: int = FORMAT
    run_id: str
    board: Board
    rules: int  # the version, for every stage
    stages: tuple[str, ...]  # the main file of each, in `files`
    files: dict[str, bytes]
    first_stage: WholeStage


class MoreTicks(Struct, frozen=True, kw_only=True, tag="ticks"):
    ticks: int
    inputs: bytes  # of every pilot, as `pack_inputs` makes them
    checksums: tuple[str, ...]  # of each second that ended within these ticks
    marks: tuple[str, ...]
    ending: tuple[str, int, Outcome]
    continues: int


StreamPiece = RunHeader | WholeStage | MoreTicks
_DECODER: msgspec.msgpack.Decoder[StreamPiece] = msgspec.msgpack.Decoder(StreamPiece)


def encode_piece(piece: StreamPiece) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(piece))


class RunStream:
    """Puts a run together from its pieces. Raises ContentError for one that is damaged or from a newer release."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        """`pieces` must hold at least the header. `add` takes any that come later."""
        remaining = iter(pieces)
        header = _decode(next(remaining, b""))
        if not isinstance(header, RunHeader):
            raise _damaged("it has no header")
        if header.format > FORMAT or header.rules not in BY_NUMBER:
            raise ContentError(STREAM_NAME, None, "it is from a newer release; upgrade tui-shmup")
        self.header = header
        self.length = 0  # in pieces
        self.continues = 0
        self._stages: list[tuple[StageRecord, list[MoreTicks]]] = []
        self._apply(header.first_stage)
        for piece in remaining:
            self.add(piece)

    def add(self, data: bytes) -> None:
        self._apply(_decode(data))

    def _apply(self, piece: StreamPiece) -> None:
        if isinstance(piece, WholeStage) and 0 <= piece.index <= len(self._stages):
            if piece.index >= len(self.header.stages) or not piece.record.files.keys() <= self.header.files.keys():
                raise _damaged("a stage is not in its header")
            if piece.record.rules != self.header.rules:
                raise _damaged("a stage has other rules than its header")
            self._stages[piece.index :] = [(piece.record, [])]
        elif isinstance(piece, MoreTicks):
            self._stages[-1][1].append(piece)
        else:
            raise _damaged("its pieces are out of order")
        self.continues = piece.continues
        self.length += 1

    def records(self) -> list[StageRecord]:
        """Return each stage that has begun, as a replay holds it."""
        return [self._record(start, more) for start, more in self._stages]

    def _record(self, start: StageRecord, more: list[MoreTicks]) -> StageRecord:
        try:
            record = _extended_record(start, more)
            PackedInputs(record.inputs, record.ticks)  # which checks them
        except ValueError as error:
            raise _damaged(str(error)) from None
        return replace(record, files={name: self.header.files[name] for name in start.files})


def extended_stage(stage: Stage, more: MoreTicks) -> Stage:
    """Return a stage with more ticks, at a cost that hardly grows with its length. Raises ValueError."""
    record = _extended_record(stage.record, [more])
    extended = Stage(stage.number, record, stage.level)
    vars(extended)["inputs"] = stage.inputs.followed_by(PackedInputs(more.inputs, more.ticks))  # a cached property
    return extended


def _extended_record(start: StageRecord, more: list[MoreTicks]) -> StageRecord:
    """Raises ValueError if the parts do not go together."""
    last = more[-1] if more else start
    record = replace(
        start,
        ticks=start.ticks + sum(piece.ticks for piece in more),
        inputs=start.inputs + b"".join(piece.inputs for piece in more),
        checksums=(*start.checksums, *(checksum for piece in more for checksum in piece.checksums)),
        marks=last.marks,
        ending=last.ending,
    )
    check_record(record)
    return record


def _decode(data: bytes) -> StreamPiece:
    try:
        return _DECODER.decode(zlib.decompress(data))
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(str(error)) from None


def _damaged(cause: str) -> ContentError:
    return ContentError(STREAM_NAME, None, f"it is damaged: {cause}")
