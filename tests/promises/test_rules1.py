"""Runs under version 1 of the rules. Release 1.0.0 stored these files: never regenerate them."""

from pathlib import Path

import pytest

from tui_shmup import load_replay

STORED = Path(__file__).with_name("rules1")
RUNS = [
    ("bouncy_heap", 120, 0, "playing"),
    ("spinning_bat", 240, 0, "playing"),
    ("moving_pad", 240, 0, "playing"),
    ("lesson", 1800, 30, "playing"),
    ("patrol", 3000, 9850, "playing"),
    ("ascent", 1200, 0, "playing"),
    ("endless", 3000, 83380, "playing"),
    ("stage1", 8573, 758260, "won"),
    ("stage2", 10474, 802020, "won"),
    ("stage3", 9113, 892670, "won"),
    ("stage4", 9186, 613140, "won"),
    ("stage5", 9260, 1230870, "won"),
    ("stage6", 9751, 1923510, "won"),
    ("continue", 3740, 8570, "lost"),
]


@pytest.mark.parametrize(("name", "ticks", "score", "outcome"), RUNS)
def test_a_stored_run_verifies(name, ticks, score, outcome):
    game = load_replay(STORED / f"{name}.replay").play()
    assert (game.tick, game.score, game.outcome) == (ticks, score, outcome)


def test_an_old_run_that_is_played_further_keeps_its_rules(tmp_path):
    game = load_replay(STORED / "spinning_bat.replay").play()
    for _ in range(60):
        game.step()
    game.replay().save(tmp_path / "longer.replay")
    assert load_replay(tmp_path / "longer.replay").play().checksum() == game.checksum()
