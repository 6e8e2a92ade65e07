"""Continue on the title screen, and the keys that used to void or double a score."""

from tests.small_campaign import GIFT_SHOT, WON, small_level
from tests.ui.debugger.debugging import shown
from tests.ui.small_app import boards, choose, crash, small_app, win_stage
from tui_shmup.game.modes import Board

GRACE = 180  # ticks after a continue
CAMPAIGN = Board("campaign", "normal")


async def test_enter_continues_a_campaign_whose_one_entry_improves(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await win_stage(pilot)
        await pilot.press("enter")
        app.advance(100)
        left_at = app.game.checksum()
        async with small_app(tmp_path) as (_, second_window):
            assert "Continue" not in await shown(second_window)
    async with small_app(tmp_path) as (app, pilot):
        (before,) = boards(app)[CAMPAIGN]
        assert ("Continue campaign" in await shown(pilot), before.stage, before.cleared) == (True, 2, 0)
        await pilot.press("enter")
        await pilot.pause()
        app.advance(30)
        assert (app.game.checksum(), "READY 2" in await shown(pilot)) == (left_at, True)
        app.advance(60)
        await win_stage(pilot)
        await pilot.press("enter", "enter")
        assert "Continue" not in await shown(pilot)
        (entry,) = boards(app)[CAMPAIGN]
        replay = app.records.replay(entry.id).result()
        assert (entry.id, entry.cleared, replay.marks, replay.play().score) == (before.id, 1, set(), entry.score)
        assert [kept.score for kept in app.records.replays.recent()] == [entry.score]


async def test_a_new_run_ends_only_its_own_modes_saved_run_and_enters_a_killed_ones_score(tmp_path, monkeypatch):
    async with small_app(tmp_path) as (app, pilot):
        for mode in ("Endless", "Campaign"):
            await choose(pilot, mode)
            app.advance(60)
            with monkeypatch.context() as killed:
                killed.setattr(app.session, "_hand_over_result", lambda: None)
                await pilot.press("q", "q")
        assert boards(app) == {}
        await choose(pilot, "Campaign")
        app.advance(1)
        await pilot.press("q", "q")
        saved = app.records.saved_runs().result()
        assert [(run.board.mode, run.score) for run in saved] == [("campaign", 0), ("endless", 100)]
        assert [entry.score for entry in boards(app)[CAMPAIGN]] == [100]


async def test_a_daily_run_continues_on_its_own_days_board(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Daily run")
        app.advance(GIFT_SHOT)
        board = app.session.run.board
        await pilot.press("q", "q", "enter")
        await pilot.pause()
        assert (app.game.tick, app.session.run.board, app.session.status.heading) == (
            GIFT_SHOT,
            board,
            f"DAILY {board.day}",
        )
        await pilot.press("r")
        assert (app.game.tick, app.records.saved_runs().result(), len(boards(app)[board])) == (0, [], 1)


async def test_looking_back_after_a_clear_does_not_void_the_campaign(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await win_stage(pilot)
        await pilot.press("i", "<", "end", "i", "enter", "enter")
        await win_stage(pilot)
        assert [(entry.score, entry.cleared) for entry in boards(app)[CAMPAIGN]] == [(app.game.score, 1)]


async def test_dying_again_after_game_over_enters_nothing_twice_and_the_best_replay_is_the_boards(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        await crash(pilot)
        await pilot.press("t", "enter", "right")
        app.advance(20)
        await pilot.press("c")
        app.advance(GRACE)
        await pilot.press("left")
        for _ in range(3):
            app.advance(3 * WON)
            assert (app.game.outcome, app.game.score, app.session.status.best) == ("lost", 0, 100)
            await pilot.press("e", "p")
        assert [entry.score for entry in boards(app)[CAMPAIGN]] == [100]
        assert [kept.score for kept in app.records.replays.best()] == [100]


async def test_two_level_files_of_one_name_have_a_board_each(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / "home/levels" / folder).mkdir(parents=True)
        (tmp_path / "home/levels" / folder / "stage.toml").write_text(small_level("New level", description=folder))
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Levels")
        for _ in range(2):
            await pilot.press("down", "enter")
            app.advance(GIFT_SHOT)
            await pilot.press("q", "q")
        assert len({board.title for board in boards(app)}) == len(app.records.replays.best()) == 2
