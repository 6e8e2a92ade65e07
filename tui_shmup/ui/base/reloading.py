"""What the screens that follow a file as it is saved have in common."""

from pathlib import Path

from tui_shmup.content.errors import ContentError

POLL_SECONDS = 0.25


def without_folder(error: ContentError) -> str:
    """A panel has no room for it, and the author knows where the file is."""
    return str(ContentError(Path(error.file).name, error.line, error.problem))
