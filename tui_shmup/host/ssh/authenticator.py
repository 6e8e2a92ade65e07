"""Authenticates a client, by its public key or as a guest, and opens its sessions.

A client may offer any public key, and asyncssh checks the signature only after `validate_public_key`. So a key becomes
an identity only in `auth_completed`. All that asyncssh offers and this class does not turn on, such as forwarding,
stays refused.
"""

import logging

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host import metrics
from tui_shmup.host.arcade import Arcade
from tui_shmup.host.ssh.authorized_keys import AuthorizedKeys
from tui_shmup.host.ssh.channel import GameChannel
from tui_shmup.host.ssh.connection import ClientConnection
from tui_shmup.host.ssh.listener import Listener
from tui_shmup.store.names import GUEST, clean_name

log = logging.getLogger(__name__)

_LONGEST_CAUSE = 100


class Authenticator(asyncssh.SSHServer):
    """One connection's login. The `none` method is refused, or a client would be a guest before offering its key."""

    def __init__(self, arcade: Arcade, listener: Listener, authorized_keys: AuthorizedKeys | None) -> None:
        self._arcade = arcade
        self._listener = listener
        self._authorized_keys = authorized_keys
        self._offered: str | None = None  # anyone can offer a public key, so this proves nothing
        self._fingerprint: str | None = None  # of the key whose signature was verified
        self._wanted_name: str | None = None  # known once logged in

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._connection: ClientConnection = conn.get_extra_info("client_connection")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._wanted_name is None:
            cause = self._connection.abort_reason or str(exc or "it hung up")[:_LONGEST_CAUSE]
            log.info("%s did not log in: %s", self._connection.address, printable(cause))
            metrics.REFUSALS.labels("no login").inc()
        elif self._connection.abort_reason:
            log.info("%s was cut off: %s", self._connection.address, self._connection.abort_reason)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.get_fingerprint()
        host = self._ssh.get_extra_info("peername")[0]
        return self._authorized_keys is None or self._authorized_keys.admits(key, host)

    def kbdint_auth_supported(self) -> bool:
        return self._authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admit a guest with no prompt, unless the arcade is private."""
        self._offered = None
        return self._authorized_keys is None

    def auth_completed(self) -> None:
        # Nothing is awaited between either method above and this, so the last offer is the one that was signed.
        self._fingerprint = self._offered
        self._connection.start_keepalive()
        self._wanted_name = clean_name(self._ssh.get_extra_info("username"))
        log.info("%s connected: %s, user %s", self._connection.address, self._fingerprint or GUEST, self._wanted_name)

    def session_requested(self) -> GameChannel:
        assert self._wanted_name is not None
        channels = sum(
            len(connection.channels) for connection in self._listener.connections_from(self._connection.address)
        )
        if channels >= self._arcade.limits.channels_per_address:
            metrics.REFUSALS.labels("too many channels").inc()
            reason = "Sorry, there are too many channels from your address."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        return GameChannel(self._arcade, self._connection, self._fingerprint, self._wanted_name)
