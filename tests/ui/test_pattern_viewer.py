import pytest

from tui_shmup.game.authoring.pattern_playlist import PatternPlaylist
from tui_shmup.ui.pattern_viewer import PatternApp


def ring(count):
    fire = '<fire><direction type="sequence">15</direction><speed>2</speed><bullet/></fire>'
    return f'<bulletml><action label="top">\n<repeat><times>{count}</times>{fire}</repeat></action></bulletml>'


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / name for name in ("[bold] 弾.xml", "ranked.xml", "broken.xml")]
    for path, count in zip(paths, ("24", "10 * $rank", "2 *"), strict=True):
        path.write_text(ring(count))
    return paths


def viewer(files):
    return PatternApp(PatternPlaylist(files, 0.5, None), realtime=False)


def bullets_after_a_tick(app):
    app.screen.run_frame(1)
    return app.screen.session.game.pools()["pellet"].active


async def test_keys_step_through_the_files_change_rank_and_restart(files):
    async with viewer(files).run_test() as pilot:
        app = pilot.app
        assert (bullets_after_a_tick(app), app.screen.session.game.level.name) == (24, "[bold] 弾.xml")
        await pilot.press("]")
        assert bullets_after_a_tick(app) == 5
        await pilot.press("+", "+", "+", "-")
        assert bullets_after_a_tick(app) == 7
        assert "file 2 of 3" in app.screen.status_bar.content.plain
        assert "rank 0.70" in app.screen.status_bar.content.plain
        await pilot.press("r")
        assert app.screen.session.game.tick == 0
        await pilot.press("[", "[")
        assert bullets_after_a_tick(app) == 0
        assert "broken.xml:2: bad expression" in app.screen.status_bar.content.plain


async def test_the_open_debugger_keeps_its_keys_and_the_bar_offers_others(files):
    async with viewer(files).run_test() as pilot:
        screen = pilot.app.screen
        await pilot.press("i", "]", "]")
        assert screen.session.game.tick == 2
        await pilot.press("f6", "f8", "f8", "f7")
        assert "f5 f6 file 2 of 3   f7 f8 rank 0.60" in screen.status_bar.content.plain


async def test_a_save_reloads_and_a_broken_one_keeps_the_last_good_version(files):
    async with viewer(files).run_test() as pilot:
        screen = pilot.app.screen
        files[0].write_text(ring(3))
        screen.reload_if_saved()
        assert bullets_after_a_tick(pilot.app) == 3
        files[0].write_text(ring("$oops"))
        screen.reload_if_saved()
        await pilot.press("r")
        assert bullets_after_a_tick(pilot.app) == 3
        assert "unknown variable $oops" in screen.status_bar.content.plain
        files[0].write_text(ring(12))
        screen.reload_if_saved()
        assert bullets_after_a_tick(pilot.app) == 12
        assert "unknown" not in screen.status_bar.content.plain


def test_the_viewer_with_a_broken_save(snap_compare, files):
    async def play(pilot):
        await pilot.press("]", "+", "+", "+", "+", "+")
        files[1].write_text(ring("2 *"))
        pilot.app.screen.reload_if_saved()
        pilot.app.screen.run_frame(50)
        await pilot.pause()

    assert snap_compare(viewer(files), run_before=play)
