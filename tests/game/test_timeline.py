import gc
import random
import tracemalloc

import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import ball, hp, make_game, prefab, run
from tui_shmup import Game, Input, load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.game.game import start_stage, world_of
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.rewind.keyframes import STRIDE, Keyframe
from tui_shmup.game.rewind.timeline import Timeline


def flight(ticks, seed=1):
    rng = random.Random(seed)
    inputs = [Input(rng.uniform(-1, 1), rng.uniform(-1, 1), fire=True) for _ in range(ticks // 20 + 1)]
    return [inputs[tick // 20] for tick in range(ticks)]


def played(game, ticks, **options):
    """A timeline, and the checksum at each of its ticks."""
    timeline, checksums = Timeline(game, **options), [game.checksum()]
    for pilot_input in flight(ticks):
        timeline.step(pilot_input)
        checksums.append(game.checksum())
    return timeline, checksums


def lesson(ticks=200, **options):
    return played(Game(load_level("lesson")), ticks, **options)


def swarm(bullets):
    game = make_game(prefabs={"dot": prefab(ball(radius=0.1))}, layers={})
    rng = random.Random(2)
    for _ in range(bullets):
        game.spawn("dot", (rng.uniform(-8, 8), rng.uniform(-8, 8)), (rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1)))
    return game


@pytest.mark.parametrize("level", built_in_ids())
def test_a_copy_and_a_rewound_run_both_end_as_the_original_does(level):
    inputs = flight(720)
    timeline = Timeline(Game(load_level(level), seed=7))
    for pilot_input in inputs[:500]:
        timeline.step(pilot_input)
    twin = timeline.game.copy()
    for pilot_input in inputs[500:]:
        timeline.step(pilot_input)
        twin.step(pilot_input)
    ending = timeline.game.checksum()
    assert twin.checksum() == ending

    timeline.seek(433)
    for pilot_input in inputs[433:]:
        timeline.step(pilot_input)
    assert timeline.game.checksum() == ending


def test_a_keyframe_gives_back_every_column_bit_for_bit():
    game = Game(load_level("lesson"))
    run(game, 150, Input(dx=-1, fire=True))
    game.spawn("laser", (0, 0), (-0.0, 1))
    thawed = world_of(Keyframe(game).restore()).table
    for name, column in vars(world_of(game).table).items():
        if isinstance(column, np.ndarray):
            assert getattr(thawed, name).tobytes() == column.tobytes(), name


@pytest.mark.parametrize("budget", [0, 150_000, 100_000_000])
def test_every_tick_can_be_reached_in_any_order_whatever_the_budget(budget):
    timeline, checksums = lesson(budget=budget)
    for tick in [199, 198, 0, 200, *random.Random(3).sample(range(200), 12)]:
        timeline.seek(tick)
        assert (timeline.game.checksum(), timeline.end) == (checksums[tick], 200)


@pytest.mark.parametrize("edited_at", [0, 60, 61, 100])
def test_an_edit_survives_rewinding_over_it_and_playing_it_again(edited_at):
    timeline, _ = lesson(edited_at)
    player = timeline.game.find("player")
    timeline.game.damage(player, 1)
    for _ in range(100 - edited_at):
        timeline.step()
    ending = timeline.game.checksum()
    timeline.seek(edited_at - 1)
    assert hp(timeline.game, player) == (3 if edited_at else 2)
    while timeline.in_past:
        timeline.advance()
    assert (hp(timeline.game, player), timeline.game.checksum(), timeline.desync) == (2, ending, None)


def test_an_edit_in_the_past_drops_the_future_and_the_replay_still_verifies():
    timeline, _ = lesson()
    timeline.seek(120)
    timeline.game.damage(timeline.game.find("player"), 2)
    assert timeline.end == 120
    for _ in range(30):
        timeline.step()
    timeline.seek(121)
    assert hp(timeline.game, timeline.game.find("player")) == 1
    assert timeline.replay().marks == {"edited", "rewound"}
    assert timeline.replay().play().tick == 150


def test_a_run_is_marked_once_it_is_rewound_even_if_it_returns_to_its_end():
    timeline, _ = lesson()
    assert not timeline.replay().modified
    timeline.seek(199)
    assert timeline.replay().marks == {"rewound"}
    timeline.seek(200)
    timeline.step()
    assert timeline.game.replay().marks == {"rewound"}


def test_looking_back_over_a_finished_run_is_free_but_playing_on_from_there_is_marked():
    timeline, _ = played(make_game({"pilot": {}}, goal={"survive": 1}), 70)
    timeline.seek(30)
    assert (timeline.replay().play().outcome, timeline.replay().modified) == ("won", False)
    timeline.step()
    assert (timeline.replay().play().outcome, timeline.replay().marks) == ("playing", {"rewound"})


def test_a_step_back_plays_only_a_few_ticks_even_on_a_small_budget():
    timeline, _ = played(swarm(300), 300, budget=1_000_000)
    assert timeline.approach(299, effort=0)
    timeline.seek(100)
    while not timeline.approach(100 - STRIDE, effort=5):
        pass
    assert all(timeline.approach(tick, effort=0) for tick in range(100 - STRIDE, 100))


def test_rewinding_really_takes_no_more_memory_than_its_budget():
    game = swarm(1000)
    game.step()
    tracemalloc.start()
    try:
        timeline = Timeline(game, budget=3_000_000)
        for _ in range(240):
            timeline.step()
        gc.collect()
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 500_000 < used < 3_000_000
    assert timeline.nbytes < 3_000_000


def test_a_replay_that_goes_its_own_way_is_noted_and_plays_on():
    stage = lesson()[0].replay().stages[0]
    stage = Stage(1, replace(stage.record, checksums=(stage.record.checksums[0], "wrong", "wrong")), stage.level)
    timeline = Timeline(start_stage(stage), future=stage)
    timeline.seek(200)
    assert (timeline.game.tick, timeline.desync.second, timeline.is_replay) == (200, 2, True)
