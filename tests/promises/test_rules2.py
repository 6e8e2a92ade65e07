"""Runs under version 2 of the rules. Never regenerate these files."""

from pathlib import Path

import pytest

from tui_shmup import Behaviour, load_replay

STORED = Path(__file__).with_name("rules2")
RUNS = [
    ("commands", 120, 27),
    ("coop", 300, 600),
    ("boss", 480, 20),
    ("bouncy_heap", 120, 0),
    ("spinning_bat", 120, 0),
]

pytestmark = pytest.mark.usefixtures("no_built_in_levels")


@pytest.mark.parametrize(("name", "ticks", "score"), RUNS)
def test_a_stored_run_of_version_2_verifies(name, ticks, score):
    replay = load_replay(STORED / f"{name}.replay")
    game = replay.play()
    assert (replay.stages[0].record.rules, game.tick, game.score) == (2, ticks, score)


def test_a_stored_run_for_two_has_each_pilots_inputs():
    replay = load_replay(STORED / "coop.replay")
    assert [sum(one.away for one in replay.inputs_of(pilot)) for pilot in (0, 1)] == [0, 69]


def test_a_stored_run_verifies_with_the_behaviour_that_it_names():
    class Interest(Behaviour):
        def on_tick(self, game):
            game.add_score(2)

    replay = load_replay(STORED / "behaviour.replay")
    assert (replay.behaviours, replay.play(behaviours=[Interest()]).score) == (("Interest",), 122)
