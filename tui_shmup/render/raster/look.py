"""How the field should be drawn for one terminal and one player."""

from typing import Literal

from msgspec import Struct

from tui_shmup.render.raster.viewport import HALF_BLOCKS, OCTANTS, CellGeometry

Colours = Literal["truecolor", "256", "16", "none"]


class Look(Struct, frozen=True):
    colours: Colours = "truecolor"
    ascii: bool = False  # no block characters
    octants: bool = False  # 2×4 pixels to a cell, unless `ascii` is set or there is no colour
    colour_blind: bool = False
    calm: bool = False  # no flashes and no shake
    low_detail: bool = False  # no decoration, for a slow link

    @property
    def cell(self) -> CellGeometry:
        """How a cell is divided. Without colour a glyph must say what a thing is, so it cannot also show a shape."""
        return OCTANTS if self.octants and not self.ascii and self.colours != "none" else HALF_BLOCKS
