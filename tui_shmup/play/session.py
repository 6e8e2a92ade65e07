"""One player at one game: the loop's body, with no widgets and no clock."""

from collections.abc import Callable

from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.commands import Command
from tui_shmup.game.debug.breakpoints import Breakpoints
from tui_shmup.game.debug.debugger import Debugger
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.game.views import HudView, hud_view
from tui_shmup.geometry.trig import Point
from tui_shmup.play.playback import Playback
from tui_shmup.play.status import RunStatus
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.sim.state.events import LimitReached
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.ui.controls.controls import Controls, Handling

AFTERMATH_TICKS = 90  # the last explosion plays out before the picture rests


class Session:
    def __init__(self, new_game: Callable[[], Game], *, rewind_budget: int = REWIND_BYTES) -> None:
        """`rewind_budget` is bytes."""
        self._new_game, self._rewind_budget = new_game, rewind_budget
        self.controls = Controls()
        self.pointer: Point | None = None  # where the mouse is steering to, relative to the camera
        self.warnings: list[str] = []  # each different message about a runaway pattern
        self._breakpoints = Breakpoints()  # they last from one try to the next
        self._begin(Look())

    @property
    def game(self) -> Game:
        """At the tick on show. Going back in time replaces it."""
        return self.timeline.game

    @property
    def place(self) -> str:
        """Which part of a longer run this is, if it is one."""
        return ""

    @property
    def hud(self) -> HudView:
        return hud_view(world_of(self.game))

    @property
    def decided(self) -> bool:
        return self.game.outcome != "playing"

    @property
    def is_over(self) -> bool:
        """Decided, with no stage to follow."""
        return self.decided

    @property
    def status(self) -> RunStatus:
        return RunStatus()

    @property
    def at_rest(self) -> bool:
        return self._aftermath >= AFTERMATH_TICKS

    def restart(self) -> None:
        self._begin_again()

    def next_stage(self) -> None:
        """Only while `status` has a next level."""
        raise NotImplementedError

    def keep_run(self) -> None:
        """Called when the run is over or is left. This kind of session keeps nothing."""

    def tick(self) -> None:
        if self.playback.plays_back:
            self.renderer.advance(*self.timeline.advance())
        else:
            self._play_tick()
        self.debugger.look()

    def step_by_hand(self) -> None:
        """One tick while paused, which is as much help as slow motion."""
        if not self.decided and not self.playback.plays_back:
            self.timeline.mark("slowed")
        self.tick()

    def edit(self, command: Command) -> None:
        """Raises ValueError for a bad value."""
        self.debugger.edit(command)
        self._aftermath = 0

    def go_to(self, tick: int) -> None:
        """Set out for a tick that has been played. `travel` gets there."""
        self.playback.go_to(tick)

    def travel(self, seconds: float) -> None:
        before = self.game
        self.playback.travel(seconds)
        if self.game is not before:
            self.renderer.close()
            self._show(self.renderer.look)

    def _new_timeline(self) -> Timeline:
        return Timeline(self._new_game(), budget=self._rewind_budget)

    def _begin(self, look: Look) -> None:
        self.timeline = self._new_timeline()
        self.debugger = Debugger(self.timeline, self._breakpoints)
        self.playback = Playback(self.debugger)
        self._show(look)

    def _begin_again(self) -> None:
        self.renderer.close()
        self._begin(self.renderer.look)

    def _show(self, look: Look) -> None:
        self.game.on(LimitReached, self._warn)
        self.renderer = Renderer(self.game, look)
        self._aftermath = 0
        self.controls.let_go()

    def _play_tick(self) -> None:
        pilot_input = NO_INPUT
        if self.decided:
            self._aftermath += 1
        else:
            pilot_input = self._next_input()
            if self.playback.speed < 1:
                self.timeline.mark("slowed")
        self.timeline.step(pilot_input)
        self.renderer.advance(pilot_input)
        if self.is_over:
            self.keep_run()

    def _next_input(self) -> Input:
        return self.controls.next_input(self._handling())

    def _warn(self, event: LimitReached) -> None:
        message = event.message
        for path in self.game.level.paths:  # a toast has no room for folders
            if message.startswith(f"{path}:"):
                message = path.name + message.removeprefix(str(path))
        if message not in self.warnings:
            self.warnings.append(message)

    def _handling(self) -> Handling:
        world = world_of(self.game)
        slot = next((world.slot_of[pilot] for pilot in world.pilots if pilot in world.slot_of), None)
        if slot is None:
            return Handling(0, 0)
        pilot, (x, y) = world.table.info(slot).blueprint.spec.pilot, world.table.position(slot)
        assert pilot
        to_pointer = None
        if self.pointer is not None:
            to_pointer = (world.camera.at[0] + self.pointer[0] - x, world.camera.at[1] + self.pointer[1] - y)
        return Handling(pilot.speed / TICKS_PER_SECOND, pilot.speed * pilot.focus / TICKS_PER_SECOND, to_pointer)
