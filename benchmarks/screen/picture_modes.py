"""Octants against half blocks: frames a second, CPU, and the drop to half blocks on a slow link.

Run with `python -m benchmarks.screen.picture_modes [NAME...]`, on an idle Linux machine.
It exits with 1 on a missed target.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import process_time

import numpy as np

from benchmarks.screen.terminal import Figure, run_chosen, watch
from benchmarks.screen.terminal_pty import FRAME, PERFECT_WIRE, Arrival, PtyTerminal, Wire
from tui_shmup import Game, Input, load_level
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.output.frames import encode_changes

SIZES = ((80, 24), (200, 50))
STAGES = ("stage1", "stage3", "stage6")
WATCH_SECONDS = 8
OCTANT_START = "\U0001cd00".encode()[:2]  # the bytes that all octants begin with


@contextmanager
def playing(folder: Path, stage: str, glyphs: str, size: tuple[int, int], wire: Wire = PERFECT_WIRE):
    (folder / "settings.toml").write_text(f'glyphs = "{glyphs}"\n')
    command = [sys.executable, "-m", "tui_shmup", "play", stage, "--seed", "1", "--difficulty", "easy"]
    with PtyTerminal(command, folder, size=size, wire=wire) as terminal:
        terminal.until(lambda: b"SCORE" in terminal.output)
        yield terminal


def cpu_seconds(terminal: PtyTerminal) -> float:
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def field_frames(arrivals: list[Arrival]) -> list[bytes]:
    writes = FRAME.findall(b"".join(arrival.data for arrival in arrivals))
    return [write for write in writes if any(glyph in write for glyph in (OCTANT_START, "▀".encode(), "▄".encode()))]


def program(folder: Path) -> Iterator[Figure]:
    """The whole program on a pty."""
    for size in SIZES:
        for stage in STAGES:
            cpu, frames = {}, {}
            for glyphs in ("blocks", "octants"):
                with playing(folder, stage, glyphs, size) as terminal:
                    terminal.wait(2)
                    start = cpu_seconds(terminal)
                    frames[glyphs] = field_frames(watch(terminal, WATCH_SECONDS))
                    cpu[glyphs] = (cpu_seconds(terminal) - start) / len(frames[glyphs])
            name = f"{size[0]}x{size[1]}, {stage}"
            in_octants = sum(OCTANT_START in frame for frame in frames["octants"])
            yield Figure(f"{name}: octants", in_octants / WATCH_SECONDS, "fps", at_least=58)
            costs = f"{cpu['octants'] * 1e3:.2f} against {cpu['blocks'] * 1e3:.2f} ms"
            yield Figure(f"{name}: CPU a frame, {costs}", cpu["octants"] / cpu["blocks"], "x", at_most=1.5)


def drawing(_folder: Path) -> Iterator[Figure]:
    """Drawing and encoding alone, which is the only part of a frame that differs."""
    for window in SIZES:
        size = Viewport.field_size(*window)
        visible = np.ones(size[::-1], dtype=np.bool_)
        for stage in STAGES:
            game = Game(load_level(stage), seed=1, difficulty="easy")
            renderers = [Renderer(game, Look()), Renderer(game, Look(octants=True))]
            shown = [renderer.draw(*size) for renderer in renderers]
            seconds = [0.0, 0.0]
            for _ in range(ticks := 600):
                game.step(Input(fire=True))
                for number, renderer in enumerate(renderers):
                    start = process_time()
                    renderer.advance(Input(fire=True))
                    cells = renderer.draw(*size)
                    encode_changes(shown[number], cells, 0, 0, visible)
                    seconds[number] += process_time() - start
                    shown[number] = cells
            costs = f"{seconds[1] / ticks * 1e3:.2f} against {seconds[0] / ticks * 1e3:.2f} ms"
            yield Figure(f"{window[0]}x{window[1]}, {stage}: drawing, {costs}", seconds[1] / seconds[0], "x")


def slow(folder: Path) -> Iterator[Figure]:
    with playing(folder, "stage1", "octants", SIZES[0], Wire(30_000, 0.08)) as terminal:
        seconds = [any(OCTANT_START in arrival.data for arrival in watch(terminal, 1)) for _ in range(20)]
    yield Figure("30 kB/s: octants last", sum(seconds), "s", at_most=6)
    yield Figure("30 kB/s: changes of mode in 20 s", np.count_nonzero(np.diff(seconds)), "", at_most=1)


if __name__ == "__main__":
    sys.exit(run_chosen(program, drawing, slow))
