"""Starts a game for each player who is admitted, and ends it on a timeout, on moderation or at shutdown.

A player with a key whose connection drops during a run leaves a suspended game, which that key can resume. A suspended
game counts against the limits until it times out. Everything here runs on the gateway's event loop, except calls to the
stores, which run in threads: the set of games may have changed after any `await`.
"""

import asyncio
import logging
import secrets
import shutil
from dataclasses import dataclass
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
from tui_shmup.host.stores import arcade_service, erase_player
from tui_shmup.store.changes import QUEUES, Queue
from tui_shmup.store.live_feed import SingleHostFeed
from tui_shmup.store.names import GUEST
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import ScoreStore, StoreError
from tui_shmup.store.service import BUSY_SECONDS, PlayerStores

log = logging.getLogger(__name__)

RELEASE_SECONDS = 3.0  # to wait for a game that has ended to let go of its saved run


@dataclass(frozen=True)
class ArcadeConfig:
    """The options of `tui-shmup serve`."""

    folders: Folders
    limits: Limits
    levels_folder: Path | None
    authorized_keys: Path | None


class Arcade:
    """All the running games, and the rules for starting and ending them."""

    def __init__(self, config: ArcadeConfig, fork_client: ForkClient) -> None:
        self.config = config
        self.limits = config.limits
        self.hub = Hub(SingleHostFeed(), self.limits)
        self._fork_client = fork_client
        self._service = arcade_service(config.folders, BUSY_SECONDS)
        assert self._service.stores.identities
        self._identities = Identities(self._service.stores.identities, self.limits.max_identities)
        self._logged_problems: dict[Queue, str] = {}
        self._clean_ups: dict[asyncio.Task[None], GameProcess] = {}
        self._forgotten: set[GameProcess] = set()
        self._games: set[GameProcess] = set()
        self._closing = False

    def open(self) -> None:
        """Start to deliver from the outbox, beginning with what an earlier gateway left there."""
        self._service.start()

    async def scores(self) -> ScoreStore:
        """Return the boards, to be read in a thread, once the outbox has had its chance to bring them up to date."""
        await asyncio.to_thread(self._service.deliver, "scores")
        return self._service.stores.scores

    async def is_banned(self, fingerprint: str | None) -> bool:
        return fingerprint is not None and await self._identities.is_banned(fingerprint)

    async def admit(
        self, client: Client, fingerprint: str | None, wanted_name: str, destination: Destination | None
    ) -> GameProcess | ExitReason:
        """Resume the key's suspended game or start a new one, or else return the reason for refusing.

        A guest has no `fingerprint`. Raises OSError.
        """
        login = Login(None, None)
        if fingerprint is not None:
            login = await self._identities.log_in(fingerprint, wanted_name)
            await self._detect_dead_connections(fingerprint)
            await self._wait_for_ended_games(fingerprint)
        if self._closing:
            return exit_reasons.CLOSING
        suspended = [game for game in self._suspended_games() if game.fingerprint == fingerprint]
        if suspended and destination is None:
            latest = suspended[-1]
            log.info("%s %s: resumed", client.address, latest.name)
            latest.resume(client)
            return latest
        only_watches = destination is not None and destination.kind == "watch"
        if not self._make_room(client.address, only_watches=only_watches):
            return exit_reasons.NO_ROOM_TO_WATCH if only_watches else exit_reasons.FULL
        return self._start(client, fingerprint if login.name else None, login, destination)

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
            banned = await self._identities.banned()
        finally:
            self._log_store_news()
        for game in list(self._games):
            if game.fingerprint is None or game.exit_reason is not None:
                continue
            if game.fingerprint in banned:
                game.end(exit_reasons.BANNED)
            elif (name := await self._identities.name_of(game.fingerprint)) != game.name:
                game.end(exit_reasons.RENAMED)
                if name is None:  # forgotten, but a game saves its run and its replay as it ends
                    self._forgotten.add(game)

    async def close(self) -> None:
        """Admit nobody else, end every game and wait for them all."""
        self._closing = True
        for game in self._games:
            game.end(exit_reasons.CLOSING)
        await asyncio.gather(*(game.ended for game in self._games))
        if self._clean_ups:
            await asyncio.wait(self._clean_ups, timeout=RELEASE_SECONDS)
        await asyncio.to_thread(self._service.close)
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
            outbox=folders.outbox,
            environment=client.environment,
            memory_bytes=self.limits.game_mb * MEGABYTE,
            notice=login.notice,
            destination=destination,
        )
        game = GameProcess(self._fork_client, launch_config, client, fingerprint, PlayerStores(self._service, player))
        self._games.add(game)
        game.ended.add_done_callback(lambda _: self._games.remove(game))
        self.hub.serve(game.live_socket, RunPilot(player, profile.name, profile.guest), client.address)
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
