"""What the time keys and the time bar's buttons do."""

from tui_shmup.game.debug.debugger import Debugger
from tui_shmup.play.pauses import Pauses
from tui_shmup.sim.state.events import Event
from tui_shmup.ui.debugger.state import DebuggerState


class TimeControls:
    def __init__(self, state: DebuggerState, pauses: Pauses) -> None:
        self._state, self._session, self._pauses = state, state.session, pauses
        self._last_break: tuple[Debugger, Event] | None = None

    @property
    def paused(self) -> bool:
        return self._pauses.by_player

    @property
    def broke_on(self) -> Event | None:
        """The event that play is stopped at."""
        if self._last_break and self.paused:
            debugger, event = self._last_break
            if debugger is self._session.debugger and event.tick == self._session.game.tick:
                return event
        return None

    def pause(self) -> None:
        self._pauses.by_player = True
        self._session.playback.watch(False)
        self._session.controls.let_go()

    def toggle(self) -> None:
        if self.paused:
            self._pauses.by_player = False
        else:
            self.pause()

    def step(self, ticks: int) -> None:
        """Forward from the end plays a new tick."""
        self.pause()
        playback = self._session.playback
        if ticks > 0 and playback.position == self._session.game.tick == self._session.timeline.end:
            self._session.step_by_hand()
            self.check_breakpoints()
        else:
            self._session.go_to(playback.position + ticks)

    def jump(self, ticks: int) -> None:
        self.go_to(self._session.playback.position + ticks)

    def go_to(self, tick: int) -> None:
        """A replay carries on from there. Play stops, since its next tick would drop the future."""
        if not self._session.timeline.is_replay:
            self.pause()
        self._session.go_to(tick)

    def change_speed(self, steps: int) -> None:
        self._session.playback.change_speed(steps)

    def watch(self) -> None:
        if self._session.timeline.in_past:
            self._pauses.by_player = False
            self._session.playback.watch(True)

    def go_to_fatal_hit(self) -> None:
        self.pause()
        self._session.playback.go_to_fatal_hit()
        self._state.is_open = True
        self._state.turn_to("Inspect")

    def play_tick(self) -> None:
        """One tick of running time. It stops at a breakpoint, and where watching catches up with the run."""
        was_watching = self._session.playback.plays_back
        self._session.tick()
        if was_watching and not self._session.playback.plays_back:
            self.pause()
        self.check_breakpoints()

    def check_breakpoints(self) -> None:
        debugger = self._session.debugger
        if event := debugger.breakpoints.take():
            self.pause()
            self._last_break = debugger, event
            debugger.choose("selection", event.target)
            self._state.is_open, self._state.opened_event = True, event
