"""What a program or a test does with the apps and the widget."""

import subprocess
import sys

import pytest
from textual.app import App

from tests.ui.debugger.debugging import lines_of
from tui_shmup import Behaviour, ContentError, EditorApp, Fired, Game, GameView, Input, ShmupApp, load_level
from tui_shmup.store import files
from tui_shmup.store.profile import Profile
from tui_shmup.store.records import Records

FIRE = Input(fire=True)


async def test_a_listener_given_before_the_app_runs_outlasts_a_retry_and_a_step_back():
    app = ShmupApp("lesson", realtime=False, debug=True)
    ticks = []
    unsubscribe = app.on(Fired, lambda event: ticks.append(event.tick))
    async with app.run_test() as pilot:
        app.advance(12, FIRE)
        await pilot.press("r")
        app.advance(11, FIRE)
        await pilot.press("[", "p")
        app.advance(1, FIRE)
        unsubscribe()
        app.advance(30, FIRE)
    assert ticks == [1, 11, 1, 11, 11]


async def test_advance_flies_with_the_given_inputs_before_and_while_the_app_runs():
    app = ShmupApp("lesson", realtime=False)
    app.advance(2, Input(dx=1))
    async with app.run_test():
        app.advance(1, None)
        app.advance(1)
        assert app.game.replay().inputs == (Input(dx=1), Input(dx=1), Input(), FIRE)


@pytest.mark.parametrize("is_real", [True, False])
async def test_a_pilot_stores_a_score_only_in_a_home_that_the_test_chose(monkeypatch, tmp_path, is_real):
    if is_real:
        monkeypatch.setattr(files, "INHERITED_HOME", str(tmp_path / "home"))
    app = ShmupApp("lesson", realtime=False)
    async with app.run_test():
        app.advance(200)
        assert app.game.score
        app.game.damage(1, 3)
        app.advance(1)
    assert (tmp_path / "home").exists() != is_real
    assert any(files.data_folder(app.data_dir).iterdir())


class Bonus(Behaviour):
    def __init__(self):
        self.points = 0

    def on_tick(self, game):
        self.points += 1
        game.add_score(self.points)


async def test_a_behaviour_is_reset_by_a_retry_and_taken_back_by_a_rewind():
    app = ShmupApp("lesson", realtime=False, debug=True, behaviours=[Bonus()])
    async with app.run_test() as pilot:
        app.advance(9)
        await pilot.press("r")
        app.advance(4)
        await pilot.press("[", "p")
        app.advance(2)
        assert app.game.score == 1 + 2 + 3 + 4 + 5


async def test_a_campaign_with_a_behaviour_enters_no_board_and_is_not_saved(tmp_path):
    app = ShmupApp(realtime=False, behaviours=[Bonus()])
    async with app.run_test() as pilot:
        await pilot.press("enter")
        await pilot.pause()
        app.advance(70)
        assert (app.game.behaviours[0].points, app.session.run.board, app.session.run.opens_practice) == (
            70,
            None,
            False,
        )
    assert not Records(tmp_path / "home", Profile(), print, background=False).saved_runs().result()


async def test_a_game_view_shows_the_game_as_it_was_when_last_refreshed():
    game = Game(load_level("lesson"))
    start = game.copy()
    view = GameView(game)
    view.styles.border = ("round", "white")
    async with App().run_test() as pilot:
        await pilot.app.mount(view)
        await pilot.pause()
        before = lines_of(pilot.app)
        game.move(1, (5, 5))
        view.refresh()
        await pilot.pause()
        assert before != lines_of(pilot.app)
        view.game = start
        await pilot.pause()
        assert (before, before[0][0], game.tick) == (lines_of(pilot.app), "╭", 0)


def test_the_editor_refuses_a_bad_path_at_once(tmp_path):
    with pytest.raises(ContentError, match="there is no folder"):
        EditorApp(str(tmp_path / "nowhere" / "a.toml"))


def test_loading_the_pytest_plugin_imports_neither_numpy_nor_textual():
    code = "import sys, tui_shmup.pytest_plugin; print({'numpy', 'textual'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_game_view_says_what_it_needs():
    with pytest.raises(TypeError, match="expected a Game"):
        GameView(load_level("lesson"))
