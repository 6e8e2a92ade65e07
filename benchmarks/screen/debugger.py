"""What the debugger and rewinding cost, each against its target.

Run with `python -m benchmarks.screen.debugger [NAME...]`, on an idle machine. It exits with 1 if a target is missed.
"""

import multiprocessing
import random
import re
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.screen.terminal import WATCH_SECONDS, Figure, frames_per_second, playing, run_chosen, watch
from tui_shmup import Game, Input, load_level
from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.play.sessions.session import Session
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.play.screen import IDLE_SECONDS

BULLETS = 2000
FILL_TICKS = 300
BUDGETS = (REWIND_BYTES, 10_000_000)
MINUTE = 3600  # ticks
MEMORY_MINUTES = 4
STEPS_BACK = 120
FRAMES_BETWEEN_STEPS = 2  # a held key repeats thirty times a second

SPIRAL = """<bulletml><action label="top"><repeat><times>9999999</times><action>
  <repeat><times>10</times><action>
    <fire><direction type="sequence">36.37</direction><speed>1.2 + $rand * 0.4</speed><bullet/></fire>
  </action></repeat>
  <wait>1</wait>
</action></repeat></action></bulletml>"""

STORM = """
format = 1
layers = { names = ["Player", "Fire"], collide = [["Player", "Fire"]] }

[prefabs.bullet]
collider = { layer = "Fire", circle = 0.15 }
mover = { despawn_margin = 0 }
pool = { prewarm = 2500, max_size = 4000 }

[[actors]]
name = "player"
at = [0, -6]
collider = { layer = "Player", circle = 0.15 }
health = { max = 3 }
pilot = { speed = 8 }

[[actors]]
pattern = { file = "spiral.xml", bullet = "bullet" }
"""


def write_storm(folder: Path) -> Path:
    """A level with at least BULLETS harmless bullets on the screen, for as long as it is played."""
    (folder / "spiral.xml").write_text(SPIRAL)
    (folder / "storm.toml").write_text(STORM)
    return folder / "storm.toml"


def stormy_session(level: Path, budget: int) -> Session:
    session = Session(lambda: Game(load_level(level)), [PlayerInput()], rewind_budget=budget)
    DebuggerState(session, is_open=True)
    play(session, FILL_TICKS)
    if len(session.game.ids()) < BULLETS:
        raise RuntimeError(f"the storm has only {len(session.game.ids())} actors")
    return session


def play(session: Session, ticks: int) -> None:
    session.pass_time(ticks)


def frames(folder: Path) -> Iterator[Figure]:
    for size in ((80, 24), (160, 48)):
        with playing(folder, write_storm(folder), size) as terminal:
            terminal.wait(FILL_TICKS / 60)
            for keys, page, sign in ((b"i\r3", "inspector", "[release]"), (b"2\t\t\t\t\t\r", "tree", "▼ bullet")):
                for key in keys:
                    terminal.type(bytes([key]))
                    terminal.wait(0.2)
                terminal.until(lambda sign=sign: sign.encode() in terminal.output)
                rate = frames_per_second(watch(terminal, WATCH_SECONDS), WATCH_SECONDS)
                yield Figure(f"{size[0]}x{size[1]}, {BULLETS} bullets, {page} open", rate, "fps", at_least=55)


def step_back(folder: Path) -> Iterator[Figure]:
    """From the key to the finished picture, with the idle work that the play screen does between keys."""
    for budget in BUDGETS:
        session = stormy_session(write_storm(folder), budget)
        play(session, MINUTE)
        times = []
        for _ in range(STEPS_BACK):
            times.append(_seek(session, session.game.tick - 1))
            for _ in range(FRAMES_BETWEEN_STEPS):
                session.playback.prepare(IDLE_SECONDS)
        scene = f"{BULLETS} bullets, {budget // 1_000_000} MB"
        yield Figure(f"{scene}: step back, median of {STEPS_BACK}", statistics.median(times), "ms", at_most=50)
        yield Figure(f"{scene}: step back, worst", max(times), "ms", at_most=50)
        yield Figure(f"{scene}: jump back 45 s", _seek(session, session.game.tick - 45 * 60), "ms")


def _seek(session: Session, tick: int) -> float:
    start = perf_counter()
    session.go_to(tick)
    session.continue_seek(float("inf"))
    Renderer(session.game, Look()).draw(43, 21)
    return (perf_counter() - start) * 1000


def memory(folder: Path) -> Iterator[Figure]:
    for budget, limit in zip(BUDGETS, (200, 10), strict=True):
        with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
            growth = fresh_process.apply(_peak_growth, (write_storm(folder), budget))
        for minutes in (MEMORY_MINUTES // 2, MEMORY_MINUTES):
            name = f"{BULLETS} bullets, {budget // 1_000_000} MB: growth in {minutes} minutes"
            yield Figure(name, growth[minutes - 1], "MB", at_most=limit)


def _peak_growth(level: Path, budget: int) -> list[float]:
    """After each minute: how far the process's peak size is above that of one which keeps no past."""
    play(stormy_session(level, budget=0), FILL_TICKS)
    before = _peak_megabytes()
    session, growth = stormy_session(level, budget), []
    for _ in range(MEMORY_MINUTES):
        play(session, MINUTE)
        growth.append(_peak_megabytes() - before)
    return growth


def _peak_megabytes() -> float:
    """From Linux's own count, because `getrusage` starts a child at its parent's peak."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def replay_size(folder: Path) -> Iterator[Figure]:
    """The level with the most to embed, and input that is new in every tick, as only a mouse comes near."""
    level = max(map(load_level, built_in_ids()), key=lambda level: sum(map(len, level.files.values())))
    game, rng = Game(level), random.Random(1)
    for _ in range(3 * MINUTE):
        game.step(Input(rng.uniform(-1, 1), rng.uniform(-1, 1), fire=True, focus=rng.random() < 0.5))
    game.replay().save(folder / "long.replay")
    size = (folder / "long.replay").stat().st_size / 1000
    yield Figure(f"three minutes of {level.id}, random input", size, "kB", at_most=100)


if __name__ == "__main__":
    sys.exit(run_chosen(frames, step_back, memory, replay_size))
