"""Flying against BulletML files."""

import textwrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from tui_shmup.game.authoring.pattern_playlist import PatternPlaylist
from tui_shmup.play.sessions.session import Session
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.reloading import POLL_SECONDS, without_folder
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.play.screen import PlayScreen
from tui_shmup.ui.widgets.lines import Line, as_content
from tui_shmup.ui.widgets.palette import DANGER, GOLD, KEY, LABEL, TEXT


class PatternScreen(PlayScreen):
    DEFAULT_CSS = "PatternScreen #status { dock: bottom; text-wrap: nowrap; padding: 0 1; background: $surface; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left_square_bracket,f5", "step_file(-1)", "Previous file"),
        Binding("right_square_bracket,f6", "step_file(1)", "Next file"),
        Binding("minus,f7", "step_rank(-1)", "Lower rank"),
        Binding("plus,equals_sign,f8", "step_rank(1)", "Higher rank"),
    ]

    def __init__(self, patterns: PatternPlaylist) -> None:
        player = PlayerInput()
        super().__init__(Session(patterns.new_game, [player]), player)
        self.patterns = patterns
        self.status_bar = Static(id="status")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.status_bar

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.reload_if_saved)

    def on_resize(self) -> None:
        self._describe()

    def reload_if_saved(self) -> None:
        if self.patterns.reload_if_saved():
            self.action_retry()
        self._describe()

    def action_step_file(self, step: int) -> None:
        self.patterns.step_file(step)
        self.action_retry()
        self._describe()

    def action_step_rank(self, step: int) -> None:
        self.patterns.step_rank(step)
        self.action_retry()
        self._describe()

    def action_inspect(self) -> None:
        super().action_inspect()
        self._describe()

    def _describe(self) -> None:
        patterns = self.patterns
        # The debugger takes the nearer keys for stepping and for speed.
        file_keys, rank_keys = ("f5 f6", "f7 f8") if self.debug_state.is_open else ("[ ]", "- +")
        lines: list[Line] = []
        if error := patterns.error:
            problem = textwrap.wrap(without_folder(error), max(self.size.width - 2, 1), max_lines=3)
            lines += [[(line, DANGER)] for line in problem]
            if patterns.has_good_version:
                lines.append([("This is the last good version. Save the file to try again.", GOLD)])
        lines.append(
            [
                *((file_keys, KEY), (" file ", LABEL), (f"{patterns.index + 1} of {len(patterns.paths)}", TEXT)),
                *((f"   {rank_keys}", KEY), (" rank ", LABEL), (f"{patterns.rank:.2f}", TEXT)),
                *((f"   {self.app.keymap.label('retry')}", KEY), (" restart", LABEL)),
            ]
        )
        if (content := as_content(lines)) != self.status_bar.content:
            self.status_bar.update(content)


class PatternApp(BaseApp):
    def __init__(self, patterns: PatternPlaylist, *, realtime: bool = True) -> None:
        super().__init__(realtime=realtime)
        self._patterns = patterns

    def on_mount(self) -> None:
        self.push_screen(PatternScreen(self._patterns), lambda _: self.exit())
