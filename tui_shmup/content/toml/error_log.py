"""Gathering all of a file's errors, where loading would stop at the first.

Loading hands each error to the log. The usual log raises it. A gathering one keeps it, and loading goes on without the
faulty part. The log also remembers which keys were left out, so that their absence is not reported as a second mistake.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget
from tui_shmup.content.errors import ContentError
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.content.toml.locations import Location


class ErrorLog:
    """The errors of one level, or of one file of another kind."""

    def __init__(self, *, gathers: bool = False) -> None:
        self.budget = Budget()  # once it is overspent, loading stops whatever the log
        self._gathers = gathers
        self._errors: dict[tuple[object, ...], ContentError] = {}  # by file, line and problem
        self._lost_a_key: set[tuple[str, KeyPath]] = set()  # tables, each after its file
        self._lost_its_prefab: set[tuple[str, KeyPath]] = set()

    @property
    def errors(self) -> list[ContentError]:
        """Those so far, by file and line."""
        files = [error.file for error in self._errors.values()]
        return sorted(self._errors.values(), key=lambda error: (files.index(error.file), error.line or 0))

    @property
    def first(self) -> ContentError:
        """The first error, ready to be raised again. There must be one."""
        return next(iter(self._errors.values())).with_traceback(None)

    @property
    def is_full(self) -> bool:
        return len(self._errors) >= limits.REPORTED_ERRORS

    def add(self, error: ContentError) -> None:
        """Keep an error, and raise it if loading must stop here."""
        self.keep(error)
        if not self._gathers or self.is_full or self.budget.is_overspent:
            raise error

    def refuse_and_stop(self, location: Location, problem: str) -> NoReturn:
        """Raise an error that ends the gathering, because everything that builds on the faulty part would repeat it."""
        self._gathers = False
        location.refuse(problem)

    def keep(self, error: ContentError) -> None:
        """Keep an error, unless it has been kept already or the log is full."""
        if not self.is_full:
            self._errors.setdefault(error.args, error)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Add any error that the block raises."""
        try:
            yield
        except ContentError as error:
            self.add(error)

    def raise_first(self) -> None:
        """Raise the first error, if there has been one."""
        if self._errors:
            raise self.first

    def note_left_out(self, key: Location) -> None:
        """Note that loading goes on without this key."""
        self._lost_a_key.add((key.file, key.path[:-1]))
        if key.path[-1] == "prefab":
            self._lost_its_prefab.add((key.file, key.path[:-1]))

    def has_lost_key(self, table: Location) -> bool:
        return (table.file, table.path) in self._lost_a_key

    def is_incomplete(self, table: Location) -> bool:
        """Tell whether a table has lost a key, or is a component of an actor that has lost its prefab."""
        return self.has_lost_key(table) or (table.file, table.path[:-1]) in self._lost_its_prefab
