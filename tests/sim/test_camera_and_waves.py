import itertools
import math

import pytest
from pytest import approx

from tests.scenes import STATIC, at, ball, block, heard, hp, make_game, run
from tui_shmup import Damaged, Input, Released, Spawned
from tui_shmup.game.game import hud_of, world_of

SCROLL = {"scroll": [0, 3]}
SHIP = ball(0, -6, 0.3, body={"kind": "dynamic"}, pilot={}, health={"max": 3})


def test_pilots_and_movers_ride_a_scrolling_camera_and_the_rest_stays():
    game = make_game({"pilot": {}}, {"mover": {}}, {"mover": {"frame": "world"}}, {}, camera=SCROLL)
    run(game, 60)
    assert [at(game, actor)[1] for actor in game.ids()] == approx([3, 3, 0, 0])


def test_a_mover_left_behind_by_the_camera_is_released():
    game = make_game({"mover": {"frame": "world"}}, {"at": [0, -30], "mover": {}}, {}, camera=SCROLL)
    events = heard(game, Released)
    run(game, 300)
    assert [(event.target, event.tick) for event in events] == [(1, 201)]


def test_scrolling_can_stop():
    game = make_game(camera=SCROLL | {"stop_after": 1})
    run(game, 100)
    assert world_of(game).camera.at == (0, 3)


def test_the_camera_follows_the_pilot_from_area_to_area():
    areas = [{"name": "low"}, {"name": "high", "at": [0, 24], "size": [18, 32], "hint": "Keep going"}]
    game = make_game({"pilot": {"speed": 6}}, camera={"follow": True}, areas=areas)
    run(game, 70, Input(dy=1))
    assert (world_of(game).camera.at, hud_of(game).area) == ((0, 0), "low")
    run(game, 20, Input(dy=1))
    run(game, 60)
    hud = hud_of(game)
    assert (hud.camera, hud.area, hud.hint) == ((0, 16), "high", "Keep going")
    run(game, 160, Input(dy=1))
    run(game, 60)
    assert world_of(game).camera.at == approx((0, 25))


def test_a_ship_squeezed_against_the_scrolling_edge_takes_a_hit_and_is_put_somewhere_free():
    game = make_game(SHIP, block(-3, -2, 12, 2, body=STATIC), camera=SCROLL)
    events = heard(game, Damaged)
    run(game, 300)
    assert ([event.source for event in events], hp(game, 1)) == ([None], 2)
    assert at(game, 1)[1] > world_of(game).camera.at[1] - 8


def test_the_scrolling_edge_slides_a_ship_off_a_slope_unhurt():
    game = make_game(SHIP, {"collider": {"polygon": [[-9, 4], [3, 4], [-3, -4]]}, "body": STATIC}, camera=SCROLL)
    run(game, 300)
    assert hp(game, 1) == 3
    assert at(game, 1)[0] > 3


def test_thrust_lifts_a_ship_against_gravity_up_to_its_speed():
    ship = SHIP | {"body": {"kind": "dynamic", "gravity": 10}, "pilot": {"speed": 4, "thrust": 30}}
    game = make_game(ship, camera={"follow": True})
    run(game, 6, Input(dy=1))
    assert game.inspect(1).velocity == approx((0, 2))
    run(game, 60, Input(dy=1))
    assert game.inspect(1).velocity[1] == approx(4, abs=0.2)
    run(game, 120)
    assert game.inspect(1).velocity[1] == approx(-4, abs=0.2)


def test_a_wave_spawns_on_time_relative_to_the_camera():
    wave = {"prefab": "foe", "time": 1, "count": 3, "every": 0.5, "at": [1, 9], "spacing": [2, 0]}
    game = make_game(prefabs={"foe": {}}, waves=[wave], camera=SCROLL)
    events = heard(game, Spawned)
    run(game, 200)
    assert [(event.tick, *event.at) for event in events] == [
        approx((tick, x, 9 + (tick - 1) / 20)) for tick, x in ((60, 1), (90, 3), (120, 5))
    ]


@pytest.mark.parametrize("motion", [{"mover": {"velocity": [2, -1]}}, {"path": {"points": [[2, -2], [-1, -5]]}}])
def test_a_mirrored_wave_swaps_left_and_right(motion):
    wave = {"at": [3, 5]} | motion
    game = make_game(waves=[wave, wave | {"mirror": True}])
    run(game, 50)
    assert at(game, 2) == (-at(game, 1)[0], at(game, 1)[1])
    assert at(game, 1)[0] != 3


def test_a_path_is_flown_through_its_points_at_an_even_speed_and_then_left():
    game = make_game({"at": [0, 12], "path": {"points": [[0, 3], [4, -8], [-3, -12]], "speed": 6}})
    places = []
    while game.ids():
        places.append(at(game, 1))
        game.step()
    assert min(math.dist(place, (4, 4)) for place in places) < 0.06
    assert [math.dist(a, b) for a, b in itertools.pairwise(places[40:])] == approx([0.1] * (len(places) - 41), rel=0.05)
    assert places[-1][0] < -10


def test_a_looping_path_comes_back():
    game = make_game({"at": [50, 0], "path": {"points": [[3, 0]], "speed": 6, "loop": True, "smooth": False}})
    run(game, 30)
    assert at(game, 1) == approx((53, 0))
    run(game, 90)
    assert at(game, 1) == approx((50, 0))


def test_a_ram_stops_to_warn_and_then_charges_where_the_pilot_was():
    ram = {"at": [3, 4], "ram": {"after": 0.5, "warning": 1, "speed": 5}}
    game = make_game({"pilot": {}}, ram)
    run(game, 40)
    run(game, 49, Input(dx=-1))
    assert at(game, 2) == (3, 4)
    run(game, 60)
    assert at(game, 2) == approx((0, 0), abs=1e-9)


def test_spin_carries_children_round():
    game = make_game({"name": "hub", "spin": 90}, {"parent": "hub", "at": [0, 2]})
    run(game, 60)
    assert at(game, 2) == approx((2, 0))


def test_a_turned_muzzle_fires_at_its_angle():
    weapon = {"projectile": "shot", "muzzles": [{"at": [0, 1], "angle": 90}]}
    game = make_game({"angle": 90, "weapon": weapon}, prefabs={"shot": {"mover": {"velocity": [0, 6]}}})
    game.step()
    assert (game.inspect(2).velocity, at(game, 2), game.inspect(2).angle) == ((0, -6), approx((1, -0.1)), 180)
