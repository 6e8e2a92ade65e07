"""The modes: how each starts its stages, which board it is for, and which score it earns."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import Struct, structs

from tui_shmup.content.errors import printable
from tui_shmup.content.schema.level import Level
from tui_shmup.content.sources import BUILT_IN
from tui_shmup.game.behaviours import Behaviour
from tui_shmup.game.game import Game, recording_of, world_of
from tui_shmup.game.modes import BOSS_RUSH, CAMPAIGN, COOP, COOP_ENDLESS, CUSTOM, DAILY, ENDLESS, Board, level_digest
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.results import PracticePoint, RunPilot, RunResult, ScoredReplay, new_run_id
from tui_shmup.game.setup import Carry, Start
from tui_shmup.game.views import boss_view
from tui_shmup.play.modes.campaign import CONTINUES, Campaign, daily_seed, stage_boss_start
from tui_shmup.play.modes.catalogue import Catalogue, RunContent, content_of
from tui_shmup.sim.state.inputs import Input

FULL_POWER = Carry(power=(99,))  # a ship takes as much as it can hold, and its usual bombs
_SAVED_MODES = (CAMPAIGN, ENDLESS, DAILY)
_LONGEST_LEVEL_NAME = 32


class Choices(Struct, frozen=True, kw_only=True):
    seed: int
    difficulty: str
    ship: str | None  # a level that does not offer it is flown with its own
    partner_ship: str | None = None  # in a run for two
    behaviours: tuple[Behaviour, ...] = ()

    def ships(self, level: Level) -> tuple[str, ...]:
        if self.partner_ship and level.ships:
            return tuple(
                ship if ship in level.ships else level.ships[0] for ship in (self.ship or "", self.partner_ship)
            )
        return (self.ship,) if self.ship and self.ship in level.ships else ()


def practice_point_of(game: Game) -> PracticePoint:
    boss = boss_view(world_of(game))
    return PracticePoint(game.level.id, boss.title, boss.phase) if boss else PracticePoint(game.level.id)


@dataclass
class Run:
    """One go at one level."""

    level: Level
    choices: Choices
    board: Board | None  # None if it earns no score
    heading: str = ""  # shown before the level's name
    start: Start | None = None
    opens_practice: bool = False  # of the places that it reaches, whose capture records it also adds to
    autopilot: bool = False
    carry: Carry | None = None
    id: str = field(default_factory=new_run_id)
    pilots: tuple[RunPilot, ...] = ()  # of a run for two
    saved_pieces: int = 0  # how long its stream was when it was continued
    best_on_board: int | None = None  # when it began, once the store has said
    place: int | None = None  # on its board, once the store has said
    peak_score: int = 0  # the most that a continue has wiped

    def __post_init__(self) -> None:
        if self.choices.behaviours:  # it is played by other rules than everyone else's
            self.board = None
            self.opens_practice = False

    @property
    def is_saved(self) -> bool:
        """Whether it is saved as it is played, so that it can be continued."""
        return self.board is not None and self.board.mode in _SAVED_MODES

    @property
    def stage_index(self) -> int:
        return 0

    def content(self) -> RunContent:
        return content_of([self.level])

    def continues_taken(self, game: Game) -> int:
        return 0

    def is_marked(self, game: Game) -> bool:
        """Tell whether the run, of which `game` is the present stage, has been edited, rewound or slowed."""
        return bool(recording_of(game).marks)

    @property
    def next_level(self) -> Level | None:
        return None

    def new_game(self) -> Game:
        """Start the present stage."""
        choices = self.choices
        return Game(
            self.level,
            seed=choices.seed,
            difficulty=choices.difficulty,
            ships=choices.ships(self.level),
            carry=self.carry,
            start=self.start,
            behaviours=choices.behaviours,
        )

    def before_step(self, game: Game, inputs: Sequence[Input]) -> None:
        """Take note of the inputs that the game is about to be given."""

    def result(self, game: Game) -> RunResult:
        """Return what the run has earned so far. Its highest score that was not edited, rewound or slowed is ranked."""
        candidates = self._candidates(game)
        unmarked = [candidate for candidate in candidates if self.board and not candidate.replay.modified]
        ranked = max(unmarked, key=lambda one: one.score, default=None)
        return RunResult(self.id, self.board, candidates[0], ranked, self.pilots)

    def _candidates(self, game: Game) -> list[ScoredReplay]:
        """Return the whole run so far, and then any first part of it that may stand on the board instead."""
        return [ScoredReplay(game.replay(), 0)]


class CampaignRun(Run):
    """One go at all the stages in a row. A boss rush starts at full power, and plays only each stage's own boss."""

    def __init__(self, stages: Sequence[Level], choices: Choices, *, is_boss_rush: bool = False) -> None:
        board = Board(BOSS_RUSH if is_boss_rush else CAMPAIGN, choices.difficulty)
        super().__init__(stages[0], choices, board, opens_practice=True)
        self.is_boss_rush = is_boss_rush
        self.campaign = Campaign(
            stages,
            seed=choices.seed,
            difficulty=choices.difficulty,
            ships=choices.ships(self.level),
            behaviours=choices.behaviours,
            power=FULL_POWER.power if is_boss_rush else (),
            start_in=stage_boss_start if is_boss_rush else lambda level: None,
        )
        self._name_stage()
        self._before_continue: ScoredReplay | None = None  # the best unmarked score that a continue has wiped

    @property
    def stage_index(self) -> int:
        return self.campaign.index

    def content(self) -> RunContent:
        return content_of(self.campaign.stages)

    def continues_taken(self, game: Game) -> int:
        return CONTINUES - world_of(game).continues

    def is_marked(self, game: Game) -> bool:
        return super().is_marked(game) or self.campaign.has_marked_stage

    @property
    def next_level(self) -> Level | None:
        return None if self.campaign.on_last_stage else self.campaign.stages[self.campaign.index + 1]

    def new_game(self) -> Game:
        return self.campaign.new_game()

    def advance(self, won: Game) -> None:
        self.campaign.advance(won)
        self._name_stage()

    def restore(self, won: Sequence[Stage], rules: int, carry: Carry) -> None:
        """Go on from the stages that a saved run has won."""
        self.campaign.restore(won, rules, carry)
        self._name_stage()

    def before_step(self, game: Game, inputs: Sequence[Input]) -> None:
        """Keep the run as it stands before a continue, which wipes the score."""
        world = world_of(game)
        if not (any(one.bomb for one in inputs) and world.continues and not world.living_pilots()):
            return
        self.peak_score = max(self.peak_score, game.score)
        if self._before_continue is None or game.score > self._before_continue.score:
            so_far = self._so_far(game)
            if not so_far.replay.modified:
                self._before_continue = so_far

    def _candidates(self, game: Game) -> list[ScoredReplay]:
        return [self._so_far(game), self._before_continue] if self._before_continue else [self._so_far(game)]

    def _so_far(self, game: Game) -> ScoredReplay:
        return ScoredReplay(self.campaign.replay(game), self.continues_taken(game), self.campaign.on_last_stage)

    def _name_stage(self) -> None:
        self.level = self.campaign.stages[self.campaign.index]
        number = self.campaign.index + 1
        self.heading = f"BOSS {number}/{len(self.campaign.stages)}" if self.is_boss_rush else f"STAGE {number}"


