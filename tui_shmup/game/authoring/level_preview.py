"""Games that begin part of the way through a level, for its author. Their replays are marked as edited."""

from tui_shmup.content import limits
from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.game.game import Game, mark_run, world_of
from tui_shmup.game.setup import Start
from tui_shmup.geometry.trig import Point

_KEYFRAME_TICKS = 30
_LEAD_IN_TICKS = 3 * TICKS_PER_SECOND


class _IdleRun:
    """A level running from a time on its clock, while its pilots hold their fire and nothing touches them."""

    def __init__(self, level: Level, start: int) -> None:
        self._start = start
        game = Game(level, start=Start(tick=start) if start else None)
        mark_run(game, "edited")
        world = world_of(game)
        self._start_positions = {pilot: _on_screen(game, pilot) for pilot in world.pilots}
        for pilot in self._start_positions:
            game.set_invulnerable(pilot, True)
        # A pilot that the camera follows stays solid, or it would fall through the floor and take the picture along.
        infos = [] if level.camera.follow else map(world.table.info, world.table.collides.nonzero()[0].tolist())
        self._disabled_colliders = [
            info.id for info in infos if self._start_positions.keys() & {info.id, *info.ancestors}
        ]
        for actor in self._disabled_colliders:
            game.set_collider_enabled(actor, False)
        self._keyframes = [game]

    def approach(self, tick: int) -> float:
        needed = (tick - self._start) // _KEYFRAME_TICKS + 1
        if len(self._keyframes) < needed:
            self._keyframes.append(_stepped(self._keyframes[-1], _KEYFRAME_TICKS))
        return min(len(self._keyframes) / needed, 1.0)

    def game_at(self, tick: int) -> Game:
        while self.approach(tick) < 1:
            pass
        keyframe, rest = divmod(tick - self._start, _KEYFRAME_TICKS)
        return _stepped(self._keyframes[keyframe], rest)

    def take_over(self, tick: int, at: Point | None) -> Game:
        game = self.game_at(tick)
        across, up = world_of(game).camera.at
        for pilot, (x, y) in self._start_positions.items():
            if at or not game.level.camera.follow:
                game.move(pilot, at or (x + across, y + up))
            game.set_invulnerable(pilot, False)
        for actor in self._disabled_colliders:
            game.set_collider_enabled(actor, True)
        return game


class LevelPreview:
    """What is on the screen at any time of a level's waves, if nothing has been shot.

    The clock waits for a boss. So its fight is shown until the next wave is due, and from then on it is beaten.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self._runs: dict[int, _IdleRun] = {}  # by the tick that each starts on

    def approach(self, tick: int) -> float:
        """Do a little of the work that `game_at` needs. Returns the share that is done, from 0 to 1."""
        return self._run_to(tick).approach(tick)

    def game_at(self, tick: int) -> Game:
        return self._run_to(tick).game_at(tick)

    def take_over(self, tick: int) -> Game:
        """The same game with its pilots back in play. If that would take long, the earlier waves are left out."""
        if self.approach(tick) < 1:
            return _skip_to(self.level, tick, None)
        return self._run_to(tick).take_over(tick, None)

    def _run_to(self, tick: int) -> _IdleRun:
        come = [arrival for arrival in self.level.arrivals if arrival.tick <= tick]
        beaten = [one.tick + 1 for one in come if one.placement.blueprint.spec.boss and one.tick < come[-1].tick]
        start = max(beaten, default=0)
        if start not in self._runs:
            self._runs[start] = _IdleRun(self.level, start)
        return self._runs[start]


def game_from_start(level: Level) -> Game:
    return _IdleRun(level, 0).take_over(0, None)


def game_from_place(level: Level, at: Point) -> Game:
    """The pilot starts at a point of the world. A scrolling level starts when it has scrolled that far."""
    return _skip_to(level, _tick_of(level, at), at)


def _skip_to(level: Level, tick: int, at: Point | None) -> Game:
    """Only the last few seconds are played, and never so few that what must be defeated is left out."""
    goal_prefab = level.goal.defeat if level.goal else None
    needed = [one.tick for one in level.arrivals if goal_prefab and one.placement.blueprint.prefab == goal_prefab]
    if needed:
        tick = min(tick, needed[-1] + _LEAD_IN_TICKS)
    # The clock waits for a boss, so one that is due in the lead-in would stop it short.
    bosses = [one.tick for one in level.arrivals if one.placement.blueprint.spec.boss and one.tick < tick]
    start = max([0, tick - _LEAD_IN_TICKS, *(boss + 1 for boss in bosses if boss not in needed)])
    return _IdleRun(level, min([start, *needed[-1:]])).take_over(tick, at)


def _tick_of(level: Level, at: Point) -> int:
    """When the scrolling carries an idle pilot nearest to a point."""
    (vx, vy), stop = level.camera.scroll, level.camera.stop_after
    x, y = next((actor.at for actor in level.actors if actor.blueprint.spec.pilot), (0.0, 0.0))
    if vx * vx + vy * vy == 0:
        return 0
    seconds = ((at[0] - x) * vx + (at[1] - y) * vy) / (vx * vx + vy * vy)
    return to_ticks(min(max(seconds, 0), limits.SECONDS if stop is None else stop))


def _on_screen(game: Game, actor: int) -> Point:
    world = world_of(game)
    x, y = world.table.position(world.slot_of[actor])
    return x - world.camera.at[0], y - world.camera.at[1]


def _stepped(start: Game, ticks: int) -> Game:
    game = start.copy()
    for _ in range(ticks):
        game.step()
    return game
