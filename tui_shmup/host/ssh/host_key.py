"""The key by which clients know the arcade."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """Read the host key, creating it the first time. A damaged one is not replaced: every `ssh` would warn of that."""
    if not path.exists():
        _create_host_key(path)
    data = read_bytes(path)
    if path.stat().st_mode & 0o077:
        raise ContentError(str(path), None, "other users may read this host key; chmod it to 600")
    try:
        return asyncssh.import_private_key(data)
    except ValueError:
        raise ContentError(
            str(path), None, "this is not a private key; restore it, or delete it for a new one"
        ) from None


def _create_host_key(path: Path) -> None:
    """Write a new key atomically, with mode 0600 from its first byte, and never over another."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
