"""Quick cases of the campaign's promises. benchmarks/campaign/fairness.py has the whole table."""

import datetime

import pytest

from scripts.find_clears import CLEARS, new_game
from scripts.key_runs import decode
from tests.scenes import ball, hp, make_level
from tui_shmup import Game, Input, load_replay
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import Skill
from tui_shmup.game.game import world_of
from tui_shmup.play.modes.campaign import Campaign, daily_seed
from tui_shmup.play.modes.catalogue import Catalogue

STAGES = Catalogue().stages
each_stage = pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.id)


def decided(game, fly):
    while game.outcome == "playing" and game.tick < 5 * 60 * 60:
        game.step(fly(game))
    return game.outcome


@pytest.mark.slow
@each_stage
def test_committed_keys_clear_it_on_insane_with_no_hit_and_no_bomb(stage):
    game = new_game(stage.id)
    for pilot_input in decode((CLEARS / f"{stage.id}.txt").read_text(encoding="utf-8")):
        game.step(pilot_input)
    world = world_of(game)
    assert (game.outcome, world.scoring.hits_taken) == ("won", 0), (
        "if the stage has changed, run scripts/find_clears.py"
    )
    assert (world.problems, game.replay().modified) == ((), False)


@each_stage
@pytest.mark.parametrize("firing", [False, True])
@pytest.mark.slow
def test_a_ship_that_never_moves_loses(stage, firing):
    assert decided(Game(stage), lambda _: Input(fire=firing)) == "lost"


@pytest.mark.slow
def test_the_autopilot_wins_the_first_stage_in_two_to_three_minutes():
    game = Game(STAGES[0])
    assert decided(game, Autopilot().fly) == "won"
    assert 120 <= game.tick / 60 <= 180


@pytest.mark.slow
def test_a_slow_and_clumsy_pilot_clears_the_first_stage_on_easy():
    assert decided(Game(STAGES[0], difficulty="easy"), Autopilot(Skill(30, 24, bomb_chance=0)).fly) == "won"


@each_stage
def test_it_has_a_mid_boss_and_a_boss_of_three_phases_or_more_and_offers_three_ships(stage):
    bosses = [arrival.placement.blueprint for arrival in stage.arrivals if arrival.placement.blueprint.spec.boss]
    assert [len(boss.spec.boss.phases) >= 3 for boss in bosses] == [True, True]
    assert (bosses[-1].prefab, len(stage.ships)) == (stage.goal.defeat, 3)


def test_there_are_six_stages_and_forty_patterns():
    assert len(STAGES) == 6
    assert len({data for stage in STAGES for name, data in stage.files.items() if name.endswith(".xml")}) >= 40


def test_a_run_carries_on_from_stage_to_stage_and_is_one_replay(tmp_path):
    stage = make_level(ball(pilot={}, health={"max": 3}), {"health": {}, "score": 5}, goal={"clear": True})
    campaign = Campaign([stage, stage], seed=1, difficulty="hard")
    first = campaign.new_game()
    with pytest.raises(ValueError, match="has been won"):
        campaign.advance(first)
    first.damage(1, 1)
    first.damage(2, 1)
    campaign.advance(first)
    second = campaign.new_game()
    second.step()
    assert (hp(second, 1), second.score, second.carry().continues, campaign.on_last_stage) == (2, 5, 3, True)
    campaign.replay(second).save(tmp_path / "run.replay")
    replay = load_replay(tmp_path / "run.replay")
    assert (len(replay.stages), replay.play().checksum()) == (2, second.checksum())


def test_each_day_has_its_own_seed():
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(days=n) for n in range(800)]
    assert len(set(map(daily_seed, days))) == 800
