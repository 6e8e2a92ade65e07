import pytest
from pytest import approx

from tests.scenes import (
    COLLISIONS,
    KINEMATIC,
    STATIC,
    at,
    ball,
    block,
    heard,
    kinds_of,
    layers,
    make_game,
    prefab,
    run,
)
from tui_shmup import CollisionEnter, CollisionLeave, Released

DYNAMIC = {"kind": "dynamic"}


def touches(*actors, **tables):
    game = make_game(*actors, **tables)
    events = heard(game, CollisionEnter)
    game.step()
    return bool(events)


def test_enter_comes_first_then_stay_then_leave():
    game = make_game(ball(), ball(-1.25, 0, velocity=[30, 0]))
    events = heard(game, *COLLISIONS, actor=1)
    run(game, 8)
    assert kinds_of(events) == ["Enter", "Stay", "Stay", "Stay", "Leave"]
    assert [event.tick for event in events] == [1, 2, 3, 4, 5]


def test_each_actor_gets_its_own_event_and_the_scene_hears_both():
    game = make_game(ball(), ball(0.8, 0))
    events = heard(game, CollisionEnter)
    game.step()
    assert [(e.target, e.actor, e.normal) for e in events] == [(1, 2, (1, 0)), (2, 1, (-1, 0))]
    assert all(e.penetration == approx(0.2) and e.contact_points == (approx((0.4, 0)),) for e in events)


def test_leave_repeats_the_last_contacts_values():
    game = make_game(ball(), ball(0.7, 0.1, velocity=[6, 0]))
    events = heard(game, *COLLISIONS, actor=1)
    run(game, 6)
    stay, leave = events[-2:]
    assert kinds_of([stay, leave]) == ["Stay", "Leave"]
    assert (leave.normal, leave.penetration, leave.contact_points) == (
        stay.normal,
        stay.penetration,
        stay.contact_points,
    )


def test_the_matrix_is_symmetric_and_unlisted_pairs_never_meet():
    assert touches(ball(layer="a"), ball(layer="b"), layers=layers(("a", "b")))
    assert touches(ball(layer="b"), ball(layer="a"), layers=layers(("a", "b")))
    assert not touches(ball(layer="a"), ball(layer="a"), layers=layers(("a", "b")))


def test_the_default_layer_always_exists_but_meets_nothing_unless_listed():
    assert not touches(ball(), ball(), layers={})
    assert touches(ball(), ball(layer="a"), layers=layers(("default", "a")))


def test_a_disabled_collider_meets_nothing():
    assert not touches(ball(), {"collider": {"circle": 1, "enabled": False}})


def test_draw_order_never_affects_collisions():
    assert touches(ball(draw_order=-5), ball(draw_order=9))


@pytest.mark.parametrize("a", [None, STATIC, KINEMATIC, DYNAMIC])
@pytest.mark.parametrize("b", [None, STATIC, KINEMATIC, DYNAMIC])
def test_bodies_do_not_matter_except_that_two_static_ones_get_no_events(a, b):
    actors = [ball(x, 0) | ({"body": body} if body else {}) for x, body in ((0, a), (0.5, b))]
    assert touches(*actors) == (not a == b == STATIC)


def test_a_collider_turns_and_scales_with_its_actor():
    arm = {"collider": {"box": [0.2, 1], "offset": [0, 1]}}
    assert not touches(arm, ball(2.8, 0, 0.1))
    assert not touches(arm | {"angle": 90}, ball(2.8, 0, 0.1))
    assert touches(arm | {"angle": 90, "scale": 2}, ball(2.8, 0, 0.1))


def test_children_inherit_position_angle_and_scale():
    game = make_game(
        {"name": "hand", "parent": "arm", "at": [0, 1], "angle": 90, "scale": 3},
        {"name": "arm", "at": [1, 1], "angle": 90, "scale": 2, "mover": {"velocity": [60, 0]}},
    )
    game.step()
    hand = game.inspect(game.find("hand"))
    assert (hand.at, hand.angle, hand.scale, hand.parent) == ((4, 1), 180, 6, 2)


def test_move_takes_world_coordinates_and_brings_children_along():
    game = make_game(
        {"name": "a", "angle": 90, "scale": 2}, {"name": "b", "parent": "a"}, {"parent": "b", "at": [0, 1]}
    )
    game.move(2, (3, 4))
    assert (at(game, 2), at(game, 3)) == ((3, 4), (5, 4))
    game.step()
    assert (at(game, 2), at(game, 3)) == ((3, 4), (5, 4))


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.release(2),
        lambda game: game.damage(2, 1),
        lambda game: game.release(3),
        lambda game: game.set_collider_enabled(2, False),
        lambda game: game.set_layers_collide("default", "default", False),
        lambda game: game.move(2, (5, 5)),
        lambda game: (game.release(1), game.release(2)),
    ],
    ids=["released", "killed", "parent released", "disabled", "matrix", "moved", "both released"],
)
def test_an_actor_removed_mid_contact_gets_exactly_one_leave(end):
    game = make_game(ball(), ball(parent="p", health={}), {"name": "p"})
    run(game, 2)
    events = heard(game, *COLLISIONS)
    end(game)
    game.step()
    assert [(type(e), e.target) for e in events] == [(CollisionLeave, 1), (CollisionLeave, 2)]
    run(game, 3)
    assert len(events) == 2


