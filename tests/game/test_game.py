import dataclasses
import math
import subprocess
import sys

import pytest

from tests.scenes import ball, heard, hp, kinds_of, make_game, make_level, run
from tui_shmup import (
    Carry,
    CollisionEnter,
    CollisionStay,
    Damaged,
    Died,
    Game,
    HealthChanged,
    Input,
    Spawned,
    Start,
    load_level,
)
from tui_shmup.game.game import world_of

LESSON = load_level("lesson")


def test_importing_the_package_loads_no_interface():
    code = "import sys, tui_shmup; print(sorted({'textual', 'asyncssh'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_the_starting_actors_spawn_events_reach_nobody():
    game = Game(LESSON)
    events = heard(game, Spawned, HealthChanged)
    game.step()
    assert events == []


def test_unsubscribing_stops_a_listener_and_can_be_repeated():
    game, events = make_game(ball(), ball()), []
    unsubscribe = game.on(CollisionStay, events.append, actor=1)
    others = heard(game, CollisionStay, actor=1)
    run(game, 2)
    unsubscribe()
    unsubscribe()
    game.step()
    assert (len(events), len(others)) == (1, 2)


def test_events_are_built_only_when_something_listens(monkeypatch):
    game = make_game(ball(), ball())
    monkeypatch.setattr(type(world_of(game)), "report_for", lambda *_, **__: pytest.fail("built an event"))
    game.on(CollisionStay, print)()
    run(game, 3)
    assert len(world_of(game).collisions.contacts) == 1


def test_a_command_in_a_listener_acts_at_once_and_its_events_join_the_queues_end():
    game, seen = make_game(ball(health={"max": 5}), ball()), []

    def strike(_event):
        game.damage(1, 1)
        seen.append(hp(game, 1))

    game.on(CollisionEnter, strike, actor=1)
    events = heard(game, CollisionEnter, Damaged)
    game.step()
    assert (seen, kinds_of(events)) == ([4], ["Enter", "Enter", "Damaged"])


def test_the_game_goes_on_after_a_listener_raises():
    game = make_game(ball(), ball())
    game.on(CollisionEnter, lambda _: game.step(), actor=1)
    events = heard(game, CollisionEnter)
    with pytest.raises(RuntimeError, match="a listener cannot step"):
        game.step()
    game.step()
    assert ([event.target for event in events], game.tick) == ([2], 2)


def test_an_event_can_be_understood_once_its_actor_is_gone():
    game = Game(LESSON)
    events = heard(game, Died)
    run(game, 100, Input(fire=True))
    [died] = events
    assert game.inspect(died.target) is game.inspect(died.source) is None
    assert (died.name, died.prefab, died.source_prefab, died.current, died.max) == ("middle", "insect", "laser", 0, 2)
    assert died.at == pytest.approx((0, 11 - died.tick / 20))


def test_views_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Game(LESSON).inspect(1).health.current = 9


def test_a_copy_is_independent_and_has_no_listeners():
    game = Game(LESSON)
    events, before = heard(game, Spawned, Damaged), game.checksum()
    twin = game.copy()
    run(twin, 100, Input(fire=True))
    twin.set_layers_collide("Player", "Enemy", False)
    assert (game.checksum(), events, game.pools()["laser"].peak, game.replay().modified) == (before, [], 0, False)


def test_the_checksum_ignores_memory_layout():
    games = [make_game(prefabs={"shot": {"pool": {"prewarm": prewarm}}}) for prewarm in (0, 50)]
    for game in games:
        shots = [game.spawn("shot", (x, 0)) for x in range(3)]
        game.release(shots[0])
        game.spawn("shot", (9, 9))
    assert games[0].checksum() == games[1].checksum()


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.step(),
        lambda game: game.move(1, (0, -5.999999)),
        lambda game: game.damage(1, 1),
        lambda game: game.set_invulnerable(1, True),
        lambda game: game.set_collider_enabled(1, False),
        lambda game: game.set_layers_collide("Player", "Enemy", False),
    ],
)
def test_the_checksum_notices_gameplay_values(change):
    game = Game(LESSON)
    change(game)
    assert game.checksum() != Game(LESSON).checksum()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda game: game.spawn("lazer", (0, 0)), "did you mean 'laser'"),
        (lambda game: game.spawn("laser", (math.nan, 0)), "finite"),
        (lambda game: game.spawn("laser", (0, 0), (math.inf, 0)), "finite"),
        (lambda game: game.move(1, (1e300, 0)), "within"),
        (lambda game: game.damage(1, 0.5), "whole"),
        (lambda game: game.heal(1, math.nan), "whole"),
        (lambda game: game.set_max_health(1, 10**30), "at most"),
        (lambda game: game.set_layers_collide("enemy", "Player", True), "did you mean 'Enemy'"),
        (lambda game: game.step(Input(dx=math.nan)), "finite"),
        (lambda game: Game(LESSON, difficulty="hrad"), "did you mean 'hard'"),
        (lambda game: Game(LESSON, ships=["falcon"]), "no ship 'falcon'"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(attempt, message):
    game = Game(LESSON)
    with pytest.raises(ValueError, match=message):
        attempt(game)
    assert (game.checksum(), game.replay().modified) == (Game(LESSON).checksum(), False)


def test_input_is_clamped_and_comes_in_steps_of_one_127th():
    assert (Input(dx=5).dx, Input(dy=-0.5).dy) == (1, -64 / 127)


def test_ships_replace_the_pilots_and_carry_brings_score_and_hp():
    prefabs = {"dart": {"pilot": {}, "health": {"max": 2}}, "tank": {"pilot": {}, "health": {"max": 6}}}
    level = make_level(
        {"prefab": "dart", "name": "p1"}, {"health": {}, "score": 70}, prefabs=prefabs, ships=list(prefabs)
    )
    first = Game(level, ships=["tank"])
    first.damage(1, 1)
    first.damage(2, 1)
    second = Game(level, ships=["tank"], carry=first.carry())
    assert (second.inspect(second.find("p1")).prefab, hp(second, 1), second.score, second.kills) == ("tank", 5, 70, 1)
    assert second.replay().play().checksum() == second.checksum()


@pytest.mark.parametrize("options", [{"start": Start(tick=-1)}, {"start": 60}, {"carry": Carry(hp=(1.5,))}])
def test_a_start_or_carry_that_no_replay_could_hold_is_refused(options):
    with pytest.raises(ValueError, match="carry or start cannot be used"):
        Game(load_level("lesson"), **options)
