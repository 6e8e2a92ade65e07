import numpy as np
import pytest
from rich.style import Style

from tests.render.helpers import COLOURS
from tests.ui.contrast import contrast_of, hard_to_read, in_mode, shown_segments
from tests.ui.debugger.debugging import app_for, write_siege
from tests.ui.menus import test_menu_snapshots as menus
from tests.ui.small_app import choose, new_small_app
from tui_shmup import EditorApp, Game, load_level
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.palettes import to_terminal_colours
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, Material, pixel
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.output.strips import row_strip
from tui_shmup.ui.play.ending import EndingScreen


async def faults_now(pilot, name):
    await pilot.pause()
    return {f"{name}, {fault}" for fault in hard_to_read(pilot.app)}


def test_the_measure_sees_bold_black_turn_grey():
    assert contrast_of(Style.parse("color(0) on color(14)")) > 10
    assert contrast_of(Style.parse("bold color(0) on color(14)")) < 4.5


async def test_the_menus_can_be_read_in_every_colour_mode(tmp_path):
    async with new_small_app(tmp_path).run_test() as pilot:
        faults = await faults_now(pilot, "title")
        for name in ("practice", "levels", "scores", "replays"):
            await menus.SCREENS[name](pilot)
            faults |= await faults_now(pilot, name)
            pilot.app.pop_screen()
        await menus.high_score(pilot)
        assert faults | await faults_now(pilot, "high score") == set()


async def test_a_campaign_in_a_large_window_can_be_read_in_every_colour_mode(tmp_path):
    async with new_small_app(tmp_path).run_test(size=(142, 36), notifications=True) as pilot:
        app, faults = pilot.app, await faults_now(pilot, "title")
        await choose(pilot, "Campaign")
        app.report("Settings", "A warning.")
        for tick in (10, menus.WARNED, menus.BOSS_FIGHTS, menus.WON):
            app.advance(tick - app.game.tick)
            faults |= await faults_now(pilot, f"tick {tick}")
        for keys in (["?"], ["escape", "o"]):
            await pilot.press(*keys)
            faults |= await faults_now(pilot, " ".join(keys))
        app.push_screen(EndingScreen(1234, lambda: RunStatus(place=1)))
        assert faults | await faults_now(pilot, "ending") == set()


async def test_the_debugger_can_be_read_in_every_colour_mode(tmp_path):
    async with app_for(write_siege(tmp_path), debug=True).run_test() as pilot:
        await pilot.pause()
        pilot.app.advance(90)
        await pilot.press("p")
        faults = set()
        for key in "1234567890":
            await pilot.press(key)
            faults |= await faults_now(pilot, f"page {key}")
        assert faults == set()


async def test_the_editor_can_be_read_in_every_colour_mode(tmp_path):
    async with EditorApp(write_siege(tmp_path), realtime=False).run_test() as pilot:
        faults = set()
        for keys in (["tab"], ["2", "tab"], ["e"], ["enter"], ["escape", "escape", "3"], ["4"], ["?"]):
            await pilot.press(*keys)
            faults |= await faults_now(pilot, " ".join(keys))
        assert faults == set()


async def test_the_selected_row_stands_out_in_every_colour_mode(tmp_path):
    async with new_small_app(tmp_path).run_test() as pilot:
        await pilot.pause()
        segments = list(shown_segments(pilot.app))
    for colours in COLOURS:
        styles = {text.strip(): style for text, style, _ in in_mode(segments, colours)}
        selected, other = styles["Campaign"], styles["Practice"]
        if colours == "none":
            assert selected.reverse
            assert not other.reverse
        else:
            assert contrast_of(Style.from_color(selected.bgcolor, other.bgcolor)) > 7


@pytest.mark.parametrize("stage", range(1, 7))
def test_bullets_stand_out_from_nearly_all_of_each_backdrop_in_every_colour_mode(stage):
    renderer = Renderer(Game(load_level(f"stage{stage}")), Look())
    pixels = renderer.paint(renderer.viewport(54, 24)).pixels[12:]  # above that may be a sunset, where no one dodges
    backdrop, areas = np.unique(pixels[pixels >> MATERIAL_SHIFT <= Material.WEATHER], return_counts=True)
    bullet = np.array([pixel(0xFF58C8, Material.BULLET)], dtype=np.uint32)
    for look in (Look(colours, colour_blind=blind) for colours in COLOURS[:3] for blind in (False, True)):
        behind = to_terminal_colours(backdrop[:, None], look)
        cells = Cells(np.full_like(behind, 79), np.full_like(behind, to_terminal_colours(bullet, look)[0]), behind)
        clear = [contrast_of(next(iter(row_strip(cells, row))).style) >= 3 for row in range(len(behind))]
        assert np.average(clear, weights=areas) > 0.97, look
