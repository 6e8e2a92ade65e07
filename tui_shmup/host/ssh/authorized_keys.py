"""The list of keys that a private arcade admits, in the format of sshd(8).

Each line is read alone, so a mistake in one locks nobody else out. An option that limits who may log in is either
honoured or makes its line unusable: a line never admits more than sshd would. Options that limit what a session may do
are accepted and ignored, because a session here can only play.
"""

import datetime
import ipaddress
import logging
import re
import time
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import asyncssh

from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import decode, read_bytes

log = logging.getLogger(__name__)

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_QUOTED = r'"(?:\\"|[^"])*+"'
_OPTIONS_FIELD = re.compile(rf'(?:[^ \t"]|{_QUOTED})++(?=[ \t]|$)')
_OPTION = re.compile(rf"([A-Za-z0-9-]+)(?:=({_QUOTED}))?(?:,|$)")
_KEY = re.compile(r"[ \t]*((?:ssh|ecdsa|sk)-[\w@.-]+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t]|$)")
_ADDRESS_WILDCARD = re.compile(r"[\d.*?]+|[\da-f.*?]*:[\da-f:.*?]*")
_EXPIRY = re.compile(r"(\d{8}|\d{12}|\d{14})(z|utc)?", re.IGNORECASE | re.ASCII)

_PERMISSIONS = ("agent-forwarding", "port-forwarding", "x11-forwarding", "pty", "user-rc", "touch-required")
_IGNORED_FLAGS = {"restrict", "no-verify-required", *_PERMISSIONS, *(f"no-{name}" for name in _PERMISSIONS)}
_IGNORED_VALUES = {"command", "environment", "permitlisten", "permitopen", "tunnel"}


@dataclass(frozen=True)
class _AddressPattern:
    """One item of a `from=` list: a network, or a wildcard for an address as text."""

    negated: bool
    target: Network | str

    def matches(self, address: Address) -> bool:
        if isinstance(self.target, str):
            return fnmatchcase(str(address), self.target)
        return address in self.target


@dataclass(frozen=True)
class _KeyLine:
    key: asyncssh.SSHKey
    patterns: list[_AddressPattern] | None  # None admits any address
    expires: float  # seconds since the epoch

    def admits(self, key: asyncssh.SSHKey, address: Address) -> bool:
        if key.public_data != self.key.public_data or time.time() > self.expires:
            return False
        if self.patterns is None:
            return True
        matching = [pattern for pattern in self.patterns if pattern.matches(address)]
        return bool(matching) and not any(pattern.negated for pattern in matching)


class AuthorizedKeys:
    """Follows a file, so that the host can change it while the arcade is open."""

    def __init__(self, path: Path) -> None:
        """Raise ContentError if the file cannot be read, or holds no usable key."""
        self._path = path
        self._data: bytes | None = None
        self._lines: list[_KeyLine] = []
        skipped = self._reload()
        if not self._lines:
            cause = skipped[0] if skipped else "there is no key"
            advice = "list public keys one to a line, as in OpenSSH's authorized_keys"
            raise ContentError(str(path), None, f"{cause}; {advice}")
        self._log(skipped)

    def admits(self, key: asyncssh.SSHKey, host: str) -> bool:
        """Return whether this key may log in from the IP address `host`. An unreadable file admits nobody."""
        try:
            self._log(self._reload())
        except ContentError as error:
            log.warning("%s", error)
            return False
        address = ipaddress.ip_address(host.partition("%")[0])
        if isinstance(address, ipaddress.IPv6Address):
            address = address.ipv4_mapped or address
        return any(line.admits(key, address) for line in self._lines)

    def _reload(self) -> list[str]:
        """Parse the file if it has changed, and return a message for each line that is skipped."""
        data = read_bytes(self._path)
        if data == self._data:
            return []
        self._data = data
        self._lines = []
        skipped = []
        # Only comments may be other than ASCII, so their encoding does not matter. Only a line feed ends a line.
        for number, text in enumerate(decode(data, "replace").split("\n"), start=1):
            text = text.strip(" \t\r")
            if not text or text.startswith("#"):
                continue
            try:
                self._lines.append(_parse_line(text))
            except ValueError as error:
                skipped.append(f"line {number} is skipped: {error}")
        return skipped

    def _log(self, skipped: list[str]) -> None:
        for message in skipped:
            log.warning("%s", printable(f"{self._path}: {message}"))


