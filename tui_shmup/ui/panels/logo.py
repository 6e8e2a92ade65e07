"""The name of the game, in half blocks."""

from rich.style import Style

from tui_shmup.ui.panels.lines import Line

_PIXELS = """\
######.##..##.##.......#####.##..##.##...##.##..##.#####.
######.##..##.##......######.##..##.###.###.##..##.######
..##...##..##.##......##.....##..##.#######.##..##.##..##
..##...##..##.##.####.#####..######.##.#.##.##..##.##..##
..##...##..##.##.####..#####.######.##...##.##..##.######
..##...##..##.##..........##.##..##.##...##.##..##.#####.
..##...######.##......######.##..##.##...##.######.##....
..##....####..##......#####..##..##.##...##..####..##....""".splitlines()
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_ROW_COLOURS = ("#b8f0ff", "#5ad1ff", "#a08cff", "#ff5cc0")

LOGO_WIDTH = len(_PIXELS[0])
LOGO: list[Line] = [
    [("".join(_BLOCKS[top + bottom] for top, bottom in zip(upper, lower, strict=True)), Style(color=colour))]
    for upper, lower, colour in zip(_PIXELS[::2], _PIXELS[1::2], _ROW_COLOURS, strict=True)
]
