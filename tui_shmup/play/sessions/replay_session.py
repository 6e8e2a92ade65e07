"""Watching a replay, one stage after another."""

from collections.abc import Callable, Sequence

from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.game.game import Replay, start_stage
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.sessions.inputs import InputSource
from tui_shmup.play.sessions.session import Session


class ReplaySession(Session):
    """An edit turns it into play from that tick. Retrying brings the replay back."""

    def __init__(self, replay: Replay, sources: Sequence[InputSource], *, rewind_budget: int = REWIND_BYTES) -> None:
        self._stages = replay.stages
        self._stage = self._stages[0]
        super().__init__(lambda: start_stage(self._stage), sources, rewind_budget=rewind_budget)

    @property
    def at_rest(self) -> bool:
        if self.timeline.is_replay:
            return not self.timeline.in_past and self._stage is self._stages[-1]
        return super().at_rest

    @property
    def stage_label(self) -> str:
        return f"stage {self._stage.number}/{len(self._stages)} " if len(self._stages) > 1 else ""

    def _tick(self) -> None:
        if self.timeline.is_replay and not self.timeline.in_past:
            self._change_stage(1)
        else:
            super()._tick()

    def go_to(self, tick: int, on_arrival: Callable[[], None] | None = None) -> None:
        """Start to seek. From a stage's first or last tick, going further enters the stage beside it."""
        position = self.playback.position
        end = self.timeline.end
        if self.timeline.is_replay and tick > position == end and self._change_stage(1):
            tick = 0
        elif self.timeline.is_replay and tick < position == 0 and self._change_stage(-1):
            tick = self.timeline.end
        super().go_to(tick, on_arrival)

    def _new_timeline(self) -> Timeline:
        return Timeline(self._new_game(), budget=self._rewind_budget, future=self._stage)

    def _change_stage(self, step: int) -> bool:
        """Move to a neighbouring stage at the same speed, and return whether there is one."""
        index = self._stages.index(self._stage) + step
        if not 0 <= index < len(self._stages):
            return False
        speed = self.playback.speed
        self._stage = self._stages[index]
        self._start_stage()
        self.playback.speed = speed
        return True
