"""Playing a run whose score, replay and progress are kept."""

from collections.abc import Callable

from msgspec.structs import replace

from tui_shmup.content.schema.level import Level
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import Game
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.runs import CampaignRun, Run, practice_point_of
from tui_shmup.play.session import Session
from tui_shmup.play.status import RunStatus
from tui_shmup.sim.state.inputs import Input
from tui_shmup.store.records import Records


class RunSession(Session):
    """Retrying starts a new run."""

    def __init__(self, new_run: Callable[[], Run], records: Records, *, rewind_budget: int) -> None:
        self._new_run, self._records = new_run, records
        self._place: int | None = None
        self._unkept = False  # something has been played since the run was last kept
        self._start_run()
        super().__init__(lambda: self.run.new_game(), rewind_budget=rewind_budget)

    @property
    def is_over(self) -> bool:
        return self.decided and self._next_level is None

    @property
    def status(self) -> RunStatus:
        run = self.run
        status = RunStatus(run.heading, self._best, self._place, autopilot=run.autopilot)
        if not isinstance(run, CampaignRun):
            return status
        at_stake = not self.is_over and (self.decided or run.campaign.index > 0)
        return replace(status, in_campaign=True, much_at_stake=at_stake, next_level=self._next_level)

    def restart(self) -> None:
        self.keep_run()
        self._start_run()
        super().restart()

    def next_stage(self) -> None:
        assert isinstance(self.run, CampaignRun)
        self.run.advance(self._at_end)
        self._begin_again()

    def keep_run(self) -> None:
        if self._unkept:
            entry = self._records.keep(self.run.board, self.run.results(self._at_end))
            self._place = entry.place if entry else None
        self._unkept = False

    @property
    def _next_level(self) -> Level | None:
        return self.run.next_level if self.game.outcome == "won" else None

    @property
    def _at_end(self) -> Game:
        """Looking back over a finished stage puts a marked Game on show, though the run is still clean."""
        return self.game if self.timeline.marks and not self.timeline.in_past else self._played

    def _start_run(self) -> None:
        self.run = self._new_run()
        self._best = self._records.best(self.run.board) if self.run.board else None
        self._place = None

    def _new_timeline(self) -> Timeline:
        timeline = super()._new_timeline()
        self._played, self._autopilot = timeline.game, Autopilot()
        return timeline

    def _next_input(self) -> Input:
        if self.game is not self._played:  # what the autopilot has seen may now lie in the future
            self._played, self._autopilot = self.game, Autopilot()
        self._unkept = True
        if self.run.opens_practice:
            self._records.reach(practice_point_of(self.game))
        pilot_input = self._autopilot.fly(self.game) if self.run.autopilot else super()._next_input()
        self.run.before_step(self.game, pilot_input)
        return pilot_input
