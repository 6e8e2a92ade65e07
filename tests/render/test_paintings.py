import pytest

from tui_shmup import Game
from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import RGB
from tui_shmup.render.raster.viewport import HALF_BLOCKS, OCTANTS, Viewport
from tui_shmup.render.renderer import Renderer

LEVEL = """format = 1
areas = [{ name = "a", at = [4, 2], size = [8, 4], backdrop = "b" }]
backdrops.b = { sky = ["#000010"], painting = { palette = { r = "#400000", "é" = "#004000" }, pixels = "ré .r" } }
"""


def load(text):
    return level_from_files("a.toml", {"a.toml": text.encode()})


@pytest.mark.parametrize("view", [Viewport(54, 24, (0, 0), 3, HALF_BLOCKS), Viewport(54, 24, (5, 3), 17, OCTANTS)])
def test_a_painting_is_stretched_over_its_area_and_fixed_to_the_world(view):
    pixels = Renderer(Game(load(LEVEL)), Look()).paint(view).pixels
    around_the_middle = [view.to_pixel((4 + x, 2 + y))[::-1] for y in (0.4, -0.4) for x in (-0.4, 0.4)]
    assert [pixels[place] & RGB for place in around_the_middle] == [0x400000, 0x004000, 0x000010, 0x400000]


@pytest.mark.parametrize(("pixels", "cause"), [("r rr", "2 wide but row 1 is 1"), ("x", "not in the palette")])
def test_a_faulty_painting_is_refused(pixels, cause):
    with pytest.raises(ContentError, match=cause):
        load(LEVEL.replace("ré .r", pixels))
