"""A watcher sees the player's game, and nothing that a watcher does reaches it."""

import math

import pytest

from benchmarks.arcade.lockstep_rig import Network
from tests.play.sessions import campaign_session
from tests.small_campaign import FIRE
from tui_shmup.game.commands import Heal, Move
from tui_shmup.game.results import RunPilot
from tui_shmup.host.limits import Limits
from tui_shmup.play.live.messages import LOST_SECONDS, AskLobby, Playing, StageSoFar, Watch
from tui_shmup.play.live.publisher import Publisher
from tui_shmup.play.live.watching import LiveStage, WatchSession


class Player:
    def __init__(self, network, catalogue):
        self.link = network.connect("ana")
        self.publisher = Publisher(self.link, "ana")
        self.session, self.keys, _ = campaign_session(catalogue)
        self.on_show = self.session
        self.publisher.follow(self.session)
        network.frames.append(lambda: self.session.pass_time(1))
        network.frames.append(lambda: round(network.seconds * 60) % 30 or self.publisher.follow(self.on_show))


async def join(network, host="a"):
    (listing,) = (await network.hubs["a"].lobby()).players
    live = LiveStage(network.connect("cy", host), listing, network.now)
    network.frames.append(live.poll)
    await network.until(lambda: live.stage or live.problem)
    return live


async def watch(network, host="a"):
    session = WatchSession(await join(network, host))
    network.frames.append(lambda: (session.continue_seek(math.inf), session.pass_time(1)))
    await network.run(30)
    return session


async def assert_in_step(network, player, watcher):
    await network.until(lambda: watcher.progress is None)
    assert 0 <= player.session.game.tick - watcher.game.tick <= 18
    player.session.pause()
    await network.run(45)
    assert (watcher.game.checksum(), watcher.timeline.desync) == (player.session.game.checksum(), None)
    player.session.resume()


@pytest.mark.parametrize("host", "ab")
async def test_a_watcher_joins_in_mid_stage_and_follows_to_the_next(network, catalogue, host):
    player = Player(network, catalogue)
    player.keys.input = FIRE
    await network.run(130)
    (listing,) = (await network.hubs[host].lobby()).players
    assert (listing.name, listing.stage, listing.score) == ("ana", "STAGE 1 Shallows", 100)
    watcher = await watch(network, host)
    await assert_in_step(network, player, watcher)
    await network.until(lambda: player.session.at_rest)
    player.session.next_stage()
    await network.run(90)
    assert (watcher.status.heading, watcher.game.level.name) == ("STAGE 2", "The Deep")
    await assert_in_step(network, player, watcher)


async def test_a_watcher_on_another_host_waits_for_the_database_and_then_catches_up(network, catalogue):
    player = Player(network, catalogue)
    watcher = await watch(network, "b")
    network.set_database_away(away=True)
    await network.run(round(60 * (LOST_SECONDS + 2)))
    assert (watcher.live.is_silent, watcher.live.problem) == (True, None)
    network.set_database_away(away=False)
    await network.run(120)
    await assert_in_step(network, player, watcher)


@pytest.mark.parametrize("change", ["retry", "rewind", "edit", "lost messages"])
async def test_a_watcher_follows_whatever_happens_to_the_run(network, catalogue, change):
    player = Player(network, catalogue)
    watcher = await watch(network, "b")
    await network.run(60)
    if change == "retry":
        player.session.retry()
    elif change == "edit":
        player.session.edit(Move(1, (4.0, -4.0)))
    elif change == "rewind":
        player.session.go_to(10)
        player.session.continue_seek(math.inf)
        player.session.resume()
    network.loses_message = lambda: change == "lost messages"
    await network.run(40)
    network.loses_message = lambda: False
    await network.run(90)
    await assert_in_step(network, player, watcher)


async def test_a_watcher_looks_back_and_returns_without_touching_the_game(network, catalogue):
    player = Player(network, catalogue)
    watcher = await watch(network)
    with pytest.raises(ValueError, match="cannot change"):
        watcher.edit(Heal(1, 1))
    watcher.retry()
    watcher.pause()
    watcher.go_to(5)
    began = player.session.game.tick
    await network.run(200)
    assert (watcher.game.tick, watcher.shows_present, player.session.game.tick) == (5, False, began + 200)
    watcher.go_to(watcher.timeline.end)
    await network.run(20)
    await assert_in_step(network, player, watcher)
    assert player.session.timeline.marks == watcher.timeline.marks == frozenset()


async def test_the_player_sees_how_many_watch_and_can_turn_it_off(network, catalogue):
    player = Player(network, catalogue)
    first, second = await watch(network), await watch(network, "b")
    assert player.session.watchers == 2
    await assert_in_step(network, player, first)
    first.live.stop()
    await network.run(2)
    assert player.session.watchers == 1
    player.publisher.watchable = False
    await network.run(35)
    assert (player.session.watchers, "turned watching off" in second.live.problem) == (0, True)
    assert "turned watching off" in (await join(network)).problem


async def test_a_watcher_waits_between_runs_and_is_told_when_the_player_leaves(network, catalogue):
    player = Player(network, catalogue)
    watcher = await watch(network)
    player.on_show = None
    await network.run(700)
    assert (watcher.live.is_between_runs, watcher.live.problem) == (True, None)
    player.session, *_ = campaign_session(catalogue)
    player.on_show = player.session
    await network.run(90)
    await assert_in_step(network, player, watcher)
    player.link.close()
    await network.run(2)
    assert "has left" in watcher.live.problem


async def test_watchers_have_a_limit(catalogue):
    network = Network(Limits(max_watchers=1))
    Player(network, catalogue)
    await join(network)
    assert "too many people" in (await join(network)).problem


async def test_no_watcher_can_keep_the_player_busy_with_packing_the_stage(network, catalogue):
    player = Player(network, catalogue)
    pest, received = network.connect("pest"), []
    pest.listen(received.append)
    network.frames.append(lambda: pest.send(Watch(player.link.peer, needs_stage=True)))
    await network.run(170)
    assert sum(isinstance(message, StageSoFar) for message in received) == 3


async def test_a_lobby_is_cut_short_but_lists_the_player_whom_a_watcher_came_for(network, monkeypatch):
    monkeypatch.setattr("tui_shmup.host.live.hub.MOST_LISTED", 2)
    for score, name in enumerate(("last", "third", "second", "first")):
        network.connect(name).send(Playing("STAGE 1", score, watchable=True))
    hub, received = network.hubs["b"], []
    await network.run(2)
    hub.receive(hub.connect(received.append, RunPilot("key", "cy", False), "192.0.2.1", "LAST"), AskLobby())
    await network.run(2)
    assert [player.name for player in received[0].players] == ["first", "second", "last"]
