"""A run's stream, and going on from it."""

import math
import shutil
import zlib

import msgspec
import pytest
from msgspec.structs import replace

from tests.play.sessions import CHOICES, Keys, Results, campaign_session, fly
from tests.small_campaign import BOMB, FIRE, GIFT_SHOT, LEFT, WON, small_catalogue
from tui_shmup import Behaviour, Carry, ContentError, Game, Input
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.game import hud_of, world_of
from tui_shmup.game.recordings.stream import RunStream, encode_piece
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.practice import practice_run
from tui_shmup.play.modes.runs import CampaignRun, endless_run, level_run
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.resuming import restore_run
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.sim.state import versions

DIE_AND_CONTINUE = ((GIFT_SHOT, FIRE), (20, LEFT), (60, Input()), (1, BOMB))


@pytest.fixture
def catalogue(tmp_path):
    return small_catalogue(tmp_path / "levels")


def continued(pieces):
    """Return a session that has caught up with some pieces and counted in, with its keys and its store."""
    run, stage = restore_run(RunStream(pieces))
    catch_up = CatchUp(stage)
    catch_up.work(math.inf)
    keys, store = Keys(), Results()
    store.pieces = list(pieces)
    session = RunSession(lambda: run, [keys], continued=(run, catch_up.game))
    session.observe(Recorder(session, store))
    assert (session.pauses.count, session.pass_time(1)) == (3, 0)
    session.report_link(90, silent=False)
    return session, keys, store


def records(result):
    return [stage.record for stage in result.whole.replay.stages]


def test_a_run_killed_after_any_piece_goes_on_to_the_same_replay(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (WON, FIRE))
    session.next_stage()
    fly(session, keys, (WON, FIRE))
    for length in range(1, len(store.pieces), 2):
        again, keys, later = continued(store.pieces[:length])
        fly(again, keys, (WON, FIRE))
        if again.status.next_level:
            again.next_stage()
            fly(again, keys, (WON, FIRE))
        result = later.results[-1]
        assert (result.run_id, result.whole.replay.marks, result.ranked.score) == (session.run.id, set(), 3660)
        assert records(result)[-1] == records(store.results[-1])[-1]
        assert RunStream(later.pieces).records() == records(result)
    assert result.whole.replay.play().outcome == "won"


def test_a_kill_costs_under_three_seconds_and_leaving_costs_nothing(catalogue):
    session, keys, store = campaign_session(catalogue)
    for ticks, saved_ticks in ((60, 60), (179, 60), (2, 240)):
        fly(session, keys, (ticks, Input()))
        assert continued(store.pieces)[0].game.tick == saved_ticks
    session.finish()
    assert continued(store.pieces)[0].game.checksum() == session.game.checksum()
    assert store.released == [(session.run.id, False)]


def test_losing_or_retrying_ends_a_saved_run(catalogue):
    keys, store = Keys(), Results()
    session = RunSession(lambda: endless_run(catalogue.level("endless"), CHOICES), [keys])
    session.observe(Recorder(session, store))
    first = session.run.id
    fly(session, keys, (10, FIRE))
    session.retry()
    fly(session, keys, (200, LEFT))
    assert store.released == [(first, True), (session.run.id, True)]


def test_a_single_level_practice_and_a_run_with_mods_are_not_saved(catalogue):
    level = catalogue.level("side")
    assert (level_run(level, CHOICES).is_saved, practice_run(level, CHOICES, None).is_saved) == (False, False)
    modded = replace(CHOICES, behaviours=(Behaviour(),))
    assert [CampaignRun(catalogue.stages, choices).is_saved for choices in (CHOICES, modded)] == [True, False]


@pytest.mark.parametrize("mark", ["rewound", "edited", "slowed"])
def test_continuing_does_not_wash_out_a_mark(catalogue, mark):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (130, FIRE))
    if mark == "rewound":
        session.go_to(50)
        session.continue_seek(math.inf)
    elif mark == "edited":
        session.game.heal(session.game.find("player"), 1)
    else:
        session.step(1)
    session.resume()
    fly(session, keys, (70, Input(dx=0.1)))
    session.finish()
    again = continued(store.pieces)[0]
    assert (again.game.checksum(), again.game.replay().marks) == (session.game.checksum(), {mark})


def test_a_saved_run_keeps_its_own_levels_and_rules_through_an_upgrade(catalogue, tmp_path, monkeypatch):
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr(versions, "NEWEST", versions.VERSION_1)
        session, keys, store = campaign_session(catalogue)
        fly(session, keys, (100, FIRE))
    shutil.rmtree(tmp_path / "levels")
    monkeypatch.setattr("tui_shmup.game.modes.EDITION", session.run.board.edition + 1)
    again, keys, _ = continued(store.pieces)
    fly(again, keys, (WON, FIRE))
    again.next_stage()
    assert (again.game.level.name, world_of(again.game).rules.number) == ("The Deep", 1)
    assert (again.run.board, again.run.board.is_current) == (session.run.board, False)


def test_the_real_campaign_carries_all_that_its_last_stage_needs():
    content = Catalogue().stages.content()
    level = level_from_files(content.main_files[-1], content.files)
    assert level.files.items() <= content.files.items()


def test_a_damaged_or_newer_stream_says_so(catalogue):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (120, FIRE))
    session.pause()
    header, ticks = store.pieces
    newer = encode_piece(replace(RunStream([header]).header, rules=99))
    for pieces, words in (
        ([ticks], "damaged"),
        ([header, ticks[:-3]], "damaged"),
        ([header, zlib.compress(msgspec.msgpack.encode([1]))], "damaged"),
        ([newer], "newer release"),
    ):
        with pytest.raises(ContentError, match=words):
            RunStream(pieces)


@pytest.mark.parametrize(
    "damage",
    [
        {"main_file": "lost.toml"},
        {"checksums": ()},
        {"ticks": 2**40},
        {"ticks": -1},
        {"inputs": b""},
        {"marks": ("x",)},
        {"rules": 99},
    ],
)
def test_a_saved_stage_is_checked_as_a_replays_would_be(catalogue, damage):
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, (60, FIRE))
    header = RunStream(store.pieces).header
    stage = replace(header.first_stage, record=replace(header.first_stage.record, **damage))
    with pytest.raises(ContentError, match=r"damaged|no such file"):
        restore_run(RunStream([encode_piece(replace(header, first_stage=stage))]))


def test_a_continue_enters_the_score_that_it_wipes_and_the_best_does_not_fall(catalogue, monkeypatch):
    monkeypatch.setattr(Results, "BEST", 0)
    session, keys, store = campaign_session(catalogue)
    fly(session, keys, *DIE_AND_CONTINUE)
    assert (session.game.score, session.status.best) == (0, 100)
    assert [(result.ranked.score, result.ranked.continues) for result in store.results] == [(100, 0)]
    session.finish()
    assert RunStream(store.pieces).continues == 1


def test_a_won_stage_is_no_clear_unless_it_is_the_last(catalogue):
    session, keys, store = campaign_session(catalogue)
    for go_on in (session.next_stage, session.finish):
        fly(session, keys, (WON, FIRE))
        go_on()
    assert [result.ranked.in_last_stage for result in store.results] == [False, True]


def test_the_best_chain_is_the_whole_runs_as_the_kills_are(catalogue):
    game = Game(catalogue.stages[0], carry=Carry(kills=9, best_chain=5))
    assert (hud_of(game).kills, hud_of(game).chain.best, game.carry().best_chain) == (9, 5, 5)
