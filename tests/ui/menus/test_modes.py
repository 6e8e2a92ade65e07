"""From the title through each mode, and what is kept afterwards."""

import re

from click.testing import CliRunner

from tests.small_campaign import BOSS_FIGHTS, GIFT_SHOT, WON, small_level
from tests.store.submissions import enter
from tests.ui.debugger.debugging import FIRST_DROP, RAIN, running, shown, write_siege
from tests.ui.small_app import boards, choose, crash, small_app, win_stage
from tui_shmup.cli import main
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint
from tui_shmup.store.score_text import entry_text
from tui_shmup.store.sqlite.scores import Scores
from tui_shmup.ui.title.screen import TitleScreen

CAMPAIGN = Board("campaign", "normal")


async def test_the_demo_plays_behind_the_title_until_nobody_is_watching(tmp_path, monkeypatch):
    monkeypatch.setattr("tui_shmup.ui.title.attract.WAKING_TICKS", 100)
    async with small_app(tmp_path) as (app, pilot):
        still = await shown(pilot)
        app.advance(70)
        moving = await shown(pilot)
        app.pause_play()
        app.advance(10)
        assert still != moving == await shown(pilot)
        await pilot.press("down")
        assert app.screen.attract.is_awake
        app.advance(100)
        assert not app.screen.attract.is_awake
    assert not (tmp_path / "home").exists()


