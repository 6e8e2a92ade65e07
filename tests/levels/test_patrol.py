import pytest

from tests.levels.dodger import TICKS_PER_DECISION, decide
from tui_shmup import Died, Game, Input, load_level

LEVEL = load_level("patrol")
LONGEST = 180 * 60


@pytest.mark.slow
def test_a_simple_player_beats_the_boss_in_about_two_minutes():
    game = Game(LEVEL)
    dead = set()
    game.on(Died, lambda event: dead.add(event.prefab))
    while game.outcome == "playing" and game.tick < LONGEST:
        pilot_input = decide(game)
        for _ in range(TICKS_PER_DECISION):
            game.step(pilot_input)
    assert game.outcome == "won"
    assert 105 * 60 < game.tick < 150 * 60
    assert {"harrow", "harrow_turret"} <= dead


@pytest.mark.parametrize("fire", [False, True])
def test_a_ship_that_never_moves_loses(fire):
    game = Game(LEVEL)
    while game.outcome == "playing" and game.tick < LONGEST:
        game.step(Input(fire=fire))
    assert game.outcome == "lost"


def test_no_wave_appears_inside_the_screen():
    assert all(abs(x) > 9 or abs(y) > 8 for x, y in (arrival.placement.at for arrival in LEVEL.arrivals))
