import pytest

from tests.scenes import ball, make_level
from tui_shmup import Game, load_replay
from tui_shmup.game.game import mark_run
from tui_shmup.store.replays import MOST_RECENT, ReplayShelf


def scoring(score, difficulty="normal"):
    game = Game(make_level(ball(damage_on_contact={}), ball(health={}, score=score)), difficulty=difficulty)
    game.step()
    return game


def test_only_the_latest_runs_are_kept_and_the_best_outlasts_them(tmp_path):
    shelf = ReplayShelf(tmp_path)
    for score in [500, *range(1, MOST_RECENT + 2)]:
        shelf.keep(scoring(score).replay())
    assert [kept.score for kept in shelf.recent()] == list(range(MOST_RECENT + 1, 1, -1))
    assert [load_replay(kept.path).play().score for kept in shelf.best()] == [500]


def test_each_difficulty_has_its_own_best(tmp_path):
    shelf = ReplayShelf(tmp_path)
    for score, difficulty in [(10, "easy"), (5, "hard"), (20, "easy")]:
        shelf.keep(scoring(score, difficulty).replay())
    assert {(kept.difficulty, kept.score) for kept in shelf.best()} == {("easy", 20), ("hard", 5)}


@pytest.mark.parametrize("mark", ["edited", "rewound", "slowed"])
def test_a_marked_run_is_kept_but_is_never_the_best(tmp_path, mark):
    shelf, game = ReplayShelf(tmp_path), scoring(99)
    if mark == "edited":
        game.set_layers_collide("default", "default", False)
    else:
        mark_run(game, mark)
    shelf.keep(game.replay())
    assert ([kept.marks for kept in shelf.recent()], shelf.best()) == ([{mark}], [])


def test_a_damaged_file_is_left_out_and_can_be_beaten(tmp_path):
    shelf = ReplayShelf(tmp_path)
    shelf.keep(scoring(50).replay())
    shelf.best()[0].path.write_bytes(b"junk")
    assert shelf.best() == []
    shelf.keep(scoring(1).replay())
    assert [kept.score for kept in shelf.best()] == [1]


def test_a_best_run_from_a_newer_release_is_not_overwritten(tmp_path):
    shelf = ReplayShelf(tmp_path)
    shelf.keep(scoring(50).replay())
    newer = shelf.best()[0].path.read_bytes().replace(b"replay 1", b"replay 2", 1)
    shelf.best()[0].path.write_bytes(newer)
    shelf.keep(scoring(1).replay())
    assert newer in [path.read_bytes() for path in (shelf.folder / "best").glob("*.replay")]


def test_a_replay_that_the_player_put_on_the_shelf_is_never_removed(tmp_path):
    shelf = ReplayShelf(tmp_path)
    (shelf.folder / "recent").mkdir(parents=True)
    scoring(500).replay().save(shelf.folder / "recent/from Ada.replay")
    for score in range(MOST_RECENT + 1):
        shelf.keep(scoring(score).replay())
    assert [kept.score for kept in shelf.recent()] == [*range(MOST_RECENT, 0, -1), 500]
