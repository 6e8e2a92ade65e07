"""The store traffic of many players, replayed against a real PostgreSQL: `python -m benchmarks.arcade.cluster`.

`cluster_traffic.py` says which calls each host makes. They are due at fixed times, and each is timed from when it was
due, so a backlog counts. The heartbeats run too, untimed. The hosts share a few processes on the database's machine.

A second part has rooms send their ticks to pilots on other hosts, while all the hosts listen.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from benchmarks.arcade.cluster_rig import PostgresServer
from benchmarks.arcade.cluster_traffic import BOARDS, SimulatedHost, Task, new_submission
from benchmarks.arcade.hosting_rig import children_of, pss_megabytes, until
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.store.live_feed import LiveFeed
from tui_shmup.store.postgres.back_end import PostgresBackEnd
from tui_shmup.store.postgres.database import POOL_SIZE
from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.service import RETRY_SECONDS

TARGET_MS = 50
PLAYERS_PER_HOST = 20
ROOM_COUNTS = (1, 4, 16)
ROOM_SECONDS = 3
TICK_BYTES = 64
WARM_UP_SECONDS = 10  # of the same traffic, untimed, in which the pools fill and prepare their statements

Timings = dict[str, list[float]]  # seconds, by the kind of call; infinite for one that failed


def repeat_until_done(call: Callable[[], object]) -> bool:
    """Make a call, again and again if need be, as the outbox does. Returns whether it ever failed."""
    has_failed = False
    while True:
        try:
            call()
            return has_failed
        except StoreError as error:
            print(error, file=sys.stderr)
            has_failed = True
            time.sleep(RETRY_SECONDS)


def run_tasks(tasks: list[Task], seed: str, start: float, seconds: int, timings: Timings) -> None:
    """Give each task its turns. A later call of a turn is due when the one before it ends."""
    chance = random.Random(seed)
    turns = [(offset, calls) for times, calls in tasks for offset in times(chance, -WARM_UP_SECONDS, seconds)]
    for offset, calls in sorted(turns, key=lambda turn: turn[0]):
        due = start + offset
        time.sleep(max(due - time.monotonic(), 0))
        for kind, call in calls():
            has_failed = repeat_until_done(call)
            took = float("inf") if has_failed else time.monotonic() - due
            if offset >= 0:
                timings[kind].append(took)
            due = time.monotonic()


async def run_hosts(url: str, shares: list[range], folder: Path, seconds: int, barrier, results) -> None:
    """Play some of the hosts, each given as its players' numbers. They go on listening until the last barrier."""
    hosts = [SimulatedHost(url, numbers, folder / str(numbers.start)) for numbers in shares]
    for host in hosts:
        await host.back_end.feed.open()
    gc.freeze()  # a full collection here would stop many hosts at once
    barrier.wait()
    timings: Timings = defaultdict(list)
    start = time.monotonic() + WARM_UP_SECONDS
    threads = []
    for host, numbers in zip(hosts, shares, strict=True):
        for player in host.players:
            player.start_clock(time.monotonic())
        for number, tasks in enumerate(host.threads()):
            arguments = (tasks, f"{numbers.start} {number}", start, seconds, timings)
            threads.append(threading.Thread(target=run_tasks, args=arguments))
    for thread in threads:
        thread.start()
    time.sleep(WARM_UP_SECONDS)
    cpu_before = time.process_time()
    for thread in threads:
        thread.join()
    cpu = time.process_time() - cpu_before
    results.put((dict(timings), cpu, sum(player.missing_pieces() for host in hosts for player in host.players)))
    barrier.wait()


def host_process(*arguments) -> None:
    asyncio.run(run_hosts(*arguments))


def cpu_seconds(server: PostgresServer) -> float:
    """Return the processor time of the server and all its processes, those that have ended included."""
    ticks = 0
    for pid in (server.process.pid, *children_of(server.process.pid)):
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


async def measure_rooms(server: PostgresServer, count: int) -> tuple[list[float], float]:
    """Return how long each tick took to reach its pilot, and the cores that the rooms cost the database."""
    back_ends = [PostgresBackEnd(server.url) for _ in range(count + 1)]
    pilots, *rooms = (back_end.feed for back_end in back_ends)
    delays: list[float] = []
    pilots.listen(lambda payload: delays.append(time.monotonic() - float(payload)))
    for back_end in back_ends:
        await back_end.feed.open()

    async def publish_ticks(room: LiveFeed, start: float) -> None:
        for tick in range(ROOM_SECONDS * TICKS_PER_SECOND):
            await asyncio.sleep(start + tick / TICKS_PER_SECOND - time.monotonic())
            room.send(pilots.host, str(time.monotonic()).encode().ljust(TICK_BYTES))

    before = cpu_seconds(server)
    await asyncio.sleep(ROOM_SECONDS)
    idle = cpu_seconds(server) - before
    starts = (time.monotonic() + number / count / TICKS_PER_SECOND for number in range(count))
    await asyncio.gather(*map(publish_ticks, rooms, starts))
    await until(lambda: len(delays) == count * ROOM_SECONDS * TICKS_PER_SECOND)
    busy = cpu_seconds(server) - before - idle
    for back_end in back_ends:
        await back_end.feed.close()
        back_end.database.close()
    return delays, (busy - idle) / ROOM_SECONDS


