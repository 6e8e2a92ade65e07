"""A parsed BulletML file. Every instruction keeps its line, for error messages and the debugger."""

from collections.abc import Mapping
from dataclasses import dataclass

from tui_shmup.content.bulletml.expression import Expression


@dataclass(frozen=True, slots=True)
class Value:
    """A direction, a speed or one axis of an acceleration."""

    type: str  # "aim", "absolute", "relative" or "sequence"
    amount: Expression


@dataclass(frozen=True, slots=True)
class Reference:
    line: int
    label: str
    parameters: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class ActionRef(Reference):
    pass


@dataclass(frozen=True, slots=True)
class FireRef(Reference):
    pass


@dataclass(frozen=True, slots=True)
class BulletRef(Reference):
    pass


@dataclass(frozen=True, slots=True)
class Action:
    line: int
    body: "tuple[Instruction, ...]"


@dataclass(frozen=True, slots=True)
class Repeat:
    line: int
    times: Expression
    body: "tuple[Instruction, ...]"


@dataclass(frozen=True, slots=True)
class Bullet:
    label: str | None
    direction: Value | None
    speed: Value | None
    actions: tuple[Action | ActionRef, ...]


@dataclass(frozen=True, slots=True)
class Fire:
    line: int
    direction: Value | None
    speed: Value | None
    bullet: Bullet | BulletRef


@dataclass(frozen=True, slots=True)
class ChangeDirection:
    line: int
    direction: Value
    term: Expression


@dataclass(frozen=True, slots=True)
class ChangeSpeed:
    line: int
    speed: Value
    term: Expression


@dataclass(frozen=True, slots=True)
class Accel:
    line: int
    horizontal: Value | None
    vertical: Value | None
    term: Expression


@dataclass(frozen=True, slots=True)
class Wait:
    line: int
    frames: Expression


@dataclass(frozen=True, slots=True)
class Vanish:
    line: int


Instruction = Action | ActionRef | Repeat | Fire | FireRef | ChangeDirection | ChangeSpeed | Accel | Wait | Vanish


@dataclass(frozen=True, eq=False)
class Program:
    file: str
    horizontal: bool
    tops: tuple[Action, ...]
    actions: Mapping[str, Action]
    fires: Mapping[str, Fire]
    bullets: Mapping[str, Bullet]
