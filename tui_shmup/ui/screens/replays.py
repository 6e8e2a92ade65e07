"""The replays that have been kept."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui_shmup.content.errors import ContentError
from tui_shmup.game.replay import Replay, load_replay
from tui_shmup.store.replays import KeptReplay, ReplayShelf
from tui_shmup.ui.menu import Dialog, Menu
from tui_shmup.ui.panels.lines import fit
from tui_shmup.ui.play.clock import clock_time

_OUTCOMES = {"won": "clear", "lost": "lost", "playing": "left"}


class ReplaysScreen(Dialog):
    CSS = """
    ReplaysScreen > .dialog { width: 78; }
    ReplaysScreen Menu { max-height: 80vh; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, shelf: ReplayShelf, watch: Callable[[Replay], None]) -> None:
        super().__init__()
        self._watch_replay = watch
        self._kept: list[KeptReplay | None] = []  # for each line of the menu
        options = []
        for title, replays in (("BEST", shelf.best()), ("RECENT", shelf.recent())):
            if replays:
                self._kept += [None, *replays]
                options += [Option(Content.styled(title, "bold $primary"), disabled=True), *map(_entry, replays)]
        self._menu = Menu(*options)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Replays"
            box.border_subtitle = "enter watches, esc closes" if self._kept else "esc closes"
            yield self._menu if self._kept else Static("None yet. Every run that you play is kept here.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        kept = self._kept[event.option_index]
        if kept and self.app.screen is self:
            try:
                self._watch_replay(load_replay(kept.path))
            except ContentError as error:
                self.app.report("Replays", str(error))

    def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if event.key == "escape" or action in ("quit", "watch"):
            event.stop()
            if self.is_active:
                self.dismiss()
        else:
            self._menu.follow(action, event)


def _entry(kept: KeptReplay) -> Option:
    return Option(
        Content.assemble(
            (f"{kept.saved:%m-%d %H:%M} ", "dim"),
            (fit(kept.level, 10), "bold"),
            f" {fit(kept.difficulty, 6)} {kept.score:>9,} {clock_time(kept.ticks):>7} {_OUTCOMES[kept.outcome]:<5} ",
            (fit(" ".join(sorted(kept.marks)), 21), "italic"),
        )
    )
