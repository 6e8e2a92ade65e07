"""How the field should be drawn for one terminal and one player."""

from dataclasses import dataclass
from typing import Literal

Colours = Literal["truecolor", "256", "16", "none"]


@dataclass(frozen=True)
class Look:
    colours: Colours = "truecolor"
    ascii: bool = False  # no block characters
    colour_blind: bool = False
    calm: bool = False  # no flashes and no shake
    lean: bool = False  # no decoration, for a slow link
