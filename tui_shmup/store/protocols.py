"""What a back end must provide. `tests/store/test_contract.py` holds each back end to it.

Every method may block, may be called from any thread, and raises StoreError if the store cannot be used just now. Each
write happens whole or not at all. The outbox may repeat a write, so doing one twice must equal doing it once.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, SavedRun
from tui_shmup.store.profile import MOST_REPLAYS

PLACES = 99  # on one board
PLACES_EACH = 10  # of those, for one player
_LAST_DATE = 250_000_000_000  # that Python can show, near enough


class StoreError(Exception):
    """A store cannot be read or written. `str()` names it and the cause."""


class RunFigures(Struct, frozen=True, kw_only=True):
    """What a board says about a run."""

    player: str
    name: str  # empty once blanked
    partner: str = ""  # the second pilot's player id, in a run for two
    partner_name: str = ""
    score: int
    ship: str
    stage: int  # the last one reached, counted from 1
    cleared: int  # 1 if the run was won
    continues: int  # taken
    ticks: int
    saved: Annotated[int, Meta(ge=0, le=_LAST_DATE)]  # Unix time


class Submission(RunFigures, frozen=True, kw_only=True):
    """A run that is offered to a board."""

    run_id: str
    board: Board
    replay: bytes  # as in a replay file
    writer: str = ""  # the game that played it, as `RunStore` explains


class ScoreEntry(RunFigures, frozen=True, kw_only=True):
    id: int  # stays the same as the entry improves, and is never used again
    place: int  # counted from 1

    @property
    def names(self) -> tuple[str, ...]:
        """Every pilot's name."""
        return (self.name, self.partner_name) if self.partner else (self.name,)

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.saved, UTC):%Y-%m-%d}"


class CaptureRecord(Struct, frozen=True):
    """How a player has fared in one boss phase."""

    attempts: int
    captures: int


class Player(Struct, frozen=True):
    fingerprint: str
    name: str
    seen: int  # Unix time


class RunPiece(NamedTuple):
    """The arguments of `RunStore.append`."""

    player: str
    run: SavedRun
    number: int
    piece: bytes
    writer: str


class Store(Protocol):
    def take_notice(self) -> str | None:
        """Return, once, what someone should hear about a repair that the store has made to itself."""


class ScoreStore(Store, Protocol):
    """The boards. Each entry keeps the replay that earns it."""

    def enter(self, submission: Submission, most_entries: int = MOST_REPLAYS) -> None:
        """Give a run its one entry, or improve that with a higher score, or the same score from later in the run.

        An entry keeps its names as it improves, and a run whose entry was removed gets no other. Then the lowest
        entries go: beyond PLACES_EACH, beyond PLACES, and beyond `most_entries` in all, where past daily runs go first.
        """

    def all_entries(self) -> dict[Board, list[ScoreEntry]]:
        """List each board that has an entry, in `Board.order`, with its best first. A tie goes to the earlier entry."""

    def best(self, board: Board) -> int:
        """Return the highest score on a board, or 0."""

    def entry_of(self, run_id: str) -> ScoreEntry | None:
        """Return a run's entry, if it has one."""

    def replay_data(self, entry_id: int) -> bytes | None:
        """Return an entry's replay file, or None if there is no such entry."""

    def remove(self, entry_id: int) -> bool:
        """Delete an entry with its replay, and return whether there was one."""

    def rename(self, player: str, name: str, run_id: str | None = None) -> int:
        """Change a player's name on one run's entry, or else on all, and return on how many."""


class RunStore(Store, Protocol):
    """The runs that can be continued. Each is one player's, and is a list of pieces that the store never reads.

    A `writer` is the id of a game. With many hosts, only the game that began a run, or last took it over, can change
    it. That keeps out what a dead or cut-off host's outbox delivers after the run has gone on elsewhere. A score or an
    attempt from an earlier writer is stored only if it was made before the run was taken over.
    """

    def append(self, player: str, run: SavedRun, number: int, piece: bytes, writer: str = "") -> None:
        """Add a piece, and note how the run stands. Piece 0 creates the run; any but the next piece is ignored."""

    def append_all(self, pieces: Sequence[RunPiece]) -> None:
        """Append each in turn, at less cost. None may be a run's first. After an error, only some may be there."""

    def saved(self, player: str) -> list[SavedRun]:
        """List a player's runs, the one last played first."""

    def unclaimed(self, player: str) -> list[SavedRun]:
        """List those of the `saved` runs that no game has claimed."""

    def pieces(self, player: str, run_id: str) -> list[bytes]:
        """Return a run's pieces in order, or none if the player has no such run."""

    def take_over(self, player: str, run_id: str, writer: str) -> list[bytes]:
        """Give a claimed run another writer, and return its pieces."""

    def discard(self, player: str, run_id: str, writer: str | None = None) -> None:
        """Delete one of a player's runs, unless a `writer` is given and the run has another."""

    def claim(self, run_id: str) -> bool:
        """Take the sole right to play a run, saved yet or not. Returns False if anyone has it, this process included.

        A claim ends with `release`, or when the process that made it dies.
        """

    def claim_new(self, run_id: str, writer: str) -> bool:
        """Claim a run that a game has just begun, without waiting for the store."""

    def release(self, run_id: str) -> None:
        """Give up a claim that this store has made, if it has."""

    def displaced_writers(self) -> set[str]:
        """Return this host's writers whose runs another host has claimed, having taken this one for dead."""


class ProgressStore(Store, Protocol):
    """One player's progress and settings. Progress only grows, so two games at once lose nothing of each other's."""

    def reach(self, point: PracticePoint) -> None:
        """Remember that a place may be practised."""

    def reached(self) -> set[PracticePoint]: ...

    def add_attempt(
        self, phase: PracticePoint, run_id: str, *, captured: bool, writer: str = "", made: int = 0
    ) -> None:
        """Count an attempt at a boss phase. A run counts once in each phase, as a capture if it ever made one.

        `writer` is the game that made the attempt, and `made` is when, in Unix time.
        """

    def captures(self) -> dict[PracticePoint, CaptureRecord]: ...

    def settings(self) -> bytes:
        """Return the text of the settings file, which is empty at first."""

    def save_settings(self, text: bytes) -> None: ...

    def erase(self) -> None:
        """Delete the progress and the settings."""


class IdentityStore(Store, Protocol):
    """The keys that an arcade knows, their names, and the keys that it has banned."""

    def check_in(self, fingerprint: str, wanted_name: str, most_players: int) -> str | None:
        """Record a login and return the key's name, chosen at its first. None if the key is new and the store full."""

    def players(self) -> list[Player]:
        """List the players, the most recently seen first."""

    def name_of(self, fingerprint: str) -> str | None: ...

    def names_of(self, fingerprints: Collection[str]) -> dict[str, str]:
        """Return the names of those keys that have one."""

    def banned(self) -> set[str]: ...

    def set_banned(self, fingerprint: str, *, banned: bool) -> None: ...

    def remove_name(self, player: Player) -> str:
        """Replace the player's name with a neutral one, and return that. Nobody can take the old one."""

    def forget(self, player: Player) -> None:
        """Delete the player and free the name. A ban stays."""

    def take_forgotten(self) -> list[str]:
        """Return, once, the keys that were forgotten by a command that may have run on another host."""


class Stores(Struct, frozen=True):
    """One back end."""

    scores: ScoreStore
    runs: RunStore
    progress: Callable[[str], ProgressStore]  # of a player
    identities: IdentityStore | None = None  # only an arcade has them
    has_many_hosts: bool = False  # each with an outbox of its own
