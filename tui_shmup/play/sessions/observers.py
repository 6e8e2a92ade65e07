"""How the rest of the program follows a session."""

from collections.abc import Sequence

from tui_shmup.game.results import PracticePoint, RunResult
from tui_shmup.sim.state.inputs import Input


class SessionObserver:
    """Override the methods that matter to you, and pass the observer to `Session.observe`."""

    def run_started(self) -> None:
        """A run that can earn a result has begun: the first, or the one after a retry."""

    def stage_started(self) -> None:
        """`session.timeline` is new: a first stage, a retry or the next stage. `game_replaced` follows."""

    def game_replaced(self) -> None:
        """`session.game` is another object, without the listeners of the last. Seeking does this too."""

    def ticked(self, inputs: Sequence[Input]) -> None:
        """One tick has been played with these inputs, live or from the recording."""

    def interrupted(self) -> None:
        """Play has stopped, or is about to go on after a stop, so keys that were down may no longer be."""

    def practice_point_reached(self, point: PracticePoint) -> None:
        """The run has come to a stage or a boss phase that may now be practised."""

    def result_ready(self, result: RunResult) -> None:
        """The run is over or is being left, or has gone on to another stage or taken a continue."""

    def run_stopped(self, *, ended: bool) -> None:
        """The run has `ended`, or else is being left and may be continued. This can be said more than once."""
