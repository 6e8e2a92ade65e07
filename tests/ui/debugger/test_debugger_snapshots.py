import pytest

from tests.ui.debugger.debugging import app_for, write_siege

# The keys to press, a second and a half into the siege.
PANELS = {
    "actors": ["2", *["down"] * 4, "enter", "down", "enter"],
    "inspector": ["down", "enter", "enter"],
    "why": ["4", "enter", *["down"] * 4, "enter", "down", "enter"],
    "pools": ["5"],
    "layers": ["6"],
    "events": ["7"],
    "breaks": ["8", *["down"] * 4, "right", "enter"],
    "cost": ["9"],
    "keys": ["0"],
}


def after(ticks, keys):
    async def play(pilot):
        await pilot.pause()
        pilot.app.advance(ticks)
        await pilot.press(*keys)
        await pilot.pause()

    return play


@pytest.mark.parametrize("name", PANELS)
def test_panel(snap_compare, tmp_path, name):
    assert snap_compare(app_for(write_siege(tmp_path), debug=True), run_before=after(90, ["p", *PANELS[name]]))


def test_the_fatal_hit_in_a_wide_window(snap_compare, tmp_path):
    assert snap_compare(app_for(write_siege(tmp_path)), terminal_size=(140, 42), run_before=after(400, ["e"]))
