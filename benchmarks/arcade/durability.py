"""Kills games and gateways at random moments, and counts what is lost or doubled.

    python -m benchmarks.arcade.durability [--kills 200] [--seed 0]

Each round picks a victim (a local game, a hosted game or the gateway), a signal and a hardship: none, a locked store or
a full disk. One player is in the campaign, and another leaves a level with a score at about the moment of the kill. A
result is acknowledged once the player or the log has been told that it is kept. A file size limit of zero stands in for
a full disk: every write fails. It needs Linux.
"""

import argparse
import asyncio
import math
import os
import random
import re
import resource
import signal
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import thread_time

from benchmarks.arcade.hosting_rig import COMMAND, TITLE, Server, is_running, new_key, until
from benchmarks.screen.terminal import Figure
from benchmarks.screen.terminal_pty import PtyTerminal
from tests.host.helpers import PIGEON_SCORE, at_title, score_a_point, start_run, tick, write_host_levels
from tui_shmup import ContentError, DesyncError
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.recordings.stream import RunStream
from tui_shmup.host.folders import Folders
from tui_shmup.host.stores import arcade_service
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.runs import CampaignRun, Choices
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.resuming import restore_run
from tui_shmup.play.sessions.inputs import AutopilotSource
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.profile import Profile
from tui_shmup.store.records import Records
from tui_shmup.store.replays import unpack_score_replay
from tui_shmup.store.service import RETRY_SECONDS, PlayerStores, StoreService, local_service

VICTIMS = ("local game", "hosted game", "gateway")
HARDSHIPS = ("none", "scores locked", "runs locked", "full disk")
LONGEST_PLAY = 4.0  # seconds under the hardship
LEAVING_SECONDS = 1.0  # the kill comes within this long of the scorer's last key
SAVED_BY_TICK = 2 * TICKS_PER_SECOND  # a hardship begins once there is a saved run to lose
CONTINUE_SECONDS = 5
SAVING_MS = 2  # an eighth of a frame


@dataclass(frozen=True)
class Round:
    victim: str
    hardship: str
    signal: signal.Signals
    play_seconds: float
    leaving_seconds: float


@contextmanager
def hardship(kind: str, scores: Path, runs: Path, processes: list[int]) -> Iterator[None]:
    with ExitStack() as stack:
        if kind == "full disk":
            limit_files(processes, 0)
            stack.callback(limit_files, processes, resource.RLIM_INFINITY)
        elif kind != "none":
            lock = stack.enter_context(
                closing(sqlite3.connect(scores if kind == "scores locked" else runs, timeout=30))
            )
            lock.execute("BEGIN EXCLUSIVE")
        yield


def limit_files(processes: list[int], size: int) -> None:
    for pid in processes:
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def check_run(service: StoreService, player: str, seen_at: int, plan: Round, counts: Counter) -> None:
    """Continue the player's saved run, as the title screen would."""
    stores = PlayerStores(service, player)
    counts["runs"] += 1
    try:
        (saved,) = stores.saved_runs()
        _, stage = restore_run(RunStream(stores.claim(saved.id)))
        CatchUp(stage).work(math.inf)
    except (ValueError, ContentError, DesyncError) as error:
        print(f"  the run cannot continue: {error}")
        counts["cannot continue"] += 1
    else:
        counts["marked"] += bool(stage.record.marks)
        if plan.hardship != "full disk":  # there the player is told that the run is not being saved
            counts["most ticks lost"] = max(counts["most ticks lost"], seen_at - stage.record.ticks)
        service.stores.runs.discard(player, saved.id)
    finally:
        stores.close()


def check_boards(service: StoreService, acknowledged: str | None, counts: Counter) -> None:
    """Verify and remove every entry. Each player has played one run, and `acknowledged` must have an entry."""
    problem = service.deliver("scores")
    scores = service.stores.scores
    entries = [entry for on_board in scores.all_entries().values() for entry in on_board]
    counts["doubled"] += len(entries) - len({entry.player for entry in entries})
    counts["acknowledged"] += acknowledged is not None
    if acknowledged is not None and acknowledged not in {entry.player for entry in entries}:
        print(f"  the result is lost; {service.outbox.count('scores')} wait in the outbox ({problem})")
        counts["lost"] += 1
    for entry in entries:
        counts["wrong replays"] += unpack_score_replay(scores.replay_data(entry.id)).play().score != entry.score
        scores.remove(entry.id)


def local_round(plan: Round, home: Path, counts: Counter) -> None:
    """One player quits the campaign with a score, and the kill comes as the game is closing or just before."""
    with PtyTerminal(COMMAND, home) as terminal:
        terminal.until_shown(TITLE)
        terminal.type(b"\r")
        terminal.until(lambda: re.search(r"SCORE +[1-9]", terminal.text()), timeout=60)
        terminal.type(b"i")
        terminal.until(lambda: (tick(terminal) or 0) > SAVED_BY_TICK)
        with hardship(plan.hardship, home / "scores.sqlite3", home / "runs.sqlite3", [terminal.process.pid]):
            terminal.wait(plan.play_seconds)
            seen_at = tick(terminal) or 0
            if plan.leaving_seconds > LEAVING_SECONDS / 2:
                terminal.type(b"\x03")
                terminal.wait(plan.leaving_seconds - LEAVING_SECONDS / 2)
            terminal.process.send_signal(plan.signal)
            closed_in_order = terminal.until_exit() >= 0
        acknowledged = closed_in_order and b"score could not be saved" not in terminal.output
    check_run(local_service(home), "local", seen_at, plan, counts)
    check_boards(local_service(home), "local" if acknowledged else None, counts)


