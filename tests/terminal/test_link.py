from collections import deque

import pytest

from tui_shmup.terminal.output.link import Link

STATUS, IDENTITY = b"\x1b[0n", b"\x1b[?62c"


class SimulatedLink:
    """A link and a terminal on a simulated clock, offered sixty frames a second."""

    def __init__(self, rate: float, round_trip: float) -> None:
        self.rate, self.round_trip = rate, round_trip
        self.link = Link()
        self.losing = False
        self.now = self._free_at = 0.0
        self.queries = 0
        self._answers = deque()

    def play(self, seconds: float, frame_size: int = 3000) -> list[float]:
        """The lag of each frame that was drawn."""
        lags = []
        for _ in range(round(seconds * 60)):
            self.now += 1 / 60
            while self._answers and self._answers[0][0] <= self.now:
                self.link.receive(*reversed(self._answers.popleft()))
            self._transmit(self.link.fence(self.now))
            if self.link.has_room(self.now):
                self._transmit(self.link.send(b"x" * frame_size, self.now))
                lags.append(self._free_at - self.now + self.round_trip / 2)
        return lags

    def _transmit(self, data: bytes) -> None:
        self.queries += data.count(b"\x1b[5n")
        for part in data.replace(b"n", b"n|").split(b"|"):
            self._free_at = max(self._free_at, self.now) + len(part) / self.rate
            if part.endswith((b"n", b"c")) and not self.losing:
                self._answers.append((self._free_at + self.round_trip, STATUS if part.endswith(b"n") else IDENTITY))


@pytest.mark.parametrize("round_trip", [0.001, 0.15, 0.4])
def test_distance_alone_costs_no_frames_and_no_more_queries(round_trip):
    wire = SimulatedLink(1e7, round_trip)
    wire.play(3)
    wire.queries = 0
    assert len(wire.play(5)) == 300
    assert wire.queries <= 60


@pytest.mark.parametrize("frame_size", [1000, 3000, 5500])
def test_a_slow_link_is_kept_busy_and_its_lag_does_not_grow(frame_size):
    wire = SimulatedLink(30_000, 0.08)
    wire.play(3, frame_size)
    lags = wire.play(60, frame_size)
    assert len(lags) * frame_size >= 0.92 * 30_000 * 60
    assert max(lags) < 0.5
    assert not wire.link.stalled(wire.now)


def test_play_resumes_at_full_rate_after_a_long_pause():
    wire = SimulatedLink(1e7, 0.15)
    wire.play(3)
    wire.now += 60
    assert len(wire.play(1)) == 60


def test_a_longer_route_is_learnt():
    wire = SimulatedLink(1e7, 0.02)
    wire.play(2)
    wire.round_trip = 0.25
    wire.play(5)
    assert len(wire.play(2)) == 120


def test_a_second_of_silence_is_a_stall_and_an_answer_ends_it():
    wire = SimulatedLink(1e7, 0.05)
    wire.play(1)
    wire.losing = True
    wire.play(0.9)
    assert not wire.link.stalled(wire.now)
    wire.play(0.3)
    assert wire.link.stalled(wire.now)
    wire.losing = False
    wire.play(1.5)
    assert not wire.link.stalled(wire.now)
    assert len(wire.play(1)) == 60


def test_one_lost_answer_does_not_slow_the_game_for_good():
    wire = SimulatedLink(1e7, 0.001)
    wire.play(1)
    for _ in range(8):
        wire.losing = True
        wire.play(1 / 60)
        wire.losing = False
        wire.play(0.5)
    wire.play(1)
    assert len(wire.play(1)) == 60


def test_a_terminal_that_never_answers_gets_every_frame_even_after_a_stray_reply():
    wire = SimulatedLink(1e7, 0.001)
    wire.losing = True
    assert len(wire.play(5)) == 300
    wire.link.receive(STATUS, wire.now)
    assert len(wire.play(5)) == 300
    assert not wire.link.stalled(wire.now)


def test_the_player_can_stop_waiting_for_a_silent_terminal():
    wire = SimulatedLink(1e7, 0.001)
    wire.play(1)
    wire.losing = True
    wire.play(2)
    wire.link.stop_waiting(wire.now)
    assert len(wire.play(3)) == 180


@pytest.mark.parametrize("frames_a_second", [60, 30])
def test_a_prompt_link_is_asked_after_about_every_sixth_frame(frames_a_second):
    link, queries = Link(), 0
    for frame in range(120):
        for _ in range(link.send(b"x" * 1000, frame / frames_a_second).count(b"\x1b[5n")):
            link.receive(STATUS, frame / frames_a_second + 0.001)
            queries += 1
    assert 20 <= queries <= 25


def test_a_link_that_suddenly_slows_is_noticed_before_much_has_queued():
    wire = SimulatedLink(1e7, 0.08)
    wire.play(5, 1000)
    wire.rate = 30_000
    assert max(wire.play(5, 1000)) < 0.5
