import pytest
from pytest import approx

from tests.scenes import at, ball, heard, hp, layers, make_game, make_level, prefab, run
from tui_shmup import Damaged, Game, Input, Released, Spawned
from tui_shmup.game.game import hud_of
from tui_shmup.game.setup import Carry

BOMB = Input(bomb=True)
LAYERS = layers(("bullet", "default"), ("bullet", "ring"), ("foe", "ring"), ("default", "default"))
PREFABS = {
    "bullet": prefab(ball(radius=0.1, layer="bullet", damage_on_contact={})),
    "foe": prefab(ball(layer="foe", health={"max": 9}, score=100)),
    "blast": prefab(
        ball(layer="ring", cancels_bullets=True, damage_on_contact={"damage": 4, "release_self_on_hit": False})
    )
    | {"grow": 60, "lifetime": 0.2},
    "gift": prefab(ball(pickup={"power": 1, "bombs": 1, "score": 50})),
}
RING = {"collider": {"layer": "ring", "circle": 1.5, "hurtbox": False}, "graze": {"score": 7, "chain": 0.5}}


def level_with(bomb=None, ship=None, **tables):
    """The ship has the id 1."""
    pilot = ball(radius=0.1, pilot={"max_power": 3}, health={"max": 3}, bomb={"blast": "blast"} | (bomb or {}))
    return make_level(pilot | (ship or {}), layers=LAYERS, prefabs=PREFABS | tables.pop("prefabs", {}), **tables)


def game_with(*arguments, **tables):
    return Game(level_with(*arguments, **tables))


def hud(game):
    return hud_of(game)


def ship(game):
    return hud(game).pilots[0]


def kill(game, count=1):
    for _ in range(count):
        game.damage(game.spawn("foe", (5, 5)), 9)


def test_a_bomb_cancels_bullets_hurts_each_enemy_once_and_protects_the_ship():
    game = game_with()
    bullet, foe, events = game.spawn("bullet", (3, 0)), game.spawn("foe", (0, 4)), heard(game, Released)
    run(game, 30, BOMB)
    assert [(event.target == bullet, event.reason) for event in events] == [(True, "cancelled"), (False, "expired")]
    assert (hp(game, foe), ship(game).bombs, ship(game).health.invulnerable) == (5, 2, True)


def test_with_no_bombs_left_the_key_does_nothing():
    game = game_with({"count": 0})
    game.step(BOMB)
    assert (game.ids(), ship(game).health.invulnerable) == ([1], False)


def test_a_hit_lands_at_once_unless_a_level_asks_for_late_bombs():
    game = game_with()
    game.spawn("bullet", (0, 0))
    game.step()
    assert hp(game, 1) == 2


@pytest.mark.parametrize(("ticks_late", "left"), [(9, 3), (10, 2)])
def test_a_bomb_up_to_150_ms_late_cancels_a_hit(ticks_late, left):
    game = game_with({"late": 0.15})
    bullet, events = game.spawn("bullet", (0, 0)), heard(game, Damaged)
    run(game, ticks_late)
    run(game, 20, BOMB)
    assert hp(game, 1) == left
    assert [(event.source, event.struck_at, event.tick) for event in events] == [(bullet, 1, 10)] * (3 - left)


@pytest.mark.parametrize(("difficulty", "left", "bombs"), [("easy", 3, 2), ("normal", 2, 3)])
def test_below_its_rank_a_hit_sets_off_a_bomb_by_itself(difficulty, left, bombs):
    game = Game(level_with({"automatic_below_rank": 0.2}), difficulty=difficulty)
    game.spawn("bullet", (0, 0))
    game.step()
    assert (hp(game, 1), ship(game).bombs) == (left, bombs)


def test_a_hit_can_clear_the_bullets_nearby():
    game = game_with(ship={"health": {"max": 3, "spawn_on_hit": "blast"}})
    near, far = game.spawn("bullet", (2, 0)), game.spawn("bullet", (8, 7))
    game.damage(1, 1)
    run(game, 30)
    assert (game.inspect(near), game.inspect(far) is not None) == (None, True)


def test_each_bullet_is_grazed_once():
    game = game_with(ship={"children": [RING]})
    bullet = game.spawn("bullet", (1, 0))
    for place in ((5, 0), (1, 0), (5, 0)):
        game.step()
        game.move(bullet, place)
    assert (hud(game).grazes, game.score, hp(game, 1)) == (1, 7, 3)


def test_grazing_pays_nothing_without_risk():
    game = game_with(ship={"children": [RING]})
    game.set_invulnerable(1, True)
    game.spawn("bullet", (1, 0))
    game.step()
    assert (hud(game).grazes, game.score) == (0, 0)


def test_kills_and_grazes_raise_the_multiplier_up_to_its_most():
    game = game_with(ship={"children": [RING]}, chain={"links": 2, "max": 3})
    kill(game)
    game.spawn("bullet", (1, 0))
    game.spawn("bullet", (-1, 0))
    game.step()
    assert (hud(game).chain.multiplier, game.score) == (2, 100 + 7 + 14)
    kill(game, 9)
    assert hud(game).chain.multiplier == 3


