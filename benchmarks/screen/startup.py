"""Time from launch to the first frame on a real pty, beside a Textual app that shows one word.

python -m benchmarks.screen.startup
"""

import statistics
import sys
import tempfile
from pathlib import Path
from time import monotonic

from benchmarks.screen.terminal_pty import Emulator, PtyTerminal

ROUNDS = 15
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Ready")

Bare().run()
"""
# Each with a word from its first frame.
COMMANDS = {
    "A bare Textual app": (["-c", BARE_APP], "Ready"),
    "tui-shmup": (["-m", "tui_shmup"], "Campaign"),
    "tui-shmup play lesson": (["-m", "tui_shmup", "play", "lesson"], "SCORE"),
    "tui-shmup play stage1": (["-m", "tui_shmup", "play", "stage1"], "SCORE"),
}


def seconds_until_shown(arguments: list[str], word: str, home: Path) -> float:
    start = monotonic()
    with PtyTerminal([sys.executable, *arguments], home) as terminal:
        terminal.until(lambda: word.encode() in terminal.output)
    screen = Emulator(80, 24)
    for arrival in terminal.arrivals:
        screen.feed(arrival.data)
        if any(word in row for row in screen.screen.display):
            return arrival.written - start
    raise RuntimeError(f"{word!r} was sent, but never shown")


def main() -> None:
    samples: dict[str, list[float]] = {name: [] for name in COMMANDS}
    with tempfile.TemporaryDirectory() as home:
        for _ in range(ROUNDS):
            for name, (arguments, word) in COMMANDS.items():
                samples[name].append(seconds_until_shown(arguments, word, Path(home)))
    bare, *others = ((name, statistics.median(times)) for name, times in samples.items())
    print(f"{bare[0]}: {bare[1] * 1000:.0f} ms")
    for name, seconds in others:
        print(f"{name}: {seconds * 1000:.0f} ms, {seconds / bare[1]:.2f}× (target: 1.6× or less)")


if __name__ == "__main__":
    main()
