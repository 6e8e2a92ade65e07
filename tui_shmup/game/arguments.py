"""Checking what a program passes to the methods of Game."""

import warnings
from collections.abc import Sequence

from tui_shmup.sim.state.inputs import NO_INPUT, Input

_LARGEST_AMOUNT = 2**63 - 1  # what a replay can store; far more than any Health holds


def warn_unless_id(actor: object, stacklevel: int = 3) -> None:
    """Warn the program that called a method of Game if it gave a name, a view or the like for an id."""
    if isinstance(actor, str):
        warnings.warn(f"{actor!r} is a name, where an id is needed; use game.find({actor!r})", stacklevel=stacklevel)
    elif actor is not None and not hasattr(actor, "__int__"):  # None is what `find` gives for one that is gone
        warnings.warn(f"an id is needed, not this {type(actor).__name__}", stacklevel=stacklevel)


def whole_amount(amount: float, what: str = "HP") -> int:
    """Return an amount as an int that a replay can store. Raises ValueError for a fraction."""
    if isinstance(amount, str | None):
        raise TypeError(f"{what} must be a number, not {amount!r}")
    if amount % 1 != 0:
        raise ValueError(f"{what} comes in whole numbers, not {amount!r}")
    return min(max(int(amount), -_LARGEST_AMOUNT), _LARGEST_AMOUNT)


def checked_inputs(inputs: Sequence[Input | None]) -> list[Input]:
    """Replace each None with no input. Raises TypeError for anything else that is not an Input."""
    for pilot_input in inputs:
        if pilot_input is not None and not isinstance(pilot_input, Input):
            raise TypeError(f"expected an Input for each pilot, not {pilot_input!r}")
    return [pilot_input or NO_INPUT for pilot_input in inputs]
