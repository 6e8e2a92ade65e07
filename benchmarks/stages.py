"""Frames and bytes over the whole of each campaign stage, flown by the autopilot on a real pty at 80×24.

Run with `python -m benchmarks.stages`. It plays in real time, three stages at once, and takes about six minutes.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.terminal import Figure, frames_per_second, kilobytes_per_second, run_chosen, watch
from benchmarks.terminal_pty import PtyTerminal
from tui_shmup.play.catalogue import Catalogue

WINDOW_SECONDS = 5
MOST_SECONDS = 300
AT_ONCE = 3


def watch_stage(stage: str, folder: Path) -> list[Figure]:
    command = [sys.executable, "-m", "tui_shmup", "play", stage, "--seed", "0", "--autoplay"]
    with PtyTerminal(command, folder / stage) as terminal:
        terminal.until(lambda: b"SCORE" in terminal.output)
        windows = [watch(terminal, WINDOW_SECONDS)]
        while b"STAGE CLEAR" not in b"".join(arrival.data for arrival in windows[-1]):
            if len(windows) * WINDOW_SECONDS > MOST_SECONDS:
                raise RuntimeError(f"the autopilot did not clear {stage}")
            windows.append(watch(terminal, WINDOW_SECONDS))
    if b"BUSY CPU" in terminal.output:
        raise RuntimeError(f"{stage} dropped its decoration, so its traffic would look too good; use an idle machine")
    windows.pop()  # play ended during it
    arrivals, seconds = [arrival for window in windows for arrival in window], len(windows) * WINDOW_SECONDS
    slowest = min(frames_per_second(window, WINDOW_SECONDS) for window in windows)
    busiest = max(kilobytes_per_second(window, WINDOW_SECONDS) for window in windows)
    return [
        Figure(f"{stage} (slowest {WINDOW_SECONDS} s: {slowest:.1f})", frames_per_second(arrivals, seconds), "fps", 58),
        Figure(f"{stage} (busiest: {busiest:.0f})", kilobytes_per_second(arrivals, seconds), "kB/s", at_most=70),
    ]


def stages(folder: Path) -> Iterator[Figure]:
    ids = [stage.id for stage in Catalogue().stages]
    with ProcessPoolExecutor(AT_ONCE) as pool:
        for figures in pool.map(watch_stage, ids, [folder] * len(ids)):
            yield from figures


if __name__ == "__main__":
    sys.exit(run_chosen(stages))
