"""The gateway's use of the identity store, which must go on when that cannot be written, or for a while even read."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from tui_shmup.content.errors import printable
from tui_shmup.store.protocols import IdentityStore, StoreError

log = logging.getLogger(__name__)

STORE_FULL = "This arcade cannot remember any more keys, so you are playing as a guest."
NOT_REMEMBERED = "This arcade cannot remember your key just now. You play as a guest: no run or progress is kept."


class Login(NamedTuple):
    name: str | None  # None for a key that has to play as a guest
    notice: str | None


class Identities:
    """Each method calls the store on a thread."""

    def __init__(self, store: IdentityStore, most_players: int) -> None:
        self._store = store
        self._most_players = most_players
        self._known_bans: set[str] | None = None
        self._known_names: dict[str, str] = {}  # of the keys that have logged in on this host

    async def banned(self) -> set[str]:
        """Read the bans. Raises StoreError."""
        self._known_bans = await asyncio.to_thread(self._store.banned)
        return self._known_bans

    async def is_banned(self, fingerprint: str, *, must_be_sure: bool = False) -> bool:
        """Go by the bans last read if they cannot be read now.

        Raises StoreError if they never have been, or if the caller `must_be_sure` that no ban has been added since.
        """
        try:
            return fingerprint in await self.banned()
        except StoreError:
            if self._known_bans is None or (must_be_sure and fingerprint not in self._known_bans):
                raise
            return fingerprint in self._known_bans

    async def names_of(self, fingerprints: set[str]) -> dict[str, str]:
        """Raises StoreError."""
        return await asyncio.to_thread(self._store.names_of, fingerprints) if fingerprints else {}

    async def take_forgotten(self) -> list[str]:
        """Return, once, the keys that a command on any host has forgotten. Raises StoreError."""
        forgotten = await asyncio.to_thread(self._store.take_forgotten)
        for fingerprint in forgotten:
            self._known_names.pop(fingerprint, None)
        return forgotten

    async def log_in(self, fingerprint: str, wanted_name: str) -> Login:
        """Find a key's name. If the login cannot be recorded, a known key still gets its own."""
        try:
            name = await asyncio.to_thread(self._store.check_in, fingerprint, wanted_name, self._most_players)
            if name is None:
                return Login(None, STORE_FULL)
        except StoreError as error:
            log.error("%s", printable(str(error)))
            name = self._known_names.get(fingerprint)
            with suppress(StoreError):
                name = await asyncio.to_thread(self._store.name_of, fingerprint)
            if name is None:
                return Login(None, NOT_REMEMBERED)
        self._known_names[fingerprint] = name
        return Login(name, None if name == wanted_name else f"Your name here is {name}.")
