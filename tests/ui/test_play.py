"""The game played by keyboard and mouse, through Textual's pilot."""

from contextlib import asynccontextmanager

import pytest
from textual import events

from tests.ui.debugger.debugging import shown
from tui_shmup import ShmupApp
from tui_shmup.terminal.connection import Interrupted
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.terminal.sequences import REPAIR_BY_COMMAND
from tui_shmup.ui.title.screen import TitleScreen

LONE_PILOT = """
format = 1
name = "[bold]A\\u001b[31m[/]"
[[actors]]
name = "[red]me[/]"
health = { max = 3 }
pilot = { speed = 8 }
"""


@asynccontextmanager
async def playing(level="lesson", size=(80, 24)):
    app = ShmupApp(level, realtime=False)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield app, pilot


def player(app):
    return app.game.inspect(app.game.find("player"))


async def test_nothing_moves_until_the_app_is_advanced():
    async with playing() as (app, pilot):
        await pilot.press("left")
        assert (app.game.tick, player(app).at) == (0, (0, -6))
        app.advance(30)
        assert app.game.tick == 30


async def test_the_lesson_is_cleared_by_keyboard():
    async with playing() as (app, pilot):
        for key, ticks, wait in [("left", 16, 70), ("right", 17, 60), ("right", 16, 60)]:
            await pilot.press(key, key)  # the second is a repeat, so the ship is at full speed
            app.advance(8)
            await pilot.press(key)
            app.advance(ticks - 8)
            await pilot.press("c")
            app.advance(wait)
        assert (app.game.kills, player(app).health.current) == (3, 3)
        assert "SCORE" in await shown(pilot)
        assert "30" in app.screen.view.hud.text


async def test_with_autofire_off_a_ram_costs_one_hp_and_the_hud_says_so():
    async with playing() as (app, pilot):
        await pilot.press("t")
        app.advance(400)
        assert app.game.kills == 0
        assert "2/3" in await shown(pilot)
        await pilot.press("space")
        app.advance(20)
        assert app.game.pools()["laser"].active == 1


async def test_arrows_wasd_and_hjkl_all_fly_with_or_without_caps_lock():
    headings = [(-1, 0), (1, 0), (0, 1), (0, -1)]
    async with playing() as (app, pilot):
        for keys in (["left", "right", "up", "down"], "adws", "HLKJ"):
            for key, (dx, dy) in zip(keys, headings, strict=True):
                x, y = player(app).at
                await pilot.press("c", key)
                app.advance(3)
                assert player(app).at == pytest.approx((x + 0.4 * dx, y + 0.4 * dy))


async def test_no_key_sticks_after_a_pause():
    async with playing() as (app, pilot):
        hold = KeyHold()
        app.post_message(HeldKey("left", None, hold))
        await pilot.pause()
        app.advance(10)
        await pilot.press("p")
        paused_at = player(app).at
        assert paused_at[0] < 0
        app.advance(10)
        assert "PAUSED" in await shown(pilot)
        hold.released = True
        await pilot.press("p")
        app.advance(10)
        assert (app.game.tick, player(app).at) == (20, paused_at)


async def test_a_key_that_is_still_down_acts_again_after_any_interruption():
    async with playing() as (app, pilot):
        app.post_message(HeldKey("left", None, KeyHold()))
        for keys in (["p", "p"], ["question_mark", "escape"], ["o", "escape"], ["r"]):
            await pilot.press(*keys)
            before = player(app).at[0]
            app.advance(3)
            assert player(app).at[0] == pytest.approx(before - 0.4), keys


async def test_the_keypad_steers_with_num_lock_on_or_off():
    headings = [(-1, 1), (1, 1), (-1, -1), (1, -1)]
    async with playing() as (app, pilot):
        for stop, keys in (("5", "7913"), ("kp_begin", ["home", "pageup", "end", "pagedown"])):
            for key, heading in zip(keys, headings, strict=True):
                x, y = player(app).at
                await pilot.press(stop, key)
                app.advance(3)
                assert player(app).at == pytest.approx((x + 0.283 * heading[0], y + 0.283 * heading[1]), abs=0.01)


