"""One stage of a replay: its content, inputs and commands, and the checksums that playing it must match."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tui_shmup.content.errors import sanitise_message
from tui_shmup.content.files import replace_undecodable
from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.behaviours import Behaviour, name_of
from tui_shmup.game.commands import Command
from tui_shmup.game.recordings.recording import PackedInputs, Recording
from tui_shmup.game.recordings.replay_file import StageRecord
from tui_shmup.game.setup import Setup
from tui_shmup.sim.state.checksum import checksum
from tui_shmup.sim.state.world import Outcome, World


class DesyncError(Exception):
    """Playing a replay gave another result than the one recorded."""

    def __init__(self, stage: int, tick: int, detail: str = "the checksums differ") -> None:
        super().__init__(stage, tick, detail)
        self.stage = stage  # counted from 1
        self.tick = tick
        self.second = max(1, -(-tick // TICKS_PER_SECOND))  # the first that differs, counted from 1
        self._detail = sanitise_message(detail)

    def __str__(self) -> str:
        return f"the replay differs in second {self.second} of stage {self.stage} (by tick {self.tick}): {self._detail}"


class MissingBehavioursError(DesyncError):
    """A replay was to be played without behaviours that it was recorded with."""

    def __str__(self) -> str:
        return f"the replay needs behaviours that it was not given: {self._detail}"


@dataclass(frozen=True, eq=False)
class Stage:
    """One level of a replay. `start_stage` and `advance_stage` in game.py play it a tick at a time."""

    number: int  # counted from 1
    record: StageRecord
    level: Level
    behaviours: tuple[Behaviour, ...] = ()  # as they were at tick 0; a file holds only their names

    def with_behaviours(self, behaviours: Sequence[Behaviour]) -> "Stage":
        """Return the stage with these behaviours in the recorded order, and any others last. Raises DesyncError."""
        unused = list(behaviours)
        ordered = []
        for name in self.record.behaviours:
            names = [name_of(behaviour) for behaviour in unused]
            if name in names:
                ordered.append(unused.pop(names.index(name)))
        stage = replace(self, behaviours=(*ordered, *unused))
        stage.check_behaviours()
        return stage

    def check_behaviours(self) -> None:
        """Raise DesyncError if the stage lacks any behaviour that it was recorded with."""
        if missing := Counter(self.record.behaviours) - Counter(map(name_of, self.behaviours)):
            raise MissingBehavioursError(self.number, 0, ", ".join(missing.elements()))

    @cached_property
    def inputs(self) -> PackedInputs:
        """Every pilot's input for each tick. Raises ValueError if the recorded inputs are malformed."""
        return PackedInputs(self.record.inputs, self.record.ticks)

    @cached_property
    def _commands(self) -> dict[int, list[Command]]:
        by_tick: dict[int, list[Command]] = {}
        for tick, command in self.record.commands:
            by_tick.setdefault(tick, []).append(command)
        return by_tick

    def commands_at(self, tick: int) -> Sequence[Command]:
        """List the commands that were given after this many steps, in order."""
        return self._commands.get(tick, ())

    def check_second(self, world: World) -> None:
        """Raise DesyncError if a whole second has just ended and its checksum is not the recorded one."""
        second, into_second = divmod(world.tick, TICKS_PER_SECOND)
        if into_second == 0 and checksum(world) != self.record.checksums[second - 1]:
            raise DesyncError(self.number, world.tick)

    def check_ending(self, world: World) -> None:
        """Raise DesyncError if the world is at the last tick and did not end as recorded."""
        if world.tick == self.record.ticks and _ending(world) != self.record.ending:
            raise DesyncError(self.number, world.tick)


def recorded_stage(world: World, setup: Setup, recording: Recording, behaviours: tuple[Behaviour, ...]) -> Stage:
    """Build the stage that replays a run up to the world's current tick."""
    inputs, checksums = recording.inputs_and_checksums()
    record = StageRecord(
        rules=world.rules.number,
        main_file=replace_undecodable(world.level.main_file),
        files={replace_undecodable(name): data for name, data in world.level.files.items()},
        setup=setup,
        ticks=world.tick,
        inputs=inputs,
        commands=recording.commands(),
        checksums=checksums,
        marks=tuple(sorted(recording.marks)),
        ending=_ending(world),
        behaviours=tuple(map(name_of, behaviours)),
    )
    return Stage(1, record, world.level, behaviours)


def _ending(world: World) -> tuple[str, int, Outcome]:
    return checksum(world), world.scoring.score, world.outcome
