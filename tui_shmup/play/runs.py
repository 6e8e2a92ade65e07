"""One go at a mode, from its first tick to its score."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import Struct, structs

from tui_shmup.content.errors import printable
from tui_shmup.content.schema.level import Level
from tui_shmup.content.sources import BUILT_IN
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.modes import CAMPAIGN, DAILY, ENDLESS, Board
from tui_shmup.game.replay import Replay
from tui_shmup.game.setup import Carry, Start
from tui_shmup.game.views import boss_view
from tui_shmup.play.campaign import CONTINUES, BossPhase, Campaign, daily_seed
from tui_shmup.sim.state.inputs import Input

FULL_POWER = Carry(power=(99,), bombs=(0,))  # a ship takes as much as it can hold, and its usual bombs
_LONGEST_LEVEL_NAME = 32


class Choices(Struct, frozen=True, kw_only=True):
    seed: int
    difficulty: str
    ship: str | None  # a level that does not offer it is flown with its own

    def ships(self, level: Level) -> tuple[str, ...]:
        return (self.ship,) if self.ship and self.ship in level.ships else ()


class PracticePoint(NamedTuple):
    """A place that can be practised once it has been reached: a stage's start, or one phase of one of its bosses."""

    level: str
    boss: str = ""  # its title
    phase: int = 0


class Result(NamedTuple):
    replay: Replay
    continues: int  # taken

    @property
    def score(self) -> int:
        return self.replay.stages[-1].record.ending[1]


def practice_point_of(game: Game) -> PracticePoint:
    boss = boss_view(world_of(game))
    return PracticePoint(game.level.id, boss.title, boss.phase) if boss else PracticePoint(game.level.id)


@dataclass
class Run:
    """Of one level."""

    level: Level
    choices: Choices
    board: Board | None  # None if it earns no score
    heading: str = ""  # shown before the level's name
    start: Start | None = None
    opens_practice: bool = False  # of the landmarks that it reaches
    autopilot: bool = False

    @property
    def next_level(self) -> Level | None:
        return None

    def new_game(self) -> Game:
        """Of the present stage. A start at a boss comes with the power that the waves before it would have given."""
        seed, difficulty, ships = self.choices.seed, self.choices.difficulty, self.choices.ships(self.level)
        carry = FULL_POWER if self.start else None
        return Game(self.level, seed=seed, difficulty=difficulty, ships=ships, carry=carry, start=self.start)

    def before_step(self, game: Game, pilot_input: Input) -> None:
        """Call with each tick's input."""

    def results(self, game: Game) -> list[Result]:
        """The whole run so far, and then any part of it that may stand on the board instead."""
        return [Result(game.replay(), 0)]


class CampaignRun(Run):
    def __init__(self, stages: Sequence[Level], choices: Choices) -> None:
        super().__init__(stages[0], choices, Board(CAMPAIGN, choices.difficulty), "STAGE 1", opens_practice=True)
        ships = choices.ships(self.level)
        self.campaign = Campaign(stages, seed=choices.seed, difficulty=choices.difficulty, ships=ships)
        self._before_continue: Result | None = None

    @property
    def next_level(self) -> Level | None:
        return None if self.campaign.on_last_stage else self.campaign.stages[self.campaign.index + 1]

    def new_game(self) -> Game:
        return self.campaign.new_game()

    def advance(self, won: Game) -> None:
        self.campaign.advance(won)
        self.level, self.heading = self.campaign.stages[self.campaign.index], f"STAGE {self.campaign.index + 1}"

    def before_step(self, game: Game, pilot_input: Input) -> None:
        """A continue wipes the score, so the run is noted as it stands before the first."""
        world = world_of(game)
        if pilot_input.bomb and world.continues == CONTINUES and not world.living_pilots():
            self._before_continue = Result(self.campaign.replay(game), 0)

    def results(self, game: Game) -> list[Result]:
        whole = Result(self.campaign.replay(game), CONTINUES - world_of(game).continues)
        return [whole, self._before_continue] if self._before_continue else [whole]


def best_result(results: Sequence[Result]) -> Result | None:
    """The one for the board: the highest that was not edited, rewound or slowed."""
    fair = [result for result in results if not result.replay.modified]
    return max(fair, key=lambda result: result.score, default=None)


def level_run(level: Level, choices: Choices, *, stage_number: int | None = None) -> Run:
    """A level played on its own, which has its own board."""
    built_in = level.main_file.startswith(BUILT_IN)
    mode = level.id if built_in else printable(f"custom: {level.name[:_LONGEST_LEVEL_NAME]}")
    heading = f"STAGE {stage_number}" if stage_number else ""
    return Run(level, choices, Board(mode, choices.difficulty), heading, opens_practice=stage_number is not None)


def endless_run(level: Level, choices: Choices) -> Run:
    return Run(level, choices, Board(ENDLESS, choices.difficulty))


def daily_run(level: Level, choices: Choices, now: datetime.datetime) -> Run:
    day = now.astimezone(datetime.UTC).date()
    return Run(
        level, structs.replace(choices, seed=daily_seed(day)), Board(DAILY, choices.difficulty, str(day)), "DAILY"
    )


def practice_run(level: Level, choices: Choices, phase: BossPhase | None) -> Run:
    return Run(level, choices, None, "PRACTICE", phase.start if phase else None, opens_practice=True)


def flown_by_autopilot(run: Run) -> Run:
    return replace(run, board=None, opens_practice=False, autopilot=True)
