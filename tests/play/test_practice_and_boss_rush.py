"""The modes that start at a boss."""

from dataclasses import replace

import pytest

from tests.play.sessions import CHOICES, Keys, Results, fly
from tests.small_campaign import FIRE, WARNED, WON, small_catalogue
from tui_shmup import load_replay
from tui_shmup.game.game import hud_of
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.campaign import boss_phases, stage_boss_start
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.practice import Loadout, largest_loadout, open_phases, practice_run
from tui_shmup.play.modes.runs import CampaignRun
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.replays import ReplayStore

STAGES = Catalogue().stages


def test_a_boss_rush_plays_each_boss_for_its_own_board_with_a_replay_that_verifies(tmp_path):
    stages, keys, store = small_catalogue(tmp_path).stages, Keys(), Results()
    session = RunSession(lambda: CampaignRun(stages, CHOICES, is_boss_rush=True), [keys])
    session.observe(Recorder(session, store))
    assert (session.status.heading, session.hud.warning, session.hud.pilots[0].power) == ("BOSS 1/2", "The Eye", 3)
    fly(session, keys, (WON - WARNED, FIRE))
    session.next_stage()
    fly(session, keys, (WON - WARNED, FIRE))
    result = store.results[-1]
    assert (session.is_over, session.game.kills, result.board) == (True, 2, Board("boss rush", "normal"))

    replays = ReplayStore(tmp_path)
    replays.keep_if_best([stage.record for stage in result.ranked.replay.stages], result.board)
    (kept,) = replays.best()
    assert (kept.level, load_replay(kept.path).play().score) == ("boss rush", session.game.score)


@pytest.mark.parametrize("index", range(len(STAGES)))
def test_the_boss_rush_meets_the_boss_that_ends_each_built_in_stage(index):
    level = STAGES[index]
    game = CampaignRun([level], CHOICES, is_boss_rush=True).new_game()
    for _ in range(65):
        game.step()
    view = hud_of(game)
    assert stage_boss_start(level).tick > 0
    assert (view.boss.prefab, view.boss.phase) == (level.goal.defeat, 0)
    assert view.pilots[0].health.current == view.pilots[0].health.max


@pytest.mark.parametrize("at_boss", [False, True])
def test_practice_starts_with_exactly_the_chosen_power_and_hp(at_boss):
    level = STAGES[-1]
    most = largest_loadout(level, CHOICES.ship)
    assert level.power > 1
    for loadout in (Loadout(power=1, hp=1), most):
        game = practice_run(level, CHOICES, boss_phases(level)[-1] if at_boss else None, loadout).new_game()
        game.step()
        (pilot,) = hud_of(game.replay().play()).pilots
        assert Loadout(pilot.power, pilot.health.current) == loadout


def test_a_point_from_the_first_edition_opens_the_nearest_phase_and_all_before_it(tmp_path):
    level = replace(small_catalogue(tmp_path).stages[0], id="stage1")
    names = {
        point: [phase.name for phase in open_phases(level, {PracticePoint(*point)})]
        for point in [("stage1", "Nautilus", 0), ("stage1", "Dreadwake", 7), ("stage1", "Nobody", 0), ("stage1", "", 0)]
    }
    assert list(names.values()) == [["Glance"], ["Glance", "Stare"], [], []]


def test_reaching_a_stages_boss_opens_its_mid_boss_too():
    phases = boss_phases(STAGES[0])
    opened = open_phases(STAGES[0], {PracticePoint("stage1", "Dreadwake", 0)})
    assert opened == phases[: len(opened)]
    assert (opened[0].title != opened[-1].title, opened[-1].start) == (True, stage_boss_start(STAGES[0]))
