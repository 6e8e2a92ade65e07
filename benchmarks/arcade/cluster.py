"""The store traffic of many players, replayed against a real PostgreSQL: `python -m benchmarks.arcade.cluster`.

Each host has the product's own pool, heartbeat and listener, and makes the calls that a gateway makes for its players.
A piece of each player's run is stored every second, gathered as the outbox gathers them.
Calls are due at fixed times, and each is timed from when it was due, so a backlog counts. The hosts share a few
processes on the database's machine. No game runs, and the outboxes, which are on each host's own disk, are left out.

A second part passes messages between two hosts while all the others listen, as a watcher or a room does.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import statistics
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.arcade.cluster_rig import PostgresServer
from benchmarks.arcade.hosting_rig import children_of, pss_megabytes
from tui_shmup.game.modes import RANKS, Board
from tui_shmup.game.results import PracticePoint, SavedRun, new_run_id
from tui_shmup.host.ssh.gateway import MODERATION_POLL_SECONDS
from tui_shmup.store.postgres.back_end import PostgresBackEnd
from tui_shmup.store.postgres.database import POOL_SIZE
from tui_shmup.store.protocols import RunPiece, StoreError, Submission
from tui_shmup.store.service import GATHER_SECONDS

TARGET_MS = 50
PLAYERS_PER_HOST = 20
RUN_SECONDS = 180  # on average; each player is always in a run
RUNS_PER_VISIT = 4
LOBBY_SECONDS = 2
BOARDS = [Board(mode, difficulty) for mode in ("campaign", "endless", "coop") for difficulty in RANKS]
FILE_BYTES = 70_000  # of a run's first piece, and of a replay
PIECE_BYTES = 200
LISTING_BYTES = 60 * PLAYERS_PER_HOST
MESSAGES = 300
WARM_UP_SECONDS = 6  # of the same traffic, untimed, in which the pools fill and prepare their statements

Timings = dict[str, list[float]]  # seconds, by the kind of call; infinite for one that failed
Call = tuple[str, Callable[[], object]]


class SimulatedPlayer:
    def __init__(self, host: PostgresBackEnd, number: int) -> None:
        self.key = f"key{number}"
        self._stores = host.stores
        self._feed = host.feed
        self._progress = host.stores.progress(self.key)
        self._random = random.Random(number)
        self._stores.identities.check_in(self.key, f"player{number}", 1_000_000)
        for _, call in self._begin_run(PIECE_BYTES):
            call()

    def next_piece(self) -> RunPiece:
        self._pieces += 1
        return RunPiece(self.key, self._run, self._pieces - 1, self._random.randbytes(PIECE_BYTES), self.key)

    def end_run_by_chance(self) -> Iterator[Call]:
        """Call it once a second."""
        if self._random.random() < 1 / RUN_SECONDS:
            yield from self._end_run()
            if self._random.random() < 1 / RUNS_PER_VISIT:
                yield from self._log_in()
            yield from self._begin_run(FILE_BYTES)

    def _begin_run(self, first_piece_bytes: int) -> Iterator[Call]:
        runs = self._stores.runs
        self._run = SavedRun(new_run_id(), self._random.choice(BOARDS), 1, 0)
        self._pieces = 1
        runs.claim_new(self._run.id, self.key)
        yield "board", partial(self._stores.scores.entries, self._run.board)
        yield (
            "new run",
            partial(runs.append, self.key, self._run, 0, self._random.randbytes(first_piece_bytes), self.key),
        )
        yield "saved runs", partial(runs.saved, self.key)
        yield "progress", partial(self._progress.reach, PracticePoint(f"stage{self._random.randint(1, 6)}"))

    def _end_run(self) -> Iterator[Call]:
        run, scores, runs = self._run, self._stores.scores, self._stores.runs
        yield "progress", partial(self._progress.add_attempt, PracticePoint("stage1", "boss"), run.id, captured=False)
        yield "score", partial(scores.enter, new_submission(self._random, self.key, run.id, run.board, FILE_BYTES))
        yield "board", partial(scores.entry_of, run.id)
        yield "end run", partial(runs.discard, self.key, run.id, self.key)
        yield "end run", partial(runs.release, run.id)
        yield "saved runs", partial(runs.saved, self.key)

    def _log_in(self) -> Iterator[Call]:
        """Look at the boards, leave, and come back."""
        identities = self._stores.identities
        yield "board", self._stores.scores.boards
        for board in BOARDS:
            yield "board", partial(self._stores.scores.entries, board)
        yield "login", identities.banned
        yield "login", partial(identities.check_in, self.key, "known", 1_000_000)
        yield "login", partial(asyncio.run, self._feed.hosts_playing(self.key))
        yield "login", self._progress.settings
        yield "poll", identities.banned
        yield "poll", partial(identities.names_of, [self.key])
        yield "poll", identities.take_forgotten
        yield "saved runs", partial(self._stores.runs.saved, self.key)


def new_submission(chance: random.Random, player: str, run_id: str, board: Board, replay_bytes: int) -> Submission:
    figures = {"ship": "kestrel", "stage": 1, "cleared": 0, "continues": 0, "ticks": 60, "saved": int(time.time())}
    score, replay = chance.randrange(1_000_000), chance.randbytes(replay_bytes)
    return Submission(run_id=run_id, board=board, player=player, name=player, score=score, replay=replay, **figures)


def deliver_pieces(host: PostgresBackEnd, players: list[SimulatedPlayer]) -> Iterator[Call]:
    yield "pieces", partial(host.stores.runs.append_all, [player.next_piece() for player in players])


def gateway_polls(host: PostgresBackEnd) -> Iterator[Call]:
    yield "poll", lambda: (host.stores.identities.revision(), host.stores.runs.displaced_writers())


def run_schedule(schedule: list[tuple[float, Callable[[], Iterator[Call]]]], start: float, timings: Timings) -> None:
    """Make each group of calls when it is due. A later call of a group is due when the one before it ends."""
    for offset, calls in sorted(schedule, key=lambda item: item[0]):
        due = start + offset
        time.sleep(max(due - time.monotonic(), 0))
        for kind, call in calls():
            try:
                call()
                took = time.monotonic() - due
            except StoreError:
                took = float("inf")
            if offset >= 0:
                timings[kind].append(took)
            due = time.monotonic()


async def run_hosts(url: str, hosts: list[range], seconds: int, barrier, results) -> None:
    """Play some of the hosts, each given as its players' numbers. They go on listening until the last barrier."""
    back_ends = [PostgresBackEnd(url) for _ in hosts]
    schedules = []
    for back_end, numbers in zip(back_ends, hosts, strict=True):
        players = [SimulatedPlayer(back_end, number) for number in numbers]
        chance = random.Random(numbers.start)
        back_end.feed.announce(chance.randbytes(LISTING_BYTES))

        def every(interval, calls, chance=chance):
            phase = chance.random() * interval - WARM_UP_SECONDS
            return [(phase + step * interval, calls) for step in range(int((WARM_UP_SECONDS + seconds) / interval))]

        deliveries = round(1 / GATHER_SECONDS)  # in a second, in which each player makes one piece
        groups = [partial(deliver_pieces, back_end, players[first::deliveries]) for first in range(deliveries)]
        each_second = [*groups, *(player.end_run_by_chance for player in players)]
        schedules.append([item for calls in each_second for item in every(1, calls)])
        lobby = partial(iter, [("lobby", back_end.presence.other_listings)])
        polls = partial(gateway_polls, back_end)
        schedules.append(every(MODERATION_POLL_SECONDS, polls) + every(LOBBY_SECONDS, lobby))
    for back_end in back_ends:
        await back_end.feed.open()
    barrier.wait()
    timings: Timings = defaultdict(list)
    start = time.monotonic() + WARM_UP_SECONDS
    threads = [threading.Thread(target=run_schedule, args=(schedule, start, timings)) for schedule in schedules]
    for thread in threads:
        thread.start()
    time.sleep(WARM_UP_SECONDS)
    cpu_before = time.process_time()
    for thread in threads:
        thread.join()
    results.put((dict(timings), time.process_time() - cpu_before))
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


