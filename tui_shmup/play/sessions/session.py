"""Playing one stage at a time: the ticks, and everything that stops, slows or rewinds them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.game.commands import Command, RefusedError
from tui_shmup.game.game import Game, hud_of, run_command
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.game.views import HudView
from tui_shmup.play.sessions.inputs import InputSource
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.playback import Playback
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.play.sessions.time_policy import ALONE, Pauses, TimePolicy
from tui_shmup.sim.state.inputs import NO_INPUT, Input

AFTERMATH_TICKS = 90  # played after a stage is decided, so that the last explosion finishes


class Session:
    """Plays the games that `new_game` makes, and keeps no result. A request that the policy forbids does nothing."""

    def __init__(
        self,
        new_game: Callable[[], Game],
        sources: Sequence[InputSource],
        *,
        policy: TimePolicy = ALONE,
        rewind_budget: int = REWIND_BYTES,
    ) -> None:
        """`sources` has one entry for each pilot. `rewind_budget` is bytes."""
        self.policy = policy
        self.pauses = Pauses()
        self.watchers = 0  # who follow it live
        self._new_game = new_game
        self._sources = sources
        self._rewind_budget = rewind_budget
        self._observers: list[SessionObserver] = []
        self._fixed_inputs: Sequence[Input] = ()  # see `flown_with`
        self._rests_at: int | None = None  # the tick at which the aftermath ends
        self._start_stage()

    def observe(self, observer: SessionObserver) -> None:
        """Add an observer, and tell it of the present stage."""
        self._observers.append(observer)
        observer.stage_started()
        observer.game_replaced()

    @property
    def game(self) -> Game:
        """The game at the tick on show. Seeking replaces it."""
        return self.timeline.game

    @property
    def hud(self) -> HudView:
        return hud_of(self.game)

    @property
    def status(self) -> RunStatus:
        return RunStatus()

    @property
    def stage_label(self) -> str:
        """Which part of a longer replay this is, if it is one."""
        return ""

    @property
    def decided(self) -> bool:
        return self.game.outcome != "playing"

    @property
    def is_over(self) -> bool:
        """Whether it is decided, with no stage to follow."""
        return self.decided

    @property
    def at_rest(self) -> bool:
        """Whether there is nothing more to play: the stage is decided and its aftermath has passed."""
        return self.decided and self._rests_at is not None and self.game.tick >= self._rests_at

    @property
    def shows_present(self) -> bool:
        """Whether the ticks on show are being played now, and not recorded earlier."""
        return not self.playback.plays_back

    @property
    def is_seeking(self) -> bool:
        return self.playback.destination is not None

    @property
    def is_running(self) -> bool:
        """Whether time passing plays ticks."""
        return not (self.pauses.any or self.is_seeking or self.at_rest)

    # Time passing.

    def pass_time(self, sixtieths: int) -> int:
        """Play the ticks that are due in this much real time, and return how many that was."""
        if not self.is_running:
            return 0
        due = self.playback.ticks_due(sixtieths)
        played = 0
        while played < due and self.is_running:
            self._tick()
            played += 1
        return played

    @contextmanager
    def flown_with(self, inputs: Sequence[Input]) -> Iterator[None]:
        """Inside this block, give every new tick these inputs, if there are any, in place of the sources'."""
        self._fixed_inputs = inputs
        try:
            yield
        finally:
            self._fixed_inputs = ()

    def continue_seek(self, seconds: float) -> None:
        """Work for about this long toward the tick that `go_to` asked for."""
        before = self.game
        self.playback.continue_seek(seconds)
        if self.game is not before:
            for observer in self._observers:
                observer.game_replaced()

    # Pausing.

    def pause(self) -> None:
        self.playback.watching = False
        self._set_pauses(replace(self.pauses, by_player=True))

    def resume(self) -> None:
        self._set_pauses(replace(self.pauses, by_player=False))

    def toggle_pause(self) -> None:
        if self.pauses.by_player:
            self.resume()
        else:
            self.pause()

    def report_window(self, *, too_small: bool) -> None:
        """Hold play for as long as the player cannot see it."""
        self._set_pauses(replace(self.pauses, too_small=too_small))

    def report_link(self, sixtieths: int, *, silent: bool) -> None:
        """Hold play while the player's terminal does not answer, then count back in. Call it for every frame."""
        if silent or self.pauses.count_in_ticks:
            self._set_pauses(self.pauses.after(sixtieths, silent=silent))

    # Altering time and state.

    def step(self, ticks: int) -> None:
        """Pause and move by some ticks. Forward from the end plays a new tick, which helps as slow motion does."""
        if not self.policy.may_alter:
            return
        self.pause()
        if ticks > 0 and self.playback.position == self.game.tick == self.timeline.end:
            if not self.decided and not self.playback.plays_back:
                self.timeline.mark("slowed")
            self._tick()
        else:
            self.jump(ticks)

    def jump(self, ticks: int) -> None:
        self.go_to(self.playback.position + ticks)

    def go_to(self, tick: int, on_arrival: Callable[[], None] | None = None) -> None:
        """Start to seek a tick that has been played; `continue_seek` gets there.

        A replay carries on from there. Live play pauses, since its next tick would drop the future.
        """
        if not self.policy.may_alter:
            return
        if not self.timeline.is_replay:
            self.pause()
        self.playback.go_to(tick, on_arrival)

    def change_speed(self, steps: int) -> None:
        if self.policy.may_alter:
            self.playback.change_speed(steps)

    def return_to_real_time(self) -> None:
        """End slow motion, fast motion and the watching of a rewound run's recording."""
        self.playback.speed = 1.0
        if self.playback.plays_back:
            self.pause()

    def watch_recording(self) -> None:
        """Play what was recorded after the tick on show, and pause at its end."""
        if self.timeline.in_past:
            self.resume()
            self.playback.watching = True

    def edit(self, command: Command) -> None:
        """Give the game a command, which drops any recorded future. Raises RefusedError for a bad one."""
        if not self.policy.may_alter:
            raise RefusedError("a shared run cannot be edited")
        run_command(self.game, command)
        self._rests_at = None

    def replace_timeline(self, timeline: Timeline) -> None:
        """Go on with another version of the present stage, at the same speed. Only one in the past needs a pause."""
        if self.policy.may_alter:
            self._adopt(timeline, self.playback.speed)
            if timeline.in_past:
                self.pause()

    # Starting and ending.

    def retry(self) -> None:
        if self.policy.may_alter:
            self._start_again()
            self.resume()

    def next_stage(self) -> None:
        """Go on to `status.next_level`. Raises ValueError if there is none."""
        raise ValueError("only a campaign has a next stage")

    def finish(self) -> None:
        """Hand over the run's result, because it is over or the player is leaving. This kind of session has none."""

    def _start_again(self) -> None:
        self._start_stage()

    def _start_stage(self) -> None:
        self._adopt(self._new_timeline(), speed=1.0)

    def _adopt(self, timeline: Timeline, speed: float) -> None:
        self.timeline = timeline
        self.playback = Playback(timeline)
        self.playback.speed = speed
        self._rests_at = None
        for observer in self._observers:
            observer.stage_started()
            observer.game_replaced()

    def _new_timeline(self) -> Timeline:
        return Timeline(self._new_game(), budget=self._rewind_budget)

    def _tick(self) -> None:
        plays_back = self.playback.plays_back
        inputs = self.timeline.advance() if plays_back else self._play_new_tick()
        if plays_back and not self.playback.plays_back:
            self.pause()
        for observer in self._observers:
            observer.ticked(inputs)
        if self.is_over and not plays_back:
            self.finish()

    def _play_new_tick(self) -> Sequence[Input]:
        if self.decided:
            inputs = [NO_INPUT] * len(self._sources)
            if self._rests_at is None:
                self._rests_at = self.game.tick + AFTERMATH_TICKS
        else:
            inputs = self._gather_inputs()
            self._rests_at = None
            if self.playback.speed < 1:
                self.timeline.mark("slowed")
        self.timeline.step(*inputs)
        return inputs

    def _gather_inputs(self) -> list[Input]:
        return list(self._fixed_inputs) or [source.next_input(self.game) for source in self._sources]

    def _set_pauses(self, pauses: Pauses) -> None:
        if not self.policy.may_pause:
            return
        before, self.pauses = self.pauses, pauses
        if pauses != before:
            for observer in self._observers:
                observer.interrupted()
