"""A simple player: eight directions, six decisions a second, and it sees only where things are and how they move."""

import numpy as np

from tui_shmup import Game, Input
from tui_shmup.game.game import world_of

TICKS_PER_DECISION = 10
_DIRECTIONS = np.array([(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)])
_HEADINGS = _DIRECTIONS / np.maximum(np.hypot(*_DIRECTIONS.T), 1)[:, None]
_MOMENTS = np.arange(1, 9) / 20  # seconds ahead
_SPEED, _FOCUSED_SPEED = 9.0, 4.0


def decide(game: Game) -> Input:
    world = world_of(game)
    table, layers = world.table, game.level.layers
    if not world.living_pilots():
        return Input()
    ship = np.array(table.position(world.living_pilots()[0])) - world.camera.at
    at = np.stack([table.x, table.y], axis=1) - world.camera.at
    velocity = (np.stack([table.x - table.from_x, table.y - table.from_y], axis=1) - world.camera.scroll) * 60
    near = table.collides & (np.abs(at) < (10, 9)).all(axis=1)
    threats = near & np.isin(table.layer, [layers.index("Enemy"), layers.index("EnemyShot")])
    prey = (threats & (table.hp > 0) & (at[:, 1] > ship[1] + 2)).nonzero()[0]
    wanted_x = 0.0
    if len(prey):
        chosen = prey[np.abs(at[prey, 0] - ship[0]).argmin()]
        wanted_x = at[chosen, 0] + velocity[chosen, 0] * 0.4

    moves = np.concatenate([_HEADINGS * _SPEED, _HEADINGS * _FOCUSED_SPEED])
    flown = np.minimum(_MOMENTS, TICKS_PER_DECISION / 60)
    paths = ship + moves[:, None] * flown[:, None]  # (moves, moments, 2)
    ahead = at[threats, None] + velocity[threats, None] * _MOMENTS[:, None]  # (threats, moments, 2)
    gaps = np.linalg.norm(paths[:, None] - ahead, axis=-1) - table.right[threats, None]
    danger = ((0.8 - gaps).clip(0) ** 2 / _MOMENTS).sum(axis=(1, 2))
    best = int((10 * danger + np.abs(paths[:, -1] - (wanted_x, -4.5)).sum(axis=1)).argmin())
    dx, dy = _DIRECTIONS[best % len(_DIRECTIONS)].tolist()
    return Input(dx=dx, dy=dy, fire=True, focus=best >= len(_DIRECTIONS))
