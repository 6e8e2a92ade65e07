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
