"""What a headless tick costs: with BulletML bullets, with long terrain, and in the lesson.

python benchmarks/engine/simulation.py
"""

import math
import statistics
import time
from collections.abc import Callable

from tui_shmup import Game, Input, load_level
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.game import world_of

SHIP = """
format = 1
layers = { names = ["Ship", "Shot", "Rock"], collide = [["Ship", "Shot"], ["Ship", "Rock"], ["Shot", "Rock"]] }

[prefabs.shot]
collider = { layer = "Shot", circle = 0.1 }
mover = { velocity = [3, 9] }
damage_on_contact = { stops_at_walls = true }
pool = { prewarm = 100 }
"""

# Four bullets a tick, each lasting about 500 ticks. One of the four turns and changes speed all its life.
BULLET_STORM = """
<bulletml>
<action label="top"><repeat><times>99999</times><action>
  <repeat><times>3</times><action>
    <fire><direction type="sequence">91</direction><speed>0.67</speed><bullet/></fire>
  </action></repeat>
  <fire><direction type="sequence">91</direction><speed>0.6</speed><bulletRef label="weaver"/></fire>
  <wait>1</wait>
</action></repeat></action>
<bullet label="weaver"><action><repeat><times>99999</times><action>
  <changeDirection><direction type="relative">20 - 40 * $rand</direction><term>20</term></changeDirection>
  <changeSpeed><speed>0.5 + 0.4 * $rand</speed><term>20</term></changeSpeed>
  <wait>20</wait>
</action></repeat></action></bullet>
</bulletml>
"""


def game_from(text: str, pattern: str = "") -> Game:
    return Game(level_from_files("a.toml", {"a.toml": text.encode(), "p.xml": pattern.encode()}))


def ms_a_tick(games: list[Game], pilot_input: Callable[[int], Input], rounds: int = 9, ticks: int = 120) -> list[float]:
    """The median CPU time of each game. They take turns, so that a busy machine slows them all alike."""
    samples: list[list[float]] = [[] for _ in games]
    for _ in range(rounds):
        for game, times in zip(games, samples, strict=True):
            start = time.process_time()
            for _ in range(ticks):
                game.step(pilot_input(game.tick))
            times.append((time.process_time() - start) * 1000 / ticks)
    return [statistics.median(times) for times in samples]


def bullet_storm() -> None:
    actors = """
    [[actors]]
    at = [0, -6]
    collider = { layer = "Ship", circle = 0.15 }
    health = { max = 1000000 }
    pilot = {}

    [[actors]]
    pattern = { file = "p.xml", bullet = "shot" }
    """
    game = game_from(SHIP + actors, BULLET_STORM)
    while game.tick < 900:
        game.step()
    [cost] = ms_a_tick([game], lambda _: Input())
    bullets, scripted = game.pools()["shot"].active, len(world_of(game).scripts)
    print(f"{bullets:,} BulletML bullets, {scripted} of them scripted: {cost:.2f} ms a tick (target: 3 or less)")


def canyon(screens: int, screens_a_wall: int) -> Game:
    """Ragged walls on both sides, with a point every unit, scrolling past a ship that scrapes and shoots them."""
    text = SHIP.replace("format = 1", "format = 1\ncamera.scroll = [0, 3]")
    text += """
    [[actors]]
    body = { kind = "dynamic" }
    collider = { layer = "Ship", circle = 0.3 }
    pilot = {}
    weapon = { projectile = "shot", shots_per_second = 20 }
    """
    for first in range(0, screens, screens_a_wall):
        heights = range(16 * first - 8, 16 * (first + screens_a_wall) - 7)
        for side in (-1, 1):
            face = [[side * (6 + 0.6 * math.sin(y * y)), y] for y in heights]
            outline = [[side * 12, heights[0]], *face, [side * 12, heights[-1]]]
            text += f'[[actors]]\nbody.kind = "static"\ncollider = {{ layer = "Rock", polygon = {outline} }}\n'
    return game_from(text)


def long_terrain() -> None:
    for layout, games in (
        ("one outline a side", [canyon(20, 20), canyon(200, 200)]),
        ("two outlines a screen", [canyon(20, 1), canyon(200, 1)]),
    ):
        short, long = ms_a_tick(games, lambda tick: Input(dx=1 if tick // 120 % 2 else -1, fire=True), rounds=21)
        costs = f"{short:.2f} ms a tick for 20 screens, {long:.2f} for 200"
        print(f"Terrain, {layout}: {costs}: {long / short - 1:+.0%} (target: under +20%)")


def lesson() -> None:
    [cost] = ms_a_tick([Game(load_level("lesson"))], lambda _: Input(fire=True), ticks=50)
    print(f"The lesson, firing: {cost:.3f} ms a tick, {1000 / 60 / cost:.0f}× real time")


if __name__ == "__main__":
    bullet_storm()
    long_terrain()
    lesson()