def level_run(level: Level, choices: Choices, *, stage_number: int | None = None) -> Run:
    """Make the run of a level played on its own, which has its own board."""
    built_in = level.main_file.startswith(BUILT_IN)
    mode = level.id if built_in else printable(CUSTOM + level.name[:_LONGEST_LEVEL_NAME])
    board = Board(mode, choices.difficulty, level="" if built_in else level_digest(level.main_file, level.files))
    heading = f"STAGE {stage_number}" if stage_number else ""
    return Run(level, choices, board, heading, opens_practice=stage_number is not None)


def endless_run(level: Level, choices: Choices) -> Run:
    return Run(level, choices, Board(ENDLESS, choices.difficulty))


def coop_run(catalogue: Catalogue, choices: Choices, pilots: tuple[RunPilot, RunPilot], *, endless: bool) -> Run:
    """Make the campaign or the endless run for two, each of which has its own boards."""
    run = endless_run(catalogue.level(ENDLESS), choices) if endless else CampaignRun(catalogue.stages, choices)
    run.board = run.board and Board(COOP_ENDLESS if endless else COOP, choices.difficulty)
    run.pilots = pilots
    return run


def daily_run(level: Level, choices: Choices, now: datetime.datetime) -> Run:
    day = now.astimezone(datetime.UTC).date()
    board = Board(DAILY, choices.difficulty, str(day))
    return Run(level, structs.replace(choices, seed=daily_seed(day)), board, daily_heading(board))


def daily_heading(board: Board) -> str:
    """Return what the HUD shows before the level's name: the date of a daily run, and nothing for another."""
    return f"DAILY {board.day}" if board.mode == DAILY else ""


def flown_by_autopilot(run: Run) -> Run:
    return replace(run, board=None, opens_practice=False, autopilot=True)
