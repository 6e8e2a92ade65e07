"""The sample files that the targets mutate, and what must hold of whatever comes of them."""

import math
from functools import cache
from pathlib import Path
from random import Random

from tui_shmup import Game, Input, Level
from tui_shmup.content.errors import printable
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.game import hud_of
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer

SAMPLE_FOLDER = Path(__file__).with_name("samples")
SAMPLES = {path.name: path.read_bytes() for path in sorted(SAMPLE_FOLDER.glob("*.*"))}
_CROWD = 500  # actors; a level whose actors breed is left there, since all it can find is that it is slow


@cache
def sample_level() -> Level:
    return level_from_files("level.toml", SAMPLES)


def play(chance: Random, game: Game, ticks: int) -> None:
    """Play a game and draw one of its frames. Every number in it must stay finite."""
    renderer = Renderer(game, Look(chance.choice(("truecolor", "16", "none")), ascii=chance.random() < 0.2))
    dx, dy, drawn = chance.choice((-1, 0, 1)), chance.choice((-1, 0, 1)), chance.randrange(ticks)
    for tick in range(ticks):
        pilot_input = Input(dx, dy, fire=True, focus=tick % 7 == 0, bomb=tick == 20)
        game.step(pilot_input)
        renderer.advance(pilot_input)
        if len(game.ids()) > _CROWD:
            break
        if tick == drawn:
            renderer.draw(*chance.choice(((54, 24), (108, 48))), gizmos=chance.random() < 0.2)
    hud_of(game)
    views = [game.inspect(actor) for actor in game.ids()[:100]]
    assert all(view and math.isfinite(sum((*view.at, *view.velocity, view.angle, view.scale))) for view in views)
    encode_stages([game.replay().stages[0].record])


def require_clear(message: str) -> None:
    """Check that an error message is short, and safe to print."""
    assert message == printable(message) and len(message) < 2000, ascii(message)
