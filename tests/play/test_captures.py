"""Which runs add to the capture records, and what they add."""

import math

import pytest
from msgspec.structs import replace

from tests.play.sessions import CHOICES, Keys, fly
from tests.small_campaign import BOMB, BOSS_FIGHTS, FIRE, WON, small_catalogue
from tui_shmup import Behaviour, Input
from tui_shmup.game.commands import AddScore, Damage
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.captures import CaptureCounter
from tui_shmup.play.modes.runs import CampaignRun, flown_by_autopilot, level_run
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import CaptureRecord
from tui_shmup.store.records import Records

GLANCE, STARE = (PracticePoint("one", "The Eye", phase) for phase in (0, 1))
IN_FIRST_PHASE = (BOSS_FIGHTS + 10, Input())


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    return small_catalogue(tmp_path_factory.mktemp("levels")).stages


@pytest.fixture
def records(tmp_path):
    records = Records(tmp_path, Profile(), pytest.fail, background=False)
    yield records
    records.close()


def counted(records, new_run):
    keys = Keys()
    session = RunSession(new_run, [keys])
    session.observe(CaptureCounter(session, records))
    return session, keys


def test_each_run_counts_once_in_a_phase_and_a_bomb_costs_the_capture(stages, records):
    session, keys = counted(records, lambda: CampaignRun(stages, CHOICES))
    fly(session, keys, (WON, FIRE))
    session.retry()
    fly(session, keys, IN_FIRST_PHASE, (1, BOMB), (WON, FIRE))
    assert records.captures().result() == {GLANCE: CaptureRecord(2, 1), STARE: CaptureRecord(2, 2)}


def test_giving_up_in_a_phase_is_an_attempt(stages, records):
    session, keys = counted(records, lambda: CampaignRun(stages, CHOICES))
    fly(session, keys, IN_FIRST_PHASE)
    session.retry()
    assert records.captures().result() == {GLANCE: CaptureRecord(1, 0)}


def rewind(session):
    session.jump(-5)
    session.continue_seek(math.inf)
    session.resume()


@pytest.mark.parametrize(
    "mark",
    [
        rewind,
        lambda session: session.change_speed(-1),
        lambda session: session.edit(AddScore(1)),
        lambda session: session.edit(Damage(session.hud.boss.id, 99)),
    ],
    ids=["rewound", "slowed", "edited", "killed by an edit"],
)
def test_a_marked_run_counts_for_nothing_in_that_stage_or_the_next(stages, records, mark):
    session, keys = counted(records, lambda: CampaignRun(stages, CHOICES))
    fly(session, keys, IN_FIRST_PHASE)
    mark(session)
    fly(session, keys, (WON, FIRE))
    session.next_stage()
    fly(session, keys, (WON, FIRE))
    assert (session.game.outcome, records.captures().result()) == ("won", {})


@pytest.mark.parametrize(
    "new_run",
    [
        lambda stages: CampaignRun(stages, replace(CHOICES, behaviours=(Behaviour(),))),
        lambda stages: flown_by_autopilot(level_run(stages[0], CHOICES, stage_number=1)),
        lambda stages: level_run(stages[0], CHOICES),
    ],
    ids=["modded", "autopilot", "not a stage"],
)
def test_only_a_players_own_run_of_a_real_stage_counts(stages, records, new_run):
    session, keys = counted(records, lambda: new_run(stages))
    fly(session, keys, (WON, FIRE))
    assert (session.game.outcome, records.captures().result()) == ("won", {})