def fill_boards(url: str) -> None:
    back_end, chance = PostgresBackEnd(url), random.Random(0)
    for number in range(MOST_REPLAYS):
        back_end.stores.scores.enter(new_submission(chance, f"old{number}", f"old{number}", chance.choice(BOARDS)))
    back_end.database.close()


def print_timings(label: str, seconds: list[float], note: str = "") -> None:
    ordered = sorted(seconds)
    median, slow = statistics.median(ordered), ordered[int(len(ordered) * 0.99)]
    print(f"{label:12} {len(ordered):9,} {median * 1000:9.1f} {slow * 1000:9.1f}  {note}".rstrip())


def print_calls(reports: Sequence[Timings], seconds: int) -> bool:
    """Print each kind of call and all together, and return whether the target is met."""
    print(f"{'call':12} {'count':>9} {'median ms':>9} {'99% ms':>9}")
    every_call = []
    for kind in sorted({kind for report in reports for kind in report}):
        timings = [took for report in reports for took in report.get(kind, [])]
        print_timings(kind, timings)
        every_call += timings
    in_time = sum(took * 1000 < TARGET_MS for took in every_call) / len(every_call)
    print_timings("all", every_call, f"{in_time:.2%} under {TARGET_MS} ms (target 99%)")
    print(f"Calls: {len(every_call) / seconds:,.0f} a second, and {every_call.count(float('inf'))} failed")
    return in_time >= 0.99


def print_connections(server: PostgresServer) -> None:
    ((connections,),) = server.query("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'tui-shmup'")
    memory = 0.0
    for pid in children_of(server.process.pid):
        with suppress(OSError):
            memory += pss_megabytes(pid)
    print(f"Database memory: {memory:,.0f} MB, with {connections} connections")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--processes", type=int, default=4, help="that the hosts share")
    options = parser.parse_args()
    starts = range(0, options.players, PLAYERS_PER_HOST)
    hosts = [range(first, min(first + PLAYERS_PER_HOST, options.players)) for first in starts]
    context = multiprocessing.get_context("spawn")
    barrier, results = context.Barrier(options.processes + 1, timeout=options.seconds * 10 + 300), context.Queue()
    most_connections = (len(hosts) + max(ROOM_COUNTS) + 1) * (POOL_SIZE + 1) + 20
    with PostgresServer(max_connections=most_connections) as server, tempfile.TemporaryDirectory() as folder:
        fill_boards(server.url)
        shares = [hosts[number :: options.processes] for number in range(options.processes)]
        for share in shares:
            arguments = (server.url, share, Path(folder), options.seconds, barrier, results)
            context.Process(target=host_process, args=arguments, daemon=True).start()
        barrier.wait()
        server.query("ANALYZE")  # as autovacuum has in an arcade that has been open for a minute
        time.sleep(WARM_UP_SECONDS)
        ((log_position,),) = server.query("SELECT pg_current_wal_lsn()")
        cpu_before = cpu_seconds(server)
        outcomes = [results.get(timeout=options.seconds * 10 + 300) for _ in shares]
        reports, hosts_cpu, missing_pieces = zip(*outcomes, strict=True)
        cores = (cpu_seconds(server) - cpu_before) / options.seconds
        ((logged,),) = server.query("SELECT pg_current_wal_lsn() - %s", [log_position])
        print(f"{options.players:,} players on {len(hosts)} hosts, for {options.seconds} s")
        is_met = print_calls(reports, options.seconds) and not any(missing_pieces)
        print(f"Pieces missing from the saved runs: {sum(missing_pieces)}")
        print(
            f"Processor: {cores:.2f} cores for the database, {sum(hosts_cpu) / options.seconds:.2f} for all the hosts"
        )
        print(f"Write-ahead log: {float(logged) / options.seconds / 1e6:.1f} MB/s")
        print_connections(server)
        for count in ROOM_COUNTS:
            delays, cores = asyncio.run(measure_rooms(server, count))
            print_timings(f"rooms: {count}", delays, f"{cores:.2f} cores for the database")
        barrier.wait()
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