async def test_the_ship_and_the_difficulty_are_remembered(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("right")
        await choose(pilot, "Skill")
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        setup = app.game.replay().stages[0].record.setup
        assert (setup.ships, setup.difficulty) == (("lance",), "hard")


async def test_the_campaign_leads_through_tallies_to_the_ending_and_one_watchable_score(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await win_stage(pilot)
        assert "NEXT  The Deep" in await shown(pilot)
        await pilot.press("enter")
        await win_stage(pilot)
        final = app.game
        await pilot.press("enter")
        ending = await shown(pilot)
        assert all(part in ending for part in (f"FINAL SCORE {final.score:,}", "Shallows", "WITHOUT A CONTINUE"))
        await pilot.press("enter")
        await pilot.pause()
        (entry,) = boards(app)[CAMPAIGN]
        assert (entry.name, entry.score, entry.stage, entry.cleared) == ("tester", final.score, 2, 1)
        assert [kept.level for kept in app.records.replays.recent()] == ["campaign"]
        await choose(pilot, "High scores")
        await pilot.press("enter")
        app.advance(2 * WON)
        assert (app.game is final, app.game.level.id, app.game.score) == (False, "two", final.score)


async def test_a_continue_is_offered_and_the_score_before_it_is_kept(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await crash(pilot)
        assert "CONTINUE?" in await shown(pilot)
        await pilot.press("enter")
        app.advance(2)
        assert (app.game.score, app.session.hud.continues) == (0, 2)
        await pilot.press("ctrl+c")
    assert [entry.score for entry in Scores(tmp_path / "home").entries(CAMPAIGN)] == [100]


async def test_one_stray_key_does_not_end_a_campaign_past_its_first_stage(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await win_stage(pilot)
        await pilot.press("q", "enter", "enter", "r")
        assert (app.game.level.id, "PAUSED" in await shown(pilot)) == ("two", True)
        await pilot.press("r")
        assert (app.game.level.id, app.game.score, len(boards(app)[CAMPAIGN])) == ("one", 0, 1)


async def test_an_edit_in_one_stage_costs_the_whole_campaign_its_score(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        app.game.heal(app.game.find("player"), 1)
        await win_stage(pilot)
        await pilot.press("enter")
        await win_stage(pilot)
        assert (app.session.is_over, list(boards(app))) == (True, [])


async def test_practice_offers_only_what_has_been_reached_and_earns_no_score(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        app.advance(BOSS_FIGHTS)
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Practice")
        words = await shown(pilot)
        assert ("Glance" in words, "Stare" in words, "STAGE 2  not reached" in words) == (True, False, True)
        await pilot.press("down", "enter")
        app.advance(65)
        assert app.session.hud.boss.title == "The Eye"
        await win_stage(pilot)
        await pilot.press("q")
        assert "Stare" in await shown(pilot)
        assert [entry.score for entry in boards(app)[CAMPAIGN]] == [100]
        assert list(boards(app)) == [CAMPAIGN]


async def test_endless_and_the_daily_run_have_their_own_boards_and_show_the_best(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        for mode in ("Endless", "Daily run"):
            await choose(pilot, mode)
            await crash(pilot)
            assert "NEW HIGH SCORE" in await shown(pilot)
            await pilot.press("r")
            assert "SCORE 0 BEST 100" in " ".join(app.screen.view.hud.text.split())
            await pilot.press("q", "q")
        assert [board.mode for board in boards(app)] == ["endless", "daily"]


async def test_the_autopilot_flies_and_earns_nothing(tmp_path):
    (tmp_path / "side.toml").write_text(small_level("Side"))
    async with running(tmp_path / "side.toml", autoplay=True) as (app, _):
        app.advance(2 * WON)
        assert (app.game.outcome, list(boards(app)), app.records.replays.best()) == ("won", [], [])


def write_levels(folder):
    folder.mkdir(parents=True)
    (folder / "good.toml").write_text(small_level(f"[red]{folder.name}"))
    (folder / "oops.toml").write_text("format = 1\nnmae = 'x'")
    return folder


async def test_the_players_own_levels_play_and_a_broken_one_shows_its_error(tmp_path):
    write_levels(tmp_path / "home" / "levels")
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Levels")
        await pilot.press("down", "down", "enter")
        words = "".join((await shown(pilot)).replace("│", "").split())
        assert ("oops.toml:2" in words, "didyoumean'name'" in words, app.game) == (True, True, None)
        await pilot.press("up", "enter")
        assert "[red]levels" in await shown(pilot)
        assert app.game.level.id == "good"


async def test_a_damaged_store_is_reported_and_the_game_plays_on(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "scores.sqlite3").write_bytes(b"not a database" * 99)
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Endless")
        assert "damaged" in await shown(pilot)
        await crash(pilot)
        assert app.session.status.place == 1


async def test_with_no_home_to_write_in_progress_lasts_for_the_sitting(tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        app.advance(BOSS_FIGHTS)
        await pilot.press("q", "q")
        assert "cannot be saved" in " ".join((await shown(pilot)).replace("│", "").split())
        app.clear_notifications()
        await choose(pilot, "Practice")
        assert "Glance" in await shown(pilot)


async def test_a_profile_enters_scores_under_its_name(tmp_path):
    async with small_app(tmp_path, player="key", name="[b]x") as (app, pilot):
        await pilot.press("enter")
        app.advance(GIFT_SHOT)
        app.pause_play()
        app.advance(10)
        assert app.game.tick == GIFT_SHOT
        await pilot.press("q")
        assert isinstance(app.screen, TitleScreen)
        await choose(pilot, "High scores")
        assert "[b]x" in await shown(pilot)
    assert [entry.player for entry in Scores(tmp_path / "home").entries(CAMPAIGN)] == ["key"]


async def test_a_kiosk_shows_no_path_no_own_levels_and_no_way_out_to_the_shell(tmp_path, monkeypatch):
    write_levels(tmp_path / "home" / "levels")
    (tmp_path / "home" / "settings.toml").write_text("broken")
    async with small_app(tmp_path, (160, 48), kiosk=True, levels_folder=write_levels(tmp_path / "host")) as (
        app,
        pilot,
    ):
        suspended = []
        monkeypatch.setattr(app, "action_suspend_process", lambda: suspended.append(True))
        await pilot.press("ctrl+z", "ctrl+p", "?")
        seen = await shown(pilot)
        await pilot.press("escape")
        await choose(pilot, "Levels")
        await pilot.press("down", "down")
        seen += await shown(pilot)
        assert ("[red]host" in seen, "tell the host" in seen, "Tell the host" in seen) == (True, True, True)
        assert [word for word in ("[red]levels", "Suspend", ".toml", "/") if word in seen] == []
        await pilot.press("up", "enter")
        assert (suspended, app.game.level.paths) == ([], ())


def test_a_kiosk_takes_no_command():
    result = CliRunner().invoke(main, ["--kiosk", "levels"])
    assert (result.exit_code, "takes no command" in result.stderr) == (2, True)


async def test_a_kiosks_debugger_and_warnings_do_not_say_where_a_level_is_kept(tmp_path):
    folder = tmp_path / "private"
    folder.mkdir()
    write_siege(folder)
    runaway = "<repeat><times>999999999</times><action><fire><bullet/></fire></action></repeat>"
    (folder / "rain.xml").write_text(RAIN.replace("<wait>20</wait>", f"<wait>20</wait>{runaway}"))
    async with small_app(tmp_path, (160, 48), kiosk=True, levels_folder=folder) as (app, pilot):
        await choose(pilot, "Levels")
        await pilot.press("end", "enter")
        await pilot.press("i", "7")
        app.advance(5)
        app.screen.debug_state.pick(FIRST_DROP)
        app.advance(20)
        seen = await shown(pilot)
        assert "rain.xml:4: the pattern was stopped" in seen
        app.clear_notifications()
        for page in "1234567890":
            await pilot.press(page)
            seen += await shown(pilot)
        assert "pattern   rain.xml:3" in seen
        assert "private" not in seen


async def test_a_board_that_scrolls_shows_the_whole_of_each_entry_in_the_smallest_window(tmp_path):
    async with small_app(tmp_path, (64, 20)) as (_, pilot):
        scores = Scores(tmp_path / "home")
        for number in range(20):
            enter(scores, player=f"key{number}", name=f"pilot{number}")
        await choose(pilot, "High scores")
        await pilot.press("end")
        assert entry_text(CAMPAIGN, scores.entries(CAMPAIGN)[-1]) in await shown(pilot)


async def test_practice_starts_with_the_chosen_power_and_hp_and_then_shows_the_capture(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        app.records.reach(PracticePoint("one", "The Eye", 1))
        await choose(pilot, "Practice")
        await pilot.press("down", "down", "left", "left", "plus", "enter")
        (ship,) = app.session.hud.pilots
        assert (ship.power, ship.health.current) == (2, 1)
        await win_stage(pilot)
        await pilot.press("q")
        assert re.search(r"Stare +1 of 1", await shown(pilot))
        await pilot.press("enter")
        assert app.game.replay().stages[0].record.setup.start.phase == 1


async def test_the_daily_runs_date_is_on_the_title_the_hud_and_the_board(tmp_path):
    async with small_app(tmp_path, (64, 20)) as (app, pilot):
        await pilot.press("down", "down", "down")
        screens = [await shown(pilot)]
        await pilot.press("enter")
        await crash(pilot)
        screens.append(await shown(pilot))
        await pilot.press("q")
        await choose(pilot, "High scores")
        screens.append(await shown(pilot))
        assert [app.session.run.board.day in screen for screen in screens] == [True] * 3
