"""Playing a run's recorded inputs again on a new version of its level.

It must bring an author back to the moment that they were looking at, with their edits in force, and let the screen go
on drawing meanwhile.

It assumes nothing about how alike the two versions are. Checksums are not compared, and an edit that no longer makes
sense is dropped.

An edit names its actor by id, and ids shift whenever the new version spawns more or fewer actors. So the old version is
played alongside, as far as the last edit, to find which actor of the new version is the same one.
"""

from contextlib import suppress
from time import monotonic

from msgspec.structs import replace

from tui_shmup.content.schema.level import Level
from tui_shmup.game.commands import ActorCommand, RefusedError
from tui_shmup.game.game import Game, run_command, start_game, world_of
from tui_shmup.game.rewind.timeline import Timeline


class Resimulation:
    """Builds a new `timeline` from an old one, a little at a time. It keeps what was recorded past the tick on show."""

    def __init__(self, old: Timeline, level: Level) -> None:
        self._stage = stage = old.replay().stages[0]
        record = stage.record
        self._shown_tick = old.game.tick
        self._last_edit_tick = max((tick for tick, _ in record.commands), default=0)
        self._old_game = start_game(stage.level, record.setup, record.rules, stage.behaviours)
        self.timeline = Timeline(start_game(level, record.setup, record.rules, stage.behaviours), budget=old.budget)
        self.timeline.mark("edited")  # the run was begun on other content
        self._repeat_edits()

    @property
    def progress(self) -> float:
        """How much of the run has been played again, from 0 to 1."""
        return self.timeline.end / max(self._stage.record.ticks, 1)

    def work(self, seconds: float) -> bool:
        """Play on for about this long. Returns whether `timeline` is complete, and at the tick that was on show."""
        deadline = monotonic() + seconds
        timeline = self.timeline
        while timeline.end < self._stage.record.ticks:
            self._play_tick()
            if monotonic() > deadline:
                return False
        while not timeline.approach(self._shown_tick, 1):
            if monotonic() > deadline:
                return False
        timeline.seek(self._shown_tick)
        return True

    def _play_tick(self) -> None:
        inputs = self._stage.inputs[self.timeline.end]
        self.timeline.step(*inputs)
        if self._old_game.tick < self._last_edit_tick:
            self._old_game.step(*inputs)
        self._repeat_edits()

    def _repeat_edits(self) -> None:
        """Give both games the commands that were recorded at the present tick."""
        game = self.timeline.game
        for recorded in self._stage.commands_at(game.tick):
            command = recorded
            if isinstance(recorded, ActorCommand):
                command = replace(recorded, actor=same_actor(self._old_game, recorded.actor, game) or 0)
            run_command(self._old_game, recorded)
            with suppress(RefusedError):  # its prefab or layer has been taken out
                run_command(game, command)


def same_actor(old: Game, actor: int, new: Game) -> int | None:
    """Find the actor that stands for one of `old` in `new`, which is another version of the run at the same tick.

    It has the same name, prefab and tick of spawning, and the same place among the actors that share all three.
    """
    world = world_of(old)
    slot = world.slot_of.get(actor)
    if slot is None:
        return None
    info = world.table.info(slot)
    spawned_at = world.table.spawned_at.item(slot)

    def candidates(game: Game) -> list[int]:
        table = world_of(game).table
        infos = table.infos[(table.id > 0) & (table.spawned_at == spawned_at)]
        return sorted(one.id for one in infos if (one.name, one.blueprint.prefab) == (info.name, info.blueprint.prefab))

    match = dict(zip(candidates(old), candidates(new), strict=False)).get(actor)
    return new.find(info.name) if match is None and info.name else match
