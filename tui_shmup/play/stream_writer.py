"""Turning a run into the pieces of its stream while it is played."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import Game, recording_of, world_of
from tui_shmup.game.recording import pack_inputs
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.game.stream import MoreTicks, RunHeader, StreamPiece, WholeStage
from tui_shmup.play.runs import Run
from tui_shmup.sim.state.inputs import Input

PIECE_TICKS = TICKS_PER_SECOND


class StreamWriter:
    """Collects ticks as they are played, which is cheap. After a rewind or an edit, it writes the stage out whole."""

    def __init__(self, run: Run, send: Callable[[int, StreamPiece], None], piece_ticks: int = PIECE_TICKS) -> None:
        """`send` is given each piece with its number. The run must have a board."""
        self._run = run
        self._send = send
        self._piece_ticks = piece_ticks
        self._content = None if run.saved_pieces else run.content()  # read now, before the first frame of play
        self._number = run.saved_pieces  # of the next piece
        self._timeline: Timeline | None = None
        self._stage_index = 0
        self._game: Game | None = None  # the one that the last piece described
        self._last_command: object = None
        self._marks: frozenset[str] = frozenset()
        self._tick = 0  # of the last piece
        self._inputs: list[bytes] = []  # since then
        self._checksums: list[str] = []
        self._ticks_waiting = 0

    def start_stage(self, timeline: Timeline) -> None:
        """Finish writing the last stage, if there was one, and follow another."""
        self.flush()
        self._timeline = timeline
        self._stage_index = self._run.stage_index
        self._game = None
        if self._number:
            self.flush()

    def add_tick(self, game: Game, inputs: Sequence[Input]) -> None:
        if game is self._game:
            self._inputs.append(pack_inputs(inputs))
            if game.tick % TICKS_PER_SECOND == 0:
                self._checksums.append(game.checksum())
        self._ticks_waiting += 1
        if self._ticks_waiting >= self._piece_ticks:
            self.flush()

    def flush(self) -> None:
        """Send whatever has happened since the last piece."""
        if self._timeline is None:
            return
        game = self._timeline.last_game
        recording = recording_of(game)
        only_ticks_added = (
            game is self._game
            and recording.last_command is self._last_command
            and game.tick == self._tick + len(self._inputs)
        )
        if only_ticks_added:
            if self._inputs or recording.marks != self._marks:
                self._emit(self._more_ticks(game))
        elif self._number:
            self._emit(self._whole_stage(game))
        elif game.tick:
            self._emit(self._header(game))
        else:
            return  # a run that nobody has played is not worth saving
        self._game = game
        self._last_command = recording.last_command
        self._marks = recording.marks
        self._tick = game.tick
        self._inputs.clear()
        self._checksums.clear()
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

    def _more_ticks(self, game: Game) -> MoreTicks:
        return MoreTicks(
            ticks=len(self._inputs),
            inputs=b"".join(self._inputs),
            checksums=tuple(self._checksums),
            marks=tuple(sorted(recording_of(game).marks)),
            ending=(game.checksum(), game.score, game.outcome),
            continues=self._run.continues_taken(game),
        )
