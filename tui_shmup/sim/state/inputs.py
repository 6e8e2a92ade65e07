"""What a pilot asks for in one tick."""

import math
from dataclasses import dataclass

STEPS = 127


@dataclass(frozen=True, slots=True)
class Input:
    """`dx` and `dy` are clamped to -1..1 and rounded to steps of 1/127, which is what a replay stores.

    `away` says that nobody is at the controls. In a game of two, it parks the ship out of harm's way.
    """

    dx: float = 0.0
    dy: float = 0.0
    fire: bool = False
    focus: bool = False
    bomb: bool = False
    away: bool = False

    def __post_init__(self) -> None:
        for axis in ("dx", "dy"):
            value = getattr(self, axis)
            if not math.isfinite(value):
                raise ValueError(f"{axis} must be a finite number, not {value!r}")
            object.__setattr__(self, axis, round(min(max(value, -1), 1) * STEPS) / STEPS)
        for button in ("fire", "focus", "bomb", "away"):
            object.__setattr__(self, button, bool(getattr(self, button)))


NO_INPUT = Input()
