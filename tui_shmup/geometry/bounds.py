"""An upright rectangle."""

from typing import NamedTuple


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
