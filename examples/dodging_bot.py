"""A bot that tries nine directions and takes the safest: `python examples/dodging_bot.py [LEVEL]`.

It saves its run as bot.replay, for `tui-shmup replay bot.replay`.
"""

import sys

import numpy as np

from tui_shmup import Game, Input, load_level

HARMFUL_LAYERS = ("EnemyShot", "Enemy")
DIRECTIONS = np.array([(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)])
TIMES = np.array([0.03, 0.07, 0.12, 0.2, 0.3])  # seconds ahead
SHIP_SPEED = 8  # units a second, roughly
SAFE_DISTANCE = 1.5
HOME = (0, -5)


def choose_input(game):
    """Head for home, unless another direction keeps the ship further from everything harmful."""
    ship = game.inspect(game.pilots[0])
    if ship is None:
        return Input()
    places = ship.at + DIRECTIONS[:, None] * SHIP_SPEED * TIMES[:, None]  # (direction, time, xy)
    cost = np.linalg.norm(places[:, 0] - HOME, axis=1) / 100
    for layer in HARMFUL_LAYERS:
        threats = game.actors(layer=layer)
        ahead = threats.at[:, None] + threats.velocity[:, None] * TIMES[:, None]  # (threat, time, xy)
        distances = np.linalg.norm(places[:, None] - ahead, axis=3)  # (direction, threat, time)
        cost += (np.maximum(SAFE_DISTANCE - distances, 0) ** 3).sum(axis=(1, 2))
    dx, dy = DIRECTIONS[cost.argmin()]
    return Input(dx, dy, fire=True)


def play(level, ticks=60 * 60):
    game = Game(load_level(level), seed=1)
    while game.outcome == "playing" and game.tick < ticks:
        game.step(choose_input(game))
    return game


if __name__ == "__main__":
    game = play(sys.argv[1] if len(sys.argv) > 1 else "stage1")
    game.replay().save("bot.replay")
    print(f"{game.outcome} after {game.tick / 60:.0f} s, with {game.score} points")
