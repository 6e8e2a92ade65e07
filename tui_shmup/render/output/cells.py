"""The picture that the renderer hands to the terminal."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

# A colour is 0xRRGGBB, or INDEXED | n for entry n of the terminal's 256, or DEFAULT for the terminal's own.
INDEXED = 1 << 24
DEFAULT = 1 << 25


class Cells(Struct, frozen=True):
    """A rectangle of character cells. Each array is (rows, columns), and every glyph is one cell wide."""

    glyph: NDArray[np.uint32]  # code points
    foreground: NDArray[np.uint32]
    background: NDArray[np.uint32]
