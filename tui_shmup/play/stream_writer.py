"""Turning a run into the pieces of its stream while it is played."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import Game, recording_of, world_of
from tui_shmup.game.recordings.recording import pack_inputs
from tui_shmup.game.recordings.stream import MoreTicks, RunHeader, StreamPiece, WholeStage
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.modes.runs import Run
from tui_shmup.sim.state.inputs import Input

# Each piece costs two writes to a disk. A kill may lose five seconds of a run, which leaves two for a piece to arrive.
PIECE_TICKS = 3 * TICKS_PER_SECOND
FIRST_PIECE_TICKS = TICKS_PER_SECOND  # until which there is no run to continue


class TickCollector:
    """Collects what has been played since the last piece of a stream."""

    def __init__(self) -> None:
        self.first_tick = 0  # the tick at which the last piece ended
        self._game: Game | None = None  # the one that it described
        self._last_command: object = None
        self._marks: frozenset[str] = frozenset()
        self._inputs: list[Sequence[Input]] = []  # by tick
        self._checksums: list[str] = []

    def start_from(self, game: Game) -> None:
        """Note that a piece has described the game as it is now."""
        recording = recording_of(game)
        self.first_tick = game.tick
        self._game = game
        self._last_command = recording.last_command
        self._marks = recording.marks
        self._inputs.clear()
        self._checksums.clear()

    def add_tick(self, game: Game, inputs: Sequence[Input]) -> None:
        if game is self._game:
            self._inputs.append(inputs)
            if game.tick % TICKS_PER_SECOND == 0:
                self._checksums.append(game.checksum())

    def describes(self, game: Game) -> bool:
        """Return whether the collected ticks are all that has happened to this game: no rewind, edit or new stage."""
        return (
            game is self._game
            and recording_of(game).last_command is self._last_command
            and game.tick == self.first_tick + len(self._inputs)
        )

    def more_ticks(self, game: Game, continues: int) -> MoreTicks | None:
        """Make the next piece for a game that it `describes`, unless nothing has changed."""
        marks = recording_of(game).marks
        if not self._inputs and marks == self._marks:
            return None
        return MoreTicks(
            ticks=len(self._inputs),
            inputs=b"".join(map(pack_inputs, self._inputs)),
            checksums=tuple(self._checksums),
            marks=tuple(sorted(marks)),
            ending=(game.checksum(), game.score, game.outcome),
            continues=continues,
        )


class StreamWriter:
    """Writes a saved run. Adding ticks is cheap. After a rewind or an edit, it writes the stage out whole."""

    def __init__(self, run: Run, send: Callable[[int, StreamPiece], None]) -> None:
        """`send` is given each piece with its number. The run must have a board."""
        self._run = run
        self._send = send
        self._content = None if run.saved_pieces else run.content()  # read now, before the first frame of play
        self._number = run.saved_pieces  # of the next piece
        self._timeline: Timeline | None = None
        self._stage_index = 0
        self._collector = TickCollector()
        self._ticks_waiting = 0

    def start_stage(self, timeline: Timeline) -> None:
        """Finish writing the last stage, if there was one, and follow another."""
        self.flush()
        self._timeline = timeline
        self._stage_index = self._run.stage_index
        self._collector = TickCollector()
        if self._number:
            self.flush()

    def add_tick(self, game: Game, inputs: Sequence[Input]) -> None:
        self._collector.add_tick(game, inputs)
        self._ticks_waiting += 1
        if self._ticks_waiting >= (PIECE_TICKS if self._number else FIRST_PIECE_TICKS):
            self.flush()

    def flush(self) -> None:
        """Send whatever has happened since the last piece."""
        if self._timeline is None:
            return
        game = self._timeline.last_game
        if self._collector.describes(game):
            if more := self._collector.more_ticks(game, self._run.continues_taken(game)):
                self._emit(more)
        elif self._number:
            self._emit(self._whole_stage(game))
        elif game.tick:
            self._emit(self._header(game))
        else:
            return  # a run that nobody has played is not worth saving
        self._collector.start_from(game)
        self._ticks_waiting = 0

    def _emit(self, piece: StreamPiece) -> None:
        self._send(self._number, piece)
        self._number += 1

    def _header(self, game: Game) -> RunHeader:
        assert self._run.board and self._content
        return RunHeader(
            run_id=self._run.id,
            board=self._run.board,
            rules=world_of(game).rules.number,
            stages=self._content.main_files,
            files=self._content.files,
            first_stage=self._whole_stage(game),
        )

    def _whole_stage(self, game: Game) -> WholeStage:
        record = game.replay().stages[0].record
        record = replace(record, files=dict.fromkeys(record.files, b""))
        return WholeStage(index=self._stage_index, record=record, continues=self._run.continues_taken(game))
