"""What sound costs, and how soon an effect reaches the device. It plays in real time, on miniaudio's null device.

python -m benchmarks.screen.sound
"""

import os
import statistics
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from unittest import mock

import miniaudio
import numpy as np

from tui_shmup import Game, Input, load_level
from tui_shmup.audio.device import BACKEND_VARIABLE
from tui_shmup.audio.session_sound import SessionSound
from tui_shmup.audio.sounds import built_in_effect, built_in_music
from tui_shmup.audio.speaker import Speaker
from tui_shmup.play.sessions.session import Session
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer

SECONDS = 15
TICK = 1 / 60
TUNES = ("title", "stage3", "last_boss", "ending")


class Recording:
    """All that the device has been given, with the time of each delivery."""

    def __init__(self) -> None:
        self.deliveries: list[tuple[float, bytes]] = []

    def samples(self, since: int = 0) -> np.ndarray:
        """Return the frames of the deliveries from this one on, as rows of left and right."""
        return np.frombuffer(b"".join(data for _, data in self.deliveries[since:]), np.float32).reshape(-1, 2)

    def tapped(self, stream: Generator[bytes, int, None]) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            data = stream.send(frames)
            self.deliveries.append((time.perf_counter(), data))
            frames = yield data


@contextmanager
def null_device() -> Iterator[Recording]:
    """Inside this block, speakers play on the null device, and what it is given is recorded."""
    recording, start = Recording(), miniaudio.PlaybackDevice.start

    def start_tapped(device: miniaudio.PlaybackDevice, stream: Generator[bytes, int, None]) -> None:
        tap = recording.tapped(stream)
        next(tap)
        start(device, tap)

    with (
        mock.patch.dict(os.environ, {BACKEND_VARIABLE: "null"}),
        mock.patch.object(miniaudio.PlaybackDevice, "start", start_tapped),
    ):
        yield recording


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the sound device did not get there")
        time.sleep(0.01)


class Sweeper:
    """Flies from side to side, firing."""

    def next_input(self, game: Game) -> Input:
        return Input(dx=1 if (game.tick + 30) // 60 % 2 else -1, fire=True)


def busy_session() -> Session:
    def new_game() -> Game:
        game = Game(load_level("stage6"), difficulty="insane")
        game.set_invulnerable(game.pilots[0], True)
        return game

    return Session(new_game, [Sweeper()])


def play(session: Session, seconds: float, each_second: Callable[[int], None] = lambda _: None) -> list[float]:
    """Step and draw in real time, and return each frame's milliseconds."""
    renderer, frames, start = Renderer(session.game, Look()), [], time.perf_counter()
    for tick in range(round(seconds * 60)):
        time.sleep(max(start + tick * TICK - time.perf_counter(), 0))
        if tick % 60 == 0:
            each_second(tick // 60)
        began = time.perf_counter()
        session.pass_time(1)
        renderer.advance()
        renderer.draw(54, 24)
        frames.append((time.perf_counter() - began) * 1000)
    return frames


def measure_cost() -> None:
    """Sound's threads are timed as they play from a cold start. Its share of a tick is timed at full speed."""
    process, main = time.process_time(), time.thread_time()
    session, speaker = busy_session(), Speaker()
    SessionSound(session, speaker)
    play(session, SECONDS)
    background = (time.process_time() - process) - (time.thread_time() - main)

    def ticking_seconds(*, heard: bool) -> float:
        session = busy_session()
        Renderer(session.game, Look())  # the events that it listens to are made with or without sound
        if heard:
            SessionSound(session, speaker)
        start = time.thread_time()
        session.pass_time(SECONDS * 60)
        return time.thread_time() - start

    rounds = [(ticking_seconds(heard=True), ticking_seconds(heard=False)) for _ in range(3)]
    listening = min(heard for heard, _ in rounds) - min(silent for _, silent in rounds)
    speaker.close()
    shares = f"{background / SECONDS:.1%} in its own threads, {listening / SECONDS:.1%} in the game's"
    print(f"Share of a core: {(background + listening) / SECONDS:.1%} (target: under 5%); {shares}")


def measure_frames() -> None:
    silent = play(busy_session(), len(TUNES))
    speaker = Speaker()
    heard = play(busy_session(), len(TUNES), lambda second: speaker.play_music(built_in_music(TUNES[second])))
    speaker.close()
    for name, frames in (("in silence", silent), ("with a new tune each second", heard)):
        print(f"A frame {name}: median {statistics.median(frames):.1f} ms, slowest {max(frames[1:]):.1f} ms")
    print("  (target: the slowest under 16.7 ms more than in silence)")


def measure_delay(recording: Recording) -> None:
    """The game's thread never gives up the GIL by itself here, which is the worst case."""
    speaker = Speaker()
    wait_until(lambda: speaker.is_ready)
    delays = []
    for attempt in range(30):
        first, began = len(recording.deliveries), time.perf_counter()
        speaker.play(built_in_effect("hit"))
        while time.perf_counter() < began + 0.15 + attempt / 1000:
            pass
        delays.append(next(at for at, data in recording.deliveries[first:] if any(data)) - began)
    speaker.close()
    median, longest = statistics.median(delays) * 1000, max(delays) * 1000
    print(f"From an effect to the device's buffer: median {median:.0f} ms, longest {longest:.0f} ms (target: under 50)")


if __name__ == "__main__":
    with null_device() as recording:
        measure_cost()
        measure_frames()
        measure_delay(recording)
