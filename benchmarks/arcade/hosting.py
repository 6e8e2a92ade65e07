"""First paint, memory and frames of a real arcade on loopback, each against its target.

Run with `python -m benchmarks.arcade.hosting [NAME...]`, on an idle Linux machine.
It exits with 1 if a target is missed.
The clients run in this process, and share the machine's cores with the arcade.
"""

import asyncio
import os
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from time import monotonic

from benchmarks.arcade.hosting_rig import (
    TITLE,
    ArcadeClient,
    Server,
    descriptors_of,
    new_key,
    processor_seconds,
    pss_megabytes,
    until,
)
from benchmarks.screen.terminal import Figure, frames_per_second
from benchmarks.screen.terminal_pty import Arrival
from tui_shmup import load_replay
from tui_shmup.host.folders import Folders

WARM_UP_SECONDS = 6  # until the first waves are in view
WATCH_SECONDS = 12
SWEEP_SECONDS = 0.7
SWEEPS_PER_BOMB = 10
CONNECTIONS = 500
WARM_UP_CONNECTIONS = 100
CONNECTIONS_AT_ONCE = 4
ONE_ADDRESS = ("--connections-per-address", "32", "--channels-per-address", "32")  # all the clients share it


@dataclass
class SimulatedPlayer:
    client: ArcadeClient
    fingerprint: str
    first_paint: float  # seconds from the start of the connection
    turns: list[float]  # when it told the ship to go the other way
    sweeping: asyncio.Task[None]


async def connect_to_title(server: Server, key: object) -> tuple[ArcadeClient, float]:
    """Returns once the title screen has come, with the seconds that it took."""
    began = monotonic()
    client = await server.play(key)
    return client, await client.arrival_of(TITLE.encode()) - began


async def sweep(client: ArcadeClient, turns: list[float]) -> None:
    """Fly from side to side. The bomb key now and then takes a continue, so that the run outlasts the measure."""
    for number, (before, key) in enumerate(pairwise(b"a" + b"adda" * 50), start=1):
        client.type(b"x" * (number % SWEEPS_PER_BOMB == 0) + bytes([key]))
        if key != before:
            turns.append(monotonic())
        await asyncio.sleep(SWEEP_SECONDS)


async def join(server: Server) -> SimulatedPlayer:
    key = new_key()
    client, first_paint = await connect_to_title(server, key)
    client.type(b"\r")
    await client.arrival_of(b"BOMBS")
    turns: list[float] = []
    return SimulatedPlayer(client, key.get_fingerprint(), first_paint, turns, asyncio.create_task(sweep(client, turns)))


def arcade_megabytes(server: Server) -> float:
    return sum(map(pss_megabytes, {server.process.pid, server.fork_server, *server.games}))


def processor_seconds_by_part(server: Server) -> dict[str, float]:
    parts = {"game": server.games, "gateway": [server.process.pid], "client": [os.getpid()]}
    return {part: sum(map(processor_seconds, pids)) for part, pids in parts.items()}


async def measure_players(server: Server, count: int, least_fps: int) -> AsyncIterator[Figure]:
    """Measure `count` players, each joining while the earlier ones play the campaign, sweeping and firing."""
    empty = arcade_megabytes(server)
    players = [await join(server) for _ in range(count)]
    await asyncio.sleep(WARM_UP_SECONDS)
    marks = [len(player.client.output) for player in players]
    spent = processor_seconds_by_part(server)
    began = monotonic()
    await asyncio.sleep(WATCH_SECONDS)
    ended = monotonic()
    spent = {part: seconds - spent[part] for part, seconds in processor_seconds_by_part(server).items()}
    watched = [bytes(player.client.output[mark:]) for player, mark in zip(players, marks, strict=True)]
    for player in players:
        player.sweeping.cancel()
    await asyncio.sleep(SWEEP_SECONDS)  # for the last turn to be played
    for player in players:
        player.client.type(b"p")
    await asyncio.sleep(1)
    full = arcade_megabytes(server)  # not while they play: it takes long, and the clients cannot answer meanwhile
    tick_rates = [await ticks_a_second(server, player, ended - began) for player in players]
    rates = [frames_per_second([Arrival(began, ended, data)], ended - began) for data in watched]
    paints = [player.first_paint * 1000 for player in players]
    yield Figure(f"{count} players: median first paint", statistics.median(paints), "ms", at_most=400)
    yield Figure(f"{count} players: slowest first paint", max(paints), "ms")
    yield Figure(f"{count} players: PSS that each adds", (full - empty) / count, "MB", at_most=30)
    yield Figure(f"{count} players: PSS of the whole arcade", full, "MB")
    for part, seconds in spent.items():
        yield Figure(f"{count} players: share of a core for each, {part}", 100 * seconds / (ended - began) / count, "%")
    yield Figure(f"{count} players: frames of the median", statistics.median(rates), "fps")
    yield Figure(f"{count} players: frames of the slowest", min(rates), "fps", at_least=least_fps)
    yield Figure(f"{count} players: simulation of the slowest", min(tick_rates), "ticks/s", at_least=59)


