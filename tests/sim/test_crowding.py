"""Limits that only show while a level runs."""

import pytest

from tests.scenes import STATIC, at, ball, block, heard, layers, make_game, prefab, run
from tui_shmup import CollisionEnter, CollisionLeave, LimitReached
from tui_shmup.content import limits
from tui_shmup.game.game import world_of

DYNAMIC = {"kind": "dynamic", "gravity": 30}


def crowded_game(count):
    """Two balls that touch, and a heap on a layer that meets itself."""
    game = make_game(
        ball(layer="ship"),
        ball(layer="shot"),
        layers=layers(("ship", "shot"), ("mob", "mob")),
        prefabs={"mob": prefab(ball(layer="mob"))},
    )
    return game, [game.spawn("mob", (0, 0)) for _ in range(count)]


@pytest.mark.parametrize(("count", "limit"), [(800, "250,000 contacts"), (2100, "2,000,000 near pairs")])
def test_crowded_layers_stop_colliding_with_a_message_and_the_others_go_on(count, limit):
    game, _ = crowded_game(count)
    problems, entered = heard(game, LimitReached), heard(game, CollisionEnter)
    run(game, 2)
    [problem] = problems
    assert problem.limit == "contacts"
    assert f"at most {limit}, so layers 'mob' and 'mob' do not collide" in problem.message
    assert [(event.target, event.actor) for event in entered] == [(1, 2), (2, 1)]


def test_a_crowd_just_under_the_limit_has_all_its_contacts():
    game, _ = crowded_game(700)
    problems = heard(game, LimitReached)
    game.step()
    assert (len(world_of(game).collisions.contacts), problems) == (700 * 699 // 2 + 1, [])


def test_every_enter_has_its_leave_when_a_crowd_forms_and_thins():
    game, _ = crowded_game(2)
    events = heard(game, CollisionEnter, CollisionLeave, actor=3)
    game.step()
    crowd = [game.spawn("mob", (0, 0)) for _ in range(800)]
    game.step()
    for actor in crowd:
        game.release(actor)
    game.step()
    assert [(type(event), event.tick) for event in events] == [
        (CollisionEnter, 1),
        (CollisionLeave, 2),
        (CollisionEnter, 3),
    ]


def test_bodies_past_the_limit_fall_through_with_a_message(monkeypatch):
    monkeypatch.setattr(limits, "SOLID_BODIES", 2)
    game = make_game(*(ball(2 * x, 0, body=DYNAMIC) for x in range(3)), block(0, -1, 20, 1, body=STATIC))
    problems = heard(game, LimitReached)
    run(game, 30)
    assert [at(game, actor)[1] < -2 for actor in (1, 2, 3)] == [False, False, True]
    assert [(problem.limit, problem.target) for problem in problems] == [("bodies", 3)]


def test_a_heap_of_bodies_past_the_limit_still_stands_on_the_floor():
    game = make_game(*[ball(body=DYNAMIC)] * 101, block(0, -1, 20, 1, body=STATIC))
    problems = heard(game, LimitReached)
    run(game, 3)
    assert ["at most 5,000 pairs of bodies" in problem.message for problem in problems] == [True]
    assert at(game, 101) == pytest.approx((0, 0), abs=1e-6)


def test_all_pools_together_keep_a_bounded_number_of_idle_slots(monkeypatch):
    game = make_game(prefabs={"a": {"pool": {}}, "b": {"pool": {}}})
    monkeypatch.setattr(limits, "POOL_SLOTS", 5)
    for actor in [game.spawn(name, (0, 0)) for name in "aaaabbbb"]:
        game.release(actor)
    assert [pool.idle for pool in game.pools().values()] == [4, 1]
