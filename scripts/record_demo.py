"""Records the README's animation: the autopilot fighting a boss, as `tui-shmup export` draws it.

python -m scripts.record_demo [STAGE] [--phase NAME] [--ship SHIP] [--out FILE]
"""

import argparse
import sys
from pathlib import Path

from tui_shmup import ContentError, Game, load_level
from tui_shmup.content.units import to_ticks
from tui_shmup.export.clip import Clip
from tui_shmup.export.images import encode_gif
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import hud_of
from tui_shmup.play.modes.campaign import boss_phases

SECONDS = 5
MOST_BYTES = 1_500_000


def fly_through(game: Game, phase: str) -> Clip:
    """Let the autopilot fly until the phase begins, and return what it does next."""
    autopilot = Autopilot()
    while not ((boss := hud_of(game).boss) and boss.phase_names[boss.phase] == phase):
        if game.outcome != "playing":
            sys.exit(f"The game ended before the phase {phase!r}.")
        game.step(autopilot.fly(game))
    start = game.tick
    for _ in range(to_ticks(SECONDS)):
        game.step(autopilot.fly(game))
    return Clip(game.replay(), start, game.tick)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stage", nargs="?", default="stage1")
    parser.add_argument("--phase", help="the boss phase to start at; by default the stage's last but one")
    parser.add_argument("--ship", default="kestrel")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs/pictures/demo.gif")
    options = parser.parse_args()
    try:
        level = load_level(options.stage)
    except ContentError as error:
        sys.exit(str(error))
    names = [phase.name for phase in boss_phases(level)]
    if not names or options.phase not in (None, *names):
        sys.exit(f"{options.stage} has no such boss phase; it has: {', '.join(names) or 'none'}")
    clip = fly_through(Game(level, seed=1, ships=[options.ship]), options.phase or names[-2:][0])
    size = options.out.write_bytes(encode_gif(clip))
    print(f"{options.out}: {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"That is more than {MOST_BYTES:,}; choose a quieter phase.")


if __name__ == "__main__":
    main()
