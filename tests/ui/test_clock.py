import pytest

from tui_shmup.ui.base.clock import TICK, Clock
from tui_shmup.ui.play.load_monitor import LoadMonitor


class FakeTime:
    def __init__(self) -> None:
        self.now = 0.0
        self.frames: list[int] = []
        self.clock = Clock(self.frames.append, lambda: self.now)

    def wake_after(self, seconds: float) -> None:
        self.now += seconds
        self.clock.catch_up()


def test_slow_frames_lose_no_ticks():
    fake = FakeTime()
    for _ in range(200):
        fake.wake_after(0.05)
    assert abs(sum(fake.frames) - 600) <= 1


def test_a_long_hold_up_is_not_played_unseen():
    fake = FakeTime()
    fake.wake_after(30)
    assert fake.frames == [1]


def test_mashing_keys_does_not_speed_the_game_up():
    fake = FakeTime()
    for _ in range(2400):
        fake.clock.hurry()
        fake.wake_after(TICK / 4)
    assert abs(sum(fake.frames) - 600) <= 2


def test_at_two_ticks_a_frame_a_late_frame_costs_neither_a_frame_nor_a_tick():
    fake = FakeTime()
    fake.clock.ticks_a_frame = 2
    for lateness in (0.001, 0.001, 0.02) * 100:
        fake.wake_after(fake.clock.next_frame - fake.now + lateness)
    assert fake.frames == [2, 2, 3, *[1, 2, 3] * 99]
    assert fake.now == pytest.approx(10, abs=TICK)


def test_a_processor_that_stays_busy_halves_the_frames_and_gets_them_back_before_the_decoration():
    watch = LoadMonitor()
    states = []
    for seconds, late in ((2, 1), (2, 1), (9, 1), (1, 1), (9, 0), (1, 0)):
        for _ in range(seconds * 60 // (1 + late)):
            watch.record(skipped=False, late=late)
        states.append((watch.low_detail, watch.ticks_a_frame))
    assert states == [(True, 1), (True, 2), (True, 2), (True, 1), (True, 1), (False, 1)]


def test_a_slow_link_keeps_one_tick_a_frame():
    watch = LoadMonitor()
    for frame in range(600):
        watch.record(skipped=frame % 2 == 0)
    assert watch.ticks_a_frame == 1


def test_decoration_is_shed_after_two_bad_seconds_and_returns_after_ten_good_ones():
    watch = LoadMonitor()
    for frame in range(120):
        assert not watch.low_detail
        watch.record(skipped=frame % 2 == 0)
    for _ in range(600):
        assert watch.low_detail
        watch.record(skipped=False)
    assert not watch.low_detail


@pytest.mark.parametrize(("late", "low_detail"), [([0, 0, 0, 1], False), ([0, 1], True)])
def test_a_machine_that_misses_many_frames_sheds_decoration_and_is_named_as_the_cause(late, low_detail):
    watch = LoadMonitor()
    for frames in late * 100:
        watch.record(skipped=False, late=frames)
    assert (watch.low_detail, watch.blames_link) == (low_detail, not low_detail)
