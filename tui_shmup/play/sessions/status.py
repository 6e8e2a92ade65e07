"""What a session can say about its run, beyond what the present stage knows."""

from msgspec import Struct

from tui_shmup.content.schema.level import Level
from tui_shmup.play.modes.summary import StageSummary


class RunStatus(Struct, frozen=True):
    heading: str = ""  # such as "STAGE 3"
    best: int | None = None  # on its board, when it began; None if it has no board
    place: int | None = None  # on that board, once it has earned one
    entry_name: str | None = None  # shown at that place, once the player may change it
    autopilot: bool = False
    in_campaign: bool = False  # with its stages' title cards and its ending, which a boss rush does without
    much_at_stake: bool = False  # a stray key must not end it
    next_level: Level | None = None  # once the stage before it has been won
    stages: tuple[StageSummary, ...] = ()  # of a campaign or a boss rush, once it is over
    pilot_names: tuple[str, ...] = ()  # of a run for two, or of one that is being watched
    own_pilot: int | None = None  # in a room, the one that this player flies
    is_watched_live: bool = False  # someone else's run, as it is played
