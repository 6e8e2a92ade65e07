"""Frames and bytes over the whole of each campaign stage, flown by the autopilot on a real pty at 80×24.

Run with `python -m benchmarks.screen.stages`. It plays in real time, three stages at once, and takes about six minutes.
"""

import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.screen.terminal import Figure, frames_per_second, kilobytes_per_second, run_chosen, watch
from benchmarks.screen.terminal_pty import Arrival, PtyTerminal
from tui_shmup.play.modes.catalogue import Catalogue

WINDOW_SECONDS = 5
MOST_SECONDS = 300
AT_ONCE = 3
SSH_PACKET_BYTES = 32  # the header, padding and authentication tag


def compressed_kilobytes_per_second(arrivals: list[Arrival], seconds: float) -> float:
    """Estimate what SSH would send: one zlib stream, flushed into a packet for each read of the pty."""
    stream = zlib.compressobj()
    packets = [stream.compress(arrival.data) + stream.flush(zlib.Z_SYNC_FLUSH) for arrival in arrivals]
    return sum(len(packet) + SSH_PACKET_BYTES for packet in packets) / seconds / 1000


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
    compressed = compressed_kilobytes_per_second(arrivals, seconds)
    busiest_compressed = max(compressed_kilobytes_per_second(window, WINDOW_SECONDS) for window in windows)
    return [
        Figure(f"{stage} (slowest {WINDOW_SECONDS} s: {slowest:.1f})", frames_per_second(arrivals, seconds), "fps", 58),
        Figure(f"{stage} (busiest: {busiest:.0f})", kilobytes_per_second(arrivals, seconds), "kB/s", at_most=90),
        Figure(f"{stage} over SSH (busiest: {busiest_compressed:.0f})", compressed, "kB/s", at_most=20),
    ]


def stages(folder: Path) -> Iterator[Figure]:
    ids = [stage.id for stage in Catalogue().stages]
    with ProcessPoolExecutor(AT_ONCE) as pool:
        for figures in pool.map(watch_stage, ids, [folder] * len(ids)):
            yield from figures


if __name__ == "__main__":
    sys.exit(run_chosen(stages))
