"""What events leave behind for a moment: flashes, bursts and shake. The simulation never sees any of it."""

from collections import deque
from functools import cached_property
from typing import NamedTuple

from tui_shmup.content.units import to_ticks
from tui_shmup.game.game import Game, world_of
from tui_shmup.geometry.trig import Point
from tui_shmup.render.art.appearances import Appearances, appearances_of
from tui_shmup.render.art.bursts import LIFETIMES, BurstKind, burst_stamp
from tui_shmup.render.passes.cue_effects import ShownCue, draw_cue_effect, draw_cue_warning, lasts
from tui_shmup.render.passes.scene import Scene
from tui_shmup.sim.state.events import Bombed, CuePlayed, Damaged, Died, Grazed, PhaseEnded, Released
from tui_shmup.sim.state.table import Table

_FLASH_TICKS = 2
_FLASH_INTERVAL = 20  # ticks from one flash to the next, so that steady fire does not hide a boss in white
_MOST_BURSTS = 48
_MOST_CUES = 16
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


class _ActorSizes:
    """The reach of each actor with health, as of one tick. An actor is gone by the time its death is reported."""

    def __init__(self, table: Table, appearances: Appearances) -> None:
        self._columns = table.id.copy(), table.max_hp.copy(), table.blueprint.copy(), table.scale.copy()
        self._appearances = appearances

    @cached_property
    def by_id(self) -> dict[int, float]:
        """In units. Most ticks have no death, and never ask."""
        ids, max_hp, blueprints, scales = self._columns
        slots = max_hp.nonzero()[0]
        sizes = self._appearances.reach[blueprints[slots]] * scales[slots]
        return dict(zip(ids[slots].tolist(), sizes.tolist(), strict=True))


class Effects:
    """Listens to a game's events, and keeps and draws the effects that they start."""

    def __init__(self, game: Game) -> None:
        self._world = world_of(game)
        self._appearances = appearances_of(game.level)
        self._bursts: deque[_Burst] = deque(maxlen=_MOST_BURSTS)
        self._flashed: dict[int, int] = {}  # the tick on which each id last began to flash
        self._shake_until = 0
        self._cues: deque[ShownCue] = deque(maxlen=_MOST_CUES)
        self._unsubscribers = [
            game.on(Damaged, self._on_damaged),
            game.on(Died, self._on_died),
            game.on(Released, self._on_released),
            game.on(Grazed, self._on_grazed),
            game.on(Bombed, lambda _: self._shake_for(12)),
            game.on(PhaseEnded, self._on_phase_ended),
            game.on(CuePlayed, self._on_cue_played),
        ]
        self.advance()

    def close(self) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()

    def advance(self) -> None:
        """Drop the effects that have ended, and show each hit that has not yet landed."""
        table, tick = self._world.table, self._world.tick
        self._sizes = _ActorSizes(table, self._appearances)
        if self._flashed:
            self._flashed = {actor: since for actor, since in self._flashed.items() if tick - since < _FLASH_INTERVAL}
        while self._bursts and tick - self._bursts[0].start >= LIFETIMES[self._bursts[0].kind]:
            self._bursts.popleft()
        while self._cues and self._cues[0].has_ended(tick):
            self._cues.popleft()
        for pilot, hit in self._world.pending_hits.items():  # shown at once, while a late bomb can still cancel it
            if hit.struck_at == tick and pilot in self._world.slot_of:
                self._add("shock", table.position(self._world.slot_of[pilot]), 2.6, 0)

    def flashing(self) -> list[int]:
        """Return the ids of the actors that flash in this tick."""
        return [actor for actor, since in self._flashed.items() if self._world.tick - since < _FLASH_TICKS]

    def shake(self) -> tuple[int, int]:
        """Return how far screen shake moves the picture, in pixels."""
        left = self._shake_until - self._world.tick
        return _SHAKE[left // _SHAKE_TICKS % len(_SHAKE)] if left > 0 else (0, 0)

    def draw_warnings(self, scene: Scene) -> None:
        """Mark the boxes that cues warn of. They belong behind the actors."""
        scroll_x, scroll_y = self._scroll_offset()
        for cue, (x, y), start, _ in self._cues:
            draw_cue_warning(scene, cue, (x + scroll_x, y + scroll_y), self._world.tick - start)

    def draw(self, scene: Scene) -> None:
        scroll_x, scroll_y = self._scroll_offset()
        for cue, (x, y), start, repeat in self._cues:
            draw_cue_effect(scene, cue, (x + scroll_x, y + scroll_y), self._world.tick - start, repeat)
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
        size = min(self._sizes.by_id.get(event.target, 0.5), _LARGEST_BURST)
        fight = self._world.fights.get(event.target)
        if fight and fight.spec.death:
            return  # its cues show it
        self._add("blast", event.at, 0.7 + size * 0.8, event.target)
        if size > _LARGE_EXPLOSION or event.target in self._world.pilots:
            self._add_large_explosion(event.at, size)

    def _add_large_explosion(self, at: Point, size: float) -> None:
        self._shake_for(24)
        for number, (dx, dy) in enumerate(_SECONDARY_BURSTS, 1):
            self._add("blast", (at[0] + dx * size, at[1] + dy * size), 0.5 + size * 0.4, number, delay=6 * number)

    def _on_released(self, event: Released) -> None:
        blueprint = self._world.level.prefabs.get(event.prefab or "")
        if event.reason == "destroyed":
            size = self._appearances.reach.item(blueprint.index) if blueprint else 1.0
            self._add("blast", event.at, 0.7 + size * 0.8, event.target)
        elif event.reason == "collected" and not (blueprint and self._world.level.is_gem[blueprint.index]):
            self._add("gleam", event.at, 2.0, 0)
        elif event.reason in ("consumed", "hit_wall", "cancelled") and len(self._bursts) < _MOST_BURSTS // 2:
            self._add("spark", event.at, 0.45, event.target)

    def _on_grazed(self, event: Grazed) -> None:
        """Show a small spark beside the ship, since it comes when the player most needs to see."""
        side = -0.7 if event.actor_at[0] < event.at[0] else 0.7
        self._add("spark", (event.at[0] + side, event.at[1] - 0.5), 0.3, event.actor)

    def _on_phase_ended(self, event: PhaseEnded) -> None:
        slot = self._world.slot_of.get(event.target)
        if slot is not None and not self._world.is_dead(slot) and not event.timed_out:
            self._add_large_explosion(event.at, self._sizes.by_id.get(event.target, 1.0) * 0.7)

    def _on_cue_played(self, event: CuePlayed) -> None:
        cue = event.cue
        self._shake_for(to_ticks(cue.shake))
        if cue.effect == "blast" or cue.effect == "spark":
            self._add(cue.effect, event.at, cue.size, event.repeat)
        if lasts(cue):
            x, y = self._scroll_offset()
            self._cues.append(ShownCue(cue, (event.at[0] - x, event.at[1] - y), event.tick, event.repeat))
