"""A mod that sends enemy shots back: `tui-shmup play stage1 --mod examples/mirror_shield.py`.

A shot that enters the ship's graze ring bounces off it and becomes one of yours. The shield then has to recharge.
"""

from tui_shmup import Behaviour, Grazed

RECHARGE_TICKS = 20
DAMAGE = 5


class MirrorShield(Behaviour):
    listens = (Grazed,)

    def __init__(self):
        self.ready_at = 0  # a tick; rewinding and retrying take it back too

    def on_event(self, game, event):
        shot = game.inspect(event.actor)
        if shot is None or game.tick < self.ready_at:
            return
        self.ready_at = game.tick + RECHARGE_TICKS
        vx, vy = shot.velocity
        game.set_velocity(shot.id, (-vx, -vy))
        game.set_layer(shot.id, "PlayerShot")
        game.set_damage(shot.id, DAMAGE)
