"""The replays that have been kept."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.content import Content

from tui_shmup.content.errors import ContentError
from tui_shmup.game.game import Replay
from tui_shmup.game.replay import load_replay
from tui_shmup.store.records import Records
from tui_shmup.store.replays import KeptReplay
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.base.clock import clock_time
from tui_shmup.ui.menus.chooser import LOADING, Chooser, MenuRow, heading
from tui_shmup.ui.widgets.lines import fit

LEVEL_WIDTH = 16
_OUTCOMES = {"won": "clear", "lost": "lost", "playing": "left"}


class ReplaysScreen(Chooser):
    def __init__(self, records: Records, watch: Callable[[Replay], None]) -> None:
        super().__init__("Replays", "esc closes", [LOADING])
        self._records = records
        self._watch_replay = watch

    def load(self) -> None:
        when_answered(self, self._records.kept_replays(), lambda kept: self._show_replays(*kept))

    def on_key(self, event: events.Key) -> None:
        if self.app.keymap.action_for(event) == "watch" and self.app.screen is self:
            event.stop()
            self.dismiss()

    def _show_replays(self, best: list[KeptReplay], recent: list[KeptReplay]) -> None:
        rows: list[MenuRow] = []
        for title, kept in (("BEST", best), ("RECENT", recent)):
            if kept:
                rows += [heading(""), heading(title), *map(self._row, kept)]
        if rows:
            self.box.border_subtitle = "enter watches, esc closes"
        self.show(rows[1:] or [MenuRow(Content(" No replays yet."), "Every run that you play is kept here.")])

    def _row(self, kept: KeptReplay) -> MenuRow:
        edition = f" ed. {kept.past_edition}" if kept.past_edition else ""
        text = Content.assemble(
            f" {kept.saved:%m-%d %H:%M} ",
            (fit(kept.level + edition, LEVEL_WIDTH), "bold"),
            f" {fit(kept.difficulty, 6)} {kept.score:>11,}  {_OUTCOMES[kept.outcome]:<5} {'*' if kept.marks else ''}",
        )
        marks = f" * Marked as {', '.join(sorted(kept.marks))}." if kept.marks else ""
        stages = f", on edition {kept.past_edition} of the stages" if kept.past_edition else ""
        return MenuRow(text, f"{clock_time(kept.ticks)} in the air{stages}.{marks}", partial(self._open, kept))

    def _open(self, kept: KeptReplay) -> None:
        try:
            self._watch_replay(load_replay(kept.path))
        except ContentError as error:
            self.app.report("Replays", str(error))
