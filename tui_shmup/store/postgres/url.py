"""A database's URL, and keeping its password out of every message."""

import os
import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tui_shmup.store.protocols import StoreError

_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
_ESCAPES = "In a password, write @ as %40, / as %2F, % as %25 and a space as %20."
# With an @ anywhere else, libpq would take part of the password for a host or a database, and quote it in its errors.
_URL = re.compile(r"postgres(ql)?://([^@/]*@)?[^@]*")
_PORTS = re.compile(r"[0-9,]*")
_DEFAULTS = {
    "application_name": "tui-shmup",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "keepalives_count": "3",
}


class DatabaseUrl:
    """`str()` names the database, without the password."""

    def __init__(self, url: str) -> None:
        """Raises a StoreError that quotes no part of the URL, since any part of a malformed one may be the password."""
        malformed = StoreError(f"the database URL is not of the form {_FORM}. {_ESCAPES}")
        try:
            given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
        except (psycopg.Error, UnicodeError):
            raise malformed from None
        if not _URL.fullmatch(url) or not _PORTS.fullmatch(given.get("port", "")):
            raise malformed
        self.parameters = _DEFAULTS | given | {"client_encoding": "UTF8"}

    def __str__(self) -> str:
        host, port, name = (self.parameters.get(part, "") for part in ("host", "port", "dbname"))
        return f"postgresql://{host}{':' if port else ''}{port}/{name}"

    def describe(self, error: Exception) -> str:
        """Return the first line of an error, with the password blanked if it should appear there."""
        text = str(error).strip().partition("\n")[0]
        for secret in filter(None, (self.parameters.get("password"), os.environ.get("PGPASSWORD"))):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
        return " ".join(text.split())
