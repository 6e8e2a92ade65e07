"""The commands that change how an actor moves, sits and hurts, and mistakes in calling the game."""

import math

import pytest
from pytest import approx

from tests.scenes import STATIC, at, ball, block, heard, hp, layers, make_game, make_level, prefab, run
from tui_shmup import Box, Carry, Circle, CollisionEnter, CollisionLeave, Died, Game, Input, load_level, load_replay


def pattern_bullet(actions=""):
    """A game in which the bullet with the id 2 has begun to fly."""
    pattern = f'<bulletml><action label="top"><fire><bullet>{actions}</bullet></fire></action></bulletml>'
    emitter = {"pattern": {"file": "a.xml", "bullet": "shot"}}
    game = make_game(emitter, prefabs={"shot": prefab(ball())}, files={"a.xml": pattern})
    run(game, 3)
    return game


SPEEDING_UP = "<action><changeSpeed><speed>9</speed><term>99</term></changeSpeed><wait>99</wait></action>"


@pytest.mark.parametrize(
    "make", [lambda: make_game({}, ball(velocity=[0, -5])), pattern_bullet, lambda: pattern_bullet(SPEEDING_UP)]
)
def test_a_new_velocity_replaces_whatever_moved_a_bullet(make):
    game = make()
    x, y = at(game, 2)
    game.set_velocity(2, (3, 1.5))
    run(game, 20)
    assert (*game.inspect(2).velocity, *at(game, 2)) == approx((3, 1.5, x + 1, y + 0.5))


def test_a_bullets_script_goes_on_from_its_new_velocity():
    turn = '<changeDirection><direction type="relative">90</direction><term>1</term></changeDirection>'
    game = pattern_bullet(f"<action><wait>9</wait>{turn}</action>")
    game.set_velocity(2, (3, 0))
    run(game, 20)
    assert game.inspect(2).velocity == approx((0, -3))


def test_a_static_body_takes_no_velocity():
    game = make_game(ball(body=STATIC))
    game.set_velocity(1, (1, 1))
    game.step()
    assert at(game, 1) == (0, 0)


def test_children_turn_and_grow_with_their_parent_at_once():
    game = make_game({"children": [ball(0, 2)]})
    game.set_angle(1, 90)
    game.set_scale(1, 2)
    for _ in range(2):
        child = game.inspect(2)
        assert (*child.at, child.angle, child.scale) == approx((4, 0, 90, 2))
        assert game.overlap(Circle(0.01), (4.9, 0)) == [2]
        game.step()
    game.set_angle(2, 10)
    game.step()
    assert game.inspect(2).angle == 10


@pytest.mark.parametrize("change", [lambda game: game.set_angle(1, 90), lambda game: game.set_scale(1, 20)])
def test_a_new_angle_or_scale_changes_what_is_touched(change):
    game = make_game(block(0, 0, 0.2, 4), ball(2, 0))
    game.step()
    change(game)
    game.step()
    assert (game.touching(1), game.inspect(1).shape) == ([2], Box(0.2, 4))


def test_new_damage_is_dealt_and_does_not_outlive_its_actor():
    shot = prefab(ball(damage_on_contact={}, pool={"prewarm": 1}))
    game = make_game(ball(health={"max": 9}), prefabs={"shot": shot})
    game.set_damage(game.spawn("shot", (0, 0)), 4)
    assert (game.inspect(2).damage, game.inspect(1).damage) == (4, None)
    game.step()
    game.spawn("shot", (0, 0))
    game.step()
    assert hp(game, 1) == 4


@pytest.mark.parametrize("crowd", [0, 150])
def test_a_new_layer_ends_contacts_at_once_and_begins_others(crowd):
    others = [ball(9 + 2 * i, 0, layer="a") for i in range(crowd)]
    actors = ball(layer="a"), ball(layer="b"), ball(layer="d"), *others
    game = make_game(*actors, layers=layers(("a", "b"), ("c", "d")))
    game.step()
    events = heard(game, CollisionEnter, CollisionLeave, actor=1)
    game.set_layer(1, "c")
    assert (game.inspect(1).layer, game.overlap(Circle(1), (0, 0), layers=["c"])) == ("c", [1])
    game.step()
    assert [(type(event), event.actor, event.tick) for event in events] == [
        (CollisionLeave, 2, 1),
        (CollisionEnter, 3, 2),
    ]


@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        ("set_velocity", (1, (1, 2)), (1, (math.nan, 0))),
        ("set_angle", (1, 30), (1, math.inf)),
        ("set_scale", (1, 2), (1, 0)),
        ("set_damage", (1, 0), (1, -1)),
        ("set_layer", (1, "a"), (1, "nowhere")),
        ("add_score", (-5,), (0.5,)),
    ],
)
def test_a_command_is_replayed_and_a_bad_one_changes_nothing(tmp_path, command, good, bad):
    game = make_game(ball(damage_on_contact={}), layers=layers(("a", "a")))
    before = game.checksum()
    with pytest.raises(ValueError):
        getattr(game, command)(*bad)
    assert (game.checksum(), game.replay().modified) == (before, False)
    getattr(game, command)(*good)
    assert game.checksum() != before
    game.replay().save(tmp_path / "a.replay")
    assert load_replay(tmp_path / "a.replay").play().checksum() == game.checksum()


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.damage("ship", 1),
        lambda game: game.inspect("ship"),
        lambda game: game.touching("ship"),
        lambda game: game.explain(1, "ship"),
        lambda game: game.on(Died, print, "ship"),
    ],
)
def test_a_name_given_for_an_id_gets_a_warning_at_the_callers_line(call):
    with pytest.warns(UserWarning, match=r"game\.find\('ship'\)") as caught:
        call(make_game(ball(name="ship")))
    assert [warning.filename for warning in caught] == [__file__]


def test_none_is_no_input():
    game = make_game(ball(pilot={}), ball(3, 0, pilot={}))
    game.step(None, Input(dy=1))
    assert (at(game, 1), at(game, 2)[1] > 0, game.replay().inputs) == ((0, 0), True, (Input(),))


@pytest.mark.parametrize(("field", "value"), [("power", (3,)), ("bombs", (4,)), ("hp", (1,))])
def test_each_field_of_a_carry_works_alone(field, value):
    ship = ball(pilot={"max_power": 3}, health={"max": 3}, bomb={"blast": "blast", "count": 1, "max": 5})
    game = Game(make_level(ship, prefabs={"blast": {}}), carry=Carry(**{field: value}))
    assert getattr(game.carry(), field) == value


def test_two_ships_give_two_pilots_with_their_own_inputs():
    level = load_level("stage1")
    game = Game(level, ships=level.ships[:2])
    run(game, 2, Input(dx=-1), Input(dy=1))
    assert tuple(game.inspect(pilot).prefab for pilot in game.pilots) == level.ships[:2]
    replay = game.replay()
    assert (replay.inputs_of(0), replay.inputs_of(1)) == ((Input(dx=-1),) * 2, (Input(dy=1),) * 2)
    assert replay.play().checksum() == game.checksum()
    with pytest.warns(UserWarning, match="other ships are not used"):
        assert len(Game(level, ships=[level.ships[0]] * 3).pilots) == 2
