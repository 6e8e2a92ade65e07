"""Frames, bytes and lag of the real program on a real pty, each against its target.

Run with `python -m benchmarks.screen.terminal [NAME...]`, on an idle machine. It exits with 1 if a target is missed.
"""

import json
import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from benchmarks.screen.terminal_pty import FRAME, PERFECT_WIRE, Arrival, Emulator, PtyTerminal, Wire
from benchmarks.screen.terminal_scenes import FILL_SECONDS, SHIP_COLOUR, write_bullet_scene
from tui_shmup import load_replay

SCENES = [((80, 24), 500), ((160, 48), 2000)]
WATCH_SECONDS = 8


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def holds(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return not (too_low or (self.at_most is not None and self.value > self.at_most))

    def __str__(self) -> str:
        target = ""
        if self.at_least is not None or self.at_most is not None:
            bound = f"at most {self.at_most}" if self.at_least is None else f"at least {self.at_least}"
            target = f"{bound}: {'holds' if self.holds else 'MISSED'}"
        return f"{self.name:58}{self.value:8.2f} {self.unit:8}{target}"


@contextmanager
def playing(folder: Path, level: Path | str, size=(80, 24), wire: Wire = PERFECT_WIRE, kitty=False):
    command = [sys.executable, "-m", "tui_shmup", "play", str(level), "--seed", "1", "--record", str(folder / "run")]
    with PtyTerminal(command, folder, size=size, wire=wire, kitty=kitty) as terminal:
        terminal.until(lambda: b"SCORE" in terminal.output)
        yield terminal


def watch(terminal: PtyTerminal, seconds: float) -> list[Arrival]:
    first = len(terminal.arrivals)
    terminal.wait(seconds)
    return terminal.arrivals[first:]


def frames_per_second(arrivals: list[Arrival], seconds: float) -> float:
    """Only writes that redraw part of the field count, not those of the panel."""
    writes = FRAME.findall(b"".join(arrival.data for arrival in arrivals))
    return sum("▀".encode() in write or "▄".encode() in write for write in writes) / seconds


def kilobytes_per_second(arrivals: list[Arrival], seconds: float) -> float:
    return sum(len(arrival.data) for arrival in arrivals) / seconds / 1000


def frames(folder: Path) -> Iterator[Figure]:
    for size, bullets in SCENES:
        with playing(folder, write_bullet_scene(folder, bullets), size) as terminal:
            terminal.wait(FILL_SECONDS)
            rate = frames_per_second(watch(terminal, WATCH_SECONDS), WATCH_SECONDS)
        yield Figure(f"{size[0]}x{size[1]}, {bullets} bullets", rate, "fps", at_least=58)


def drawing(folder: Path) -> Iterator[Figure]:
    report = folder / "drawing.json"
    for size, bullets in SCENES:
        command = [sys.executable, "-m", "benchmarks.screen.terminal_drawing", str(write_bullet_scene(folder, bullets))]
        with PtyTerminal([*command, str(report)], folder, size=size) as terminal:
            terminal.until(lambda: terminal.process.poll() is not None, timeout=120)
        costs = json.loads(report.read_text())
        (cpu, sent), (plain_cpu, plain_sent) = costs["diff"], costs["lines"]
        scene = f"{size[0]}x{size[1]}, {bullets} bullets"
        yield Figure(f"{scene}: CPU, {cpu * 1e3:.2f} against {plain_cpu * 1e3:.2f} ms", plain_cpu / cpu, "x less", 4)
        yield Figure(f"{scene}: {sent / 1e3:.1f} against {plain_sent / 1e3:.1f} kB", plain_sent / sent, "x less", 4)


def traffic(folder: Path) -> Iterator[Figure]:
    """The first stage's opening, with the ship sweeping from side to side and firing."""
    stage = "stage1"
    with playing(folder, stage) as terminal:
        terminal.wait(2)
        arrivals = []
        for key in b"addaaddaaddaaddaadda":
            terminal.type(bytes([key]))
            arrivals += watch(terminal, 0.7)
        if "GAME OVER" in terminal.text():
            raise RuntimeError("the ship died, so the traffic was not that of a stage in play")
        yield Figure(f"The stage {stage} at 80x24", kilobytes_per_second(arrivals, 14), "kB/s", at_most=70)
        terminal.type(b"p")
        terminal.wait(1)
        yield Figure("Paused", kilobytes_per_second(watch(terminal, 3), 3), "kB/s", at_most=1)


def latency(folder: Path) -> Iterator[Figure]:
    """From a key's first byte until the ship is drawn in another column, among 500 bullets."""
    keys = {
        "with releases": [(b"\x1b[D", b"\x1b[1;1:3D"), (b"\x1b[C", b"\x1b[1;1:3C")],
        "without releases": [(b"\x1b[D", b"c"), (b"\x1b[C", b"c")],
    }
    rng = random.Random(1)
    for name, pairs in keys.items():
        with playing(folder, write_bullet_scene(folder, 500), kitty=name == "with releases") as terminal:
            terminal.wait(FILL_SECONDS)
            presses = []
            for press, release in pairs * 20:
                presses.append(monotonic())
                terminal.type(press)
                terminal.wait(rng.uniform(0.08, 0.15))
                terminal.type(release)
                terminal.wait(rng.uniform(0.15, 0.2))
        median = statistics.median(_delays_until_the_ship_moves(terminal.arrivals, presses))
        yield Figure(f"Median key-to-screen, {name}", median * 1000, "ms", at_most=20)


def _delays_until_the_ship_moves(arrivals: list[Arrival], presses: list[float]) -> Iterator[float]:
    emulator, remaining = Emulator(80, 24), iter(arrivals)

    def ship_columns() -> set[int]:
        rows = emulator.screen.buffer.values()
        return {x for row in rows for x, cell in row.items() if SHIP_COLOUR in (cell.fg, cell.bg)}

    for pressed in presses:
        before: set[int] | None = None
        for arrival in remaining:
            if before is None and arrival.shown >= pressed:
                before = ship_columns()
            emulator.feed(arrival.data)
            if before is not None and ship_columns() - before:
                yield arrival.shown - pressed
                break


def distant(folder: Path) -> Iterator[Figure]:
    with playing(folder, write_bullet_scene(folder, 500), wire=Wire(round_trip=0.15, input_batch=0.02)) as terminal:
        terminal.wait(FILL_SECONDS)
        rate = frames_per_second(watch(terminal, WATCH_SECONDS), WATCH_SECONDS)
    yield Figure("150 ms round trip, input in 20 ms batches", rate, "fps", at_least=55)


def slow(folder: Path) -> Iterator[Figure]:
    with playing(folder, write_bullet_scene(folder, 500), wire=Wire(30_000, 0.08)) as terminal:
        started = monotonic()
        terminal.wait(FILL_SECONDS)
        early, late = watch(terminal, WATCH_SECONDS), watch(terminal, WATCH_SECONDS)
        terminal.type(b"\x03")
        played = monotonic() - started
        terminal.until_exit()
    early_lag, late_lag = ([arrival.shown - arrival.written for arrival in half] for half in (early, late))
    link = "30 kB/s, 80 ms round trip"
    yield Figure(link, frames_per_second(early + late, 2 * WATCH_SECONDS), "fps", at_least=5)
    yield Figure(f"{link}: worst lag", max(early_lag + late_lag), "s", at_most=0.5)
    growth = statistics.mean(late_lag) - statistics.mean(early_lag)
    yield Figure(f"{link}: growth of lag in {WATCH_SECONDS} s", growth, "s", at_most=0.05)
    yield Figure(f"{link}: simulation", len(load_replay(folder / "run").inputs) / played, "ticks/s", at_least=59)


def run_chosen(*offered: Callable[[Path], Iterator[Figure]]) -> int:
    """Run those named on the command line, or else all. Returns the exit status."""
    measures = {measure.__name__: measure for measure in offered}
    if unknown := set(sys.argv[1:]) - set(measures):
        sys.exit(f"No benchmark is named {unknown.pop()}. Choose from {', '.join(measures)}.")
    missed = False
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            for figure in measures[name](Path(folder)):
                print(figure, flush=True)
                missed |= not figure.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(run_chosen(frames, drawing, traffic, latency, distant, slow))
