"""The target for the live feed: two hosts, with two pilots and a watcher, whose messages to each other are damaged."""

import asyncio
from functools import cache
from random import Random
from typing import Any
from unittest import mock

from benchmarks.arcade.lockstep_rig import Network, Pilot
from scripts.fuzzing.checks import SAMPLE_FOLDER, require_clear
from scripts.fuzzing.mutators import mutated_msgpack
from tui_shmup import ContentError, DesyncError, Game, Input
from tui_shmup.play.live.messages import AskLobby, EnterRoom, PlayerListing
from tui_shmup.play.live.publisher import Publisher
from tui_shmup.play.live.watching import LiveStage, WatchSession
from tui_shmup.play.modes.catalogue import Catalogue

# A case damages the messages of one kind, since otherwise nearly all would be a room's ticks.
_KINDS = (
    *(b"EnterRoom", b"PilotState", b"RoomView", b"RoomTicks", b"AskTicks", b"StageReached", b"Checksum"),
    *(b"Watch", b"StageSoFar", b"StageTicks"),
)
_TICKS = (10, 10, 10, 10, 10, 10, 10, 320)  # to fill the room; or to count in too, and play a second or two


class _Firing:
    def next_input(self, game: Game) -> Input:
        return Input(fire=True)


def live_feed(chance: Random) -> bool:
    """Nothing that another host sends stops this one or its games. Accepted means that all three played on."""
    with mock.patch("secrets.randbits", chance.getrandbits), mock.patch("tui_shmup.host.live.hub.log"):
        return asyncio.run(_run(chance))


async def _run(chance: Random) -> bool:
    tasks = _collect_tasks()
    network = Network()
    _damage_messages(network, chance)
    pilots = []
    for name, host in (("ana", "a"), ("bo", "b")):
        pilots.append(Pilot(network, network.connect(name, host), _catalogue(), _Firing(), EnterRoom(name="den")))
        pilots[-1].room.update(ready=True)
        await network.run(2)
    publisher = Publisher(pilots[0].link, "ana")
    link = network.connect("cy", "b")
    live = LiveStage(link, PlayerListing(pilots[0].link.peer, "ana", "", 0, True), network.now)
    watcher = None
    for tick in range(chance.choice(_TICKS)):
        if tick % 30 == 5:
            publisher.follow(pilots[0].session)
            link.send(AskLobby())
        try:
            await network.run(1)
            if live.stage and not watcher:
                watcher = WatchSession(live)
        except (ContentError, DesyncError) as error:  # the screens show these, when a run or a watch begins
            require_clear(str(error))
            return False
        if watcher:
            watcher.pass_time(1)
        live.poll()
    for task in tasks:
        if task.done():
            task.result()
    return all(pilot.session and not pilot.session.problem for pilot in pilots) and live.problem is None


def _collect_tasks() -> list[asyncio.Task[Any]]:
    """Keep every task from now on, so that an exception in one is not only logged."""
    tasks: list[asyncio.Task[Any]] = []

    def create(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
        tasks.append(asyncio.Task(work, loop=loop, **options))
        return tasks[-1]

    asyncio.get_running_loop().set_task_factory(create)
    return tasks


def _damage_messages(network: Network, chance: Random) -> None:
    kind, share = chance.choice(_KINDS), chance.choice((0.1, 0.5, 1))

    def send(host: str, payload: bytes) -> None:
        if kind in payload and chance.random() < share:
            payload = mutated_msgpack(chance, payload)
        if host in network.feeds:
            network.in_transit.append(lambda: network.feeds[host].receive(payload))

    def announce(listing: bytes) -> None:
        network.feeds["a"].listing = mutated_msgpack(chance, listing)

    network.feeds["a"].announce = announce  # type: ignore[method-assign]
    for feed in network.feeds.values():
        feed.send = send  # type: ignore[method-assign]


@cache
def _catalogue() -> Catalogue:
    return Catalogue(SAMPLE_FOLDER / "campaign")
