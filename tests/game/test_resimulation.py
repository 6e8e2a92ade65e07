"""A run's inputs and edits, played again on a new version of its level."""

import math

import pytest

from tests.scenes import ball, hp, make_level, prefab
from tui_shmup import Behaviour, Damaged, Game, Input
from tui_shmup.game.authoring.resimulation import Resimulation
from tui_shmup.game.rewind.timeline import Timeline

FOE = prefab(ball(health={"max": 9}))


def level(*extra_actors, speed=6, prefabs=None):
    ship = ball(name="ship", pilot={"speed": speed})
    waves = [{"time": 0.1, "prefab": "foe", "at": [x, 5]} for x in (-3, 3)]
    return make_level(*extra_actors, ship, prefabs={"foe": FOE} | (prefabs or {}), waves=waves)


def flown(level, ticks):
    timeline = Timeline(Game(level))
    for _ in range(ticks):
        timeline.step(Input(dx=0.5))
    return timeline


def reloaded(timeline, level):
    resimulation = Resimulation(timeline, level)
    while not resimulation.work(0):
        pass
    return resimulation.timeline


def test_the_result_is_the_run_that_the_new_level_would_have_given_but_marked():
    timeline = reloaded(flown(level(), 70), level(speed=3))
    assert timeline.game.checksum() == flown(level(speed=3), 70).game.checksum()
    assert timeline.marks == {"edited"}
    assert timeline.replay().play().checksum() == timeline.game.checksum()


def test_the_tick_on_show_and_the_recorded_future_both_stay():
    old = flown(level(), 70)
    old.seek(25)
    timeline = reloaded(old, level(speed=3))
    assert (timeline.game.tick, timeline.end) == (25, 70)


def test_edits_follow_their_actors_to_new_ids_and_impossible_ones_are_dropped():
    old = flown(level(prefabs={"dot": {}}), 20)
    old.game.spawn("dot", (0, 0))
    old.game.damage(3, 4)
    old.game.set_scale(1, 2)
    old.step()
    resimulation = Resimulation(old, level({"name": "newcomer"}))
    assert resimulation.work(math.inf)
    game = resimulation.timeline.game
    assert (game.ids(), hp(game, 3), hp(game, 4)) == ([1, 2, 3, 4], 9, 5)
    assert game.inspect(game.find("ship")).scale == 2


def test_a_behaviours_value_error_at_a_repeated_edit_is_not_dropped_with_the_edit():
    class Fussy(Behaviour):
        listens = (Damaged,)

        def on_event(self, game, event):
            if event.max == 5:
                raise ValueError("five")

    timeline = Timeline(Game(make_level(ball(name="foe", health={"max": 9})), behaviours=[Fussy()]))
    timeline.game.damage(1, 1)
    with pytest.raises(ValueError, match="five"):
        reloaded(timeline, make_level(ball(name="foe", health={"max": 5})))
