"""Small levels written in place, and ways to read what was drawn."""

import numpy as np

from tui_shmup import Game
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT
from tui_shmup.render.renderer import Renderer

COLOURS = ("truecolor", "256", "16", "none")
LOOKS = [
    Look(colours, ascii=ascii, colour_blind=blind)
    for colours in COLOURS
    for ascii in (False, True)
    for blind in (False, True)
]


def level_of(text):
    return level_from_files("test.toml", {"test.toml": f"format = 1\n{text}".encode()})


def game_and_renderer(text, **look):
    game = Game(level_of(text))
    return game, Renderer(game, Look(**look))


def run(game, renderer, ticks, *inputs):
    for _ in range(ticks):
        game.step(*inputs)
        renderer.advance(*inputs)


def pixels(renderer, scale=3, **options):
    return renderer.paint(renderer.viewport(18 * scale, 8 * scale), **options).pixels


def materials(renderer, scale=3, **options):
    return pixels(renderer, scale, **options) >> MATERIAL_SHIFT


def stacked(cells):
    return np.stack([cells.glyph, cells.foreground, cells.background])


def text_of(cells):
    return "\n".join("".join(map(chr, row)) for row in cells.glyph)
