from msgspec.structs import replace

from tests.editor.piloting import cell_of, drag, editor_app
from tests.render.helpers import text_of
from tests.scenes import at
from tests.ui.debugger.debugging import FIRST_DROP, click_field, panel, running, write_siege
from tests.ui.small_app import choose, small_app
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.ui.play.ending import EndingScreen
from tui_shmup.ui.play.load_monitor import GOOD_SECONDS_FOR_OCTANTS, LoadMonitor


def has_octants(field):
    return bool(field.cells.glyph.max() >= 0x1CD00)


def play(monitor, seconds, *, carries):
    """Play over a link that carries these modes, with a break each 20 s. Returns each second's mode."""
    modes = []
    for second in range(seconds):
        if second % 20 == 0:
            monitor.play_stopped()
        modes.append("blocks" if monitor.half_blocks else "octants")
        for frame in range(60):
            monitor.record(skipped=modes[-1] not in carries and frame % 2 == 0, wants_octants=True)
    return modes


def test_a_slow_link_loses_octants_before_decoration_and_is_tried_ever_more_rarely():
    monitor = LoadMonitor()
    modes = play(monitor, 600, carries={"blocks"})
    assert [second for second, mode in enumerate(modes) if mode == "octants"] == [0, 1, 40, 41, 180, 181]
    assert not monitor.low_detail


def test_a_link_too_slow_for_half_blocks_loses_decoration_too_and_never_gets_octants_back():
    monitor = LoadMonitor()
    assert set(play(monitor, 100, carries=())[2:]) == {"blocks"}
    assert monitor.low_detail


def test_octants_return_on_a_link_that_has_recovered_but_not_during_play():
    monitor = LoadMonitor()
    play(monitor, 2, carries=())
    for _ in range(60 * GOOD_SECONDS_FOR_OCTANTS):
        monitor.record(skipped=False, wants_octants=True)
    assert monitor.half_blocks
    monitor.play_stopped()
    assert not monitor.half_blocks


def test_a_busy_processor_keeps_its_octants():
    monitor = LoadMonitor()
    for _ in range(300):
        monitor.record(skipped=False, late=1, wants_octants=True)
    assert (monitor.low_detail, monitor.half_blocks) == (True, False)


async def test_the_title_and_the_field_are_in_octants_until_the_link_is_slow(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        app.change_settings(replace(app.settings, glyphs="octants"))
        app.advance(3)
        assert has_octants(app.screen.field)
        await choose(pilot, "Campaign")
        view = app.screen.view
        app.advance(6)
        assert has_octants(view.field)
        play(view.load_monitor, 2, carries={"blocks"})
        app.advance(6)
        assert not has_octants(view.field)
        assert "SLOW LINK" in view.hud.text


async def test_settings_play_a_sample_of_each_mode_and_send_an_ascii_terminal_only_ascii(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Settings")
        samples, menu = app.screen.samples, app.screen.query_one("Menu")
        assert not samples.display
        menu.highlighted = menu.get_option_index("choice:glyphs")
        await pilot.pause()
        await pilot.pause()
        before = {mode: text_of(field.cells) for mode, field in samples.fields.items()}
        assert [has_octants(field) for field in samples.fields.values()] == [True, False, False]
        assert [text.isascii() for text in before.values()] == [False, False, True]
        for _ in range(5):
            samples.run_frame()
        assert all(text_of(field.cells) != before[mode] for mode, field in samples.fields.items())
        await pilot.press("left")
        await pilot.pause()
        assert [mode for mode, field in samples.fields.items() if field.display] == ["ascii"]


async def test_the_ending_is_in_octants(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        app.change_settings(replace(app.settings, glyphs="octants"))
        app.push_screen(EndingScreen(1234, lambda: RunStatus(place=1)))
        await pilot.pause()
        await pilot.pause()
        assert has_octants(app.screen.query_one("FieldView"))


async def test_every_open_picture_changes_with_the_look_before_anything_can_be_repainted(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Campaign")
        app.push_screen(EndingScreen(1234, lambda: RunStatus(place=1)))
        await pilot.pause()
        await pilot.pause()
        fields = [field for screen in app.screen_stack for field in screen.query("FieldView")]
        assert [text_of(field.cells).isascii() for field in fields] == [False] * 3
        app.change_settings(replace(app.settings, glyphs="ascii"))
        assert [text_of(field.cells).isascii() for field in fields] == [True] * 3


async def test_a_click_picks_a_bullet_in_octants(tmp_path):
    async with running(write_siege(tmp_path), debug=True) as (app, pilot):
        app.change_settings(replace(app.settings, glyphs="octants"))
        app.advance(30)
        await click_field(pilot, at(app.game, FIRST_DROP))
        assert has_octants(app.screen.view.field)
        assert f"id #{FIRST_DROP}" in panel(app)


async def test_the_editor_shows_a_handle_where_the_mouse_takes_it_in_octants(tmp_path):
    rock = "format = 1\n[[actors]]\nbody = { kind = 'static' }\ncollider = { polygon = [[-5, -3], [0, 4], [5, -3]] }\n"
    app = editor_app(rock, tmp_path / "rock.toml")
    app.change_settings(replace(app.settings, glyphs="octants"))
    async with app.run_test() as pilot:
        await pilot.pause()
        view, end = app.editor.level_view, cell_of(pilot, (2, 2))
        await drag(pilot, cell_of(pilot, (0, 4)), end)
        await pilot.pause()
        column, row = end - view.region.offset
        assert has_octants(view)
        assert text_of(view.cells).splitlines()[row][column : column + 2] == "◆2"
