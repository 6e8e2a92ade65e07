"""The replays that have been kept."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.content import Content

from tui_shmup.content.errors import ContentError
from tui_shmup.game.game import Replay
from tui_shmup.game.replay import load_replay
from tui_shmup.store.replays import KeptReplay, ReplayStore
from tui_shmup.ui.base.clock import clock_time
from tui_shmup.ui.menus.chooser import Chooser, MenuRow, heading
from tui_shmup.ui.widgets.lines import fit

LEVEL_WIDTH = 16
_OUTCOMES = {"won": "clear", "lost": "lost", "playing": "left"}


class ReplaysScreen(Chooser):
    def __init__(self, replays: ReplayStore, watch: Callable[[Replay], None]) -> None:
        self._watch_replay = watch
        rows: list[MenuRow] = []
        for title, kept in (("BEST", replays.best()), ("RECENT", replays.recent())):
            if kept:
                rows += [heading(""), heading(title), *map(self._row, kept)]
        none_yet = MenuRow(Content(" No replays yet."), "Every run that you play is kept here.")
        super().__init__("Replays", "enter watches, esc closes" if rows else "esc closes", rows[1:] or [none_yet])

    def on_key(self, event: events.Key) -> None:
        if self.app.keymap.action_for(event) == "watch" and self.app.screen is self:
            event.stop()
            self.dismiss()

    def _row(self, kept: KeptReplay) -> MenuRow:
        text = Content.assemble(
            f" {kept.saved:%m-%d %H:%M} ",
            (fit(kept.level, LEVEL_WIDTH), "bold"),
            f" {fit(kept.difficulty, 6)} {kept.score:>11,}  {_OUTCOMES[kept.outcome]:<5} {'*' if kept.marks else ''}",
        )
        marks = f" * Marked as {', '.join(sorted(kept.marks))}." if kept.marks else ""
        return MenuRow(text, f"{clock_time(kept.ticks)} in the air.{marks}", partial(self._open, kept))

    def _open(self, kept: KeptReplay) -> None:
        try:
            self._watch_replay(load_replay(kept.path))
        except ContentError as error:
            self.app.report("Replays", str(error))
