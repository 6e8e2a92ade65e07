"""A session, with no screen: its input sources, its policy for time, and what its observers are told."""

import math
import subprocess
import sys
from pathlib import Path

import pytest

from tests.play.sessions import CHOICES, Keys, Results, campaign_session, fly
from tests.scenes import ball, make_game
from tests.small_campaign import BOMB, FIRE, GIFT_SHOT, LEFT, WON, small_catalogue
from tui_shmup import Input
from tui_shmup.game.commands import Heal
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.runs import flown_by_autopilot, level_run
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.sessions.inputs import AutopilotSource
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.play.sessions.session import AFTERMATH_TICKS, Session
from tui_shmup.play.sessions.time_policy import TOGETHER


@pytest.fixture
def catalogue(tmp_path):
    return small_catalogue(tmp_path / "levels")


def seek(session, tick):
    session.go_to(tick)
    session.continue_seek(math.inf)


def test_a_whole_campaign_with_a_continue_and_a_rewind_needs_no_textual(tmp_path):
    program = (
        "import sys, pathlib; from tests.play.sessions import play_eventful_campaign as play;"
        "result = play(pathlib.Path(sys.argv[1])); replay = result.whole.replay;"
        "print([stage.level.id for stage in replay.stages], replay.play().outcome, sorted(replay.marks),"
        " result.whole.continues, result.ranked.score, result.ranked.continues);"
        "print([name for name in sys.modules if name.startswith(('textual', 'tui_shmup.store', 'tui_shmup.render'))])"
    )
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, cwd=root)
    # The rewind came after the continue, so the score from before the continue still stands.
    assert (done.stdout, done.stderr) == ("['one', 'two'] won ['rewound'] 1 100 0\n[]\n", "")


def test_a_finished_run_gives_results_under_one_id_and_its_place_shows_in_the_status(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (WON, FIRE))
    assert (store.results, session.status.next_level.id, session.status.best) == ([], "two", Results.BEST)
    session.next_stage()
    fly(session, keys, (WON + AFTERMATH_TICKS, FIRE))
    session.finish()
    assert [result.ranked.score for result in store.results] == [session.game.score // 2, session.game.score]
    assert {result.run_id for result in store.results} == {session.run.id}
    assert (session.at_rest, session.status.place) == (True, Results.PLACE)


def test_each_stage_and_boss_phase_is_unlocked_once_as_it_is_reached(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (WON, FIRE))
    assert store.points == [PracticePoint("one"), *(PracticePoint("one", "The Eye", phase) for phase in (0, 1))]


@pytest.mark.parametrize("returns_to_the_end", [True, False])
def test_looking_back_over_a_cleared_stage_leaves_the_campaign_unmarked(catalogue, returns_to_the_end):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (WON, FIRE))
    end = session.timeline.end
    seek(session, 10)
    seek(session, end if returns_to_the_end else end - 5)
    session.resume()
    fly(session, keys, (2 * AFTERMATH_TICKS, Input()))
    session.next_stage()
    fly(session, keys, (WON, FIRE))
    assert [(result.whole.replay.marks, result.ranked.score) for result in store.results[1:]] == [
        (set(), session.game.score)
    ]


def test_leaving_while_looking_back_gives_the_whole_run(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (WON, FIRE))
    score = session.game.score
    seek(session, 10)
    session.finish()
    assert [result.ranked.score for result in store.results] == [score]


def test_a_retry_finishes_the_run_and_starts_another(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (GIFT_SHOT, FIRE))
    session.pause()
    session.retry()
    session.retry()
    assert ([result.whole.score for result in store.results], session.game.tick, session.is_running) == ([100], 0, True)


@pytest.mark.parametrize(
    ("act", "mark"),
    [
        (lambda session: session.change_speed(-1), "slowed"),
        (lambda session: session.step(1), "slowed"),
        (lambda session: seek(session, 5), "rewound"),
        (lambda session: session.edit(Heal(session.game.find("player"), 1)), "edited"),
    ],
)
def test_help_from_the_debugger_marks_the_run_and_costs_its_score(catalogue, act, mark):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (GIFT_SHOT, FIRE))
    act(session)
    session.resume()
    fly(session, keys, (4, FIRE))
    session.finish()
    assert [(result.whole.replay.marks, result.ranked) for result in store.results] == [({mark}, None)]


def test_each_pilot_is_flown_by_its_own_source():
    left, right = Keys(), Keys()
    left.input, right.input = LEFT, Input(dx=1)
    session = Session(lambda: make_game(ball(pilot={}), ball(pilot={})), [left, right])
    session.pass_time(10)
    first, second = (pilot.at[0] for pilot in session.hud.pilots)
    assert first == -second < 0


def test_pilots_who_fly_together_cannot_stop_or_alter_time(catalogue):
    session, keys, store = campaign_session(catalogue, policy=TOGETHER)
    fly(session, keys, (20, FIRE))
    session.pause()
    session.report_window(too_small=True)
    session.report_link(1, silent=True)
    session.change_speed(-1)
    session.step(1)
    seek(session, 5)
    session.retry()
    with pytest.raises(ValueError, match="shared run"):
        session.edit(Heal(session.game.find("player"), 1))
    fly(session, keys, (20, BOMB))
    assert (session.game.tick, session.timeline.marks, store.results) == (40, set(), [])


def test_a_silent_link_holds_play_and_is_followed_by_a_count_in(catalogue):
    session, _, _ = campaign_session(catalogue)
    session.report_link(1, silent=True)
    counts = []
    while not session.pass_time(1):
        counts.append(session.pauses.count)
        session.report_link(30, silent=False)
    assert (counts, session.game.tick) == ([3, 2, 1], 1)


def test_the_autopilot_wins_and_neither_scores_nor_unlocks(catalogue):
    session = RunSession(lambda: flown_by_autopilot(level_run(catalogue.stages[0], CHOICES)), [AutopilotSource()])
    session.observe(Recorder(session, store := Results()))
    session.pass_time(2 * WON)
    assert (session.game.outcome, [result.ranked for result in store.results], store.points) == ("won", [None], [])


def test_only_a_won_stage_leads_to_the_next(catalogue):
    session, _, _ = campaign_session(catalogue)
    with pytest.raises(ValueError, match="won"):
        session.next_stage()
