"""The pixels of a character cell. Pillow's own bitmap font has the letters, so no font needs to be installed."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 6, 12

# What that font lacks, each as its top row and its rows from there down.
_DRAWN = {
    "▀": (0, "###### " * 6),
    "▄": (6, "###### " * 6),
    "█": (0, "###### " * 12),
    "━": (5, "###### ######"),
    "─": (6, "######"),
    "│": (0, "..#... " * 12),
    "♥": (4, "##.##. #####. #####. .###.. ..#..."),
    "♡": (4, "##.##. #.#.#. #...#. .#.#.. ..#..."),
    "◆": (4, "..#... .###.. #####. .###.. ..#..."),
    "…": (8, "#.#.#."),
}


@cache
def glyph_mask(character: str) -> NDArray[np.bool_]:
    """Return which of a cell's (HEIGHT, WIDTH) pixels a character covers. One that cannot be drawn is `?`."""
    if character in _DRAWN:
        top, rows = _DRAWN[character]
        mask = np.zeros((HEIGHT, WIDTH), dtype=np.bool_)
        for y, row in enumerate(rows.split(), top):
            mask[y] = [pixel == "#" for pixel in row]
        return mask
    letter = character if ord(character) < 256 else unicodedata.normalize("NFKD", character)[0]
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).text((0, 0), letter if ord(letter) < 256 else "?", 1, ImageFont.load_default_imagefont())
    return np.array(image)
