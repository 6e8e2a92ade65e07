"""The boards, one at a time. Each entry's replay can be watched."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.content import Content

from tui_shmup.game.game import Replay
from tui_shmup.game.modes import Board
from tui_shmup.store.protocols import ScoreEntry
from tui_shmup.store.records import Records
from tui_shmup.store.score_text import HEADING, entry_text
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.base.clock import clock_time
from tui_shmup.ui.menus.chooser import LOADING, Chooser, MenuRow
from tui_shmup.ui.widgets.lines import blank_controls


class ScoresScreen(Chooser):
    # An entry and the scrollbar just fit the smallest window.
    CSS = "ScoresScreen > .dialog { width: 64; padding: 0; }"

    def __init__(self, records: Records, first: Board, watch: Callable[[Replay], None]) -> None:
        """It opens on `first`, or on the first board if that one is empty."""
        super().__init__("High scores", "esc closes", [LOADING])
        self._records = records
        self._first = first
        self._watch_replay = watch
        self._entries: dict[Board, list[ScoreEntry]] = {}
        self._boards: list[Board] = []
        self._index = 0

    def load(self) -> None:
        when_answered(self, self._records.boards(), self._show_boards)

    def on_key(self, event: events.Key) -> None:
        if self._boards and (step := self.app.keymap.step_sideways(event)):
            self._index = (self._index + step) % len(self._boards)
            self.show(self._table())

    def _show_boards(self, entries: dict[Board, list[ScoreEntry]]) -> None:
        self._entries = entries
        self._boards = list(entries)
        self._index = self._boards.index(self._first) if self._first in entries else 0
        if entries:
            self.box.border_subtitle = "←→ boards, enter watches, esc closes"
        self.show(self._table())

    def _table(self) -> list[MenuRow]:
        if not self._boards:
            return [MenuRow(Content(" No scores yet."), "Every run that scores is entered here, with its replay.")]
        board = self._boards[self._index]
        title = Content.assemble(
            (" ◀ ", "$label"),
            (blank_controls(board.title).upper(), "bold $accent"),
            (f" ▶  {self._index + 1} of {len(self._boards)}", "$label"),
        )
        note = "" if board.is_current else " These scores were set on an earlier edition of the stages."
        rows = [
            MenuRow(title),
            MenuRow(Content.styled(note, "$label")),
            MenuRow(Content.styled(f" {HEADING}", "$label")),
        ]
        for entry in self._entries[board]:
            about = f"{clock_time(entry.ticks)} in the air. Enter watches the run."
            rows.append(MenuRow(Content(f" {entry_text(board, entry)}"), about, partial(self._watch_entry, entry)))
        return rows

    def _watch_entry(self, entry: ScoreEntry) -> None:
        when_answered(self, self._records.replay(entry.id), self._watch_if_on_top)

    def _watch_if_on_top(self, replay: Replay | None) -> None:
        if replay and self.app.screen is self:
            self._watch_replay(replay)
