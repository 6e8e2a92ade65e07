import math

import pytest
from pytest import approx

from tests.scenes import at, heard, hp, run
from tui_shmup import Damaged, Game, Input, Released, Spawned, load_level

LESSON = load_level("lesson")


@pytest.fixture
def game():
    return Game(LESSON)


def test_one_bullet_damages_and_two_kill(game):
    middle = game.find("middle")
    game.step(Input(fire=True))
    run(game, 70)
    assert (hp(game, middle), game.kills) == (1, 0)
    game.step(Input(fire=True))
    run(game, 70)
    assert (game.inspect(middle), game.kills, game.score) == (None, 1, 10)


def test_a_ram_costs_the_player_one_hp(game):
    events = heard(game, Damaged)
    run(game, 600)
    assert [(event.name, event.source_name, event.current) for event in events] == [("player", "middle", 2)]


def test_an_unshot_enemy_leaves_below_minus_ten_with_no_kill(game):
    events = heard(game, Released)
    run(game, 600)
    assert [(event.name, event.reason) for event in events] == [(n, "left_screen") for n in ("left", "middle", "right")]
    assert all(-10.06 < event.at[1] < -10 for event in events)
    assert (game.kills, game.score, game.outcome) == (0, 0, "playing")


def test_the_player_is_still_there_at_zero_hp_and_no_longer_flies_or_fires(game):
    player = game.find("player")
    game.damage(player, 3)
    assert game.outcome == "lost"
    run(game, 10, Input(dx=1, fire=True))
    assert (game.inspect(player).health.dead, at(game, player), game.pools()["laser"].peak) == (True, (0, -6), 0)


def test_a_decided_outcome_never_changes(game):
    game.damage(game.find("player"), 3)
    game.set_max_health(game.find("player"), 3)
    game.step()
    assert game.outcome == "lost"


def test_the_weapon_fires_six_pooled_shots_a_second(game):
    events = heard(game, Spawned)
    run(game, 600, Input(fire=True))
    assert [event.tick for event in events] == list(range(1, 600, 10))
    assert game.pools()["laser"].created == 20


def test_tapping_fire_is_no_faster_than_holding_it(game):
    events = heard(game, Spawned)
    for tick in range(60):
        game.step(Input(fire=tick % 2 == 0))
    assert len(events) == 6


@pytest.mark.parametrize(
    ("pilot_input", "distance"),
    [(Input(dx=1), 4), (Input(dx=1, dy=1), 4), (Input(dx=0.5), 4 * 64 / 127), (Input(dx=1, focus=True), 1.8)],
)
def test_movement_is_instant_and_diagonals_are_no_faster(game, pilot_input, distance):
    run(game, 30, pilot_input)
    run(game, 5)
    assert math.dist(at(game, game.find("player")), (0, -6)) == approx(distance)


def test_the_ship_stays_on_the_screen(game):
    run(game, 200, Input(dx=-1, dy=-1))
    assert at(game, game.find("player")) == (-8.5, -7.5)
    game.move(game.find("player"), (500, 0))
    game.step()
    assert at(game, game.find("player")) == (8.5, 0)
