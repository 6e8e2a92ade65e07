"""The game, with keys that let a test on the far side of a pty move it and ask what Textual thinks is on screen."""

import sys
from pathlib import Path
from typing import ClassVar

from textual._context import visible_screen_stack
from textual.binding import Binding

from tui_shmup import ShmupApp
from tui_shmup.store.files import save_text
from tui_shmup.ui.launch import launch


class InstrumentedApp(ShmupApp):
    # With priority, since the debugger has its own use for digits.
    BINDINGS: ClassVar = [
        Binding("1", "fire_across_field", priority=True),
        Binding("2", "show_toast", priority=True),
        Binding("3", "clear_toasts", priority=True),
        Binding("4", "save_composite", priority=True),
        Binding("9", "crash", priority=True),
    ]

    def action_fire_across_field(self):
        # Shots cross every part of the field, covered or not.
        for x in range(-8, 9):
            self.game.spawn("laser", (x, -7.5))
        for _ in range(9):
            self.advance(3)

    def action_show_toast(self):
        self.notify("A toast", timeout=600)

    def action_clear_toasts(self):
        self.clear_notifications()

    def action_save_composite(self):
        visible_screen_stack.set(self._background_screens)
        rows = enumerate(self.screen._compositor.render_strips(), start=1)
        save_text(Path(sys.argv[1]), "".join(f"\x1b[{y};1H{strip.render(self.console)}" for y, strip in rows))

    def action_crash(self):
        raise RuntimeError("a planted fault")


if __name__ == "__main__":
    sys.exit(launch(InstrumentedApp("lesson", realtime=False)))