def test_the_chain_loses_a_step_when_idle_and_all_of_it_on_a_hit():
    game = game_with(chain={"links": 2, "seconds": 1})
    kill(game, 6)
    run(game, 59)
    assert hud(game).chain.multiplier == 4
    game.step()
    assert hud(game).chain.multiplier == 3
    game.damage(1, 1)
    assert (hud(game).chain.multiplier, hud(game).chain.best) == (1, 4)


def test_drops_follow_their_weights():
    drops = [{"prefab": "gift", "weight": 1, "count": 2}, {"weight": 3}]
    game = game_with(prefabs={"foe": PREFABS["foe"] | {"drops": drops}})
    events = heard(game, Spawned)
    kill(game, 400)
    gifts = [event.at for event in events if event.prefab == "gift"]
    assert 160 < len(gifts) < 240
    assert set(gifts) == {(4.5, 5), (5.5, 5)}


def test_pickups_give_power_and_bombs_up_to_their_most():
    game = game_with({"max": 4})
    for _ in range(5):
        game.spawn("gift", (0, 0))
    game.step()
    assert (ship(game).power, ship(game).bombs, game.score) == (3, 4, 250)


@pytest.mark.parametrize(
    ("power", "focus", "expected"), [(1, False, [1, 2, 1]), (1, True, [1, 3, 1, 3]), (2, False, [1, 2, 4, 1, 4])]
)
def test_muzzles_fire_by_power_focus_and_volley(power, focus, expected):
    muzzles = [{}, {"when": "spread", "every": 2}, {"when": "focus"}, {"power": 2}]
    weapon = {"projectile": "foe", "muzzles": [muzzle | {"at": [i + 1, 0]} for i, muzzle in enumerate(muzzles)]}
    game = game_with(ship={"weapon": weapon}, power=power)
    events = heard(game, Spawned)
    run(game, 11, Input(fire=True, focus=focus))
    assert [event.at[0] for event in events] == expected


def test_winning_pays_the_tally():
    game = game_with(goal={"defeat": "foe"}, tally={"clear": 1000, "hp": 10, "bombs": 1, "no_hit": 500})
    game.damage(1, 1)
    kill(game)
    run(game, 3)
    assert hud(game).bonuses == (("clear", 1, 1000), ("hp", 2, 20), ("bombs", 3, 3), ("no_hit", 0, 0))
    assert game.score == 1123


def dead_with_a_continue():
    game = Game(level_with(), carry=Carry(score=900, continues=1))
    game.damage(1, 3)
    return game


def test_a_continue_acts_before_the_outcome_and_costs_the_score():
    game = dead_with_a_continue()
    run(game, 30, BOMB)
    assert (game.outcome, hp(game, 1), ship(game).continue_in) == ("playing", 0, 9.5)
    run(game, 30, BOMB)
    assert (game.outcome, hp(game, 1), game.score, hud(game).continues, ship(game).bombs) == ("playing", 3, 0, 0, 3)
    run(game, 180)
    game.damage(1, 3)
    assert game.outcome == "lost"


def test_a_continue_that_is_not_taken_loses():
    game = dead_with_a_continue()
    run(game, 599)
    assert game.outcome == "playing"
    game.step()
    assert (game.outcome, game.score) == ("lost", 900)


def test_a_pulse_warns_before_it_hurts_and_then_repeats():
    jet = ball(pulse={"delay": 0.5, "warning": 0.25, "on": 0.25, "off": 0.5})
    game = make_game(ball(health={"max": 9}), jet | {"damage_on_contact": {"release_self_on_hit": False}})
    events = heard(game, Damaged)
    run(game, 170)
    assert [event.tick for event in events] == [46, 106, 166]


def test_a_tracking_laser_holds_still_from_its_warning_on():
    laser = ball(3, 3, track=600, pulse={"delay": 0.5, "warning": 1})
    game = make_game({"pilot": {}}, laser)
    run(game, 30)
    run(game, 80, Input(dx=1))
    assert game.inspect(2).angle == approx(45)


def test_homing_turns_toward_the_nearest_living_target_in_range():
    missile = ball(velocity=[0, 6], homing={"layer": "foe", "turn": 60, "range": 6})
    foes = [ball(x, 0, layer="foe", health={"remove_on_death": False}) for x in (-2, 5, -8)]
    game = make_game(missile, *foes, layers=LAYERS)
    game.damage(2, 1)
    run(game, 30)
    assert game.inspect(1).velocity == approx((3, 27**0.5))


def test_a_path_can_wait_at_a_point_and_loop_from_one():
    path = {"points": [[0, -1], [1, -1]], "speed": 1, "smooth": False, "wait": 1, "loop": True, "loop_from": 1}
    game, places = make_game({"path": path}), []
    for _ in range(6):
        run(game, 60)
        places.append(at(game, 1))
    assert places == [approx((x, -1)) for x in (0, 0, 1, 0, 1, 0)]


def test_a_loop_from_the_last_point_stays_there():
    game = make_game({"path": {"points": [[1, -2], [0, -4]], "loop": True, "loop_from": 2}})
    run(game, 200)
    assert at(game, 1) == approx((0, -4))
