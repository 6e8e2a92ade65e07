import datetime

import pytest

from tests.small_campaign import BOMB, FIRE, GIFT_SHOT, LEFT, WON, small_catalogue, small_level
from tui_shmup import Input, load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.demo import DemoScene
from tui_shmup.play.modes.level_folder import BrokenLevel, levels_in, without_paths
from tui_shmup.play.modes.runs import CampaignRun, Choices, daily_run, level_run

CHOICES = Choices(seed=1, difficulty="normal", ship="lance")


@pytest.fixture
def catalogue(tmp_path):
    return small_catalogue(tmp_path / "levels")


def fly(run, game, *moves):
    for ticks, pilot_input in moves:
        for _ in range(ticks):
            run.before_step(game, [pilot_input])
            game.step(pilot_input)


def continued(catalogue):
    run = CampaignRun(catalogue.stages, CHOICES)
    game = run.new_game()
    fly(run, game, (GIFT_SHOT, FIRE), (20, LEFT), (60, Input()), (1, BOMB))
    return run, game


def test_the_run_before_its_first_continue_stands_if_it_scored_more(catalogue):
    run, game = continued(catalogue)
    best = run.result(game).ranked
    assert (game.score, best.score, best.continues, best.replay.play().score) == (0, 100, 0, 100)


def test_a_run_that_does_better_after_a_continue_stands_whole(catalogue):
    run, game = continued(catalogue)
    fly(run, game, (15, Input(dx=1)), (WON, FIRE))
    best = run.result(game).ranked
    assert (game.outcome, best.score, best.continues) == ("won", game.score, 1)


def test_an_edited_run_has_no_result_for_the_board(catalogue):
    run = level_run(catalogue.stages[0], CHOICES)
    game = run.new_game()
    game.heal(game.find("player"), 1)
    assert run.result(game).ranked is None


def test_the_daily_run_goes_by_the_date_in_utc(catalogue):
    times = ("2031-05-25T01:00+09:00", "2031-05-24T09:00-07:00", "2031-05-24T18:00-07:00")
    east, west, later = (
        daily_run(catalogue.level("endless"), CHOICES, datetime.datetime.fromisoformat(time)) for time in times
    )
    assert (east.board.day, later.board.day) == ("2031-05-24", "2031-05-25")
    assert east.choices.seed == west.choices.seed != later.choices.seed


def test_a_level_file_cannot_enter_a_built_in_board(catalogue):
    assert level_run(catalogue.level("endless"), CHOICES).board.mode == "custom: Forever"


def test_a_level_is_loaded_only_when_it_is_needed(catalogue, tmp_path):
    (tmp_path / "levels" / "two.toml").write_text("campaign = true\nbroken")
    fresh = Catalogue(tmp_path / "levels")
    assert (fresh.stage_ids, fresh.other_ids) == (["one", "two"], ["side"])
    assert CampaignRun(fresh.stages, CHOICES).new_game().level.name == "Shallows"


def test_the_quick_look_at_the_files_finds_the_real_campaign():
    assert Catalogue().stage_ids == [level for level in built_in_ids() if load_level(level).campaign]


def test_a_folder_lists_its_levels_and_their_errors_but_not_their_parts(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "art.toml").write_text("format = 1")
    (tmp_path / "mine" / "stage.toml").write_text(small_level("Mine", include=["art.toml"]))
    (tmp_path / "oops.toml").write_text("format = 1\nnmae = 'x'")
    mine, oops = levels_in(tmp_path)
    assert (mine.name, type(oops), oops.error.line) == ("Mine", BrokenLevel, 2)
    assert (len(mine.paths), without_paths(mine).paths) == (2, ())


def test_the_demo_fights_a_boss_with_the_chosen_ship(catalogue):
    scene = DemoScene(catalogue.stages, 3, "lance")
    while not scene.is_over:
        scene.step()
    game = scene.game
    assert (game.level.id, game.outcome, game.inspect(game.find("player")).prefab) == ("two", "won", "lance")
