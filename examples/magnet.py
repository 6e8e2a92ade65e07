"""A mod that pulls pickups toward the ship: `tui-shmup play stage1 --mod examples/magnet.py`."""

import math

from tui_shmup import Behaviour, Circle

REACH = Circle(7)
SPEED = 12  # units a second


class Magnet(Behaviour):
    def on_tick(self, game):
        for pilot in game.pilots:
            ship = game.inspect(pilot)
            if ship is not None:
                for actor in game.overlap(REACH, ship.at, layers=["Zone"]):
                    self.pull(game, game.inspect(actor), ship)

    def pull(self, game, pickup, ship):
        if pickup.velocity == (0, 0):  # checkpoints and goals are on the same layer, but stand still
            return
        dx = ship.at[0] - pickup.at[0]
        dy = ship.at[1] - pickup.at[1]
        distance = math.sqrt(dx * dx + dy * dy)  # unlike hypot, it gives the same bits on every machine
        if distance > 0:
            game.set_velocity(pickup.id, (dx / distance * SPEED, dy / distance * SPEED))
