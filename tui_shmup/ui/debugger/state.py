"""What the debugger's panels share: which is open, their settings, and any question that waits for an answer."""

from collections.abc import Callable, Sequence
from typing import Literal

from tui_shmup.game.authoring.resimulation import Resimulation
from tui_shmup.game.commands import Command, RefusedError, Spawn
from tui_shmup.game.debug.breakpoints import Breakpoints
from tui_shmup.game.debug.debugger import Debugger, PickRole
from tui_shmup.geometry.trig import Point
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.session import Session
from tui_shmup.sim.state.events import CollisionEnter, CollisionLeave, Damaged, Died, Event, HealthChanged, LimitReached
from tui_shmup.sim.state.inputs import Input
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.debugger.meter import Meter
from tui_shmup.ui.debugger.prompt import Prompt, whole_number

Page = Literal["HP", "Actors", "Inspect", "Why", "Pools", "Layers", "Events", "Break", "Cost", "Keys"]
_USUAL_KINDS = (CollisionEnter, CollisionLeave, HealthChanged, Damaged, Died, LimitReached)


class DebuggerState(SessionObserver):
    """Follows a session with a `Debugger` for each stage, and pauses it at a breakpoint."""

    def __init__(self, session: Session, *, is_open: bool) -> None:
        self.session = session
        self.is_open = is_open
        self.page: Page = "HP"
        self.keymap = Keymap({})
        self.meter = Meter()
        self.prompt: Prompt | None = None
        self.refusal: str | None = None  # what was wrong with the last answer or edit
        self.problem: str | None = None  # why the level's files, as last saved, cannot be played
        self.reloading: Resimulation | None = None  # the run, on its way to a newly saved version of the level
        self.choosing: PickRole = "selection"  # what the next actor picked will be
        self.crosshair: Point | None = None  # in the world, while picking on the field by keyboard
        self.lists_prefabs = False  # the Actors page offers prefabs to spawn, in place of the tree
        self.prefab_to_spawn: str | None = None  # where the field is next picked
        self.actor_filter = ""
        self.open_groups: set[str] = set()
        self.logged_kinds: set[type[Event]] = set(_USUAL_KINDS)
        self.logs_selection_only = False
        self.offers_all_kinds = False  # of event, to log
        self.opened_event: Event | None = None
        self._logging: object = None
        self._breakpoints = Breakpoints()  # they last from one try to the next
        self._last_break: Event | None = None
        session.observe(self)

    def stage_started(self) -> None:
        self.debugger = Debugger(self.session.timeline, self._breakpoints)
        self._last_break = None

    def game_replaced(self) -> None:
        self.debugger.sample()
        self._breakpoints.take()  # ticks that a seek only passed through stop nothing

    def ticked(self, inputs: Sequence[Input]) -> None:
        self.debugger.sample(skip_lasting=not self.is_open)
        self._last_break = None  # after an edit, the same tick may come again without its event
        if (event := self._breakpoints.take()) and self.session.policy.may_pause:
            self.session.pause()
            self.debugger.choose("selection", event.target)
            self._last_break = self.opened_event = event
            self.is_open = True

    @property
    def broke_on(self) -> Event | None:
        """The event that play is stopped at."""
        event = self._last_break
        return event if event and self.session.pauses.by_player and event.tick == self.session.game.tick else None

    @property
    def shows_time(self) -> bool:
        """Whether the time bar is under the field."""
        return self.is_open or (self.session.timeline.is_replay and not self.session.status.is_watched_live)

    @property
    def holds_time(self) -> bool:
        """Whether play must wait, for a reload, or because the keys are busy typing or picking an actor."""
        return bool(self.reloading or self.prompt or self.crosshair) or self.choosing != "selection"

    def turn_to(self, page: Page) -> None:
        self.cancel()
        self.page = page
        self.lists_prefabs = False

    def cancel(self) -> None:
        """Stop waiting for an answer, a place or an actor."""
        if self.choosing != "selection":
            self.page = "Why"
        self.prompt = self.refusal = self.crosshair = self.prefab_to_spawn = None
        self.choosing = "selection"

    def ask_for(self, role: PickRole) -> None:
        """Show the tree, and take the next actor picked as the attacker or the target."""
        self.turn_to("Actors")
        self.choosing = role

    def list_prefabs(self) -> None:
        self.turn_to("Actors")
        self.lists_prefabs = True

    def ask_where_to_spawn(self, prefab: str) -> None:
        self.prefab_to_spawn = prefab
        self.crosshair = self.debugger.camera

    def pick(self, actor: int) -> None:
        """Choose an actor. Picking the selection again opens it in the inspector."""
        again = self.choosing == "selection" and actor == self.debugger.selected
        self.debugger.choose(self.choosing, actor)
        self.cancel()
        if again:
            self.page = "Inspect"

    def pick_at(self, point: Point) -> None:
        """Use a point of the field: as the place that is being asked for, or else to choose the actor there."""
        if self.prompt and self.prompt.takes_place:
            self.answer_with(f"{point[0]:.2f} {point[1]:.2f}")
        elif self.prefab_to_spawn:
            self._spawn(self.prefab_to_spawn, point)
        elif (actor := self.debugger.actor_at(point)) is not None:
            self.pick(actor)
            if self.page not in ("Actors", "Why", "Events", "Break"):  # those make use of the selection
                self.page = "Inspect"

    def aim(self) -> None:
        """Start picking on the field by keyboard."""
        self.crosshair = self.debugger.position_on_screen(self.debugger.selected or 0) or self.debugger.camera

    def edit(self, command: Command) -> None:
        """Give the game a command, or else set `refusal`."""
        self.debugger.sample()  # the command may release an actor that is on show
        self.refusal = None
        try:
            self.session.edit(command)
        except RefusedError as error:
            self.refusal = str(error)
        self._breakpoints.take()

    def go_to_fatal_hit(self) -> None:
        """Seek the last death of a pilot by way of the end, since a replay's is known only once it has been played."""
        session, debugger = self.session, self.debugger

        def seek_back() -> None:
            if hit := debugger.endings.fatal_hit:
                session.go_to(hit.struck_at, lambda: debugger.go_to_fatal_hit(hit))

        session.pause()
        session.go_to(session.timeline.end, seek_back)
        self.is_open = True
        self.turn_to("Inspect")

    def ask_amount(self, question: str, command: Callable[[int], Command]) -> None:
        """Ask for a whole number, and give the game the command that is made from it."""
        self.prompt = Prompt(question, lambda text: self.edit(command(whole_number(text))))

    def ask_filter(self) -> None:
        def accept(text: str) -> None:
            self.actor_filter = text

        self.page = "Actors"
        self.crosshair = self.prefab_to_spawn = None
        self.prompt = Prompt("Name, layer or #id", accept, self.actor_filter, live=True, keypad="")

    def drop_prompt(self) -> None:
        """Close the prompt, and clear the filter if that was being typed."""
        assert self.prompt
        self.prompt.change("")
        self.prompt = self.refusal = None

    def answer_with(self, text: str) -> None:
        assert self.prompt
        self.prompt.text = text
        self.answer()

    def answer(self) -> None:
        """Hand in what has been typed. If it is refused, the prompt stays open."""
        assert self.prompt
        self.refusal = None
        try:
            self.prompt.accept(self.prompt.text)
        except RefusedError as error:
            self.refusal = str(error)
        if self.refusal is None:
            self.prompt = None

    def tune_log(self) -> None:
        """Tell the log which events to collect: none unless it is in view, since building them takes time."""
        kinds = frozenset(self.logged_kinds if self.is_open and self.page == "Events" else ())
        actor = self.debugger.selected if self.logs_selection_only else None
        wanted = (self.debugger, self.session.playback.long_jumps, kinds, actor)
        if wanted != self._logging:
            self._logging = wanted
            self.debugger.listen(kinds, actor)

    def _spawn(self, prefab: str, at: Point) -> None:
        """Spawn a prefab and select the new actor."""
        actor = self.debugger.next_id
        self.edit(Spawn(prefab, at, None))
        if self.refusal is None:
            self.debugger.choose("selection", actor)
            self.cancel()
