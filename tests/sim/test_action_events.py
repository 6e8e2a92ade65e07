"""Shots, grazes, pickups and bombs are reported, with who did it as the target."""

import pytest

from tests.scenes import ball, heard, make_game, prefab, run
from tests.sim.test_arcade import BOMB, RING, game_with, level_with
from tui_shmup import Bombed, Collected, Fired, Game, Grazed, Input

SHOT = {"shot": prefab(ball(velocity=[0, 9]))}


def test_a_volley_is_one_event_that_lists_its_projectiles():
    weapon = {"projectile": "shot", "muzzles": [{"at": [-1, 0]}, {"at": [1, 0]}]}
    game = make_game({"at": [2, 3], "pilot": {}, "weapon": weapon}, prefabs=SHOT)
    events = heard(game, Fired)
    game.step()
    game.step(Input(fire=True))
    [event] = events
    assert (event.tick, event.target, event.at, event.by_pilot) == (2, 1, (2, 3), True)
    assert (event.projectiles, event.projectile_prefab) == ((2, 3), "shot")


def test_a_pattern_reports_its_bullets_even_if_it_then_vanishes():
    fire = "<fire><bullet/></fire>"
    pattern = f'<bulletml><action label="top">{fire * 3}<vanish/></action></bulletml>'
    game = make_game({"pattern": {"file": "a.xml", "bullet": "shot"}}, prefabs=SHOT, files={"a.xml": pattern})
    events = heard(game, Fired)
    run(game, 5)
    assert [(event.target, event.projectiles, event.by_pilot) for event in events] == [(1, (2, 3, 4), False)]


def test_a_graze_is_the_pilots_and_names_the_bullet():
    game = game_with(ship={"children": [RING]})
    bullet = game.spawn("bullet", (1, 0))
    events = heard(game, Grazed)
    run(game, 3)
    assert [(event.target, event.actor, event.actor_at, event.points) for event in events] == [(1, bullet, (1, 0), 7)]


def test_a_pickup_says_what_it_gives():
    game = game_with()
    gift = game.spawn("gift", (0.25, 0))
    events = heard(game, Collected)
    run(game, 3)
    [event] = events
    assert (event.target, event.actor, event.actor_prefab, event.actor_at) == (1, gift, "gift", (0.25, 0))
    assert (event.gives, event.points) == (("power", "bombs", "score"), 50)


@pytest.mark.parametrize(
    ("bomb", "is_hit", "automatic", "saved"),
    [({}, False, False, False), ({"late": 0.15}, True, False, True), ({"automatic_below_rank": 1}, True, True, True)],
)
def test_a_bomb_says_what_set_it_off_and_whether_it_cancelled_a_hit(bomb, is_hit, automatic, saved):
    game = Game(level_with(bomb))
    events = heard(game, Bombed)
    if is_hit:
        game.spawn("bullet", (0, 0))
    game.step()
    run(game, 5, BOMB)
    assert [(event.target, event.bombs, event.automatic, event.saved) for event in events] == [(1, 2, automatic, saved)]