async def test_tab_goes_through_the_schemes_and_the_mouse_in_play_and_in_a_pause():
    async with playing() as (app, pilot):
        seen = []
        for keys in (["tab"], ["tab"], ["p", "tab"], ["tab"]):
            await pilot.press(*keys)
            seen.append((app.settings.scheme, app.settings.mouse))
        assert seen == [("cruise", "click"), ("step", "click"), ("step", "always"), ("glide", "click")]
        assert "tab scheme, mouse" in await shown(pilot)
        assert "[glide] cruise  step  mouse" in await shown(pilot)


async def test_help_explains_the_game_before_the_debuggers_keys():
    async with playing() as (_app, pilot):
        await pilot.press("question_mark")
        before_debugger = (await shown(pilot)).partition("DEBUGGER")[0]
        assert all(term in before_debugger for term in ("Core", "Focus", "Graze", "Gems", "Chain", "Pickups"))
        assert "Inspect" not in before_debugger


async def test_losing_focus_pauses():
    async with playing() as (app, pilot):
        app.post_message(events.AppBlur())
        await pilot.pause()
        assert "PAUSED" in await shown(pilot)
        app.advance(10)
        assert app.game.tick == 0


async def test_a_window_too_small_pauses_says_what_it_needs_and_resumes():
    async with playing() as (app, pilot):
        await pilot.resize_terminal(63, 20)
        await pilot.pause(0.05)
        app.advance(10)
        assert "Needs 64x20" in await shown(pilot)
        await pilot.resize_terminal(64, 20)
        await pilot.pause(0.05)
        app.advance(10)
        assert app.game.tick == 10


async def test_game_over_keeps_the_player_on_the_hud_and_one_key_retries():
    async with playing() as (app, pilot):
        app.game.damage(app.game.find("player"), 3)
        app.advance(5)
        screen = await shown(pilot)
        assert "GAME OVER" in screen
        assert "0/3" in screen
        await pilot.press("r")
        assert (app.game.tick, player(app).health.current) == (0, 3)
        assert "GAME OVER" not in await shown(pilot)


async def test_a_won_level_says_so_comes_to_rest_and_enter_retries(tmp_path):
    (tmp_path / "short.toml").write_text(LONE_PILOT + "[goal]\nsurvive = 1\n")
    async with playing(tmp_path / "short.toml") as (app, pilot):
        app.advance(1000)
        assert "STAGE CLEAR" in await shown(pilot)
        assert app.game.tick < 200
        await pilot.press("enter")
        assert (app.game.tick, app.game.outcome) == (0, "playing")


async def test_a_runaway_pattern_is_named_and_the_game_goes_on(tmp_path):
    endless = '<action label="top"><actionRef label="top"/></action>'
    (tmp_path / "endless.xml").write_text(f"<bulletml>{endless}</bulletml>")
    emitter = '[prefabs.dot]\n[[actors]]\nat = [0, 5]\npattern = { file = "endless.xml", bullet = "dot" }\n'
    (tmp_path / "runaway.toml").write_text(LONE_PILOT + emitter)
    async with playing(tmp_path / "runaway.toml") as (app, pilot):
        app.advance(120)
        await pilot.pause()
        assert "│ endless.xml:1: the pattern was stopped" in await shown(pilot)
        assert app.game.tick == 120


async def test_the_ship_flies_to_a_click_at_its_normal_speed_until_a_key_takes_over():
    async with playing() as (app, pilot):
        await pilot.hover(offset=(3, 20))
        app.advance(5)
        assert player(app).at == (0, -6)
        await pilot.click(offset=(45, 20))
        app.advance(15)
        assert player(app).at[0] == pytest.approx(2, abs=0.02)
        await pilot.hover(offset=(6, 12))
        app.advance(100)
        assert player(app).at == pytest.approx((-6.83, -0.33), abs=0.2)
        await pilot.press("right")
        app.advance(7)
        assert player(app).at[0] == pytest.approx(-5.9, abs=0.2)


