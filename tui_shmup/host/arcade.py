"""Starts a game for each player who is admitted, and ends it on a timeout, on moderation or at shutdown.

A player with a key whose connection drops during a run leaves a suspended game, which that key can resume. A suspended
game counts against the limits until it times out. Everything here runs on the gateway's event loop, except calls to the
roster, which run in threads: the set of games may have changed after any `await`.
"""

import asyncio
import logging
import secrets
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from tui_shmup.host import exit_reasons
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.folders import Folders
from tui_shmup.host.fork_client import ForkClient
from tui_shmup.host.game_process import Client, GameProcess
from tui_shmup.host.limits import MEGABYTE, Limits
from tui_shmup.host.messages import LaunchConfig
from tui_shmup.host.names import GUEST
from tui_shmup.host.roster import Roster
from tui_shmup.store.profile import Profile

log = logging.getLogger(__name__)

ROSTER_FULL = "This arcade cannot remember any more keys, so you are playing as a guest."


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
        self._fork_client = fork_client
        self._roster = Roster(config.folders.roster)
        self._games: set[GameProcess] = set()
        self._closing = False

    async def is_banned(self, fingerprint: str | None) -> bool:
        return fingerprint is not None and fingerprint in await asyncio.to_thread(self._roster.banned)

    async def admit(self, client: Client, fingerprint: str | None, wanted_name: str) -> GameProcess | ExitReason:
        """Resume the key's suspended game or start a new one, or else return the reason for refusing.

        A guest has no `fingerprint`. Raises OSError and StoreError.
        """
        name = None
        if fingerprint is not None:
            name = await asyncio.to_thread(self._roster.check_in, fingerprint, wanted_name, self.limits.max_identities)
            await self._detect_dead_connections(fingerprint)
        if self._closing:
            return exit_reasons.CLOSING
        if suspended := [game for game in self._suspended_games() if game.fingerprint == fingerprint]:
            latest = suspended[-1]
            log.info("%s %s: resumed", client.address, latest.name)
            latest.resume(client)
            return latest
        if not self._make_room(client.address):
            return exit_reasons.FULL
        if fingerprint is not None and name is not None:
            return self._start_for_key(client, fingerprint, name, wanted_name)
        return self._start_for_guest(client, notice=ROSTER_FULL if fingerprint else None)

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
        banned = await asyncio.to_thread(self._roster.banned)
        for game in list(self._games):
            if game.fingerprint is None or game.exit_reason is not None:
                continue
            if game.fingerprint in banned:
                game.end(exit_reasons.BANNED)
            elif (name := await asyncio.to_thread(self._roster.name_of, game.fingerprint)) != game.name:
                game.end(exit_reasons.RENAMED)
                if name is None:  # forgotten, but a game saves its replay as it ends
                    _delete_after(game, self.config.folders.player(game.fingerprint))

    async def close(self) -> None:
        """Admit nobody else, end every game and wait for them all."""
        self._closing = True
        for game in self._games:
            game.end(exit_reasons.CLOSING)
        await asyncio.gather(*(game.ended for game in self._games))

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

    def _make_room(self, address: str) -> bool:
        """Return whether the address may start another game.

        An address at its limit loses its oldest suspended game, so that it cannot fill the arcade with them.
        """
        from_address = [game for game in self._games if game.address == address and game.exit_reason is None]
        if len(from_address) >= self.limits.channels_per_address:
            suspended = [game for game in self._suspended_games() if game in from_address]
            if not suspended:
                return False
            suspended[0].end(exit_reasons.DROPPED)
        playing = sum(game.exit_reason is None for game in self._games)
        exiting = len(self._games) - playing
        return playing < self.limits.max_players and exiting <= self.limits.max_players

    def _start_for_key(self, client: Client, fingerprint: str, name: str, wanted_name: str) -> GameProcess:
        notice = None if name == wanted_name else f"Your name here is {name}."
        launch_config = self._launch_config(client, fingerprint, name, self.config.folders.player(fingerprint), notice)
        return self._start(replace(launch_config, roster=self.config.folders.roster), client, fingerprint)

    def _start_for_guest(self, client: Client, notice: str | None) -> GameProcess:
        player = f"{GUEST}-{secrets.token_hex(8)}"
        launch_config = self._launch_config(client, player, GUEST, self.config.folders.guests / player, notice)
        game = self._start(launch_config, client, None)
        _delete_after(game, launch_config.folder)
        return game

    def _launch_config(self, client: Client, player: str, name: str, folder: Path, notice: str | None) -> LaunchConfig:
        profile = Profile(
            player=player,
            name=name,
            scores_folder=self.config.folders.scores,
            most_replays=self.limits.max_replays,
            levels_folder=self.config.levels_folder,
            rewind_bytes=self.limits.rewind_mb * MEGABYTE,
            kiosk=True,
        )
        memory = self.limits.game_mb * MEGABYTE
        return LaunchConfig(profile, folder, self.config.folders.crash_report, client.environment, memory, notice)

    def _start(self, launch_config: LaunchConfig, client: Client, fingerprint: str | None) -> GameProcess:
        game = GameProcess(self._fork_client, launch_config, client, fingerprint)
        self._games.add(game)
        game.ended.add_done_callback(lambda _: self._games.remove(game))
        return game


def _delete_after(game: GameProcess, folder: Path) -> None:
    game.ended.add_done_callback(lambda _: shutil.rmtree(folder, ignore_errors=True))
