"""What events leave behind for a moment: flashes, bursts and shake. The simulation never sees any of it."""

from collections import deque
from typing import NamedTuple

from tui_shmup.game.game import Game, world_of
from tui_shmup.geometry.trig import Point
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.art.bursts import LIFETIMES, BurstKind, burst_stamp
from tui_shmup.render.passes.scene import Scene
from tui_shmup.sim.state.events import Damaged, Died, Released

_FLASH_TICKS = 2
_FLASH_INTERVAL = 20  # ticks from one flash to the next, so that steady fire does not hide a boss in white
_MOST_BURSTS = 48
_LARGEST_BURST = 5.0  # units
_LARGE_EXPLOSION = 2.0  # units
_VARIANTS = 4
_SHAKE = ((1, 0), (-1, 1), (0, -1), (-1, 0))  # pixels
_SHAKE_TICKS = 3  # on each of those
# Where the further bursts of a large explosion go, as shares of its size.
_SECONDARY_BURSTS = ((-0.7, 0.3), (0.6, -0.3), (-0.2, -0.5), (0.7, 0.4), (-0.6, -0.2), (0.0, 0.2))


class _Burst(NamedTuple):
    kind: BurstKind
    at: Point  # from where the camera has scrolled to
    radius: float
    start: int  # tick
    variant: int


class Effects:
    """Listens to a game's events, and keeps and draws the effects that they start."""

    def __init__(self, game: Game) -> None:
        self._world = world_of(game)
        self._appearances = appearances_of(game.level)
        self._bursts: deque[_Burst] = deque(maxlen=_MOST_BURSTS)
        self._flashed: dict[int, int] = {}  # the tick on which each id last began to flash
        self._shake_until = 0
        self._grazes = self._world.scoring.grazes
        self._fights = dict(self._world.fights)
        self._sizes: dict[int, float] = {}  # by id, because an actor is gone by the time its death is reported
        self._unsubscribers = [
            game.on(Damaged, self._on_damaged),
            game.on(Died, self._on_died),
            game.on(Released, self._on_released),
        ]
        self.advance()

    def close(self) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()

    def advance(self) -> None:
        """Drop the effects that have ended, and start those of this tick that have no event."""
        table, tick = self._world.table, self._world.tick
        slots = table.max_hp.nonzero()[0]
        sizes = self._appearances.reach[table.blueprint[slots]] * table.scale[slots]
        self._sizes = dict(zip(table.id[slots].tolist(), sizes.tolist(), strict=True))
        self._flashed = {actor: since for actor, since in self._flashed.items() if tick - since < _FLASH_INTERVAL}
        while self._bursts and tick - self._bursts[0].start >= LIFETIMES[self._bursts[0].kind]:
            self._bursts.popleft()
        self._detect_changes()

    def _detect_changes(self) -> None:
        """Start the effects of changes that have no event: a pending hit, a graze, a boss's next phase."""
        world = self._world
        for pilot in world.living_pilots():
            x, y = world.table.position(pilot)
            hit = world.pending_hits.get(world.table.id.item(pilot))
            if hit and hit.struck_at == world.tick:  # at once, while a late bomb can still cancel it
                self._add("shock", (x, y), 2.6, 0)
            if world.scoring.grazes > self._grazes:  # small, since it comes when the player most needs to see
                side = -0.7 if world.scoring.grazes % 2 else 0.7
                self._add("spark", (x + side, y - 0.5), 0.3, world.scoring.grazes)
        for boss, fight in world.fights.items():
            if boss in world.slot_of and fight.phase > self._fights.get(boss, fight).phase:
                self._add_large_explosion(world.table.position(world.slot_of[boss]), self._sizes[boss] * 0.7)
        self._grazes = world.scoring.grazes
        self._fights = dict(world.fights)

    def flashing(self) -> list[int]:
        """Return the ids of the actors that flash in this tick."""
        return [actor for actor, since in self._flashed.items() if self._world.tick - since < _FLASH_TICKS]

    def shake(self) -> tuple[int, int]:
        """Return how far screen shake moves the picture, in pixels."""
        left = self._shake_until - self._world.tick
        return _SHAKE[left // _SHAKE_TICKS % len(_SHAKE)] if left > 0 else (0, 0)

    def draw(self, scene: Scene) -> None:
        scroll_x, scroll_y = self._scroll_offset()
        for burst in self._bursts:
            age = self._world.tick - burst.start
            if 0 <= age < LIFETIMES[burst.kind] and (burst.kind == "blast" or not scene.look.low_detail):
                radius = burst.radius * scene.view.scale
                stamp = burst_stamp(burst.kind, radius, age, burst.variant, scene.look)
                x, y = scene.view.to_pixel((burst.at[0] + scroll_x, burst.at[1] + scroll_y))
                scene.canvas.paste(stamp.pixels, x + stamp.left, y + stamp.top)

    def _scroll_offset(self) -> Point:
        return (0.0, 0.0) if self._world.level.camera.follow else self._world.camera.at

    def _add(self, kind: BurstKind, at: Point, radius: float, variant: int, delay: int = 0) -> None:
        x, y = self._scroll_offset()
        radius = min(radius, _LARGEST_BURST)
        self._bursts.append(_Burst(kind, (at[0] - x, at[1] - y), radius, self._world.tick + delay, variant % _VARIANTS))

    def _shake_for(self, ticks: int) -> None:
        self._shake_until = max(self._shake_until, self._world.tick + ticks)

    def _on_damaged(self, event: Damaged) -> None:
        self._flashed.setdefault(event.target, event.tick)
        if event.target in self._world.pilots:
            self._add("shock", event.at, 2.6, 0)
            self._shake_for(12)

    def _on_died(self, event: Died) -> None:
        size = min(self._sizes.get(event.target, 0.5), _LARGEST_BURST)
        self._add("blast", event.at, 0.7 + size * 0.8, event.target)
        if size > _LARGE_EXPLOSION or event.target in self._world.pilots:
            self._add_large_explosion(event.at, size)

    def _add_large_explosion(self, at: Point, size: float) -> None:
        self._shake_for(24)
        for number, (dx, dy) in enumerate(_SECONDARY_BURSTS, 1):
            self._add("blast", (at[0] + dx * size, at[1] + dy * size), 0.5 + size * 0.4, number, delay=6 * number)

    def _on_released(self, event: Released) -> None:
        if event.reason == "collected":
            self._add("gleam", event.at, 2.0, 0)
        elif event.reason in ("consumed", "hit_wall", "cancelled") and len(self._bursts) < _MOST_BURSTS // 2:
            self._add("spark", event.at, 0.45, event.target)
