import pytest

from tui_shmup import ShmupApp


def lesson_after(keys=(), damage=0):
    async def play(pilot):
        await pilot.pause()
        pilot.app.advance(100)
        pilot.app.game.damage(pilot.app.game.find("player"), damage)
        pilot.app.advance(5)
        await pilot.press(*keys)
        await pilot.pause()

    return play


SCREENS = {
    "play": lesson_after(damage=1),
    "debug": lesson_after("i"),
    "pause": lesson_after("p"),
    "game_over": lesson_after(damage=3),
    "help": lesson_after("?"),
    "settings": lesson_after("o"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name):
    assert snap_compare(ShmupApp("lesson", seed=1, realtime=False), run_before=SCREENS[name])


def test_smallest_window(snap_compare):
    assert snap_compare(ShmupApp("lesson", seed=1, realtime=False), terminal_size=(64, 20), run_before=SCREENS["play"])
