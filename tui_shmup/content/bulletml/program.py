"""A parsed BulletML file. Every instruction keeps its line, for error messages and the debugger."""

from collections.abc import Mapping

from msgspec import Struct

from tui_shmup.content.bulletml.expression import Expression


class Value(Struct, frozen=True):
    """A direction, a speed or one axis of an acceleration."""

    type: str  # "aim", "absolute", "relative" or "sequence"
    amount: Expression


class LabelRef(Struct, frozen=True):
    line: int
    label: str
    parameters: tuple[Expression, ...]


class ActionRef(LabelRef, frozen=True):
    pass


class FireRef(LabelRef, frozen=True):
    pass


class BulletRef(LabelRef, frozen=True):
    pass


class Action(Struct, frozen=True):
    line: int
    body: "tuple[Instruction, ...]"


class Repeat(Struct, frozen=True):
    line: int
    times: Expression
    body: "tuple[Instruction, ...]"


class Bullet(Struct, frozen=True):
    label: str | None
    direction: Value | None
    speed: Value | None
    actions: tuple[Action | ActionRef, ...]


class Fire(Struct, frozen=True):
    line: int
    direction: Value | None
    speed: Value | None
    bullet: Bullet | BulletRef


class ChangeDirection(Struct, frozen=True):
    line: int
    direction: Value
    term: Expression


class ChangeSpeed(Struct, frozen=True):
    line: int
    speed: Value
    term: Expression


class Accel(Struct, frozen=True):
    line: int
    horizontal: Value | None
    vertical: Value | None
    term: Expression


class Wait(Struct, frozen=True):
    line: int
    frames: Expression


class Vanish(Struct, frozen=True):
    line: int


Instruction = Action | ActionRef | Repeat | Fire | FireRef | ChangeDirection | ChangeSpeed | Accel | Wait | Vanish


class Program(Struct, frozen=True, eq=False):
    file: str
    has_undecodable_bytes: bool  # if so, labels may hold escapes in place of letters
    horizontal: bool
    tops: tuple[Action, ...]
    actions: Mapping[str, Action]
    fires: Mapping[str, Fire]
    bullets: Mapping[str, Bullet]
