import random

import numpy as np
import pytest

from tests.render.helpers import game_and_renderer
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.viewport import Viewport


@pytest.mark.parametrize(
    ("room", "field"), [((80, 24), (54, 24)), ((80, 23), (52, 23)), ((134, 48), (108, 48)), ((45, 60), (45, 20))]
)
def test_the_field_is_as_large_as_fits_with_square_pixels(room, field):
    assert Viewport.field_size(*room) == field


def test_a_cell_maps_to_the_world_and_back():
    rng = random.Random(1)
    for _ in range(300):
        view = Viewport(80, 30, (rng.uniform(-1e6, 1e6), rng.uniform(-99, 99)), rng.uniform(0.1, 50))
        cell = rng.randrange(80), rng.randrange(30)
        assert view.to_cell(view.to_world(*cell)) == cell


@pytest.mark.parametrize("size", [(54, 24), (55, 23), (80, 24), (45, 31), (131, 48)])
def test_an_actor_is_drawn_in_the_cell_that_the_viewport_names(size):
    _, renderer = game_and_renderer(
        '[[actors]]\nat = [3.1, -2.2]\nrole = "bullet"', colours="none", ascii=True, low_detail=True
    )
    rows, columns = (renderer.draw(*size).glyph != ord(" ")).nonzero()
    assert renderer.viewport(*size).to_cell((3.1, -2.2)) in zip(columns, rows, strict=True)
    assert len(rows) <= 6


def test_a_viewport_refuses_a_scale_of_zero():
    with pytest.raises(ValueError, match="scale above 0"):
        Viewport(10, 10, (0, 0), 0)


def test_a_line_of_any_length_is_clipped_and_unbroken():
    canvas = Canvas(Viewport(40, 10, (0, 0), 2))
    canvas.lines([(-1e9, 1.2), (50, 50)], [(1e9, 1.2), (60, 70)], 7)
    assert np.array_equal(canvas.pixels.nonzero(), [[7] * 40, range(40)])
