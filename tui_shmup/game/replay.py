"""Replays: the content, the inputs and the commands of a run, with a checksum for each second."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import asdict

from tui_shmup.content.budget import Budget
from tui_shmup.content.errors import ContentError, fit_to_show
from tui_shmup.content.files import encodable, read_bytes, write_atomically
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loading.embedded import load_embedded_level
from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.commands import Command
from tui_shmup.game.game import Game, mark_run, run_command
from tui_shmup.game.recording import PackedInputs, Recording
from tui_shmup.game.replay_file import StageRecord, decode_stages, encode_stages
from tui_shmup.game.setup import Setup, check_setup
from tui_shmup.sim.state.checksum import RULES_VERSION, checksum
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.sim.state.world import World


class DesyncError(Exception):
    """Playing a replay gave another result than the one recorded."""

    def __init__(self, stage: int, tick: int, detail: str = "the checksums differ") -> None:
        super().__init__(stage, tick, detail)
        self.stage = stage  # counted from 1
        self.tick = tick
        self.second = max(1, -(-tick // TICKS_PER_SECOND))  # the first that differs, counted from 1
        self._detail = fit_to_show(detail)

    def __str__(self) -> str:
        return f"the replay differs in second {self.second} of stage {self.stage} (by tick {self.tick}): {self._detail}"


@dataclass(frozen=True, eq=False)
class Stage:
    """One level of a replay, which can be played a tick at a time."""

    number: int  # counted from 1
    record: StageRecord
    level: Level

    @cached_property
    def inputs(self) -> PackedInputs:
        """Every pilot's, for each tick."""
        return PackedInputs(self.record.inputs, self.record.ticks)

    @cached_property
    def _commands(self) -> dict[int, list[Command]]:
        by_tick: dict[int, list[Command]] = {}
        for tick, command in self.record.commands:
            by_tick.setdefault(tick, []).append(command)
        return by_tick

    def new_game(self) -> Game:
        return Game(self.level, **asdict(self.record.setup))

    def start(self) -> Game:
        game = self.new_game()
        for mark in self.record.marks:
            mark_run(game, mark)
        self._finish_tick(game)
        return game

    def advance(self, game: Game) -> None:
        """Play the next recorded tick on a game from `start`, or on a copy of one. Raises DesyncError."""
        game.step(*self.inputs[game.tick])
        second, into_second = divmod(game.tick, TICKS_PER_SECOND)
        if into_second == 0 and game.checksum() != self.record.checksums[second - 1]:
            raise DesyncError(self.number, game.tick)
        self._finish_tick(game)

    def _finish_tick(self, game: Game) -> None:
        for command in self._commands.get(game.tick, ()):
            try:
                run_command(game, command)
            except ValueError as error:
                raise DesyncError(self.number, game.tick, f"a recorded command failed: {error}") from None
        record = self.record
        if game.tick == record.ticks and (game.checksum(), game.score, game.outcome) != record.ending:
            raise DesyncError(self.number, game.tick)


@dataclass(frozen=True, repr=False)
class Replay:
    """A run of one or more stages. It holds all their content, so editing or deleting a level never breaks it."""

    stages: tuple[Stage, ...]

    @cached_property
    def inputs(self) -> tuple[Input, ...]:
        """The first pilot's Input for each tick."""
        ticks = (stage.inputs[tick] for stage in self.stages for tick in range(stage.record.ticks))
        return tuple(inputs[0] if inputs else NO_INPUT for inputs in ticks)

    @property
    def marks(self) -> frozenset[str]:
        """Any of "edited", "rewound" and "slowed"."""
        edited = {"edited"} if any(stage.record.commands for stage in self.stages) else set()
        return frozenset(edited.union(*(stage.record.marks for stage in self.stages)))

    @property
    def modified(self) -> bool:
        """Whether the run was edited, rewound or slowed."""
        return bool(self.marks)

    def play(self) -> Game:
        """Run it all, and return the last stage's finished Game. Raises DesyncError."""
        for stage in self.stages:
            game = stage.start()
            while game.tick < stage.record.ticks:
                stage.advance(game)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it whole or not at all. Raises OSError."""
        write_atomically(Path(path), encode_stages([stage.record for stage in self.stages]))

    def __repr__(self) -> str:
        return f"<Replay of {', '.join(f'{stage.level.id} ({stage.record.ticks} ticks)' for stage in self.stages)}>"


def replay_of(world: World, setup: Setup, recording: Recording) -> Replay:
    inputs, checksums = recording.inputs_and_checksums()
    record = StageRecord(
        rules=RULES_VERSION,
        main_file=encodable(world.level.main_file),
        files={encodable(name): data for name, data in world.level.files.items()},
        setup=setup,
        ticks=world.tick,
        inputs=inputs,
        commands=recording.commands(),
        checksums=checksums,
        marks=tuple(sorted(recording.marks)),
        ending=(checksum(world), world.scoring.score, world.outcome),
    )
    return Replay((Stage(1, record, world.level),))


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Raises ContentError if the file is not a whole replay that this release can play."""
    return unpack_replay(read_bytes(Path(path), REPLAY_BYTES), str(path))


def unpack_replay(data: bytes, file: str) -> Replay:
    """`file` is what errors call it."""
    stages, budget = [], Budget()
    for number, record in enumerate(decode_stages(data, file), start=1):
        try:
            stage = Stage(number, record, load_embedded_level(record.main_file, record.files, budget))
            check_setup(stage.level, record.setup)
            _ = stage.inputs  # which checks them
        except (ContentError, ValueError) as error:
            raise ContentError(file, None, f"stage {number} of this replay cannot be used: {error}") from None
        stages.append(stage)
    return Replay(tuple(stages))
