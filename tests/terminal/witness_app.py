"""The game, with keys that let a test on the far side of a pty move it and ask what Textual thinks is on screen."""

import sys
from pathlib import Path
from typing import ClassVar

from textual._context import visible_screen_stack
from textual.binding import Binding

from tui_shmup import ShmupApp
from tui_shmup.store.files import save_text
from tui_shmup.ui.launch import launch


class WitnessApp(ShmupApp):
    # With priority, since the debugger has its own use for digits.
    BINDINGS: ClassVar = [Binding(digit, f"witness_{digit}", priority=True) for digit in "12349"]

    def action_witness_1(self):
        # Shots cross every part of the field, covered or not.
        for x in range(-8, 9):
            self.game.spawn("laser", (x, -7.5))
        for _ in range(9):
            self.advance(3)

    def action_witness_2(self):
        self.notify("A toast", timeout=600)

    def action_witness_3(self):
        self.clear_notifications()

    def action_witness_4(self):
        visible_screen_stack.set(self._background_screens)
        rows = enumerate(self.screen._compositor.render_strips(), start=1)
        save_text(Path(sys.argv[1]), "".join(f"\x1b[{y};1H{strip.render(self.console)}" for y, strip in rows))

    def action_witness_9(self):
        raise RuntimeError("a planted fault")


if __name__ == "__main__":
    sys.exit(launch(WitnessApp("lesson", realtime=False)))
