"""Two copies of a run stay the same, and neither waits for the other."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.arcade.lockstep_rig import Pilot
from tests.play.sessions import Keys
from tests.small_campaign import BOMB, FIRE, LEFT, scoring_replay
from tui_shmup import ContentError, Died, Input
from tui_shmup.game.commands import Heal
from tui_shmup.game.debug.breakpoints import Breakpoint
from tui_shmup.game.game import world_of
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.play.live.coop_session import DESYNC, shared_run
from tui_shmup.play.live.messages import LOST_SECONDS, QUIET_SECONDS, EnterRoom, StageReached
from tui_shmup.ui.debugger.state import DebuggerState


def join(network, catalogue, name, host="a", ship="kestrel", guest=False, **request):
    keys = Keys()
    link = network.connect(name, host, guest=guest)
    pilot = Pilot(network, link, catalogue, keys, EnterRoom(name="den", **request), ship)
    pilot.keys = keys
    return pilot


async def flying(network, catalogue, host="a", guest=False, **request):
    ana = join(network, catalogue, "ana", **request)
    await network.run(3)
    bo = join(network, catalogue, "bo", host, "lance", guest)
    for pilot in (ana, bo):
        pilot.room.update(ready=True)
    await network.until(lambda: bo.session and bo.session.game.tick)
    return ana, bo


def checksums(*pilots):
    return {(pilot.session.room_tick, pilot.session.game.checksum()) for pilot in pilots}


def away(pilot):
    return [view.away for view in pilot.session.hud.pilots]


@pytest.mark.parametrize("host", "ab")
async def test_two_pilots_win_a_campaign_and_hand_over_the_same_result(network, catalogue, host):
    ana, bo = await flying(network, catalogue, host)
    ana.keys.input = bo.keys.input = FIRE
    await network.until(lambda: ana.results and bo.results)
    (first,), (second,) = ana.results, bo.results
    assert (first.run_id, first.ranked.score) == (second.run_id, second.ranked.score)
    assert (first.board.mode, [pilot.name for pilot in first.pilots]) == ("coop", ["ana", "bo"])
    assert [stage.record.setup.ships for stage in first.ranked.replay.stages] == [("kestrel", "lance")] * 2
    assert first.ranked.replay.play().outcome == "won"

    for pilot in (ana, bo):
        pilot.room.update(ready=True)
    await network.until(lambda: bo.session.run.id != first.run_id and bo.session.game.tick)
    assert len(checksums(ana, bo)) == 1


async def test_endless_for_two_has_its_own_board(network, catalogue):
    _, bo = await flying(network, catalogue, mode="endless")
    assert (bo.session.run.board.mode, bo.session.game.level.name) == ("coop endless", "Forever")


async def test_a_key_moves_its_own_ship_on_both_screens_within_two_ticks(network, catalogue):
    ana, bo = await flying(network, catalogue)
    before = [view.at for view in ana.session.hud.pilots]
    bo.keys.input = Input(dy=1)
    await network.run(2)
    for pilot in (ana, bo):
        assert [view.at != at for view, at in zip(pilot.session.hud.pilots, before, strict=True)] == [False, True]


async def test_a_bomb_pressed_between_two_ticks_is_dropped_once(network, catalogue):
    ana, bo = await flying(network, catalogue)
    bo.room.update(input=BOMB)
    bo.room.update(input=Input())
    await network.run(30)
    assert sum(one.bomb for one in ana.session.game.replay().inputs_of(1)) == 1


@pytest.mark.parametrize("trouble", ["frozen", "silent", "menu", "dropped"])
async def test_one_pilots_trouble_parks_that_ship_and_costs_the_other_no_tick(network, catalogue, trouble):
    ana, bo = await flying(network, catalogue)
    began = ana.session.game.tick
    bo.link.is_frozen, bo.silent, bo.at_controls = trouble == "frozen", trouble == "silent", trouble != "menu"
    if trouble == "dropped":
        bo.drop()
    await network.run(150)
    assert abs(ana.session.game.tick - began - 150) <= 1
    assert away(ana) == [False, True]

    if trouble == "dropped":
        assert (await network.hubs["a"].lobby("key of bo")).own_room == "den"
        bo = join(network, catalogue, "bo", "b")
    bo.link.is_frozen, bo.silent, bo.at_controls = False, False, True
    await network.until(lambda: away(ana) == [False, False])
    assert len(checksums(ana, bo)) == 1


async def test_a_glance_at_a_menu_is_no_shield(network, catalogue):
    ana, bo = await flying(network, catalogue)
    bo.at_controls = False
    await network.run(45)
    assert away(ana) == [False, False]


async def test_a_key_rejoins_in_a_later_stage_and_its_replay_is_the_whole_run(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ana.keys.input = FIRE
    bo.drop()
    await network.until(lambda: ana.session.run.stage_index == 1 and ana.session.game.tick > 100)
    bo = join(network, catalogue, "bo")
    await network.until(lambda: bo.results)
    replay = bo.results[0].ranked.replay
    assert (len(replay.stages), replay.play().score) == (2, ana.session.game.score)


async def test_the_clock_waits_while_both_are_gone_and_the_room_closes_in_the_end(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ticks = ana.session.room_tick
    ana.drop()
    bo.drop()
    await network.run(600)
    ana = join(network, catalogue, "ana")
    await network.until(lambda: ana.session and ana.session.pauses.count)
    assert ana.session.room_tick == ticks
    ana.drop()
    network.seconds += 301
    await network.run(1)
    assert network.rooms == {}


@pytest.mark.parametrize("guest", [False, True])
async def test_after_leaving_or_a_guests_drop_the_other_finishes_alone(network, catalogue, guest):
    ana, bo = await flying(network, catalogue, guest=guest)
    if not guest:
        bo.room.leave()
    bo.drop()
    again = join(network, catalogue, "bo")
    ana.keys.input = FIRE
    await network.until(lambda: ana.results)
    assert "already started" in again.room.refusal.reason
    assert ana.session.game.outcome == "won"


async def test_pausing_takes_both_and_either_ends_it(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ana.session.toggle_pause()
    ana.session.pause()  # as a breakpoint or a lost focus would
    await network.run(10)
    assert not ana.session.pauses.any
    bo.session.toggle_pause()
    await network.run(2)
    paused_at = checksums(ana, bo)
    await network.run(60)
    assert (checksums(ana, bo), ana.session.pauses.by_player) == (paused_at, True)
    bo.session.toggle_pause()
    await network.run(20)
    assert (checksums(ana, bo), ana.session.pauses.count, ana.room.state.wants_pause) == (paused_at, 3, False)
    await network.until(lambda: checksums(ana, bo) != paused_at)


async def test_a_shared_run_cannot_be_edited_rewound_or_retried(network, catalogue):
    ana, bo = await flying(network, catalogue)
    await network.run(30)
    session = ana.session
    with pytest.raises(ValueError, match="cannot be edited"):
        session.edit(Heal(1, 1))
    session.retry()
    session.go_to(0)
    session.step(-1)
    session.change_speed(-2)
    await network.run(90)
    assert (len(checksums(ana, bo)), session.timeline.marks, session.problem) == (1, frozenset(), None)


async def test_a_difference_ends_the_run_for_both_with_no_score(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ana.keys.input = FIRE
    await network.until(lambda: ana.session.run.stage_index == 1)
    world_of(bo.session.game).scoring.score += 1
    await network.run(63)
    assert (ana.session.problem, bo.session.problem, ana.results, bo.results) == (DESYNC, DESYNC, [], [])


@pytest.mark.parametrize("seed", range(2))
async def test_lost_messages_between_hosts_are_made_up_for(network, catalogue, seed):
    ana, bo = await flying(network, catalogue, "b")
    chance = random.Random(seed)
    network.loses_message = lambda: chance.random() < 0.2
    for _ in range(40):
        ana.keys.input, bo.keys.input = (Input(chance.random(), chance.uniform(-1, 1), fire=True) for _ in range(2))
        await network.run(10)
    network.loses_message = lambda: False
    await network.run(90)
    assert (len(checksums(ana, bo)), bo.session.problem) == (1, None)


async def test_a_pilot_on_another_host_waits_for_the_database_and_then_flies_on(network, catalogue):
    ana, bo = await flying(network, catalogue, "b", guest=True)
    network.set_database_away(away=True)
    await network.run(round(60 * (LOST_SECONDS + 2)))
    assert (bo.room.is_silent, ana.room.is_silent, away(ana)) == (True, False, [False, True])
    network.set_database_away(away=False)
    await network.until(lambda: away(ana) == [False, False])
    assert (away(bo), bo.session.room_tick > 60 * LOST_SECONDS) == ([False, False], True)
    assert (len(checksums(ana, bo)), bo.session.problem, bo.room.is_silent) == (1, None, False)


@pytest.mark.parametrize("outage_ticks", [70, 85, 100, 200, 215])
async def test_a_ship_waits_after_an_outage_until_its_pilot_sees_the_present(network, catalogue, outage_ticks):
    ana, bo = await flying(network, catalogue, "b")
    network.set_database_away(away=True)
    await network.run(outage_ticks)
    await network.until(lambda: away(ana) == [False, True])
    network.set_database_away(away=False)
    await network.until(lambda: away(ana) == [False, False])
    assert len(checksums(ana, bo)) == 1


async def test_a_ship_waits_while_its_pilot_is_heard_and_hears_nothing(network, catalogue):
    ana, bo = await flying(network, catalogue, "b")
    network.feeds["a"].problem = "the database is away"
    await network.run(round(60 * (QUIET_SECONDS + 1)))
    assert away(ana) == [False, True]
    network.feeds["a"].problem = None
    await network.until(lambda: away(ana) == [False, False])
    assert len(checksums(ana, bo)) == 1


@pytest.mark.parametrize("trouble", ["both in menus", "a rejoin"])
async def test_only_a_pilots_key_ends_a_pause(network, catalogue, trouble):
    ana, bo = await flying(network, catalogue)
    ana.session.toggle_pause()
    bo.session.toggle_pause()
    await network.run(2)
    paused_at = checksums(ana, bo)
    if trouble == "a rejoin":
        bo.drop()
        bo = join(network, catalogue, "bo")
    else:
        ana.at_controls = bo.at_controls = False
        await network.run(70)
        ana.at_controls = bo.at_controls = True
    await network.run(120)
    assert (checksums(ana, bo), ana.session.pauses.by_player, bo.session.pauses.by_player) == (paused_at, True, True)
    bo.session.toggle_pause()
    await network.until(lambda: checksums(ana, bo) != paused_at, 120)


@pytest.mark.parametrize("lost", [0, 1])
async def test_a_key_that_holds_both_seats_comes_back_to_the_one_whose_terminal_has_gone(network, catalogue, lost):
    pilots = [join(network, catalogue, "ana") for _ in range(2)]
    for pilot in pilots:
        pilot.room.update(ready=True)
    await network.until(lambda: pilots[1].session and pilots[1].session.game.tick)
    pilots[lost].silent = True
    await network.run(2)
    again = join(network, catalogue, "ana")
    await network.until(lambda: again.session)
    assert (again.session.own_pilot, pilots[1 - lost].session.problem) == (lost, None)


async def test_a_breakpoint_does_not_open_the_debugger_over_a_shared_run(network, catalogue):
    ana, _ = await flying(network, catalogue)
    state = DebuggerState(ana.session, is_open=False)
    state.debugger.breakpoints.toggle(Breakpoint(Died))
    ana.keys.input = FIRE
    await network.until(lambda: ana.session.game.score)
    assert not state.is_open


async def test_a_key_rejoins_during_the_tally(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ana.keys.input = FIRE
    await network.until(lambda: ana.session.at_rest)
    bo.drop()
    bo = join(network, catalogue, "bo", "b")
    await network.until(lambda: ana.results and bo.results)
    assert (len(checksums(ana, bo)), bo.session.problem, bo.session.game.outcome) == (1, None, "won")


async def test_a_key_rejoins_during_the_countdown_and_takes_the_continue(network, catalogue):
    ana, bo = await flying(network, catalogue)
    ana.keys.input = bo.keys.input = LEFT
    await network.until(lambda: all(view.continue_in for view in ana.session.hud.pilots))
    ana.keys.input = Input()
    bo.drop()
    await network.run(60)
    bo = join(network, catalogue, "bo")
    bo.keys.input = BOMB
    await network.until(lambda: all(view.health.current for view in ana.session.hud.pilots), 120)
    assert len(checksums(ana, bo)) == 1


async def test_a_run_that_this_release_cannot_play_is_refused_with_the_cause(network, catalogue):
    ana, _ = await flying(network, catalogue)
    room = ana.room
    room.stage_reached = StageReached(0, encode_stages([scoring_replay(catalogue.stages[0]).stages[0].record]))
    with pytest.raises(ContentError, match="not at a stage"):
        shared_run(room, catalogue)
    room.view = replace(room.view, difficulty="lunatic")
    with pytest.raises(ContentError, match="no difficulty 'lunatic'"):
        shared_run(room, catalogue)


async def test_a_name_from_another_host_that_no_game_could_decode_is_not_seated(network, catalogue):
    ana = join(network, catalogue, "ana")
    await network.run(3)
    pilot = {"player": "key", "name": "x" * 300}
    member = {"peer": "b/1", "pilot": pilot, "address": ""}
    network.feeds["a"].receive(msgspec.msgpack.encode(["_ForRoom", "den", member, EnterRoom(name="den")]))
    await network.run(3)
    pilot["name"] = "bo"
    network.feeds["a"].receive(msgspec.msgpack.encode(["_ForRoom", "den", member, EnterRoom(name="den")]))
    await network.run(3)
    assert [seat.name for seat in ana.room.view.seats] == ["ana", "bo"]
