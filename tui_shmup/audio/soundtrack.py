"""What a game sounds like: the effects that its events start, and the music that is due. It only reads the game."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tui_shmup.audio.sounds import Sound, TuneFile, built_in_effect, level_tune
from tui_shmup.content.schema.art import Role
from tui_shmup.content.schema.components import Sounds
from tui_shmup.content.schema.level import Blueprint
from tui_shmup.content.schema.roles import roles_of
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH, TICKS_PER_SECOND
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.views import coming_boss
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state import events

_WIDEST_PAN = 0.7  # at the screen's edge
_EARSHOT = 3.0  # units beyond the screen
_CROWD_GAIN = 0.06  # for each doubling of the number of like effects in one tick
_LOUDEST_CROWD = 1.4
_MEDIUM_RADIUS = 0.9  # units
_LARGE_RADIUS = 1.6
_COUNTDOWN_SECONDS = 10
_LAST_SECONDS = 3
_HITS: dict[Role, str] = {"enemy": "hit", "bullet": "hit", "boss": "boss_hit"}
_PICKUPS = {"heal": "repair", "shield": "repair", "power": "power_up", "rapid_fire": "power_up", "bombs": "power_up"}


class _Source(NamedTuple):
    """What sound needs to know of an actor."""

    sounds: Sounds = Sounds()
    role: Role = "enemy"
    radius: float = 0.0


class Soundtrack:
    """Listens to one game. Call `take_effects` after each tick, and `close` at the end."""

    def __init__(self, game: Game) -> None:
        self._world = world_of(game)
        self._level = level = game.level
        self._pans: dict[tuple[str, str | None], list[float]] = {}  # by the kind of effect and the level's own file
        self._makes_sounds = np.array([bool(one.spec.health or one.spec.sounds) for one in level.blueprints] or [False])
        self._note_actors()
        self._outcome = game.outcome
        self._warning = coming_boss(self._world) if game.tick else None
        self._seconds_left = self._phase_seconds_left()
        self._unsubscribers = [
            game.on(events.Fired, self._on_fired),
            game.on(events.Damaged, self._on_damaged),
            game.on(events.Died, self._on_died),
            game.on(events.Grazed, lambda event: self._add("graze", event.actor_at)),
            game.on(events.Collected, self._on_collected),
            game.on(events.Bombed, lambda event: self._add("bomb", event.at)),
            game.on(events.HpEarned, self._on_hp_earned),
            game.on(events.PhaseStarted, lambda event: self._add("phase_start", event.at)),
            game.on(events.PhaseEnded, self._on_phase_ended),
            game.on(events.CuePlayed, self._on_cue_played),
        ]

    def close(self) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()

    @property
    def music(self) -> TuneFile | None:
        """The tune that is due. There is none once the stage is decided, or while a boss with its own tune goes."""
        if self._world.outcome != "playing":
            return None
        for fight in self._world.fights.values():
            if fight.spec.music:
                return None if fight.state in ("dying", "escaping") else level_tune(self._level, fight.spec.music)
        return level_tune(self._level, self._level.music) if self._level.music else None

    def take_effects(self) -> list[Sound]:
        """Return the effects since the last call, the most important first. Those of a kind are merged into one."""
        self._add_announcements()
        sounds = [self._merged(kind, own, pans) for (kind, own), pans in self._pans.items()]
        self._pans.clear()
        self._note_actors()
        return sorted(sounds, key=lambda sound: -sound.options.priority)

    def _merged(self, kind: str, own: str | None, pans: list[float]) -> Sound:
        file, options = built_in_effect(kind)
        gain = min(1 + _CROWD_GAIN * math.log2(len(pans)), _LOUDEST_CROWD)
        options = options._replace(pan=sum(pans) / len(pans), gain=gain)
        return Sound(level_tune(self._level, own) if own else file, options)

    def _add(self, kind: str, at: Point | None = None, own: str | None = None) -> None:
        """Start an effect at a place, or in the middle. `own` is a file of the level's to play instead."""
        across = (at[0] - self._world.camera.at[0]) / (SCREEN_WIDTH / 2) if at else 0.0
        self._pans.setdefault((kind, own), []).append(min(max(across, -1), 1) * _WIDEST_PAN)

    def _is_in_earshot(self, at: Point) -> bool:
        x, y = self._world.camera.at
        return abs(at[0] - x) <= SCREEN_WIDTH / 2 + _EARSHOT and abs(at[1] - y) <= SCREEN_HEIGHT / 2 + _EARSHOT

    # Knowing the actors.

    def _note_actors(self) -> None:
        """Remember the actors that can make a sound as they go, since they are gone when the event arrives."""
        table = self._world.table
        slots = (self._makes_sounds[table.blueprint] & (table.id != 0)).nonzero()[0]
        self._noted = table.id[slots], table.blueprint[slots], table.scale[slots]
        self._noted_rows: dict[int, int] | None = None  # by id, once anything asks

    def _source(self, actor: int, prefab: str | None) -> _Source:
        table = self._world.table
        if (slot := self._world.slot_of.get(actor)) is not None:
            return self._described(table.info(slot).blueprint, table.scale.item(slot))
        ids, blueprints, scales = self._noted
        if self._noted_rows is None:
            self._noted_rows = {noted: row for row, noted in enumerate(ids.tolist())}
        if (row := self._noted_rows.get(actor)) is not None:
            return self._described(self._level.blueprints[blueprints.item(row)], scales.item(row))
        blueprint = self._level.prefabs.get(prefab or "")  # it came and went in one tick
        return self._described(blueprint, blueprint.spec.scale) if blueprint else _Source()

    def _described(self, blueprint: Blueprint, scale: float) -> _Source:
        left, bottom, right, top = blueprint.figure.bounds if blueprint.figure else (0, 0, 0, 0)
        radius = max(right - left, top - bottom) / 2 * scale
        return _Source(blueprint.spec.sounds or Sounds(), self._roles[blueprint.index], radius)

    @cached_property
    def _roles(self) -> list[Role]:
        return roles_of(self._level)

    # The events.

    def _on_fired(self, event: events.Fired) -> None:
        if self._is_in_earshot(event.at):
            own = self._source(event.target, event.prefab).sounds.fire if self._level.effect_tunes else None
            self._add("shot" if event.by_pilot else "enemy_shot", event.at, own)

    def _on_damaged(self, event: events.Damaged) -> None:
        source = self._source(event.target, event.prefab)
        if event.target in self._world.pilots:
            self._add("damage", event.at, source.sounds.hit)
        elif self._is_in_earshot(event.at) and (event.current or source.sounds.hit):
            self._add(_HITS.get(source.role, "solid_hit"), event.at, source.sounds.hit)

    def _on_died(self, event: events.Died) -> None:
        source = self._source(event.target, event.prefab)
        fight = self._world.fights.get(event.target)
        if event.target in self._world.pilots:
            self._add("ship_lost", event.at, source.sounds.death)
        elif source.role == "boss" and not (fight and fight.spec.death):  # a staged death has its own blasts
            self._add("kill_boss", event.at, source.sounds.death)
        elif self._is_in_earshot(event.at):
            self._add(_explosion(source.radius), event.at, source.sounds.death)

    def _on_collected(self, event: events.Collected) -> None:
        plain = "gem" if "gem" in event.gives else "pickup"
        kind = next((_PICKUPS[gift] for gift in event.gives if gift in _PICKUPS), plain)
        self._add(kind, event.actor_at, self._source(event.actor, event.actor_prefab).sounds.collect)

    def _on_hp_earned(self, _event: events.HpEarned) -> None:
        if self._world.outcome == "playing":  # the repair after a clear would clash with the fanfare
            self._add("extra_hp")

    def _on_phase_ended(self, event: events.PhaseEnded) -> None:
        self._add("time_out" if event.timed_out else "kill_large", event.at)
        if event.captured:
            self._add("capture")

    def _on_cue_played(self, event: events.CuePlayed) -> None:
        cue = event.cue
        if cue.warning:
            self._add("caution", event.at, cue.sound)
        elif cue.effect == "blast" or cue.sound:
            self._add(_explosion(cue.size - 0.7) if cue.effect == "blast" else "pickup", event.at, cue.sound)

    # What the screen announces, for which there is no event.

    def _add_announcements(self) -> None:
        world = self._world
        warning, seconds_left = coming_boss(world), self._phase_seconds_left()
        if warning and warning != self._warning:
            self._add("warning")
        if seconds_left and seconds_left != self._seconds_left and seconds_left <= _COUNTDOWN_SECONDS:
            self._add("countdown" if seconds_left > _LAST_SECONDS else "countdown_end")
        if world.outcome != self._outcome:
            self._add("stage_clear" if world.outcome == "won" else "game_over")
        self._warning, self._seconds_left, self._outcome = warning, seconds_left, world.outcome

    def _phase_seconds_left(self) -> int | None:
        """Return the least number on the timers of the bosses that are attacking."""
        world = self._world
        ticks = [fight.ticks_left(world.tick) for fight in world.fights.values() if fight.state == "attacking"]
        return min((math.ceil(left / TICKS_PER_SECOND) for left in ticks if left is not None), default=None)


def _explosion(radius: float) -> str:
    return "kill_large" if radius >= _LARGE_RADIUS else "kill_medium" if radius >= _MEDIUM_RADIUS else "kill_small"
