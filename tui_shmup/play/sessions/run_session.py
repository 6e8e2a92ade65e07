"""Playing a run that earns a result and unlocks practice."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.content.schema.level import Level
from tui_shmup.game.game import Game
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.runs import CampaignRun, Run, practice_point_of
from tui_shmup.play.sessions.inputs import InputSource
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.session import Session
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.play.sessions.time_policy import ALONE, COUNTING_IN, TimePolicy
from tui_shmup.sim.state.inputs import Input


class RunSession(Session):
    """Plays the runs that `new_run` makes: retrying finishes one and starts the next."""

    def __init__(
        self,
        new_run: Callable[[], Run],
        sources: Sequence[InputSource],
        *,
        policy: TimePolicy = ALONE,
        rewind_budget: int = REWIND_BYTES,
        continued: tuple[Run, Game] | None = None,
    ) -> None:
        """`continued` is a saved run and its game, caught up, with which to begin."""
        self.run = continued[0] if continued else new_run()
        self.entry_name: str | None = None  # that its runs are entered under, if the player may change it
        self._caught_up = continued[1] if continued else None
        self._new_run = new_run
        self._has_new_result = continued is not None  # something has been played since the last result
        self._last_point: PracticePoint | None = None
        super().__init__(self._game_for_stage, sources, policy=policy, rewind_budget=rewind_budget)
        if continued:
            self._set_pauses(COUNTING_IN)

    def observe(self, observer: SessionObserver) -> None:
        observer.run_started()
        super().observe(observer)

    @property
    def is_over(self) -> bool:
        return self.decided and self._next_level is None

    @property
    def status(self) -> RunStatus:
        run = self.run
        best = None if run.best_on_board is None else max(run.best_on_board, run.peak_score)
        status = RunStatus(
            run.heading,
            best,
            run.place if self.is_over else None,
            entry_name=self.entry_name if run.place and self.is_over else None,
            autopilot=run.autopilot,
            pilot_names=tuple(pilot.name for pilot in run.pilots),
        )
        if not isinstance(run, CampaignRun):
            return status
        at_stake = not self.is_over and (self.decided or run.campaign.index > 0)
        stages = run.campaign.summary(self.game) if self.is_over else ()
        return replace(
            status, in_campaign=not run.is_boss_rush, much_at_stake=at_stake, next_level=self._next_level, stages=stages
        )

    def next_stage(self) -> None:
        if not isinstance(self.run, CampaignRun):
            raise ValueError("only a campaign has a next stage")
        self._hand_over_result()
        self.run.advance(self.timeline.last_game)
        self._start_stage()
        self.resume()

    def finish(self) -> None:
        self._stop(ended=self.is_over)

    def _stop(self, *, ended: bool) -> None:
        self._hand_over_result()
        for observer in self._observers:
            observer.run_stopped(ended=ended)

    def _game_for_stage(self) -> Game:
        game = self._caught_up or self.run.new_game()
        self._caught_up = None
        return game

    def _tick(self) -> None:
        continues = self.run.continues_taken(self.game)
        super()._tick()
        if self.run.continues_taken(self.game) > continues:
            self._hand_over_result()  # the score that it wiped would not outlast a kill

    def _hand_over_result(self) -> None:
        if not self._has_new_result:
            return
        self._has_new_result = False
        result = self.run.result(self.timeline.last_game)
        for observer in self._observers:
            observer.result_ready(result)

    @property
    def _next_level(self) -> Level | None:
        return self.run.next_level if self.game.outcome == "won" else None

    def _start_again(self) -> None:
        self._stop(ended=True)
        self.run = self._new_run()
        self._last_point = None
        for observer in self._observers:
            observer.run_started()
        self._start_stage()

    def _gather_inputs(self) -> list[Input]:
        self._has_new_result = True
        if self.run.opens_practice:
            self._unlock_practice()
        inputs = super()._gather_inputs()
        self.run.before_step(self.game, inputs)
        return inputs

    def _unlock_practice(self) -> None:
        point = practice_point_of(self.game)
        if point != self._last_point:
            self._last_point = point
            for observer in self._observers:
                observer.practice_point_reached(point)
