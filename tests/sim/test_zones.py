import pytest

from tests.scenes import STATIC, at, ball, block, heard, hp, layers, make_game, run
from tui_shmup import Damaged, Input, Released, Spawned
from tui_shmup.game.game import hud_of, world_of

SHAPES = [{"circle": 1}, {"box": [2, 2]}, {"polygon": [[0, 1], [1, -1], [0, -0.5], [-1, -1]]}]
SHIP = ball(
    name="ship",
    body={"kind": "dynamic"},
    health={"max": 3},
    pilot={"speed": 6},
    weapon={"projectile": "shot", "shots_per_second": 6},
)


def zone(x=0, y=0, shape=SHAPES[0], **components):
    return {"at": [x, y], "body": STATIC, "collider": shape | {"trigger": True}} | components


def flight(*actors, **tables):
    """The ship has the id 1."""
    return make_game(SHIP, *actors, prefabs={"shot": {}, "foe": {"health": {}, "score": 1}}, **tables)


def ship(game):
    return hud_of(game).pilots[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_pickup_is_collected_once_and_flown_through(shape):
    game = flight(zone(3, 0, shape, pickup={"heal": 1}))
    game.damage(1, 2)
    events = heard(game, Released)
    run(game, 60, Input(dx=1))
    assert (hp(game, 1), [event.reason for event in events]) == (2, ["collected"])
    assert at(game, 1) == pytest.approx((6, 0))


def test_a_heal_stops_at_max():
    game = flight(zone(pickup={"heal": 5}))
    game.damage(1, 1)
    game.step()
    assert hp(game, 1) == 3


def test_two_pilots_on_one_pickup_collect_it_once():
    game = make_game(
        ball(-0.6, pilot={}, health={"max": 3}), ball(0.6, pilot={}, health={"max": 3}), zone(pickup={"heal": 1})
    )
    game.damage(1, 2)
    game.damage(2, 2)
    game.step()
    assert (hp(game, 1), hp(game, 2)) == (2, 1)


def test_only_living_pilots_collect():
    game = flight(zone(pickup={"heal": 1}), ball(health={}))
    game.damage(1, 3)
    game.step()
    assert game.inspect(2) is not None


def test_a_shield_protects_and_collecting_again_restarts_its_timer():
    game = flight(zone(pickup={"shield": 1}), zone(5, 5, pickup={"shield": 1}))
    run(game, 30)
    game.move(3, (0, 0))
    run(game, 60)
    game.damage(1, 1)
    assert hp(game, 1) == 3
    game.step()
    game.damage(1, 1)
    assert hp(game, 1) == 2


def test_rapid_fire_doubles_the_rate_and_collecting_again_restarts_its_timer():
    game = flight(zone(pickup={"rapid_fire": 2}), zone(5, 5, pickup={"rapid_fire": 2}))
    shots = heard(game, Spawned)
    run(game, 60, Input(fire=True))
    game.move(3, (0, 0))
    run(game, 180, Input(fire=True))
    assert [sum(1 for shot in shots if (shot.tick - 1) // 60 == second) for second in range(4)] == [12, 12, 12, 6]


def test_death_clears_shield_and_rapid_fire():
    game = flight(zone(pickup={"shield": 9, "rapid_fire": 9}))
    game.step()
    assert (ship(game).shield, ship(game).rapid_fire) == (9, 9)
    game.set_invulnerable(1, False)
    game.damage(1, 3)
    assert (ship(game).shield, ship(game).rapid_fire) == (0, 0)


def test_a_damage_zone_hurts_at_its_interval_while_you_stay():
    game = flight(zone(damage_on_contact={"release_self_on_hit": False, "interval": 0.5}))
    events = heard(game, Damaged)
    run(game, 45)
    game.move(1, (5, 5))
    run(game, 60)
    assert [event.tick for event in events] == [1, 31]


def test_a_pilot_that_dies_returns_at_the_last_checkpoint():
    game = flight(zone(2, 0, checkpoint={}), zone(5, 0, checkpoint={"respawn": [0, 2]}))
    run(game, 80, Input(dx=1))
    game.damage(1, 3)
    assert (game.outcome, ship(game).reviving) == ("playing", True)
    run(game, 60)
    assert (game.outcome, hp(game, 1), at(game, 1)) == ("playing", 3, (5, 2))


def test_death_before_any_checkpoint_loses():
    game = flight(zone(5, 0, checkpoint={}))
    game.damage(1, 3)
    assert game.outcome == "lost"


def test_a_checkpoint_takes_a_scrolling_camera_back():
    game = flight(zone(0, 3, checkpoint={}), camera={"scroll": [0, 6]})
    run(game, 300)
    game.damage(1, 3)
    while hp(game, 1) == 0:
        game.step()
    assert at(game, 1) == pytest.approx((0, 3.1))
    assert world_of(game).camera.at[1] == pytest.approx(1.6, abs=0.11)


@pytest.mark.parametrize(("latch", "stays_open"), [(False, False), (True, True)])
def test_a_switch_opens_a_door_while_you_are_in_it_or_for_good(latch, stays_open):
    game = flight(
        block(3, 0, 0.2, 20, name="door", body=STATIC), zone(0, 4, switch={"opens": ["door"], "latch": latch})
    )
    game.move(1, (0, 4))
    game.step()
    assert not game.inspect(2).collider_enabled
    game.move(1, (0, 0))
    run(game, 60, Input(dx=1))
    assert at(game, 1)[0] == pytest.approx(6 if stays_open else 2.4)


def test_a_door_with_two_switches_stays_open_while_either_is_held():
    switch = {"opens": ["door"]}
    game = flight(block(8, 0, 1, 1, name="door"), zone(switch=switch), zone(0, 5, switch=switch), ball(0, 5))
    game.step()
    game.move(1, (-5, 0))
    game.step()
    assert not game.inspect(2).collider_enabled
    game.release(5)
    game.step()
    assert game.inspect(2).collider_enabled


def test_a_door_that_closes_on_a_ship_pushes_it_out():
    game = flight(block(3, 0, 1, 20, name="door", body=STATIC), zone(0, 4, switch={"opens": ["door"]}), ball(0, 4))
    game.step()
    game.move(1, (3.2, 0))
    game.release(4)
    run(game, 2)
    assert at(game, 1) == pytest.approx((4, 0))


def test_reaching_the_goal_wins():
    game = flight(zone(4, 0, name="summit"), goal={"reach": "summit"})
    run(game, 20, Input(dx=1))
    assert game.outcome == "playing"
    run(game, 10, Input(dx=1))
    game.damage(1, 3)
    assert game.outcome == "won"


def test_a_goal_needs_all_that_it_states():
    game = flight({"prefab": "foe"}, goal={"defeat": "foe", "survive": 1})
    game.damage(2, 1)
    run(game, 59)
    assert game.outcome == "playing"
    game.step()
    assert game.outcome == "won"


def test_a_stage_is_clear_once_its_last_wave_is_gone():
    game = flight(waves=[{"prefab": "foe", "time": 1, "name": "last"}], goal={"clear": True})
    run(game, 90)
    assert game.outcome == "playing"
    game.damage(game.find("last"), 1)
    assert game.outcome == "won"


def test_two_pilots_have_an_input_each_and_lose_together():
    game = make_game(ball(pilot={"speed": 6}, health={}), ball(pilot={"speed": 6}, health={}), layers=layers())
    run(game, 10, Input(dx=1), Input(dy=-1))
    assert (at(game, 1), at(game, 2)) == (pytest.approx((1, 0)), pytest.approx((0, -1)))
    game.damage(1, 1)
    assert game.outcome == "playing"
    game.damage(2, 1)
    assert game.outcome == "lost"
