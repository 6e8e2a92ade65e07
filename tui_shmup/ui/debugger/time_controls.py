"""What the time keys and the time bar's buttons do."""

from tui_shmup.game.investigation import Investigation
from tui_shmup.sim.events import Event
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.play.pauses import Pauses


class TimeControls:
    def __init__(self, desk: Desk, pauses: Pauses) -> None:
        self._desk, self._session, self._pauses = desk, desk.session, pauses
        self._last_break: tuple[Investigation, Event] | None = None

    @property
    def paused(self) -> bool:
        return self._pauses.by_player

    @property
    def broke_on(self) -> Event | None:
        """The event that play is stopped at."""
        if self._last_break and self.paused:
            investigation, event = self._last_break
            if investigation is self._session.investigation and event.tick == self._session.game.tick:
                return event
        return None

    def pause(self) -> None:
        self._pauses.by_player = True
        self._session.transport.watch(False)
        self._session.controls.let_go()

    def toggle(self) -> None:
        if self.paused:
            self._pauses.by_player = False
        else:
            self.pause()

    def step(self, ticks: int) -> None:
        """Forward from the end plays a new tick."""
        self.pause()
        transport = self._session.transport
        if ticks > 0 and transport.position == self._session.game.tick == self._session.timeline.end:
            self._session.step_by_hand()
            self.check_breakpoints()
        else:
            self._session.go_to(transport.position + ticks)

    def jump(self, ticks: int) -> None:
        self.go_to(self._session.transport.position + ticks)

    def go_to(self, tick: int) -> None:
        """A replay carries on from there. Play stops, since its next tick would drop the future."""
        if not self._session.timeline.is_replay:
            self.pause()
        self._session.go_to(tick)

    def change_speed(self, steps: int) -> None:
        self._session.transport.change_speed(steps)

    def watch(self) -> None:
        if self._session.timeline.in_past:
            self._pauses.by_player = False
            self._session.transport.watch(True)

    def go_to_fatal_hit(self) -> None:
        self.pause()
        self._session.transport.go_to_fatal_hit()
        self._desk.is_open = True
        self._desk.turn_to("Inspect")

    def play_tick(self) -> None:
        """One tick of running time. It stops at a breakpoint, and where watching catches up with the run."""
        was_watching = self._session.transport.plays_back
        self._session.tick()
        if was_watching and not self._session.transport.plays_back:
            self.pause()
        self.check_breakpoints()

    def check_breakpoints(self) -> None:
        investigation = self._session.investigation
        if event := investigation.breakpoints.take():
            self.pause()
            self._last_break = investigation, event
            investigation.choose("selection", event.target)
            self._desk.is_open, self._desk.opened_event = True, event
