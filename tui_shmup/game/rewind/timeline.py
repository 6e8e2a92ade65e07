"""A run that can be rewound.

It must show any tick that has been played, quickly and within a budget of memory, and let play go on from there.

It assumes that the game is deterministic: the same start, inputs and commands always give the same state.

So it stores little. The game records its own inputs and commands, and the timeline keeps a copy of the state, a
keyframe, every few ticks. To reach a tick, it restores the last keyframe before it and plays the recording forward.
Keyframes far from the tick on show are thinned out, so a distant tick can take many ticks of work. `approach` does
that work in pieces on a hidden copy of the game, the seeker, which leaves fresh keyframes behind it.

While the past is on show, the whole recording is held as a replay's `Stage`. A step or a command at that point
branches the run: the recorded future is dropped, and the game on show becomes the run.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.game.game import Game, Replay, advance_stage, mark_run, recording_of, start_stage
from tui_shmup.game.recordings.stage import DesyncError, Stage
from tui_shmup.game.rewind.keyframes import STRIDE, Keyframes, running_bytes
from tui_shmup.sim.state.inputs import Input
from tui_shmup.sim.state.world import Outcome


class TimelineObserver(Protocol):
    """Something that follows the run, though going back replaces the Game that it listens to."""

    def follow(self, game: Game) -> None:
        """This game is on show from now on."""

    def follow_hidden(self, game: Game) -> None:
        """This one is about to be played out of sight."""

    def forget_after(self, tick: int) -> None:
        """The run has been changed at this tick."""


class _Progress(NamedTuple):
    tick: int
    commands: object  # each command replaces it
    decided: bool


def _progress(game: Game) -> _Progress:
    return _Progress(game.tick, recording_of(game).last_command, game.outcome != "playing")


class Timeline:
    """`game` is the run at the tick on show. Stepping or editing it in the past drops the future that it had."""

    def __init__(self, game: Game, *, budget: int = REWIND_BYTES, future: Stage | None = None) -> None:
        """`future` is a replay's stage, of which `game` is the start. `budget` is bytes, and may be changed later."""
        self.game = game
        self._last_game = game
        self.budget = budget
        self.new_tick_stride = STRIDE  # between the keyframes of new ticks; a multiple trades slower seeks for time
        self.observers: list[TimelineObserver] = []
        self.desync: DesyncError | None = None  # the first place at which a replay went its own way
        self._keyframes = Keyframes()
        self._stage = future  # the whole run, for as long as nothing has been added to it
        self._loaded = future is not None
        self._seeker: Game | None = None  # on its way to a distant tick, leaving keyframes
        self._marks: set[str] = set()
        self._left_at = _progress(game)

    @property
    def end(self) -> int:
        """The last tick that has been played."""
        self._notice_changes()
        return self._stage.record.ticks if self._stage else self.game.tick

    @property
    def last_game(self) -> Game:
        """The game at `end`, whichever tick is on show. A loaded replay has none until it has been played there."""
        return self._last_game if self.in_past else self.game

    @property
    def in_past(self) -> bool:
        return self.game.tick < self.end

    @property
    def is_replay(self) -> bool:
        """Whether this is a loaded replay that nobody has edited or played on from."""
        self._notice_changes()
        return self._loaded

    @property
    def outcome(self) -> Outcome:
        """At the end."""
        self._notice_changes()
        return self._stage.record.ending[2] if self._stage else self.game.outcome

    @property
    def marks(self) -> frozenset[str]:
        """Any of "edited", "rewound" and "slowed"."""
        self._notice_changes()
        return Replay((self._stage,)).marks if self._stage else recording_of(self.game).marks

    @property
    def nbytes(self) -> int:
        """The memory that rewinding takes: an estimate that errs on the high side."""
        return self._keyframes.nbytes + (running_bytes(self._seeker) if self._seeker else 0)

    def replay(self) -> Replay:
        """Return the whole run, whichever tick is on show."""
        self._notice_changes()
        return Replay((self._stage,)) if self._stage else self.game.replay()

    def extend(self, stage: Stage) -> None:
        """Take a longer recording of a loaded replay's stage, as one that is being watched live grows."""
        self._stage = stage

    def mark(self, mark: str) -> None:
        """Note in the run's record that it was "rewound" or "slowed"."""
        self._marks.add(mark)
        mark_run(self.game, mark)
        if self._stage and mark not in self._stage.record.marks:
            record = replace(self._stage.record, marks=tuple(sorted({mark, *self._stage.record.marks})))
            self._stage = Stage(self._stage.number, record, self._stage.level, self._stage.behaviours)

    def step(self, *inputs: Input) -> None:
        """Play a new tick from here."""
        if self._stage:
            self._branch()
        # Before the step, so that the keyframe has the edits made at its tick.
        if self.game.tick % self.new_tick_stride == 0:
            self._remember(self.game, self.game.tick)
        self.game.step(*inputs)

    def advance(self) -> tuple[Input, ...]:
        """Play the next recorded tick, with its edits, and return its inputs. Only when `in_past`."""
        stage = self._whole_run()
        inputs = stage.inputs[self.game.tick]
        self._play_tick(self.game, self.game.tick)
        self._left_at = _progress(self.game)
        return inputs

    def approach(self, tick: int, effort: int) -> bool:
        """Play at most `effort` ticks out of sight, toward making `seek(tick)` instant. Returns whether it now is."""
        tick = min(max(tick, 0), self.end)
        start = self._keyframes.latest(tick)
        if tick - (start or 0) <= STRIDE:
            self._seeker = None
            return True
        stage = self._whole_run()
        if not (self._seeker and (start or 0) <= self._seeker.tick <= tick):
            self._seeker = start_stage(stage) if start is None else self._keyframes.restore(start)
            for observer in self.observers:
                observer.follow_hidden(self._seeker)
        for _ in range(min(effort, tick - self._seeker.tick)):
            self._play_tick(self._seeker, tick)
        return False

    def seek(self, tick: int) -> None:
        """Go to a tick between 0 and `end`. `game` is another object afterwards.

        This marks an undecided run as rewound. Looking back over a decided one leaves its record clean.
        """
        tick = min(max(tick, 0), self.end)
        if tick == self.game.tick:
            return
        if not self.in_past and self.game.outcome == "playing" and not self._loaded:
            self.mark("rewound")
        stage = self._whole_run()
        if not self.in_past:
            self._last_game = self.game
            self._keyframes.add(self.game, focus=tick, budget=self._room())  # the way back to the end
        while not self.approach(tick, STRIDE):
            pass
        start = self._keyframes.latest(tick)
        self.game = start_stage(stage) if start is None else self._keyframes.restore(start)
        for mark in self._marks:
            mark_run(self.game, mark)
        for observer in self.observers:
            observer.follow(self.game)
        while self.game.tick < tick:
            self._play_tick(self.game, tick)
        self._left_at = _progress(self.game)

    def replay_recent(self, ticks: int, listen: Callable[[Game], None]) -> None:
        """Play up to this many of the ticks just past again, on a copy that `listen` is given first."""
        stage = self._whole_run()
        start = self._keyframes.earliest(self.game.tick - ticks)
        if self.game.tick <= ticks:
            game = start_stage(stage)
        elif start is not None and start < self.game.tick:
            game = self._keyframes.restore(start)
        else:
            return
        listen(game)
        while game.tick < self.game.tick:
            self._play_tick(game, self.game.tick)

    def _whole_run(self) -> Stage:
        self._notice_changes()
        if self._stage is None:
            self._stage = self.game.replay().stages[0]
            self._left_at = _progress(self.game)
        return self._stage

    def _play_tick(self, game: Game, focus: int) -> None:
        assert self._stage
        try:
            advance_stage(self._stage, game)
        except DesyncError as error:
            self.desync = self.desync or error
        self._remember(game, focus)

    def _remember(self, game: Game, focus: int) -> None:
        if game.tick % STRIDE == 0:
            self._keyframes.add(game, focus=focus, budget=self._room())

    def _room(self) -> int:
        """Return the bytes for keyframes: the budget, less what the seeker takes."""
        return self.budget - running_bytes(self.game)

    def _notice_changes(self) -> None:
        """Branch if `game` has been stepped or given a command, which anyone who holds it can do."""
        if self._stage:
            now = _progress(self.game)
            if now.tick != self._left_at.tick or now.commands is not self._left_at.commands:
                self._branch()

    def _branch(self) -> None:
        assert self._stage
        tick = self._left_at.tick
        replays_undecided_ticks = tick < self._stage.record.ticks and not self._left_at.decided
        self._stage = self._seeker = None
        self._loaded = False
        if replays_undecided_ticks:
            self.mark("rewound")
        self._keyframes.forget_from(tick)
        for observer in self.observers:
            observer.forget_after(tick)