async def test_the_debug_panel_lists_every_health_and_pool_live():
    async with playing() as (app, pilot):
        await pilot.press("i")
        app.game.damage(app.game.find("left"), 1)
        app.game.set_invulnerable(app.game.find("player"), True)
        app.advance(25)
        await pilot.pause()
        rows = [line.split() for line in app.screen.view.debug_panel.text.splitlines()]
        assert ["#1", "player", "*", "invuln", "3/3"] in rows
        assert ["#2", "left", "1/2"] in rows
        assert ["laser", "3", "17", "20", "0"] in rows


async def test_a_long_list_of_health_has_pages():
    async with playing() as (app, pilot):
        for _ in range(30):
            last = app.game.spawn("insect", (5, 5))
        app.game.set_max_health(last, 77)
        await pilot.press("i")
        assert "77/77" not in await shown(pilot)
        await pilot.press("pagedown", "pagedown", "pagedown")
        assert "77/77" in await shown(pilot)


async def test_names_from_a_level_are_shown_as_text(tmp_path):
    (tmp_path / "odd.toml").write_text(LONE_PILOT)
    async with playing(tmp_path / "odd.toml") as (_app, pilot):
        assert "[bold]A [31m[/]" in await shown(pilot)
        await pilot.press("i")
        assert "[red]me[/]" in await shown(pilot)


async def test_one_key_from_the_title_fires_the_first_shot_and_quit_returns_there():
    async with playing(level=None) as (app, pilot):
        assert "Campaign" in await shown(pilot)
        await pilot.press("enter")
        app.advance(12)
        assert any(pool.peak for pool in app.game.pools().values())
        await pilot.press("q", "q")
        assert isinstance(app.screen, TitleScreen)


async def test_a_rebound_key_is_remembered_taken_from_its_old_action_and_shown_in_the_help():
    async with playing() as (app, pilot):
        await pilot.press("o", *["down"] * 11, "enter", "x", "escape")
    async with playing() as (app, pilot):
        await pilot.press("left")
        app.advance(5)
        assert player(app).at[0] == 0
        await pilot.press("x")
        app.advance(5)
        assert player(app).at[0] < 0
        await pilot.press("question_mark")
        help_text = " ".join((await shown(pilot)).split())
        assert "Left x " in help_text
        assert "Bomb (none)" in help_text
        assert REPAIR_BY_COMMAND in help_text


async def test_damaged_settings_are_reported_and_the_game_plays(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.toml").write_text("[oops")
    async with playing() as (app, pilot):
        app.advance(5)
        await pilot.pause()
        assert app.game.tick == 5
        assert "Settings" in await shown(pilot)


async def test_ctrl_c_quits_even_while_a_key_is_being_rebound():
    async with playing() as (app, pilot):
        await pilot.press("o", *["down"] * 11, "enter", "ctrl+c")
    assert app.return_code == 0


async def test_a_menu_can_be_paged_in_a_window_with_no_room_for_it():
    async with playing(size=(1, 1)) as (app, pilot):
        await pilot.press("o", "pagedown", "pageup", "enter")
        assert app.settings.scheme == "cruise"


async def test_a_game_that_is_taken_up_again_pauses_and_forgets_that_its_last_link_was_slow():
    async with playing() as (app, pilot):
        app.screen.view.load_monitor.low_detail = True
        app.advance(1)
        assert "SLOW LINK" in await shown(pilot)
        app.post_message(Interrupted())
        await pilot.pause()
        seen = await shown(pilot)
        assert ("PAUSED" in seen, "SLOW LINK" in seen) == (True, False)
