"""Starts a game for each player who is admitted, and ends it on a timeout, on moderation or at shutdown.

A player with a key whose connection drops during a run leaves a suspended game, which that key can resume. A suspended
game counts against the limits until it times out. Everything here runs on the gateway's event loop, except calls to the
stores, which run in threads: the set of games may have changed after any `await`.

A suspended game cannot move to another host, but its saved run can. The host on which the key turns up tells the one
that has claimed the run, which ends the game. The new game's title screen then offers to continue.
"""

import asyncio
import logging
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from tui_shmup.content.errors import printable
from tui_shmup.game.results import RunPilot
from tui_shmup.host import exit_reasons
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.folders import Folders
from tui_shmup.host.identities import Identities, Login
from tui_shmup.host.limits import MEGABYTE, Limits
from tui_shmup.host.live.hub import Hub
from tui_shmup.host.process.fork_client import ForkClient
from tui_shmup.host.process.game_process import Client, GameProcess
from tui_shmup.host.process.messages import Destination, LaunchConfig
from tui_shmup.host.stores import ArcadeStores, erase_player
from tui_shmup.store.changes import QUEUES, Queue
from tui_shmup.store.names import GUEST
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import ScoreStore, StoreError
from tui_shmup.store.service import PlayerStores

log = logging.getLogger(__name__)

RELEASE_SECONDS = 3.0  # to wait for a game that has ended to let go of its saved run
_CROWD = 9  # games, which at their usual priority could starve the gateway
_HANDOVER_POLL_SECONDS = 0.1
_HANDOVER_ROUNDS = 5  # of RELEASE_SECONDS each, which is long enough for a dead host's claims to be cleared
RUN_IS_ELSEWHERE = "Your run is still open on another connection. If that has dropped, Continue appears in a moment."


@dataclass(frozen=True)
class ArcadeConfig:
    """The options of `tui-shmup serve`."""

    folders: Folders
    limits: Limits
    levels_folder: Path | None
    authorized_keys: Path | None
    database: str | None = field(default=None, repr=False)  # a URL, which may hold a password