async def ticks_a_second(server: Server, player: SimulatedPlayer, last_seconds: float) -> float:
    """Quits, and compares the ticks of the ship's last turns, in the replay that the game keeps, with their times."""
    player.client.type(b"\x03")
    await until(lambda: player.client.closed)  # not `until_exit`, which would emulate all that it has been sent
    (path,) = Folders(server.home).player(player.fingerprint).glob("replays/recent/*.replay")
    replay = load_replay(path)
    if replay.stages[-1].record.ending[2] != "playing":
        raise RuntimeError("a run ended early, so the figures are not those of a stage in play")
    moves = [(tick, pilot_input.dx > 0) for tick, pilot_input in enumerate(replay.inputs) if pilot_input.dx]
    ticks = [tick for (_, before), (tick, after) in pairwise(moves) if before != after]
    times = [time for time in player.turns if time > player.turns[-1] - last_seconds]
    return statistics.linear_regression(times, ticks[-len(times) :]).slope


def eight(server: Server) -> AsyncIterator[Figure]:
    return measure_players(server, 8, least_fps=50)


def sixteen(server: Server) -> AsyncIterator[Figure]:
    return measure_players(server, 16, least_fps=30)


def twenty(server: Server) -> AsyncIterator[Figure]:
    return measure_players(server, 20, least_fps=30)


def twenty_four(server: Server) -> AsyncIterator[Figure]:
    return measure_players(server, 24, least_fps=30)


async def churn(server: Server) -> AsyncIterator[Figure]:
    """Measure what leaks when guests and new keys, in turn, connect and drop as soon as their game has drawn."""

    async def connect_and_drop(times: int) -> None:
        for number in range(times):
            client, _ = await connect_to_title(server, new_key() if number % 2 else None)
            client.drop()

    async def held_after(connections: int) -> tuple[float, int]:
        await asyncio.gather(
            *(connect_and_drop(connections // CONNECTIONS_AT_ONCE) for _ in range(CONNECTIONS_AT_ONCE))
        )
        await until(lambda: not server.games, lambda: "A game outlived its connection.")
        await asyncio.sleep(0.5)
        return arcade_megabytes(server), descriptors_of(server.process.pid) + descriptors_of(server.fork_server)

    megabytes, descriptors = await held_after(WARM_UP_CONNECTIONS)
    later_megabytes, later_descriptors = await held_after(CONNECTIONS)
    yield Figure(f"{CONNECTIONS} connects and drops: growth of PSS", later_megabytes - megabytes, "MB", at_most=2)
    yield Figure(f"{CONNECTIONS} connects and drops: descriptors left", later_descriptors - descriptors, "", at_most=0)


async def main() -> int:
    measures = {measure.__name__: measure for measure in (eight, sixteen, twenty, twenty_four, churn)}
    if unknown := set(sys.argv[1:]) - set(measures):
        sys.exit(f"No benchmark is named {unknown.pop()}. Choose from {', '.join(measures)}.")
    missed = False
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *ONE_ADDRESS) as server:
            async for figure in measures[name](server):
                print(figure, flush=True)
                missed |= not figure.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
