"""Times are in ticks: 6 are 100 ms."""

import math

import pytest

from benchmarks.screen.terminal_steering import fly, held, moving
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.ui.controls.controls import Controls, Handling

SHIP = Handling(reach=8 / 60, focused_reach=4 / 60)


def heading(path, tick):
    (x0, y0), (x1, y1) = path[tick : tick + 2]
    return (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)


@pytest.mark.parametrize("delay", [12, 15, 30, 40])
def test_a_held_key_moves_from_its_first_byte_and_stops_within_300_ms_of_its_last(delay):
    keys = held("left", 0, 90, delay)
    last = keys[-1][0]
    moved = moving(fly("glide", keys, 200))
    assert all(moved[: last + 1])
    assert not any(moved[last + 18 :])


@pytest.mark.parametrize("speed", [3, 6, 8, 14, 30])
@pytest.mark.parametrize("key", ["left", "up_right"])
def test_each_tap_carries_the_ship_eight_pixels_or_less(speed, key):
    for gap in (12, 30, 60):
        for count in (1, 2, 5):
            path = fly("glide", [(index * gap, key) for index in range(count)], 400, speed)
            assert 0 < math.hypot(*path[-1]) <= 8 * count


@pytest.mark.parametrize("speed", [6, 8, 14])
@pytest.mark.parametrize("delay", [12, 30, 40])
def test_a_held_key_is_at_full_speed_from_its_first_repeat(speed, delay):
    path = fly("glide", held("left", 0, 90, delay), 90, speed)
    assert math.dist(path[delay], path[90]) == pytest.approx((90 - delay) * speed / 20)


def test_thrust_is_never_partial():
    controls = Controls()
    controls.type("up")
    assert {controls.next_input(Handling(0.2, 0.1, has_thrust=True)).dy for _ in range(40)} == {1}


def test_slow_repeats_neither_stall_nor_coast():
    moved = moving(fly("glide", [(tick, "left") for tick in (0, *range(30, 95, 8))], 200))
    assert all(moved[:95])
    assert not any(moved[94 + 18 :])


@pytest.mark.parametrize("action", ["fire", "bomb", "focus", None])
@pytest.mark.parametrize("when", [10, 60])
def test_another_key_never_interrupts_movement(action, when):
    assert all(moving(fly("glide", [*held("left", 0, when - 1), (when, action)], 200)))


def test_a_bomb_does_not_start_a_ship_that_has_stopped():
    assert not any(moving(fly("glide", [*held("left", 0, 50), (80, "bomb")], 200))[70:])


@pytest.mark.parametrize("second_key_at", [0, 3, 61])
def test_a_second_key_makes_a_diagonal_for_as_long_as_it_is_held(second_key_at):
    path = fly("glide", [*held("left", 0, second_key_at), *held("up", second_key_at, 150)], 200)
    assert {heading(path, tick) for tick in range(second_key_at, 150)} == {(-1, 1)}
    assert heading(path, 168) == (0, 0)


def test_an_earlier_tap_does_not_bend_a_whole_hold():
    assert heading(fly("glide", [(0, "up"), *held("left", 25, 150)], 200), 60) == (-1, 0)


def test_the_opposite_key_reverses_at_once():
    assert heading(fly("glide", [*held("left", 0, 60), (61, "right")], 70), 61) == (1, 0)


@pytest.mark.parametrize("scheme", ["glide", "cruise", "step"])
@pytest.mark.parametrize("speed", [6, 8, 14])
@pytest.mark.parametrize("key", ["left", "up_right"])
def test_tap_then_stop_within_100_ms_moves_at_most_three_pixels(scheme, speed, key):
    assert 0 < math.hypot(*fly(scheme, [(0, key), (7, "stop")], 100, speed)[-1]) <= 3


@pytest.mark.parametrize("scheme", ["glide", "cruise", "step"])
def test_each_tap_in_focus_is_one_pixel(scheme):
    path = fly(scheme, [(0, "focus"), (10, "right"), (30, "right"), (50, "down")], 100)
    assert path[-1] == pytest.approx((2, -1), abs=0.02)


def test_taps_shorten_once_the_keyboards_delay_is_known_and_holds_still_do_not_stall():
    practice = [key for start in (0, 100, 200) for key in held("left", start, start + 40, delay=15)]
    moved = moving(fly("glide", [*practice, (300, "left"), *held("right", 400, 460, delay=15)], 500))
    assert 15 < moved[300:400].count(True) < 25
    assert all(moved[400:460])


def test_cruise_keeps_its_heading_until_the_next_key():
    path = fly("cruise", [(0, "left"), (100, "up"), (200, "stop")], 210)
    assert [heading(path, tick) for tick in (99, 199, 200)] == [(-1, 0), (0, 1), (0, 0)]


def test_a_step_is_two_pixels():
    assert fly("step", [(0, "left"), (20, "left")], 100)[-1] == pytest.approx((-4, 0), abs=0.02)


def test_holding_the_focus_key_does_not_flicker():
    controls = Controls()
    for _ in range(5):
        controls.type("focus")
        assert controls.next_input(SHIP).focus


def test_with_releases_any_combination_is_held_exactly():
    controls = Controls(autofire=False)
    holds = {action: KeyHold() for action in ("left", "up", "fire", "focus")}
    for action, hold in holds.items():
        controls.hold(action, hold)
    for _ in range(100):
        pushed = controls.next_input(SHIP)
    assert (pushed.dx, pushed.dy, pushed.fire, pushed.focus) == (-1, 1, True, True)
    holds["up"].released = holds["focus"].released = True
    pushed = controls.next_input(SHIP)
    assert (pushed.dx, pushed.dy, pushed.fire, pushed.focus) == (-1, 0, True, False)


def test_the_newer_of_two_opposite_keys_wins_and_the_older_returns():
    controls, right = Controls(), KeyHold()
    controls.hold("left", KeyHold())
    controls.hold("right", right)
    assert controls.next_input(SHIP).dx == 1
    right.released = True
    assert controls.next_input(SHIP).dx == -1


def test_a_tap_shorter_than_a_tick_counts_once():
    controls = Controls()
    controls.hold("left", KeyHold(released=True))
    assert [controls.next_input(SHIP).dx for _ in range(2)] == [-1, 0]


def test_a_bomb_key_that_is_held_through_a_pause_drops_no_second_bomb():
    controls = Controls()
    controls.press("bomb", HeldKey("x", "x", KeyHold(), repeat=True))
    assert not controls.next_input(SHIP).bomb


def test_a_held_bomb_key_drops_one_bomb():
    controls, hold = Controls(), KeyHold()
    bombs = 0
    for _ in range(10):
        controls.hold("bomb", hold)
        bombs += controls.next_input(SHIP).bomb
    assert bombs == 1