async def hosted_round(plan: Round, server: Server, name: str, counts: Counter) -> None:
    runner_key, scorer_key = new_key(), new_key()
    runner = await at_title(server, runner_key, f"r{name}")
    await start_run(runner)
    runner.type(b"i")
    scorer = await at_title(server, scorer_key, f"s{name}")
    await score_a_point(scorer)
    await runner.until(lambda: (tick(runner) or 0) > SAVED_BY_TICK)
    folders, games = Folders(server.home), list(server.games)
    processes = [server.process.pid, *games]
    with hardship(plan.hardship, server.home / "scores.sqlite3", folders.arcade / "runs.sqlite3", processes):
        await asyncio.sleep(plan.play_seconds)
        seen_at = tick(runner) or 0
        scorer.type(b"\x03")
        await asyncio.sleep(plan.leaving_seconds)
        for pid in [server.process.pid] if plan.victim == "gateway" else games:
            with suppress(ProcessLookupError):
                os.kill(pid, plan.signal)
        status, _ = await asyncio.gather(scorer.until_exit(), runner.until_exit())
        await until(lambda: not any(map(is_running, processes if plan.victim == "gateway" else games)))
    told = status == 0 and b"score could not be saved" not in scorer.output
    logged = re.search(rf"s{name}: result: {PIGEON_SCORE} .*place \d", server.log)
    # A gateway that lives on has yet to release the run, and to write out what a full disk made it hold in memory.
    await asyncio.sleep(0 if plan.victim == "gateway" else RETRY_SECONDS + 0.5)
    check_run(arcade_service(folders), runner_key.get_fingerprint(), seen_at, plan, counts)
    check_boards(arcade_service(folders), scorer_key.get_fingerprint() if told or logged else None, counts)
    await server.drop_all_connections()


async def kill_at_random(folder: Path, kills: int, seed: int) -> Counter:
    counts: Counter = Counter()
    chance = random.Random(seed)
    levels = str(write_host_levels(folder))
    with ExitStack() as servers:
        server = None
        for number in range(kills):
            plan = Round(
                VICTIMS[number % len(VICTIMS)],
                HARDSHIPS[number % len(HARDSHIPS)],
                chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]),
                chance.uniform(0, LONGEST_PLAY),
                chance.uniform(0, LEAVING_SECONDS),
            )
            print(f"{number + 1}/{kills}: {plan.signal.name} to the {plan.victim}, {plan.hardship}", flush=True)
            if plan.victim == "local game":
                await asyncio.to_thread(local_round, plan, folder / "local", counts)
                continue
            if server is None or server.process.poll() is not None:
                servers.close()
                server = servers.enter_context(Server(folder / "arcade", "--levels", levels))
            await hosted_round(plan, server, str(number), counts)
    return counts


class Stopwatch(SessionObserver):
    """Notes the processor time of this thread at each tick."""

    def __init__(self) -> None:
        self.times: list[float] = []

    def ticked(self, inputs: object) -> None:
        self.times.append(thread_time())


def costliest_saving_ms(folder: Path) -> float:
    """Return the most that saving adds to one tick in 20 seconds of the campaign, with the store locked."""
    stages = Catalogue().stages
    session = RunSession(
        lambda: CampaignRun(stages, Choices(seed=1, difficulty="easy", ship=None)), [AutopilotSource()]
    )
    records = Records(folder, Profile(), lambda *_: None)
    before, after = Stopwatch(), Stopwatch()
    for observer in (before, Recorder(session, records), after):
        session.observe(observer)
    with hardship("runs locked", folder, folder / "runs.sqlite3", []):
        session.pass_time(20 * TICKS_PER_SECOND)
    records.close()
    return 1000 * max(end - start for start, end in zip(before.times, after.times, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(kill_at_random(Path(folder), options.kills, options.seed))
        saving_ms = costliest_saving_ms(Path(folder))
    seconds_lost = counts["most ticks lost"] / TICKS_PER_SECOND
    figures = [
        Figure(f"Acknowledged results lost, of {counts['acknowledged']}", counts["lost"], "", at_most=0),
        Figure("Results doubled", counts["doubled"], "", at_most=0),
        Figure("Entries whose replay earns another score", counts["wrong replays"], "", at_most=0),
        Figure(f"Saved runs that cannot continue, of {counts['runs']}", counts["cannot continue"], "", at_most=0),
        Figure("Saved runs that are marked", counts["marked"], "", at_most=0),
        Figure("The most of a run that was lost", seconds_lost, "s", at_most=CONTINUE_SECONDS),
        Figure("The most that saving adds to a tick", saving_ms, "ms", at_most=SAVING_MS),
    ]
    print(*figures, sep="\n")
    return int(not all(figure.holds for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
