"""The BulletML interpreter: running one thread of a script until it waits.

It must fire the same bullets as libbulletml 0.0.6, and stop a script that never waits. It assumes a program that the
parser has checked, so every label exists. It knows nothing of the world: it aims and fires through a `ScriptOwner`.

A `Thread` is an immutable record of where a script has got to, with its call stack as a linked list of `Call` records.
The interpreter unpacks one, executes instructions until a wait puts the thread's clock past the current frame, and
returns a new one. A gradual change of direction or speed is not stepped here: it is returned as a `Ramp`.
"""

from typing import NamedTuple, Protocol

from tui_shmup.content import limits
from tui_shmup.content.bulletml import program as p
from tui_shmup.content.bulletml.expression import Expression, Parameters, Variables
from tui_shmup.sim.state.scripts import AX, AY, DIRECTION, SPEED, Call, Ramp, Thread


class ScriptError(Exception):
    """A script cannot go on."""

    def __init__(self, problem: str, *, runaway: bool = False) -> None:
        super().__init__(problem)
        self.runaway = runaway  # whether its whole family has to stop


class Shot(NamedTuple):
    """A bullet that a script asks to have fired."""

    line: int
    direction: float
    speed: float
    bullet: p.Bullet
    parameters: Parameters


class ScriptOwner(Variables, Protocol):
    """The actor that a thread runs on."""

    flight: list[float]
    vanished: bool
    steps_left: int

    def aim(self) -> float: ...
    def fire(self, shot: Shot) -> None: ...


