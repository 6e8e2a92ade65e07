"""The part of a replay that is exported."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tui_shmup.game.game import Game, Replay, advance_stage, start_stage
from tui_shmup.sim.state.inputs import Input


class Moment(NamedTuple):
    tick: int  # counted through all the stages
    game: Game  # the same object for a whole stage, so that it can be listened to
    inputs: tuple[Input, ...] | None  # of the tick just played; None at a stage's start


def length_of(replay: Replay) -> int:
    """Count the ticks of all of a replay's stages."""
    return sum(stage.record.ticks for stage in replay.stages)


@dataclass(frozen=True)
class Clip:
    """A replay between two ticks."""

    replay: Replay
    start: int
    end: int
    on_tick: Callable[[], None] = lambda: None  # for a progress bar

    def play(self) -> Iterator[Moment]:
        """Play from the replay's beginning to the clip's end, and yield each stage's start and each tick.

        The moments before `start` are included, since effects that begin there can last into the clip.
        Raises DesyncError.
        """
        tick = 0
        for stage in self.replay.stages:
            game = start_stage(stage)
            yield Moment(tick, game, None)
            while tick < self.end and game.tick < stage.record.ticks:
                inputs = tuple(stage.inputs[game.tick])
                advance_stage(stage, game)
                tick += 1
                self.on_tick()
                yield Moment(tick, game, inputs)
            if tick == self.end:
                return
