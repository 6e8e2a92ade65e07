"""Pausing, stepping, rewinding, breaking and reloading."""

import pytest

from tests.scenes import heard, hp
from tests.ui.debugger.debugging import PLAYER, RAIN, SIEGE, TOWER, click, panel, running, shown, write_siege
from tui_shmup import Damaged, Died, Input


@pytest.fixture
def siege(tmp_path):
    return write_siege(tmp_path)


async def test_steps_go_one_tick_each_way_and_come_back_to_the_same_state(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(70)
        before = app.game.checksum()
        await pilot.press("[", "[", "{")
        app.advance(10)
        assert app.game.tick == 8
        await pilot.press("}", "]", "]")
        assert app.game.checksum() == before
        await pilot.press("]")
        assert (app.game.tick, app.game.replay().marks) == (71, {"rewound", "slowed"})


async def test_time_keys_do_nothing_to_a_run_while_the_debugger_is_closed(siege):
    async with running(siege) as (app, pilot):
        app.advance(20)
        await pilot.press("[", "-", "home", "e")
        app.advance(20)
        assert (app.game.tick, app.game.replay().modified) == (40, False)


async def test_slow_motion_marks_the_run_and_ends_with_the_debugger(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("-", "-")
        app.advance(40)
        assert (app.game.tick, app.game.replay().marks) == (10, {"slowed"})
        await pilot.press("i")
        app.advance(40)
        assert app.game.tick == 50


async def test_a_click_on_the_track_scrubs_and_play_resumes_from_there(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(100)
        await click(pilot, "━━━━━━━━━━", skip=13)
        assert app.game.tick == 50
        await click(pilot, "resume")
        await pilot.press("left")
        app.advance(20)
        assert (app.session.timeline.end, app.game.inspect(PLAYER).at[0] < 0) == (70, True)
        assert app.game.replay().play().checksum() == app.game.checksum()


async def test_watching_plays_the_recorded_edits_and_stops_where_the_run_did(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(20)
        app.game.damage(TOWER, 5)
        app.advance(20)
        ending = app.game.checksum()
        await pilot.press("home")
        assert hp(app.game, TOWER) == 20
        await pilot.press("v")
        app.advance(100)
        assert (hp(app.game, TOWER), app.game.checksum()) == (15, ending)


async def test_play_breaks_when_the_player_is_damaged_even_with_the_debugger_closed(siege):
    async with running(siege, debug=True) as (app, pilot):
        hits = heard(app.game, Damaged)
        await pilot.press("8")
        await click(pilot, "[ ]", on_line_with="Damaged", skip=8)
        await pilot.press("i")
        app.advance(300)
        assert [hit.tick for hit in hits] == [app.game.tick]
        assert "BREAK tick" in await shown(pilot)
        assert app.screen.debug_state.debugger.selected == PLAYER
        await pilot.press("r")
        app.advance(300)
        assert (app.game.tick, app.game.replay().modified) == (hits[0].tick, False)
        await pilot.press("[")
        app.game.set_invulnerable(PLAYER, True)
        await pilot.press("]")
        assert f"PAUSED tick {hits[0].tick}" in await shown(pilot)


async def test_one_key_goes_from_game_over_to_the_fatal_hit_with_the_culprit_selected(siege):
    async with running(siege) as (app, pilot):
        deaths = heard(app.game, Died)
        app.advance(600)
        assert "e see the fatal hit" in await shown(pilot)
        await pilot.press("e")
        app.advance(10)
        assert (app.game.tick, app.screen.debug_state.debugger.selected) == (deaths[0].tick, deaths[0].source)
        await pilot.pause()
        assert "taking 1 HP from player" in panel(app)
        assert "rain.xml:3" in panel(app)
        await pilot.press("[")
        assert (hp(app.game, PLAYER), app.game.inspect(deaths[0].source).prefab) == (1, "drop")


async def test_a_saved_file_is_reloaded_in_place_and_a_broken_one_leaves_the_last_good_version(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(5, Input(dx=1))
        app.screen.debug_state.pick(TOWER)
        siege.write_text(SIEGE.replace("max = 20", "max = 777"))
        app.advance(5, Input(dx=1))
        assert (hp(app.game, TOWER), app.game.replay().inputs) == (777, (Input(dx=1),) * 10)
        assert app.screen.debug_state.debugger.selected == TOWER
        (siege.parent / "rain.xml").write_text(RAIN.replace("<wait>20", "<wait>2 *"))
        app.advance(10)
        assert "rain.xml:4" in panel(app)
        assert app.game.tick == 20
        await pilot.press("r")
        assert hp(app.game, TOWER) == 777
        (siege.parent / "rain.xml").write_text(RAIN.replace("<wait>20", "<wait>1"))
        app.advance(10)
        assert "rain.xml" not in panel(app)
        assert app.game.pools()["drop"].active == 10


async def test_without_debug_a_saved_level_does_not_interrupt_play(siege):
    async with running(siege) as (app, _pilot):
        siege.write_text(SIEGE.replace("max = 20", "max = 777"))
        app.advance(10)
        assert hp(app.game, TOWER) == 20
