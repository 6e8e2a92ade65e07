import itertools

import pytest

from tests.scenes import STATIC, at, ball, block, hp, layers, make_game, make_level
from tui_shmup import Game, Input, load_level
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import SKILLS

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


@pytest.mark.parametrize("skill", ["average", "best"])
def test_it_steps_out_of_the_lane_of_a_wide_bosss_dash(skill):
    dash = {"to": [0, -6], "aim": "x", "warning": 1.2, "seconds": 0.5}
    phase = {"name": "Dash", "attack": "bullet", "at": [0, 1], "moves": [dash, {"to": [0, 5], "wait": 1}]}
    boss = {"title": "Ram", "entrance": 0.5, "phases": [phase]}
    game = sky(block(0, 5, 7, 3, boss=boss, health={}, damage_on_contact={"release_self_on_hit": False}))
    flown(game, 440, Autopilot(SKILLS[skill]))
    assert hp(game, 1) == 3


def test_it_flies_up_for_gems():
    gems = [ball(x, 6, pickup={"gem": True}) for x in range(-7, 8, 2)]
    game = sky(*gems, gems={"prefab": "shot", "fall": 0})
    flown(game, 120)
    assert game.score == 800


def test_it_can_fly_the_second_pilot():
    game = sky(SHIP | {"at": [8, 5]})
    autopilot = Autopilot(pilot=1)
    for _ in range(150):
        game.step(Input(), autopilot.fly(game))
    assert (at(game, 1), at(game, 2)) == ((0, -5), pytest.approx((0, -4.8), abs=1))


def test_a_models_mistakes_follow_the_seed_and_a_worse_one_is_hit_more():
    rain = [
        {"prefab": "bullet", "time": i / 12, "at": [i * 7.3 % 17 - 8.5, 8], "mover": {"velocity": [0, -7]}}
        for i in range(120)
    ]
    ship = SHIP | {"health": {"max": 99}, "collider": {"circle": 0.4, "layer": "ship"}}
    level = make_level(ship, layers=LAYERS, prefabs={"bullet": BULLET, "shot": {}}, waves=rain)

    def flight(skill, seed):
        game = Game(level, seed=seed)
        return flown(game, 600, Autopilot(SKILLS[skill])), hp(game, 1)

    first, second = flight("novice", 1), flight("novice", 2)
    assert first == flight("novice", 1) != second
    assert first[1] + second[1] < 2 * flight("best", 1)[1]