def family():
    return make_game({"name": "root"}, {"name": "arm", "parent": "root"}, ball(parent="arm"), ball())


def test_events_climb_through_ancestors_to_the_scene():
    game, order = family(), []
    for actor in (None, 1, 2, 3):
        game.on(CollisionEnter, lambda event, actor=actor: order.append((event.target, actor)), actor=actor)
    game.step()
    assert order == [(3, 3), (3, 2), (3, 1), (3, None), (4, None)]


def test_the_leave_of_an_actor_that_is_gone_still_climbs():
    game = family()
    game.step()
    at_root = heard(game, CollisionLeave, actor=1)
    game.release(2)
    assert [event.target for event in at_root] == [3]


def test_stop_propagation_ends_the_climb():
    game = family()
    game.on(CollisionEnter, lambda event: event.stop_propagation(), actor=2)
    at_arm, at_root, at_scene = (heard(game, CollisionEnter, actor=actor) for actor in (2, 1, None))
    game.step()
    assert ([e.target for e in at_arm], at_root, [e.target for e in at_scene]) == ([3], [], [4])


@pytest.mark.parametrize(
    "shape",
    [{"circle": 0.05}, {"box": [0.1, 0.1]}, {"capsule": [0.1, 0.3]}, {"polygon": [[0, 0.1], [0.05, 0], [-0.05, 0]]}],
)
def test_a_fast_bullet_does_not_pass_through_a_thin_target(shape):
    game = make_game(block(0, 0, 0.02, 4), {"at": [-7, 1], "collider": shape, "mover": {"velocity": [290, 0]}})
    events = heard(game, *COLLISIONS, actor=2)
    run(game, 3)
    assert kinds_of(events) == ["Enter", "Leave"]
    assert events[0].penetration == approx(0, abs=1e-9)
    assert events[0].normal == approx((1, 0))
    assert events[0].contact_points[0][0] == approx(-0.01)


def test_sweeps_use_relative_motion():
    assert touches(ball(-3, 0, 0.1, velocity=[300, 0]), ball(3, 0, 0.1, velocity=[-300, 0]))
    assert not touches(ball(0, 0, 0.1, velocity=[300, 0]), ball(1, 0, 0.1, velocity=[300, 0]))
    assert not touches(ball(-1, 0, 0.1, velocity=[300, 0]), ball(0, -4, 0.1, velocity=[0, 300]))


def test_a_fast_shot_fired_point_blank_still_hits():
    assert touches(block(0, 0, 0.1, 4), ball(0, 0, 0.1, velocity=[300, 0]))


def test_move_is_a_jump_and_sweeps_nothing():
    game = make_game(block(0, 0, 0.1, 4), ball(-5, 0, velocity=[1, 0]))
    events = heard(game, *COLLISIONS)
    game.step()
    game.move(2, (5, 0))
    game.step()
    assert events == []


def pooled_game():
    return make_game(ball(), prefabs={"shot": prefab(ball(pool={"prewarm": 1}))})


def test_a_slot_reused_in_the_same_tick_gets_its_own_enter():
    game = pooled_game()
    first = game.spawn("shot", (0, 0))
    game.step()
    events = heard(game, *COLLISIONS, actor=1)
    game.release(first)
    second = game.spawn("shot", (0, 0))
    game.step()
    assert game.pools()["shot"].reused == 1
    assert [(type(e), e.actor) for e in events] == [(CollisionLeave, first), (CollisionEnter, second)]


def test_a_reused_actor_has_no_phantom_enter_at_its_old_position():
    game = pooled_game()
    first = game.spawn("shot", (-5, 0), velocity=(60, 0))
    game.step()
    game.release(first)
    game.move(1, (-4, 0))
    events = heard(game, *COLLISIONS)
    game.spawn("shot", (5, 0))
    run(game, 2)
    assert events == []


def test_a_listener_can_release_actors():
    game = make_game(ball(), ball(), ball())
    game.on(CollisionEnter, lambda event: game.release(event.actor))
    events = heard(game, *COLLISIONS, Released)
    run(game, 2)
    assert game.ids() == []
    assert kinds_of(events)[:6] == ["Enter"] * 6
    assert sorted(kinds_of(events)[6:]) == ["Leave"] * 6 + ["Released"] * 3