class Interpreter:
    """One run of one thread."""

    def __init__(self, program: p.Program, thread: Thread, owner: ScriptOwner) -> None:
        self._program = program
        self._owner = owner
        self._call = thread.call
        self._waiting = thread.waiting
        self._first_parameters = thread.parameters
        self._clock = thread.clock
        self._previous_direction = thread.previous_direction
        self._previous_speed = thread.previous_speed
        self.line = 0  # of the instruction being run
        self.ramps: dict[int, Ramp] = {}  # changes begun in this run, by the row of Table.flight

    def run(self, frame: int) -> Thread:
        """Run until the thread waits or ends, and return its new state. Raises ScriptError.

        The next of a bullet's actions does not start in the frame in which one ends.
        """
        if self._call is None:
            action = self._waiting[0]
            self._waiting = self._waiting[1:]
            self._execute(action, self._first_parameters)
        while self._call and self._clock <= frame:
            self._owner.steps_left -= 1
            if self._owner.steps_left < 0:
                raise ScriptError(f"it ran {limits.PATTERN_STEPS:,} instructions in one tick; add a wait", runaway=True)
            # Leaving an action before running its last instruction lets a script call itself there for ever.
            body, position, repeats_left, parameters, caller, depth = self._call
            if position + 1 < len(body):
                self._call = Call(body, position + 1, repeats_left, parameters, caller, depth)
            else:
                self._call = Call(body, 0, repeats_left - 1, parameters, caller, depth) if repeats_left > 0 else caller
            self._execute(body[position], parameters)
        previous = self._previous_direction, self._previous_speed
        return Thread(self._call, self._waiting, self._first_parameters, self._clock, *previous)

    def _execute(self, instruction: p.Instruction, parameters: Parameters) -> None:
        self.line = instruction.line
        match instruction:
            case p.Fire():
                self._fire(instruction, parameters)
            case p.Wait():
                self._clock += max(self._integer(instruction.frames, parameters), 0)
            case p.Action():
                self._enter(instruction.body, parameters)
            case p.Repeat():
                self._enter(instruction.body, parameters, self._integer(instruction.times, parameters))
            case p.ActionRef():
                self._enter(self._program.actions[instruction.label].body, self._arguments(instruction, parameters))
            case p.FireRef():
                self._fire(self._program.fires[instruction.label], self._arguments(instruction, parameters))
            case p.ChangeDirection():
                self._change_direction(instruction, parameters)
            case p.ChangeSpeed():
                self._change_speed(instruction, parameters)
            case p.Accel():
                self._accelerate(instruction, parameters)
            case p.Vanish():
                self._owner.vanished = True

    def _enter(self, body: tuple[p.Instruction, ...], parameters: Parameters, times: int = 1) -> None:
        """Push an action onto the call stack, to be run `times` times."""
        depth = self._call.depth + 1 if self._call else 1
        if depth > limits.PATTERN_DEPTH:
            raise ScriptError(f"its actions are {limits.PATTERN_DEPTH:,} deep inside each other", runaway=True)
        if body:
            self._call = Call(body, 0, times - 1, parameters, self._call, depth)

    def _evaluate(self, expression: Expression, parameters: Parameters) -> float:
        try:
            return _bounded(expression(parameters, self._owner))
        except ZeroDivisionError:
            raise ScriptError("it divides by zero") from None

    def _integer(self, expression: Expression, parameters: Parameters) -> int:
        return int(self._evaluate(expression, parameters))

    def _arguments(self, reference: p.LabelRef, parameters: Parameters) -> Parameters:
        return tuple([self._evaluate(parameter, parameters) for parameter in reference.parameters])

    def _direction(self, value: p.Value, parameters: Parameters) -> float:
        """Evaluate a direction to an absolute one, and remember it for the next `sequence`."""
        direction = self._evaluate(value.amount, parameters)
        if value.type == "aim":
            direction += self._owner.aim()
        elif value.type == "relative":
            direction += self._owner.flight[DIRECTION]
        elif value.type == "sequence":
            previous = self._previous_direction
            direction = self._owner.aim() if previous is None else direction + previous
        elif self._program.horizontal:
            direction -= 90
        # libbulletml leaves a whole turn as 360, and a later turn toward or from it depends on that.
        self._previous_direction = direction % 360 or (360.0 if direction > 0 else 0.0)
        return self._previous_direction

    def _speed(self, value: p.Value, parameters: Parameters) -> float:
        """Evaluate a speed to an absolute one, and remember it for the next `sequence`."""
        speed = self._evaluate(value.amount, parameters)
        if value.type == "relative":
            speed += self._owner.flight[SPEED]
        elif value.type == "sequence":
            speed = 1.0 if self._previous_speed is None else speed + self._previous_speed
        self._previous_speed = _bounded(speed)
        return speed

    def _fire(self, fire: p.Fire, parameters: Parameters) -> None:
        """Fire a bullet. Its own direction and speed override those of the `fire` element."""
        speed = self._speed(fire.speed, parameters) if fire.speed else None
        direction = self._direction(fire.direction, parameters) if fire.direction else None
        bullet = fire.bullet
        if isinstance(bullet, p.BulletRef):
            parameters = self._arguments(bullet, parameters)
            bullet = self._program.bullets[bullet.label]
        speed = self._speed(bullet.speed, parameters) if bullet.speed else speed
        direction = self._direction(bullet.direction, parameters) if bullet.direction else direction
        if speed is None:
            speed = self._previous_speed = 1.0
        if direction is None:
            direction = self._previous_direction = self._owner.aim()
        self._owner.fire(Shot(fire.line, direction, speed, bullet, parameters))

    def _start_ramp(self, quantity: int, term: int, end: float) -> None:
        self.ramps[quantity] = Ramp(
            self._clock, self._clock + max(term, 0), self._owner.flight[quantity], _bounded(end)
        )

    def _change_direction(self, change: p.ChangeDirection, parameters: Parameters) -> None:
        term = self._integer(change.term, parameters)
        current = self._owner.flight[DIRECTION]
        if change.direction.type == "sequence":
            turn = self._evaluate(change.direction.amount, parameters) * term
        else:
            turn = self._direction(change.direction, parameters) - current
            if abs(turn) >= 180:
                turn += -360 if turn > 0 else 360
        self._start_ramp(DIRECTION, term, current + turn)

    def _change_speed(self, change: p.ChangeSpeed, parameters: Parameters) -> None:
        term = self._integer(change.term, parameters)
        if change.speed.type == "sequence":
            self._start_ramp(
                SPEED, term, self._owner.flight[SPEED] + self._evaluate(change.speed.amount, parameters) * term
            )
        else:
            self._start_ramp(SPEED, term, self._speed(change.speed, parameters))

    def _accelerate(self, accel: p.Accel, parameters: Parameters) -> None:
        term = self._integer(accel.term, parameters)
        axes = [(AX, accel.horizontal, 1), (AY, accel.vertical, 1)]
        if self._program.horizontal:
            axes = [(AX, accel.vertical, 1), (AY, accel.horizontal, -1)]
        for quantity, value, sign in axes:
            if value:
                amount = sign * self._evaluate(value.amount, parameters)
                current = self._owner.flight[quantity]
                ends = {"absolute": amount, "relative": current + amount, "sequence": current + amount * term}
                self._start_ramp(quantity, term, ends[value.type])


def _bounded(number: float) -> float:
    if not abs(number) <= limits.PATTERN_NUMBER:
        raise ScriptError(f"a number grew past {limits.PATTERN_NUMBER:g}")
    return number
