"""The paths of the arcade's files."""

import hashlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Folders:
    home: Path  # the host's own data folder, so that `tui-shmup scores` shows the arcade's boards

    @property
    def arcade(self) -> Path:
        return self.home / "arcade"

    @property
    def host_key(self) -> Path:
        return self.arcade / "host_key"

    @property
    def roster(self) -> Path:
        return self.arcade / "roster.sqlite3"

    @property
    def outbox(self) -> Path:
        return self.arcade / "outbox"

    @property
    def postgres_outbox(self) -> Path:
        """Apart from SQLite's, so that a command without `--database` cannot deliver it to the wrong store."""
        return self.arcade / "postgres-outbox"

    @property
    def guests(self) -> Path:
        return self.arcade / "guests"

    @property
    def crash_report(self) -> Path:
        return self.arcade / "crash.txt"

    def player(self, fingerprint: str) -> Path:
        """Return the player's own folder. Its name is a hash, since a fingerprint can hold slashes."""
        return self.arcade / "players" / hashlib.sha256(fingerprint.encode()).hexdigest()[:32]
