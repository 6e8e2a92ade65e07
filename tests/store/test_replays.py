import itertools

import pytest

from tests.scenes import ball, make_level
from tui_shmup import Game, load_replay
from tui_shmup.game.game import mark_run
from tui_shmup.game.modes import Board
from tui_shmup.store.replays import MOST_RECENT, ReplayStore

_run_numbers = itertools.count()


def keep(replays, replay, board=None, run_id=None):
    stages = [stage.record for stage in replay.stages]
    replays.keep_recent(stages, run_id or f"{next(_run_numbers):06}")
    replays.keep_if_best(stages, board or Board("level", "normal"))


def scoring(score, difficulty="normal"):
    game = Game(make_level(ball(damage_on_contact={}), ball(health={}, score=score)), difficulty=difficulty)
    game.step()
    return game


def test_only_the_latest_runs_are_kept_and_the_best_outlasts_them(tmp_path):
    replays = ReplayStore(tmp_path)
    for score in [500, *range(1, MOST_RECENT + 2)]:
        keep(replays, scoring(score).replay())
    assert [kept.score for kept in replays.recent()] == list(range(MOST_RECENT + 1, 1, -1))
    assert [load_replay(kept.path).play().score for kept in replays.best()] == [500]


def test_each_difficulty_has_its_own_best(tmp_path):
    replays = ReplayStore(tmp_path)
    for score, difficulty in [(10, "easy"), (5, "hard"), (20, "easy")]:
        keep(replays, scoring(score, difficulty).replay())
    assert {(kept.difficulty, kept.score) for kept in replays.best()} == {("easy", 20), ("hard", 5)}


@pytest.mark.parametrize("mark", ["edited", "rewound", "slowed"])
def test_a_marked_run_is_kept_but_is_never_the_best(tmp_path, mark):
    replays, game = ReplayStore(tmp_path), scoring(99)
    if mark == "edited":
        game.set_layers_collide("default", "default", False)
    else:
        mark_run(game, mark)
    keep(replays, game.replay())
    assert ([kept.marks for kept in replays.recent()], replays.best()) == ([{mark}], [])


def test_a_damaged_file_is_left_out_and_can_be_beaten(tmp_path):
    replays = ReplayStore(tmp_path)
    keep(replays, scoring(50).replay())
    replays.best()[0].path.write_bytes(b"junk")
    assert replays.best() == []
    keep(replays, scoring(1).replay())
    assert [kept.score for kept in replays.best()] == [1]


def test_a_best_run_from_a_newer_release_is_not_overwritten(tmp_path):
    replays = ReplayStore(tmp_path)
    keep(replays, scoring(50).replay())
    newer = replays.best()[0].path.read_bytes().replace(b"replay 1", b"replay 2", 1)
    replays.best()[0].path.write_bytes(newer)
    keep(replays, scoring(1).replay())
    assert newer in [path.read_bytes() for path in (replays.folder / "best").glob("*.replay")]


def test_a_replay_that_the_player_put_on_the_shelf_is_never_removed(tmp_path):
    replays = ReplayStore(tmp_path)
    (replays.folder / "recent").mkdir(parents=True)
    scoring(500).replay().save(replays.folder / "recent/from Ada.replay")
    for score in range(MOST_RECENT + 1):
        keep(replays, scoring(score).replay())
    assert [kept.score for kept in replays.recent()] == [*range(MOST_RECENT, 0, -1), 500]


def test_a_run_that_goes_on_has_one_recent_replay(tmp_path):
    replays = ReplayStore(tmp_path)
    for score in (1, 2):
        keep(replays, scoring(score).replay(), run_id="same")
    assert [kept.score for kept in replays.recent()] == [2]


def test_level_files_of_one_name_and_editions_each_have_their_own_best(tmp_path):
    replays = ReplayStore(tmp_path)
    for score, differs in enumerate(({"level": "a"}, {"level": "b"}, {"edition": 1}, {"edition": 2}), start=1):
        keep(replays, scoring(score).replay(), Board("stage", "normal", **differs))
    assert {kept.score for kept in replays.best()} == {1, 2, 3, 4}
