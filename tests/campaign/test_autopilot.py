import itertools

import pytest

from tests.scenes import STATIC, at, ball, block, hp, layers, make_game
from tui_shmup import Game, Input, load_level
from tui_shmup.game.autopilot.pilot import Autopilot

LAYERS = layers(("ship", "default"), ("shot", "default"))
SHIP = ball(0, -5, 0.15, layer="ship", body={"kind": "dynamic"}, pilot={}, health={"max": 3})
BULLET = {"collider": {"circle": 0.3}, "damage_on_contact": {}}


def sky(*actors, ship=SHIP, **tables):
    shot = {"collider": {"circle": 0.3, "layer": "shot"}, "mover": {"velocity": [0, 20]}, "damage_on_contact": {}}
    return make_game(ship, *actors, layers=LAYERS, prefabs={"bullet": BULLET, "shot": shot}, **tables)


def flown(game, ticks, autopilot=None):
    autopilot, inputs = autopilot or Autopilot(), []
    for _ in range(ticks):
        inputs.append(autopilot.fly(game))
        game.step(inputs[-1])
    return inputs


@pytest.mark.parametrize("appears", range(60, 68))
def test_it_dodges_a_bullet_but_no_sooner_than_200_ms_after_it_appears(appears):
    runs = []
    for threatened in (False, True):
        game, autopilot = sky(), Autopilot()
        flown(game, appears, autopilot)
        if threatened:
            game.spawn("bullet", (at(game, 1)[0], -1), velocity=(0, -6))
        runs.append(flown(game, 80, autopilot))
    assert runs[0][:12] == runs[1][:12]
    assert (runs[0] != runs[1], hp(game, 1)) == (True, 3)


def test_it_takes_real_damage_from_what_it_cannot_see_in_time():
    game, autopilot = sky(), Autopilot()
    flown(game, 60, autopilot)
    game.spawn("bullet", (at(game, 1)[0], -20), velocity=(0, 60))
    flown(game, 30, autopilot)
    assert hp(game, 1) == 2


def test_it_does_not_see_past_the_screen():
    assert flown(sky(BULLET | {"at": [0, -11], "mover": {"velocity": [0, 4]}}), 50) == flown(sky(), 50)


def test_it_uses_only_the_keys_changes_direction_at_most_eight_times_a_second_and_never_copies(monkeypatch):
    monkeypatch.delattr(Game, "copy")
    game = Game(load_level("patrol"))
    ways = [(pilot_input.dx, pilot_input.dy) for pilot_input in flown(game, 900)]
    changes = [a != b for a, b in itertools.pairwise(ways)]
    assert 4 <= max(sum(changes[start : start + 60]) for start in range(len(changes))) <= 8
    assert {axis for way in ways for axis in way} == {-1, 0, 1}
    assert (game.kills > 10, game.replay().modified) == (True, False)


def test_it_steps_off_the_line_of_a_ram_without_wasting_a_bomb():
    ram = ball(0, 6, ram={"after": 1, "warning": 1}, damage_on_contact={})
    game = sky(ram, ship=SHIP | {"bomb": {"blast": "shot"}})
    assert not any(pilot_input.bomb for pilot_input in flown(game, 240))
    assert (hp(game, 1), game.inspect(2)) == (3, None)


def test_it_flies_round_a_wall_that_would_squeeze_it():
    game = sky(block(-3, 9, 14, 2, body=STATIC), camera={"scroll": [0, 3]})
    flown(game, 420)
    assert hp(game, 1) == 3


def test_it_shoots_a_switch_to_open_a_door():
    door, switch = block(0, 12, 20, 1, name="door", body=STATIC), ball(6, 9, switch={"opens": ["door"], "latch": True})
    game = sky(door, switch, ship=SHIP | {"weapon": {"projectile": "shot"}}, camera={"scroll": [0, 2]})
    flown(game, 660)
    assert (hp(game, 1), game.inspect(2).collider_enabled) == (3, False)


def test_with_no_ship_it_has_nothing_to_do():
    assert set(flown(make_game(), 30)) == {Input(fire=True)}
