"""Where each script has got to. All of it is immutable, so copying the world only copies references."""

from typing import NamedTuple

from msgspec import Struct

from tui_shmup.content.bulletml.expression import Parameters
from tui_shmup.content.bulletml.program import Action, ActionRef, Instruction, Program
from tui_shmup.content.schema.components import Pattern
from tui_shmup.content.units import to_ticks

# The rows of Table.flight.
DIRECTION, SPEED, AX, AY = range(4)


class Call(NamedTuple):
    """An unfinished action or repeat, and those that it is inside."""

    body: tuple[Instruction, ...]
    position: int  # of the next instruction
    repeats_left: int
    parameters: Parameters
    caller: "Call | None"
    depth: int


class Ramp(NamedTuple):
    """A running change: linear from one frame to another."""

    first_frame: float
    last_frame: float
    first_value: float
    last_value: float


class Thread(NamedTuple):
    call: Call | None  # None between actions
    waiting: tuple[Action | ActionRef, ...]  # a bullet's further actions, which run one after another
    parameters: Parameters  # for those
    clock: int  # the frame on which it next runs
    previous_direction: float | None = None
    previous_speed: float | None = None

    @property
    def finished(self) -> bool:
        return self.call is None and not self.waiting


class Script(NamedTuple):
    """A bullet's one thread. Its frames are ticks, and its running changes are in the table."""

    thread: Thread
    program: Program
    settings: Pattern


class Emitter(Struct, frozen=True):
    """An actor's `top` threads. They share its flight, so each keeps its own running changes."""

    frame: int  # counts only the ticks on which it was active
    threads: tuple[Thread, ...]
    ramps: tuple[tuple[tuple[int, Ramp], ...], ...]  # for each thread, by the row of Table.flight

    def is_idle(self, frame: int) -> bool:
        """Tell whether it has nothing to run or to change in a frame."""
        for thread in self.threads:
            if thread.clock <= frame and not thread.finished:
                return False
        return not any(self.ramps)


def top_threads(program: Program, first_frame: int) -> tuple[Thread, ...]:
    return tuple(Thread(None, (top,), (), first_frame) for top in program.tops)


def new_emitter(program: Program, delay: float) -> Emitter:
    return Emitter(0, top_threads(program, 1 + to_ticks(delay)), ((),) * len(program.tops))
