"""Records the README's animation: the real game on a pty, with the autopilot fighting a boss.

    python -m scripts.record_demo [STAGE] [--phase NAME] [--ship SHIP] [--out FILE]

It takes as long as the flight to that boss phase. It needs the `bench` extra and the DejaVu Sans Mono font.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from time import monotonic

from PIL import Image, ImageDraw, ImageFont

from benchmarks.terminal_pty import Arrival, Emulator, PtyTerminal
from tui_shmup import ContentError, load_level
from tui_shmup.play.campaign import boss_phases
from tui_shmup.terminal.sizes import FULL_SIZE

SECONDS = 10
FRAMES_PER_SECOND = 20
MOST_BYTES = 1_500_000
LONGEST_FLIGHT = 400  # seconds
CELL_WIDTH, CELL_HEIGHT = 10, 20
FRAME_END = b"\x1b[?2026l"
NAME_LETTERS = 16  # of a phase's name, which the side panel is sure to show


def record(stage: str, ship: str, phase: str) -> tuple[list[Arrival], float]:
    """All that the game wrote, and the time at which the side panel named the phase."""
    command = [sys.executable, "-m", "tui_shmup", "play", stage, "--autoplay", "--seed", "1", "--ship", ship]
    with tempfile.TemporaryDirectory() as home, PtyTerminal(command, Path(home)) as terminal:

        def just_wrote(text: str) -> bool:
            return text.encode() in b"".join(arrival.data for arrival in terminal.arrivals[-50:])

        def has_stopped() -> bool:
            return terminal.process.poll() is not None or just_wrote("GAME OVER") or just_wrote("STAGE CLEAR")

        terminal.until(lambda: just_wrote(phase[:NAME_LETTERS]) or has_stopped(), LONGEST_FLIGHT)
        if has_stopped():
            sys.exit(f"The game ended before the phase {phase!r}:\n{terminal.text()}")
        start = monotonic()
        terminal.wait(SECONDS)
        return terminal.arrivals, start


def film(arrivals: Sequence[Arrival], start: float) -> Iterator[Image.Image]:
    emulator, unshown, index = Emulator(*FULL_SIZE), bytearray(), 0
    for frame in range(SECONDS * FRAMES_PER_SECOND):
        while index < len(arrivals) and arrivals[index].shown <= start + frame / FRAMES_PER_SECOND:
            unshown += arrivals[index].data
            index += 1
        whole, end, unshown = unshown.rpartition(FRAME_END)
        emulator.feed(bytes(whole + end))
        yield photograph(emulator)


def photograph(emulator: Emulator) -> Image.Image:
    image = Image.new("RGB", (FULL_SIZE[0] * CELL_WIDTH, FULL_SIZE[1] * CELL_HEIGHT))
    for row, cells in enumerate(emulator.cells()):
        for column, (glyph, foreground, background, _) in enumerate(cells):
            image.paste(cell_picture(glyph, foreground, background), (column * CELL_WIDTH, row * CELL_HEIGHT))
    return image


@cache
def cell_picture(glyph: str, foreground: str, background: str) -> Image.Image:
    """Half blocks and the panel's edge are drawn by hand, since a font leaves seams between them."""
    foreground = "white" if foreground == "default" else f"#{foreground}"
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), "black" if background == "default" else f"#{background}")
    half, middle = CELL_HEIGHT // 2, CELL_WIDTH // 2
    boxes = {
        "▀": (0, 0, CELL_WIDTH, half),
        "▄": (0, half, CELL_WIDTH, CELL_HEIGHT),
        "│": (middle, 0, middle + 1, CELL_HEIGHT),
    }
    if glyph in boxes:
        image.paste(foreground, boxes[glyph])
    else:
        ImageDraw.Draw(image).text((0, 0), glyph, foreground, font())
    return image


@cache
def font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono.ttf", 16)


def save(frames: Sequence[Image.Image], path: Path) -> None:
    """With one palette for all, so that what stands still costs nothing after the first frame."""
    samples = frames[:: FRAMES_PER_SECOND // 2]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, "GIF", save_all=True, append_images=rest, duration=1000 // FRAMES_PER_SECOND, loop=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stage", nargs="?", default="stage1")
    parser.add_argument("--phase", help="the boss phase to start at; by default the stage's last but one")
    parser.add_argument("--ship", default="kestrel")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "demo.gif")
    options = parser.parse_args()
    try:
        font()
        names = [phase.name for phase in boss_phases(load_level(options.stage))]
    except ContentError as error:
        sys.exit(str(error))
    except OSError:
        sys.exit("The DejaVu Sans Mono font is missing; install it.")
    if not names or options.phase not in (None, *names):
        sys.exit(f"{options.stage} has no such boss phase; it has: {', '.join(names) or 'none'}")
    save(list(film(*record(options.stage, options.ship, options.phase or names[-2:][0]))), options.out)
    size = options.out.stat().st_size
    print(f"{options.out}: {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"That is more than {MOST_BYTES:,}; choose a quieter phase.")


if __name__ == "__main__":
    main()