def _parse_line(text: str) -> _KeyLine:
    """Read `[options] type key [comment]`. Raises ValueError, with the reason for skipping it."""
    field = ""
    if not _KEY.match(text):
        found = _OPTIONS_FIELD.match(text)
        if not found:
            raise ValueError("a quote is not closed")
        field = found[0]
    key = _parse_key(text[len(field) :])

    patterns = None
    expires = float("inf")
    for name, value in _split_options(field):
        if name == "from" and value is not None:
            if patterns is not None:
                raise ValueError("it has more than one from=")
            patterns = _parse_from(value)
        elif name == "expiry-time" and value is not None:
            expires = min(expires, _parse_expiry(value))
        elif name in ("cert-authority", "principals"):
            raise ValueError(f"it has {name}, and the arcade takes no certificates")
        elif name == "verify-required":
            raise ValueError("it has verify-required, which the arcade cannot check")
        elif name not in (_IGNORED_FLAGS if value is None else _IGNORED_VALUES):
            raise ValueError(f"sshd has no option {name[:40]!r} in this form")
    return _KeyLine(key, patterns, expires)


def _parse_key(text: str) -> asyncssh.SSHKey:
    found = _KEY.match(text)
    if not found:
        raise ValueError("it holds no public key")
    try:
        return asyncssh.import_public_key(f"{found[1]} {found[2]}")
    except ValueError:
        raise ValueError("its key is damaged, or of a type that the arcade does not take") from None


def _split_options(field: str) -> list[tuple[str, str | None]]:
    """Return each option's name in lower case, with its value if it has one."""
    options = []
    position = 0
    while position < len(field):
        option = _OPTION.match(field, position)
        if not option:
            raise ValueError('its options are not of the form name or name="value"')
        options.append((option[1].lower(), option[2] and option[2][1:-1]))
        position = option.end()
    return options


def _parse_from(value: str) -> list[_AddressPattern]:
    """Read a pattern list. Like sshd by default, the arcade looks up no host names, so one never matches."""
    patterns = []
    for item in value.lower().split(","):
        target = _parse_target(item.removeprefix("!"))
        if target is not None:
            patterns.append(_AddressPattern(item.startswith("!"), target))
        elif "!" in item:
            raise ValueError("its from= excludes a host name, and the arcade knows only addresses")
    if not patterns:
        raise ValueError("its from= has no address, and the arcade looks up no host names")
    return patterns


def _parse_target(text: str) -> Network | str | None:
    """Read a network, an address or a wildcard for addresses. Anything else is a host name, and gives None."""
    if not text:
        raise ValueError("its from= has an empty pattern")
    _, slash, prefix_length = text.partition("/")
    try:
        network = ipaddress.ip_network(text)
    except ValueError:
        network = None
    if slash and (network is None or not prefix_length.isdigit()):
        raise ValueError(f"its from= has {text[:60]!r}, which is not a network such as 192.0.2.0/24")
    return network or (text if _ADDRESS_WILDCARD.fullmatch(text) else None)


def _parse_expiry(value: str) -> float:
    """Read `YYYYMMDD[HHMM[SS]]`, which is local time unless a Z follows."""
    problem = "its expiry-time is not a date such as 20300131 or 203001312359Z"
    found = _EXPIRY.fullmatch(value)
    if not found:
        raise ValueError(problem)
    try:
        moment = datetime.datetime.strptime(found[1].ljust(14, "0"), "%Y%m%d%H%M%S")
        return moment.replace(tzinfo=datetime.UTC if found[2] else None).timestamp()
    except (ValueError, OverflowError):
        raise ValueError(problem) from None
