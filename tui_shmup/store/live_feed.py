"""How the hosts of one arcade reach each other, for rooms and watchers. Nothing here outlasts its host."""

from collections.abc import Callable
from typing import Protocol


class LiveFeed(Protocol):
    """It is used on the gateway's event loop, and never blocks it. The coroutines may raise StoreError."""

    @property
    def host(self) -> str:
        """This host's id: letters and digits, and unique in the arcade."""

    @property
    def problem(self) -> str | None:
        """Why this host cannot reach the others just now, if it cannot."""

    @property
    def moderation_revision(self) -> int | None:
        """A number that changes with each ban, unban, renaming and forgetting, or None if there is none."""

    async def open(self) -> None:
        """Join the arcade."""

    async def close(self) -> None:
        """Leave the arcade, and take away this host's listing and claims."""

    def listen(self, receive: Callable[[bytes], None]) -> None:
        """Have what other hosts send to this one delivered, on the event loop."""

    def send(self, host: str, payload: bytes) -> None:
        """Send bytes of any length to another host. They arrive whole and in order, or not at all."""

    def announce(self, listing: bytes) -> None:
        """Replace what this host tells the others about its players and rooms."""

    async def listings(self) -> list[bytes]:
        """Return what each of the other living hosts has announced. It may be a second or two old."""

    async def find_room(self, key: str) -> str | None:
        """Return the host that has this room, if any has."""

    async def claim_room(self, key: str) -> str:
        """Return the host that has this room, which is this one if no other had it."""

    def release_room(self, key: str) -> None:
        """Give up a room that this host has claimed."""

    async def hosts_playing(self, player: str) -> set[str]:
        """Return the other hosts that have claimed one of a player's saved runs."""


class SingleHostFeed:
    """The feed of an arcade that has no other hosts."""

    host = "here"
    problem = None
    moderation_revision = None

    async def open(self) -> None:
        pass

    async def close(self) -> None:
        pass

    def listen(self, receive: Callable[[bytes], None]) -> None:
        pass

    def send(self, host: str, payload: bytes) -> None:
        pass

    def announce(self, listing: bytes) -> None:
        pass

    async def listings(self) -> list[bytes]:
        return []

    async def find_room(self, key: str) -> str | None:
        return None

    async def claim_room(self, key: str) -> str:
        return self.host

    def release_room(self, key: str) -> None:
        pass

    async def hosts_playing(self, player: str) -> set[str]:
        return set()
