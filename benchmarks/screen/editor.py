"""Drags one point of a long outline in the real editor, on a real pty.

    python -m benchmarks.screen.editor [--points 500] [--seconds 4]

The mouse reports a new cell 120 times a second, which is more than the editor draws, so a backlog would show as lag.
Run it on an idle machine. It exits with 1 if the drag is under 30 frames a second or over 50 ms behind the mouse.
"""

import argparse
import math
import statistics
import sys
import tempfile
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from benchmarks.screen.terminal_pty import FRAME, PtyTerminal
from tui_shmup.editor.document.starters import blank_level

SIZES = ((80, 24), (160, 48))
REPORTS_PER_SECOND = 120
HELD = "◆"
PROBES = 40
LEAST_FRAMES_PER_SECOND = 30
MOST_LAG = 0.05  # seconds


class Result(NamedTuple):
    frames_per_second: float
    kilobytes_per_second: float
    lags: list[float]  # seconds from a mouse report to its frame, in order of size
    drop_to_saved: float  # seconds, at the end of the flood of reports

    @property
    def is_smooth(self) -> bool:
        return self.frames_per_second >= LEAST_FRAMES_PER_SECOND and statistics.median(self.lags) <= MOST_LAG

    def __str__(self) -> str:
        median, slow = statistics.median(self.lags), self.lags[len(self.lags) * 9 // 10]
        return (
            f"{self.frames_per_second:.0f} frames/s, {self.kilobytes_per_second:.0f} kB/s; "
            f"mouse to screen {median * 1000:.0f} ms (p90 {slow * 1000:.0f}); "
            f"drop to saved {self.drop_to_saved * 1000:.0f} ms"
        )


def level_with_outline(points: int) -> str:
    """A ragged ring. Its first point stands out at the top."""
    lines = []
    for index in range(points):
        turn = math.tau * index / points
        radius = 6 if index == 0 else 4 + 0.5 * math.sin(9 * turn) + 0.15 * (index % 2)
        lines.append(f"  [{radius * math.sin(turn):.4f}, {radius * math.cos(turn):.4f}],\n")
    actor = '\n[[actors]]\nname = "ring"\nbody = { kind = "static" }\n'
    return f'{blank_level()}{actor}collider = {{ layer = "Terrain", polygon = [\n{"".join(lines)}] }}\n'


def report(button: int, column: int, row: int, end: str = "M") -> bytes:
    return f"\x1b[<{button};{column + 1};{row + 1}{end}".encode()


def held_cell(terminal: PtyTerminal) -> tuple[int, int]:
    return next((line.index(HELD), row) for row, line in enumerate(terminal.text().splitlines()) if HELD in line)


def seconds_until(terminal: PtyTerminal, data: bytes, answer: str) -> float:
    """From sending input to the arrival of output that holds `answer`."""
    first, sent = len(terminal.arrivals), monotonic()
    terminal.type(data)
    while not (found := [one for one in terminal.arrivals[first:] if answer.encode() in one.data]):
        terminal.wait(0.001)
        if monotonic() - sent > 10:
            raise TimeoutError(f"No {answer!r} came. The screen shows:\n{terminal.text()}")
    return found[0].shown - sent


def measure(points: int, seconds: float, size: tuple[int, int], folder: Path) -> Result:
    level = folder / f"ring-{size[0]}.toml"
    level.write_text(level_with_outline(points))
    with PtyTerminal([sys.executable, "-m", "tui_shmup", "edit", str(level)], folder, size=size) as terminal:
        terminal.until_shown("OUTLINES")
        terminal.type(b"\t")
        terminal.until_shown(" corners")
        column, row = held_cell(terminal)
        terminal.type(report(0, column, row))
        terminal.wait(0.3)

        # No cell comes twice in a quarter of a second, so every frame has a new outline to check and paint.
        cells = [(column + across, row - up) for up in range(3) for across in range(-5, 6)]
        lags = []
        for probe in range(PROBES):
            lags.append(seconds_until(terminal, report(32, *cells[probe % len(cells)]), HELD))
            terminal.wait(0.05)

        first, start = len(terminal.arrivals), monotonic()
        for step in range(int(seconds * REPORTS_PER_SECOND)):
            terminal.type(report(32, *cells[step % len(cells)]))
            terminal.wait(max(start + (step + 1) / REPORTS_PER_SECOND - monotonic(), 0.0005))
        elapsed = monotonic() - start
        output = b"".join(arrival.data for arrival in terminal.arrivals[first:])
        frames = sum(HELD.encode() in frame for frame in FRAME.findall(output))

        terminal.type(report(32, column, row - 2) + report(0, column, row - 2, "m"))
        saved = seconds_until(terminal, b"\x13", "Saved")
    return Result(frames / elapsed, len(output) / elapsed / 1000, sorted(lags), saved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--points", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=4.0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = {size: measure(options.points, options.seconds, size, Path(folder)) for size in SIZES}
    for (columns, rows), result in results.items():
        print(f"{columns}x{rows}: {result}")
    sys.exit(0 if all(result.is_smooth for result in results.values()) else 1)


if __name__ == "__main__":
    main()
