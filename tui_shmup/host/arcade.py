"""Who gets a game, and when it is taken away."""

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
    """What the host has chosen."""

    folders: Folders
    limits: Limits
    levels_folder: Path | None
    authorized_keys: Path | None


class Arcade:
    def __init__(self, setup: ArcadeConfig, forker: ForkClient) -> None:
        self.setup, self.limits, self._forker = setup, setup.limits, forker
        self._roster = Roster(setup.folders.roster)
        self._cabinets: set[GameProcess] = set()
        self._closing = False

    async def has_banned(self, fingerprint: str | None) -> bool:
        return fingerprint is not None and fingerprint in await asyncio.to_thread(self._roster.banned)

    async def admit(self, seat: Client, fingerprint: str | None, wanted_name: str) -> GameProcess | ExitReason:
        """The key's kept run, a new game, or the reason for neither. Raises OSError and StoreError."""
        name = None
        if fingerprint is not None:
            name = await asyncio.to_thread(self._roster.check_in, fingerprint, wanted_name, self.limits.max_identities)
            await self._notice_drops(fingerprint)
        if self._closing:
            return exit_reasons.CLOSING
        if kept := [cabinet for cabinet in self._parked() if cabinet.fingerprint == fingerprint]:
            log.info("%s %s: resumed", seat.address, kept[-1].name)
            kept[-1].resume(seat)
            return kept[-1]
        if not self._make_room(seat.address):
            return exit_reasons.FULL
        if fingerprint is not None and name is not None:
            return self._start_for_key(seat, fingerprint, name, wanted_name)
        return self._start_for_guest(seat, notice=ROSTER_FULL if fingerprint else None)

    def end_overdue_games(self) -> None:
        for cabinet in self._cabinets:
            quiet_for = monotonic() - cabinet.last_active
            if cabinet.parked and quiet_for > self.limits.resume_seconds:
                cabinet.end(exit_reasons.DROPPED)
            elif cabinet.seat is not None and quiet_for > self.limits.idle_seconds:
                cabinet.end(exit_reasons.IDLE)

    async def heed_the_host(self) -> None:
        """Apply what the host's commands have changed to the games in play. Raises StoreError."""
        banned = await asyncio.to_thread(self._roster.banned)
        for cabinet in list(self._cabinets):
            if cabinet.fingerprint is None or cabinet.ending is not None:
                continue
            if cabinet.fingerprint in banned:
                cabinet.end(exit_reasons.BANNED)
            elif (name := await asyncio.to_thread(self._roster.name_of, cabinet.fingerprint)) != cabinet.name:
                cabinet.end(exit_reasons.RENAMED)
                if name is None:  # forgotten, but a game saves its replay as it ends
                    _delete_after(cabinet, self.setup.folders.player(cabinet.fingerprint))

    async def close(self) -> None:
        self._closing = True
        for cabinet in self._cabinets:
            cabinet.end(exit_reasons.CLOSING)
        await asyncio.gather(*(cabinet.ended for cabinet in self._cabinets))

    def _parked(self) -> list[GameProcess]:
        """The longest parked first."""
        return sorted((cabinet for cabinet in self._cabinets if cabinet.parked), key=lambda kept: kept.last_active)

    async def _notice_drops(self, fingerprint: str) -> None:
        """A player often comes back before the old connection is known to be dead."""

        async def look_in_on(cabinet: GameProcess) -> None:
            if cabinet.seat is not None:
                await cabinet.seat.check_pulse()
            if cabinet.seat is None:
                await cabinet.settle()

        await asyncio.gather(*(look_in_on(cabinet) for cabinet in self._cabinets if cabinet.fingerprint == fingerprint))

    def _make_room(self, address: str) -> bool:
        """An address at its limit gives up its oldest kept run, so that it cannot fill the arcade with them."""
        own = [cabinet for cabinet in self._cabinets if cabinet.address == address and cabinet.ending is None]
        if len(own) >= self.limits.channels_per_address:
            kept = [cabinet for cabinet in self._parked() if cabinet in own]
            if not kept:
                return False
            kept[0].end(exit_reasons.DROPPED)
        playing = sum(cabinet.ending is None for cabinet in self._cabinets)
        leaving = len(self._cabinets) - playing
        return playing < self.limits.max_players and leaving <= self.limits.max_players

    def _start_for_key(self, seat: Client, fingerprint: str, name: str, wanted_name: str) -> GameProcess:
        notice = None if name == wanted_name else f"Your name here is {name}."
        ticket = self._ticket(seat, fingerprint, name, self.setup.folders.player(fingerprint), notice)
        return self._start(replace(ticket, roster=self.setup.folders.roster), seat, fingerprint)

    def _start_for_guest(self, seat: Client, notice: str | None) -> GameProcess:
        player = f"{GUEST}-{secrets.token_hex(8)}"
        ticket = self._ticket(seat, player, GUEST, self.setup.folders.guests / player, notice)
        cabinet = self._start(ticket, seat, None)
        _delete_after(cabinet, ticket.folder)
        return cabinet

    def _ticket(self, seat: Client, player: str, name: str, folder: Path, notice: str | None) -> LaunchConfig:
        profile = Profile(
            player=player,
            name=name,
            scores_folder=self.setup.folders.scores,
            most_replays=self.limits.max_replays,
            levels_folder=self.setup.levels_folder,
            rewind_bytes=self.limits.rewind_mb * MEGABYTE,
            kiosk=True,
        )
        memory = self.limits.game_mb * MEGABYTE
        return LaunchConfig(profile, folder, self.setup.folders.crash_report, seat.environment, memory, notice)

    def _start(self, ticket: LaunchConfig, seat: Client, fingerprint: str | None) -> GameProcess:
        cabinet = GameProcess(self._forker, ticket, seat, fingerprint)
        self._cabinets.add(cabinet)
        cabinet.ended.add_done_callback(lambda _: self._cabinets.remove(cabinet))
        return cabinet


def _delete_after(cabinet: GameProcess, folder: Path) -> None:
    cabinet.ended.add_done_callback(lambda _: shutil.rmtree(folder, ignore_errors=True))
