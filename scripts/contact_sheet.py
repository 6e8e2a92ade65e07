"""Draws a stretch of a level as one PNG of small frames, as a terminal of 80x24 shows the field.

python -m scripts.contact_sheet LEVEL --phase N     a phase, counted from 0 over the level's bosses, with its wait
python -m scripts.contact_sheet LEVEL --death N     the death of a boss, counted from 0
python -m scripts.contact_sheet LEVEL --from S      the waves from that second of the stage's clock
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tui_shmup import Game, Input, Level, Start, load_level
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.export.glyphs import HEIGHT, WIDTH, glyph_mask
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import world_of
from tui_shmup.game.modes import RANKS
from tui_shmup.play.modes.campaign import boss_phases
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.octants import PATTERN_OF_GLYPH
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer

COLUMNS, ROWS = 54, 24
FRAMES_ACROSS = 4
_CAPTION_HEIGHT = 14
_GAP = 4


def cell_mask(glyph: int) -> NDArray[np.bool_]:
    """Return which of a cell's pixels a glyph covers."""
    if glyph not in PATTERN_OF_GLYPH:
        return glyph_mask(chr(glyph))
    lit = np.array([PATTERN_OF_GLYPH[glyph] >> bit & 1 for bit in range(8)], dtype=np.bool_).reshape(4, 2)
    return lit.repeat(HEIGHT // 4, axis=0).repeat(WIDTH // 2, axis=1)


def picture_of(cells: Cells) -> Image.Image:
    glyphs, places = np.unique(cells.glyph, return_inverse=True)
    masks = np.array([cell_mask(glyph) for glyph in glyphs.tolist()])[places.reshape(cells.glyph.shape)]
    colours = np.where(masks, cells.foreground[..., None, None], cells.background[..., None, None])
    colours = colours.transpose(0, 2, 1, 3).reshape(ROWS * HEIGHT, COLUMNS * WIDTH)
    return Image.fromarray(np.stack([colours >> shift & 255 for shift in (16, 8, 0)], axis=-1).astype(np.uint8))


def sheet_of(frames: list[tuple[str, Cells]]) -> Image.Image:
    width, height = COLUMNS * WIDTH + _GAP, ROWS * HEIGHT + _CAPTION_HEIGHT
    sheet = Image.new("RGB", (FRAMES_ACROSS * width, -(-len(frames) // FRAMES_ACROSS) * height))
    for number, (caption, cells) in enumerate(frames):
        row, column = divmod(number, FRAMES_ACROSS)
        ImageDraw.Draw(sheet).text((column * width, row * height), caption)
        sheet.paste(picture_of(cells), (column * width, row * height + _CAPTION_HEIGHT))
    return sheet


def start_of(level: Level, phase: int | None, death: int | None, from_seconds: float) -> Start:
    phases = boss_phases(level)
    try:
        if death is not None:
            last_phases = {one.start.tick: one.start for one in phases}
            return list(last_phases.values())[death]
        return Start(tick=to_ticks(from_seconds)) if phase is None else phases[phase].start
    except IndexError:
        names = ", ".join(f"{number} {one.name}" for number, one in enumerate(phases))
        raise click.UsageError(f"there is no such phase or boss; the phases are: {names or 'none'}") from None


def flight(game: Game, renderer: Renderer, *, fire: bool, bomb_at: int | None) -> Iterator[None]:
    """Let the autopilot fly, and yield after each tick. It bombs only when told to."""
    autopilot = Autopilot()
    while True:
        move = autopilot.fly(game)
        move = Input(move.dx, move.dy, fire=fire, focus=move.focus, bomb=game.tick == bomb_at)
        game.step(move)
        renderer.advance(move)
        yield


def kill_boss(game: Game, ticks: Iterator[None]) -> float:
    """Kill the next boss a second into its attack, and return the seconds that its death takes."""
    world = world_of(game)
    while not any(world.tick > fight.attacks_at + TICKS_PER_SECOND for fight in world.fights.values()):
        next(ticks)
    boss, fight = next(iter(world.fights.items()))
    game.damage(boss, world.table.hp.item(world.slot_of[boss]))
    return fight.spec.death.seconds if fight.spec.death else 1.0


@click.command(help=__doc__)
@click.argument("level")
@click.option("-o", "output", type=click.Path(path_type=Path), default="sheet.png", show_default=True)
@click.option("--phase", type=click.IntRange(min=0))
@click.option("--death", type=click.IntRange(min=0))
@click.option("--from", "from_seconds", type=click.FloatRange(min=0), default=0.0)
@click.option("--seconds", type=click.FloatRange(min=0), help="How long a stretch: 14, or the length of the death.")
@click.option("--frames", type=click.IntRange(min=1), default=12, show_default=True)
@click.option("--glyphs", type=click.Choice(["half", "octants", "both"]), default="half", show_default=True)
@click.option("--difficulty", type=click.Choice(list(RANKS)), default="normal", show_default=True)
@click.option("--ship")
@click.option("--bomb", type=float, metavar="SECONDS", help="Set off a bomb this far into the stretch.")
@click.option("--fire/--hold-fire", default=None, help="By default it holds fire only in a phase, so that it lasts.")
@click.option("--colour-blind", is_flag=True)
def main(
    level: str,
    output: Path,
    phase: int | None,
    death: int | None,
    from_seconds: float,
    seconds: float | None,
    frames: int,
    glyphs: str,
    difficulty: str,
    ship: str | None,
    bomb: float | None,
    fire: bool | None,
    colour_blind: bool,
) -> None:
    loaded = load_level(level)
    start = start_of(loaded, phase, death, from_seconds)
    game = Game(loaded, difficulty=difficulty, ships=[ship] if ship else None, start=start)
    world = world_of(game)
    for pilot in world.pilots:
        game.set_max_health(pilot, 99)
    octants = {"half": [False], "octants": [True], "both": [False, True]}[glyphs]
    looks = [Look(octants=one, colour_blind=colour_blind) for one in octants]
    renderer = Renderer(game, looks[0])
    bomb_at = None if bomb is None else to_ticks(bomb)
    ticks = flight(game, renderer, fire=phase is None if fire is None else fire, bomb_at=bomb_at)
    usual_seconds = 14.0 if death is None else kill_boss(game, ticks) + 0.3

    first_tick = game.tick
    drawn: dict[Look, list[tuple[str, Cells]]] = {look: [] for look in looks}
    for frame in range(1, frames + 1):
        while game.tick < first_tick + to_ticks(seconds or usual_seconds) * frame // frames:
            next(ticks)
        caption = f"+{(game.tick - first_tick) / TICKS_PER_SECOND:.1f} s, clock {world.clock / TICKS_PER_SECOND:.1f}"
        for look in looks:
            renderer.look = look
            drawn[look].append((caption, renderer.draw(COLUMNS, ROWS)))
    sheet_of(list(itertools.chain(*drawn.values()))).save(output)
    click.echo(output)


if __name__ == "__main__":
    main()