class Arcade:
    """All the running games, and the rules for starting and ending them."""

    def __init__(self, config: ArcadeConfig, fork_client: ForkClient, stores: ArcadeStores) -> None:
        self.config = config
        self.limits = config.limits
        self.hub = Hub(stores.feed, self.limits)
        self.hub.on_arrival_elsewhere = self._hand_over_runs
        self.draining = False  # it starts no more games
        self._feed = stores.feed
        self._fork_client = fork_client
        self._service = stores.service
        assert self._service.stores.identities
        self._identities = Identities(self._service.stores.identities, self.limits.max_identities)
        self._logged_problems: dict[Queue, str] = {}
        self._clean_ups: dict[asyncio.Task[None], GameProcess] = {}
        self._handovers: set[asyncio.Task[None]] = set()
        self._forgotten: set[GameProcess] = set()
        self._games: set[GameProcess] = set()
        self._moderated_revision: int | None = None
        self._moderated_games: set[GameProcess] = set()  # that have been checked against that revision
        self._closing = False

    def count_games(self, *, only_watches: bool = False) -> int:
        """Count the games that are not ending. Any thread may call it."""
        return sum(game.only_watches == only_watches and game.exit_reason is None for game in self._games.copy())

    @property
    def is_empty(self) -> bool:
        """Whether it has no game, no room, and nothing that waits for a store."""
        return not (self._games or self._clean_ups or self.hub.has_rooms or self._service.problems)

    async def open(self) -> None:
        """Join the other hosts, and start to deliver what an earlier gateway left in the outbox. Raises StoreError."""
        await self._feed.open()
        self._service.start()

    async def scores(self) -> ScoreStore:
        """Return the boards, to be read in a thread, once the outbox has had its chance to bring them up to date."""
        await asyncio.to_thread(self._service.deliver, "scores")
        return self._service.stores.scores

    async def is_banned(self, fingerprint: str | None) -> bool:
        """Raises StoreError if the bans cannot be read, and a private arcade would have to take the key on trust."""
        if fingerprint is None:
            return False
        is_new = all(game.fingerprint != fingerprint for game in self._games)
        is_private = self.config.authorized_keys is not None
        return await self._identities.is_banned(fingerprint, must_be_sure=is_private and is_new)

    async def admit(
        self, client: Client, fingerprint: str | None, wanted_name: str, destination: Destination | None
    ) -> GameProcess | ExitReason:
        """Resume the key's suspended game or start a new one, or else return the reason for refusing.

        A guest has no `fingerprint`. Raises OSError.
        """
        login = Login(None, None)
        awaits_run = False
        if fingerprint is not None:
            login = await self._identities.log_in(fingerprint, wanted_name)
            await self._detect_dead_connections(fingerprint)
            await self._wait_for_ended_games(fingerprint)
            if destination is None and not self.draining and not await self._ask_for_runs(fingerprint):
                awaits_run = True
                login = login._replace(notice=RUN_IS_ELSEWHERE)
        if self._closing:
            return exit_reasons.CLOSING
        suspended = [game for game in self._suspended_games() if game.fingerprint == fingerprint]
        if suspended and destination is None:
            latest = suspended[-1]
            log.info("%s %s: resumed", client.address, latest.name)
            latest.resume(client)
            return latest
        if self.draining:
            return exit_reasons.DRAINING
        only_watches = destination is not None and destination.kind == "watch"
        if not self._make_room(client.address, only_watches=only_watches):
            return exit_reasons.NO_ROOM_TO_WATCH if only_watches else exit_reasons.FULL
        game = self._start(client, fingerprint if login.name else None, login, destination)
        if awaits_run:
            handover = asyncio.create_task(self._offer_runs_once_free(game))
            self._handovers.add(handover)
            handover.add_done_callback(self._handovers.discard)
        return game

    def end_timed_out_games(self) -> None:
        """End the games that have been idle or suspended for too long."""
        for game in self._games:
            inactive_for = monotonic() - game.last_active
            if game.suspended and inactive_for > self.limits.resume_seconds:
                game.end(exit_reasons.DROPPED)
            elif game.client is not None and inactive_for > self.limits.idle_seconds:
                game.end(exit_reasons.IDLE)

    async def apply_moderation(self) -> None:
        """End the games of keys that `tui-shmup host` has banned, renamed or forgotten. Raises StoreError."""
        try:
            if problem := self._feed.problem:
                raise StoreError(problem)
            revision = self._feed.moderation_revision
            games = self._games.copy()
            if revision is None or revision != self._moderated_revision or games - self._moderated_games:
                await self._moderate()
            self._moderated_revision, self._moderated_games = revision, games
        finally:
            self._log_store_news()

    async def _moderate(self) -> None:
        banned = await self._identities.banned()
        for game in self._games:
            if game.fingerprint in banned:
                game.end(exit_reasons.BANNED)
        keys = {game: game.fingerprint for game in self._games if game.fingerprint}
        names = await self._identities.names_of(set(keys.values()))
        for game, fingerprint in keys.items():
            if game.exit_reason is None and names.get(fingerprint) != game.name:
                game.end(exit_reasons.RENAMED)
                if fingerprint not in names:  # forgotten, but a game saves its run and its replay as it ends
                    self._forgotten.add(game)
        for fingerprint in await self._identities.take_forgotten():
            await asyncio.to_thread(shutil.rmtree, self.config.folders.player(fingerprint), ignore_errors=True)

    async def end_displaced_games(self) -> None:
        """End the games whose runs went on elsewhere while this host was cut off. Raises StoreError."""
        displaced = await asyncio.to_thread(self._service.stores.runs.displaced_writers)
        for game in self._games:
            if game.stores.writers & displaced:
                game.end(exit_reasons.MOVED)

    async def close(self) -> None:
        """Admit nobody else, end every game and wait for them all."""
        self._closing = True
        for handover in self._handovers:
            handover.cancel()
        for game in self._games:
            game.end(exit_reasons.CLOSING)
        await asyncio.gather(*(game.ended for game in self._games))
        if self._clean_ups:
            await asyncio.wait(self._clean_ups, timeout=RELEASE_SECONDS)
        await asyncio.to_thread(self._service.close)
        await self._feed.close()
        self._log_store_news()
        for queue in QUEUES:
            if not self._service.outbox.is_on_disk(queue):
                log.error("changes to the %s are lost, because the outbox could not be written", queue)

    def _log_store_news(self) -> None:
        """Log each repair that a store has made, and each time that the outbox starts or stops waiting for one."""
        for notice in self._service.take_notices():
            log.warning("%s", printable(notice))
        problems = self._service.problems.copy()
        for queue, problem in problems.items() - self._logged_problems.items():
            log.warning("changes to the %s wait in the outbox: %s", queue, printable(problem))
        for queue in self._logged_problems.keys() - problems.keys():
            log.info("the changes to the %s that waited in the outbox are stored", queue)
        self._logged_problems = problems

    def _suspended_games(self) -> list[GameProcess]:
        """List the suspended games, the longest suspended first."""
        suspended = [game for game in self._games if game.suspended]
        return sorted(suspended, key=lambda game: game.last_active)

    async def _detect_dead_connections(self, fingerprint: str) -> None:
        """Probe the key's other connections, since a player often comes back before a drop has been noticed."""

        async def probe(game: GameProcess) -> None:
            if game.client is not None:
                await game.client.check_alive()
            if game.client is None:
                await game.wait_until_suspended_or_ended()

        await asyncio.gather(*(probe(game) for game in self._games if game.fingerprint == fingerprint))

    async def _wait_for_ended_games(self, fingerprint: str) -> None:
        """Wait until the key's games that have just ended have let go of their saved runs."""
        own = {task: game for task, game in self._clean_ups.items() if game.fingerprint == fingerprint}
        if ended := [task for task, game in own.items() if game.ended.done()]:
            await asyncio.wait(ended, timeout=RELEASE_SECONDS)

    async def _ask_for_runs(self, fingerprint: str) -> bool:
        """Ask the other hosts to let go of the key's runs, wait a little, and return False if one still has any."""
        deadline = monotonic() + RELEASE_SECONDS
        with suppress(StoreError):
            holders = await self._feed.hosts_playing(fingerprint)
            for host in holders:
                self.hub.report_arrival(host, fingerprint)
            while holders and monotonic() < deadline:
                await asyncio.sleep(_HANDOVER_POLL_SECONDS)
                holders = await self._feed.hosts_playing(fingerprint)
            return not holders
        return True

    async def _offer_runs_once_free(self, game: GameProcess) -> None:
        for _ in range(_HANDOVER_ROUNDS):
            if game.fingerprint is None or game.ended.done():
                return
            are_free = await self._ask_for_runs(game.fingerprint)
            game.refresh_saved_runs()
            if are_free:
                return

    async def _hand_over_runs(self, fingerprint: str) -> None:
        """End the suspended games of a key that has logged in on another host, so that it can continue there."""
        await self._detect_dead_connections(fingerprint)
        for game in self._suspended_games():
            if game.fingerprint == fingerprint and game.stores.writers:
                game.end(exit_reasons.MOVED)

    def _make_room(self, address: str, *, only_watches: bool) -> bool:
        """Return whether the address may start another game.

        An address at its limit loses its oldest suspended game, so that it cannot fill the arcade with them.
        """
        from_address = [game for game in self._games if game.address == address and game.exit_reason is None]
        if len(from_address) >= self.limits.channels_per_address:
            suspended = [game for game in self._suspended_games() if game in from_address]
            if not suspended:
                return False
            suspended[0].end(exit_reasons.DROPPED)
        alike = [game for game in self._games if game.only_watches == only_watches]
        most = self.limits.max_watchers if only_watches else self.limits.max_players
        running = sum(game.exit_reason is None for game in alike)
        exiting = len(alike) - running
        return running < most and exiting <= most

    def _start(
        self, client: Client, fingerprint: str | None, login: Login, destination: Destination | None
    ) -> GameProcess:
        folders = self.config.folders
        player = fingerprint or f"{GUEST}-{secrets.token_hex(8)}"
        profile = Profile(
            player=player,
            name=login.name or GUEST,
            guest=fingerprint is None,
            most_replays=self.limits.max_replays,
            levels_folder=self.config.levels_folder,
            rewind_bytes=self.limits.rewind_mb * MEGABYTE,
            kiosk=True,
        )
        launch_config = LaunchConfig(
            profile=profile,
            folder=folders.player(fingerprint) if fingerprint else folders.guests / player,
            crash_report=folders.crash_report,
            outbox=self._service.outbox.folder,
            environment=client.environment,
            memory_bytes=self.limits.game_mb * MEGABYTE,
            notice=login.notice,
            destination=destination,
        )
        game = GameProcess(self._fork_client, launch_config, client, fingerprint, PlayerStores(self._service, player))
        self._games.add(game)
        game.ended.add_done_callback(lambda _: self._games.remove(game))
        if len(self._games) >= _CROWD:
            for each in self._games:
                each.report_crowd()
        wanted_name = destination.name if destination and game.only_watches else ""
        self.hub.serve(game.live_socket, RunPilot(player, profile.name, profile.guest), client.address, wanted_name)
        clean_up = asyncio.create_task(self._clean_up_after(game, launch_config.folder))
        self._clean_ups[clean_up] = game
        clean_up.add_done_callback(self._clean_ups.pop)
        return game

    async def _clean_up_after(self, game: GameProcess, folder: Path) -> None:
        """Wait for a game's last write, and then delete what a guest or a forgotten player has left."""
        await asyncio.wait([game.ended, game.stores_released])
        if game.fingerprint is None:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
        elif game in self._forgotten:
            self._forgotten.remove(game)
            try:
                await asyncio.to_thread(erase_player, self._service, self.config.folders, game.fingerprint)
            except StoreError as error:
                log.error("%s", printable(str(error)))
