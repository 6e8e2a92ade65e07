"""The calls that a gateway makes to PostgreSQL for its players, without the games.

A simulated host has the product's own pool, heartbeat and listener. Its reads go through `PlayerStores` and its writes
are the outbox's changes, in the order in which a hosted game asks for them. The outbox's files are left out, since they
are on each host's own disk.

Every player is always in a run. A run lasts about one stage, and a visit a few runs.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.modes import RANKS, Board
from tui_shmup.game.results import PracticePoint, SavedRun, new_run_id
from tui_shmup.play.stream_writer import PIECE_TICKS
from tui_shmup.store import changes
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.postgres.back_end import PostgresBackEnd
from tui_shmup.store.protocols import RunPiece, Submission
from tui_shmup.store.service import GATHER_SECONDS, PlayerStores, StoreService
from tui_shmup.ui.live.lobby import REFRESH_SECONDS

RUN_SECONDS = 180  # on average
RUNS_PER_VISIT = 4
NEW_KEY_SHARE = 0.25  # of visits
CONTINUED_SHARE = 0.25  # of runs, which are left and then continued
STAGES = 6
PHASES = 7  # of a stage's bosses
BOARDS = [Board(mode, difficulty) for mode in ("campaign", "endless", "coop") for difficulty in RANKS]
PIECE_SECONDS = PIECE_TICKS / TICKS_PER_SECOND
# The sizes of a campaign's own data. Random bytes stand in for it, since it is compressed.
FIRST_PIECE_BYTES = 104_000
PIECE_BYTES = 200
REPLAY_BYTES = 35_000
LISTING_BYTES = 60  # for each player
MOST_IDENTITIES = 1_000_000

Call = tuple[str, Callable[[], object]]  # its kind, and how to make it
Calls = Iterator[Call]
Times = Callable[[random.Random, float, float], Iterator[float]]  # of a task's turns, from a start to an end
Task = tuple[Times, Callable[[], Calls]]


def regularly(interval: float, chance: random.Random, start: float, end: float) -> Iterator[float]:
    moment = start + chance.random() * interval
    while moment < end:
        yield moment
        moment += interval


def at_random(mean_interval: float, chance: random.Random, start: float, end: float) -> Iterator[float]:
    moment = start
    while (moment := moment + chance.expovariate(1 / mean_interval)) < end:
        yield moment


class SimulatedHost:
    def __init__(self, url: str, player_numbers: range, outbox_folder: Path) -> None:
        self.back_end = PostgresBackEnd(url)
        self.service = StoreService(self.back_end.stores, Outbox(outbox_folder))
        self.players: list[SimulatedPlayer] = []  # none has pieces to deliver while they are set up
        self.players = [SimulatedPlayer(self, number) for number in player_numbers]
        self.back_end.feed.announce(random.Random(0).randbytes(LISTING_BYTES * len(self.players)))

    def threads(self) -> list[list[Task]]:
        """Return the tasks of each thread. All the players share one with the outbox, and so wait for each other."""
        tasks: list[Task] = [(partial(regularly, GATHER_SECONDS), self.deliver_pieces)]
        for player in self.players:
            tasks.append((partial(at_random, RUN_SECONDS / PHASES), player.finish_phase))
            tasks.append((partial(at_random, RUN_SECONDS), player.stop_playing))
        return [tasks, [(partial(regularly, REFRESH_SECONDS), self._list_players)]]

    def deliver_pieces(self) -> Calls:
        """Store the pieces that have gathered, as the outbox does regularly and with any other change to a run."""
        if pieces := [piece for player in self.players for piece in player.take_pieces()]:
            yield "pieces", partial(self.back_end.stores.runs.append_all, pieces)

    def _list_players(self) -> Calls:
        yield "lobby", self.back_end.presence.other_listings


class SimulatedPlayer:
    def __init__(self, host: SimulatedHost, number: int) -> None:
        self._host = host
        self._stores = host.back_end.stores
        self._random = random.Random(number)
        self._key = f"key{number}"
        self._stores.identities.check_in(self._key, f"player{number}", MOST_IDENTITIES)
        self._start_game()
        for _, call in self._begin_run():
            call()

    def start_clock(self, now: float) -> None:
        self._next_piece_at = now + self._random.random() * PIECE_SECONDS

    def take_pieces(self) -> Iterator[RunPiece]:
        """Return the pieces that the game has made since the last call."""
        while self._next_piece_at <= time.monotonic():
            self._next_piece_at += PIECE_SECONDS
            yield RunPiece(self._key, self._run, self._length, self._random.randbytes(PIECE_BYTES), self._writer)
            self._length += 1

    def missing_pieces(self) -> int:
        """Count the pieces of the present run that were sent and are not stored. An ignored piece would cost less."""
        ((length,),) = self._host.back_end.database.query("SELECT length FROM runs WHERE id = %s", [self._run.id])
        return self._length - length

    def finish_phase(self) -> Calls:
        phase = PracticePoint(self._level, "boss", self._random.randrange(PHASES))
        attempt = changes.AddAttempt(self._key, phase, self._run.id, False, self._writer, int(time.time()))
        yield from self._reach(phase)
        yield self._write("progress", attempt)

    def stop_playing(self) -> Calls:
        """Enter a score, and then continue the run or begin another."""
        yield from self._enter_score()
        if self._by_chance(CONTINUED_SHARE):
            yield from self._leave_and_continue()
            return
        yield from self._end_run()
        if self._by_chance(1 / RUNS_PER_VISIT):
            yield "all boards", self._access.boards
            yield from self._log_in()
        yield from self._begin_run()

    def _by_chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _write(self, kind: str, change: changes.Change) -> Call:
        return kind, partial(change.apply, self._stores)

    def _start_game(self) -> None:
        self._access = PlayerStores(self._host.service, self._key)
        self._writer = new_run_id()
        self._reached: set[PracticePoint] = set()

    def _log_in(self) -> Calls:
        identities = self._stores.identities
        if self._by_chance(NEW_KEY_SHARE):
            self._key = new_run_id()
        self._start_game()
        yield "login", identities.banned
        yield "login", partial(identities.check_in, self._key, self._key[:8], MOST_IDENTITIES)
        yield "login", lambda: asyncio.run(self._host.back_end.feed.hosts_playing(self._key))
        yield "login", self._access.settings
        yield "saved runs", self._access.saved_runs
        # The gateway checks its games against the bans and names whenever it has a new one.
        yield "login", identities.banned
        yield "login", partial(identities.names_of, [player._key for player in self._host.players])
        yield "login", identities.take_forgotten

    def _begin_run(self) -> Calls:
        self._run = SavedRun(new_run_id(), self._random.choice(BOARDS), 1, 0)
        self._level = f"stage{self._random.randint(1, STAGES)}"
        self._length = 1
        self.start_clock(time.monotonic())
        yield "board", partial(self._access.best, self._run.board)
        yield from self._reach(PracticePoint(self._level))
        self._stores.runs.claim_new(self._run.id, self._writer)
        header = self._random.randbytes(FIRST_PIECE_BYTES)
        yield self._write("new run", changes.AppendPiece(self._key, self._run, 0, header, self._writer))
        yield from self._host.deliver_pieces()
        yield "saved runs", self._access.saved_runs

    def _reach(self, point: PracticePoint) -> Calls:
        if point not in self._reached:
            self._reached.add(point)
            yield self._write("progress", changes.ReachPoint(self._key, point))

    def _enter_score(self) -> Calls:
        submission = new_submission(self._random, self._key, self._run.id, self._run.board)
        yield self._write("score", changes.EnterScore(submission, has_identity=True))
        yield "board", partial(self._access.entry_of, self._run.id)

    def _end_run(self) -> Calls:
        yield from self._host.deliver_pieces()
        yield self._write("end run", changes.DiscardRun(self._key, self._run.id, self._writer))
        yield from self._return_to_title()

    def _return_to_title(self) -> Calls:
        yield "end run", partial(self._stores.runs.release, self._run.id)
        yield "saved runs", self._access.saved_runs

    def _leave_and_continue(self) -> Calls:
        yield from self._host.deliver_pieces()
        yield from self._return_to_title()
        self._start_game()
        yield "continue", partial(self._access.claim, self._run.id, self._writer)
        yield "board", partial(self._access.best, self._run.board)


def new_submission(chance: random.Random, player: str, run_id: str, board: Board) -> Submission:
    figures = {"ship": "kestrel", "stage": 1, "cleared": 0, "continues": 0, "ticks": 60, "saved": int(time.time())}
    score, replay = chance.randrange(1_000_000), chance.randbytes(REPLAY_BYTES)
    return Submission(run_id=run_id, board=board, player=player, name=player, score=score, replay=replay, **figures)
