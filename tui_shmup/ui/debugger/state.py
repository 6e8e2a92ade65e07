"""What the debugger's panels share: which is open, their settings, and any question that waits for an answer."""

from collections.abc import Callable
from typing import Literal

from tui_shmup.game.commands import Command
from tui_shmup.game.debug.debugger import Debugger, PickRole
from tui_shmup.game.debug.inspection import actor_at
from tui_shmup.geometry.trig import Point
from tui_shmup.play.session import Session
from tui_shmup.sim.state.events import CollisionEnter, CollisionLeave, Damaged, Died, Event, HealthChanged, LimitReached
from tui_shmup.sim.state.world import World
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.debugger.meter import Meter
from tui_shmup.ui.debugger.prompt import Prompt, whole_number

Page = Literal["HP", "Actors", "Inspect", "Why", "Pools", "Layers", "Events", "Break", "Cost", "Keys"]
_USUAL_KINDS = (CollisionEnter, CollisionLeave, HealthChanged, Damaged, Died, LimitReached)


class DebuggerState:
    def __init__(self, session: Session, *, is_open: bool) -> None:
        self.session = session
        self.is_open = is_open
        self.page: Page = "HP"
        self.keymap = Keymap({})
        self.meter = Meter()
        self.prompt: Prompt | None = None
        self.refusal: str | None = None  # what was wrong with the last answer
        self.problem: str | None = None  # why the level's files, as last saved, cannot be played
        self.choosing: PickRole = "selection"  # what the next actor picked will be
        self.crosshair: Point | None = None  # in the world, while picking on the field by keyboard
        self.actor_filter = ""
        self.open_groups: set[str] = set()
        self.logged_kinds: set[type[Event]] = set(_USUAL_KINDS)
        self.logs_selection_only = False
        self.opened_event: Event | None = None
        self._logging: object = None

    @property
    def debugger(self) -> Debugger:
        return self.session.debugger

    @property
    def world(self) -> World:
        return self.debugger.world

    @property
    def shows_time(self) -> bool:
        """Whether the time bar is under the field."""
        return self.is_open or self.session.timeline.is_replay

    @property
    def holds_time(self) -> bool:
        """Nobody can fly while typing or aiming."""
        return self.prompt is not None or self.crosshair is not None or self.choosing != "selection"

    def turn_to(self, page: Page) -> None:
        self.cancel()
        self.page = page

    def cancel(self) -> None:
        if self.choosing != "selection":
            self.page = "Why"
        self.prompt = self.refusal = self.crosshair = None
        self.choosing = "selection"

    def ask_for(self, role: PickRole) -> None:
        self.page, self.choosing = "Actors", role

    def pick(self, actor: int) -> None:
        """Picking the selection again opens it in the inspector."""
        again = self.choosing == "selection" and actor == self.debugger.selected
        self.debugger.choose(self.choosing, actor)
        self.cancel()
        if again:
            self.page = "Inspect"

    def pick_at(self, point: Point) -> None:
        if self.prompt and self.prompt.takes_place:
            self.prompt.text = f"{point[0]:.2f} {point[1]:.2f}"
            self.answer()
        elif (actor := actor_at(self.world, point)) is not None:
            self.pick(actor)
            if self.page not in ("Actors", "Why", "Events", "Break"):  # those make use of the selection
                self.page = "Inspect"

    def aim(self) -> None:
        """Start picking on the field by keyboard."""
        slot = self.world.slot_of.get(self.debugger.selected or 0)
        on_screen = slot is not None and self.world.on_screen(slot)
        self.crosshair = self.world.table.position(slot) if slot is not None and on_screen else self.world.camera.at

    def edit(self, command: Command) -> None:
        self.session.edit(command)

    def ask_amount(self, question: str, command: Callable[[int], Command]) -> None:
        self.prompt = Prompt(question, lambda text: self.edit(command(whole_number(text))))

    def ask_filter(self) -> None:
        def accept(text: str) -> None:
            self.actor_filter = text

        self.page, self.crosshair = "Actors", None
        self.prompt = Prompt("Name, layer or #id", accept, self.actor_filter, live=True)

    def drop_prompt(self) -> None:
        """Which also clears the filter, if that was being typed."""
        assert self.prompt
        self.prompt.change("")
        self.prompt = self.refusal = None

    def answer(self) -> None:
        assert self.prompt
        try:
            self.prompt.accept(self.prompt.text)
        except ValueError as error:
            self.refusal = str(error)
        else:
            self.prompt = self.refusal = None

    def tune_log(self) -> None:
        """Events are built for the log only while it is in view."""
        kinds = frozenset(self.logged_kinds if self.is_open and self.page == "Events" else ())
        actor = self.debugger.selected if self.logs_selection_only else None
        wanted = (self.debugger, self.session.playback.long_jumps, kinds, actor)
        if wanted != self._logging:
            self._logging = wanted
            self.debugger.listen(kinds, actor)
