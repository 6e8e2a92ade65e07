"""Who gets a game, and when it is taken away."""

import asyncio
import logging
import secrets
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from tui_shmup.ssh import farewells
from tui_shmup.ssh.cabinet import Cabinet, Seat
from tui_shmup.ssh.farewells import Farewell
from tui_shmup.ssh.folders import Folders
from tui_shmup.ssh.forker import Forker
from tui_shmup.ssh.limits import MEGABYTE, Limits
from tui_shmup.ssh.messages import Ticket
from tui_shmup.ssh.names import GUEST
from tui_shmup.ssh.roster import Roster
from tui_shmup.store.profile import Profile

log = logging.getLogger(__name__)

ROSTER_FULL = "This arcade cannot remember any more keys, so you are playing as a guest."


@dataclass(frozen=True)
class Setup:
    """What the host has chosen."""

    folders: Folders
    limits: Limits
    levels_folder: Path | None
    authorized_keys: Path | None


class Arcade:
    def __init__(self, setup: Setup, forker: Forker) -> None:
        self.setup, self.limits, self._forker = setup, setup.limits, forker
        self._roster = Roster(setup.folders.roster)
        self._cabinets: set[Cabinet] = set()
        self._closing = False

    async def has_banned(self, fingerprint: str | None) -> bool:
        return fingerprint is not None and fingerprint in await asyncio.to_thread(self._roster.banned)

    async def admit(self, seat: Seat, fingerprint: str | None, wanted_name: str) -> Cabinet | Farewell:
        """The key's kept run, a new game, or the reason for neither. Raises OSError and StoreError."""
        name = None
        if fingerprint is not None:
            name = await asyncio.to_thread(self._roster.check_in, fingerprint, wanted_name, self.limits.max_identities)
            await self._notice_drops(fingerprint)
        if self._closing:
            return farewells.CLOSING
        if kept := [cabinet for cabinet in self._parked() if cabinet.fingerprint == fingerprint]:
            log.info("%s %s: resumed", seat.address, kept[-1].name)
            kept[-1].resume(seat)
            return kept[-1]
        if not self._make_room(seat.address):
            return farewells.FULL
        if fingerprint is not None and name is not None:
            return self._start_for_key(seat, fingerprint, name, wanted_name)
        return self._start_for_guest(seat, notice=ROSTER_FULL if fingerprint else None)

    def end_overdue_games(self) -> None:
        for cabinet in self._cabinets:
            quiet_for = monotonic() - cabinet.last_active
            if cabinet.parked and quiet_for > self.limits.resume_seconds:
                cabinet.end(farewells.DROPPED)
            elif cabinet.seat is not None and quiet_for > self.limits.idle_seconds:
                cabinet.end(farewells.IDLE)

    async def heed_the_host(self) -> None:
        """Apply what the host's commands have changed to the games in play. Raises StoreError."""
        banned = await asyncio.to_thread(self._roster.banned)
        for cabinet in list(self._cabinets):
            if cabinet.fingerprint is None or cabinet.ending is not None:
                continue
            if cabinet.fingerprint in banned:
                cabinet.end(farewells.BANNED)
            elif (name := await asyncio.to_thread(self._roster.name_of, cabinet.fingerprint)) != cabinet.name:
                cabinet.end(farewells.RENAMED)
                if name is None:  # forgotten, but a game saves its replay as it ends
                    _delete_after(cabinet, self.setup.folders.player(cabinet.fingerprint))

    async def close(self) -> None:
        self._closing = True
        for cabinet in self._cabinets:
            cabinet.end(farewells.CLOSING)
        await asyncio.gather(*(cabinet.ended for cabinet in self._cabinets))

    def _parked(self) -> list[Cabinet]:
        """The longest parked first."""
        return sorted((cabinet for cabinet in self._cabinets if cabinet.parked), key=lambda kept: kept.last_active)

    async def _notice_drops(self, fingerprint: str) -> None:
        """A player often comes back before the old connection is known to be dead."""

        async def look_in_on(cabinet: Cabinet) -> None:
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
            kept[0].end(farewells.DROPPED)
        playing = sum(cabinet.ending is None for cabinet in self._cabinets)
        leaving = len(self._cabinets) - playing
        return playing < self.limits.max_players and leaving <= self.limits.max_players

    def _start_for_key(self, seat: Seat, fingerprint: str, name: str, wanted_name: str) -> Cabinet:
        notice = None if name == wanted_name else f"Your name here is {name}."
        ticket = self._ticket(seat, fingerprint, name, self.setup.folders.player(fingerprint), notice)
        return self._start(replace(ticket, roster=self.setup.folders.roster), seat, fingerprint)

    def _start_for_guest(self, seat: Seat, notice: str | None) -> Cabinet:
        player = f"{GUEST}-{secrets.token_hex(8)}"
        ticket = self._ticket(seat, player, GUEST, self.setup.folders.guests / player, notice)
        cabinet = self._start(ticket, seat, None)
        _delete_after(cabinet, ticket.folder)
        return cabinet

    def _ticket(self, seat: Seat, player: str, name: str, folder: Path, notice: str | None) -> Ticket:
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
        return Ticket(profile, folder, self.setup.folders.crash_report, seat.environment, memory, notice)

    def _start(self, ticket: Ticket, seat: Seat, fingerprint: str | None) -> Cabinet:
        cabinet = Cabinet(self._forker, ticket, seat, fingerprint)
        self._cabinets.add(cabinet)
        cabinet.ended.add_done_callback(lambda _: self._cabinets.remove(cabinet))
        return cabinet


def _delete_after(cabinet: Cabinet, folder: Path) -> None:
    cabinet.ended.add_done_callback(lambda _: shutil.rmtree(folder, ignore_errors=True))
