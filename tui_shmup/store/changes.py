"""The writes that a game makes to the stores, as data that can wait in the outbox."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_shmup.game.results import PracticePoint, SavedRun
from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.store.protocols import RunPiece, Stores, Submission

Queue = Literal["scores", "runs", "progress"]  # one for each store, so that none waits for another
QUEUES: tuple[Queue, ...] = ("scores", "runs", "progress")


class EnterScore(Struct, frozen=True, tag="score"):
    queue: ClassVar[Queue] = "scores"
    submission: Submission
    most_entries: int = MOST_REPLAYS
    has_identity: bool = False  # if the stores have identities, the name is theirs: the host may have changed it
    partner_has_identity: bool = False

    def apply(self, stores: Stores) -> None:
        submission = self.submission
        if self.has_identity and stores.identities:
            submission = replace(submission, name=stores.identities.name_of(submission.player) or "")
        if self.partner_has_identity and stores.identities:
            submission = replace(submission, partner_name=stores.identities.name_of(submission.partner) or "")
        stores.scores.enter(submission, self.most_entries)


class RenameEntry(Struct, frozen=True, tag="rename"):
    queue: ClassVar[Queue] = "scores"
    player: str
    run_id: str
    name: str

    def apply(self, stores: Stores) -> None:
        stores.scores.rename(self.player, self.name, self.run_id)


class AppendPiece(Struct, frozen=True, tag="piece"):
    queue: ClassVar[Queue] = "runs"
    player: str
    run: SavedRun
    number: int
    piece: bytes
    writer: str = ""

    def apply(self, stores: Stores) -> None:
        stores.runs.append(self.player, self.run, self.number, self.piece, self.writer)


class DiscardRun(Struct, frozen=True, tag="discard"):
    queue: ClassVar[Queue] = "runs"
    player: str
    run_id: str
    writer: str | None = None

    def apply(self, stores: Stores) -> None:
        stores.runs.discard(self.player, self.run_id, self.writer)


class ReachPoint(Struct, frozen=True, tag="reach"):
    queue: ClassVar[Queue] = "progress"
    player: str
    point: PracticePoint

    def apply(self, stores: Stores) -> None:
        stores.progress(self.player).reach(self.point)


class AddAttempt(Struct, frozen=True, tag="attempt"):
    queue: ClassVar[Queue] = "progress"
    player: str
    phase: PracticePoint
    run_id: str
    captured: bool
    writer: str = ""
    made: int = 0  # Unix time

    def apply(self, stores: Stores) -> None:
        progress = stores.progress(self.player)
        progress.add_attempt(self.phase, self.run_id, captured=self.captured, writer=self.writer, made=self.made)


class SaveSettings(Struct, frozen=True, tag="settings"):
    queue: ClassVar[Queue] = "progress"
    player: str
    text: bytes

    def apply(self, stores: Stores) -> None:
        stores.progress(self.player).save_settings(self.text)


ProgressChange = ReachPoint | AddAttempt | SaveSettings
Change = EnterScore | RenameEntry | AppendPiece | DiscardRun | ProgressChange


def later_piece(change: Change | None) -> RunPiece | None:
    """Return the piece that a change adds to a run that has begun. Such changes can be stored together."""
    if isinstance(change, AppendPiece) and change.number > 0:
        return RunPiece(change.player, change.run, change.number, change.piece, change.writer)
    return None