async def measure_messages(server: PostgresServer) -> tuple[list[float], float]:
    """Return how long each message took, and the database's processor time for one, less that of the heartbeats."""
    back_ends = [PostgresBackEnd(server.url) for _ in range(2)]
    sender, receiver = (back_end.feed for back_end in back_ends)
    arrived: asyncio.Queue[bytes] = asyncio.Queue()
    receiver.listen(arrived.put_nowait)
    await sender.open()
    await receiver.open()
    delays = []
    before = cpu_seconds(server)
    for _ in range(MESSAGES):
        sent = time.monotonic()
        sender.send(receiver.host, bytes(PIECE_BYTES))
        await asyncio.wait_for(arrived.get(), 10)
        delays.append(time.monotonic() - sent)
    busy = cpu_seconds(server)
    await asyncio.sleep(sum(delays))
    idle = cpu_seconds(server) - busy
    for back_end in back_ends:
        await back_end.feed.close()
        back_end.database.close()
    return delays, (busy - before - idle) / MESSAGES


def fill_boards(url: str) -> None:
    back_end, chance = PostgresBackEnd(url), random.Random(0)
    for number in range(1000):
        back_end.stores.scores.enter(new_submission(chance, f"old{number}", f"old{number}", chance.choice(BOARDS), 1))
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
    with PostgresServer(max_connections=len(hosts) * (POOL_SIZE + 1) + 20) as server:
        fill_boards(server.url)
        shares = [hosts[number :: options.processes] for number in range(options.processes)]
        for share in shares:
            arguments = (server.url, share, options.seconds, barrier, results)
            context.Process(target=host_process, args=arguments, daemon=True).start()
        barrier.wait()
        server.query("ANALYZE")  # as autovacuum has in an arcade that has been open for a minute
        time.sleep(WARM_UP_SECONDS)
        ((log_position,),) = server.query("SELECT pg_current_wal_lsn()")
        cpu_before = cpu_seconds(server)
        reports, hosts_cpu = zip(*(results.get(timeout=options.seconds * 10 + 300) for _ in shares), strict=True)
        cores = (cpu_seconds(server) - cpu_before) / options.seconds
        ((logged,),) = server.query("SELECT pg_current_wal_lsn() - %s", [log_position])
        print(f"{options.players:,} players on {len(hosts)} hosts, for {options.seconds} s")
        is_met = print_calls(reports, options.seconds)
        print(
            f"Processor: {cores:.2f} cores for the database, {sum(hosts_cpu) / options.seconds:.2f} for all the hosts"
        )
        print(f"Write-ahead log: {float(logged) / options.seconds / 1e6:.1f} MB/s")
        print_connections(server)
        delays, cpu_per_message = asyncio.run(measure_messages(server))
        print_timings("message", delays, f"{cpu_per_message * 1000:.2f} ms of the database's processor each")
        barrier.wait()
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
