"""Opening a room, and waiting in it until both pilots are ready."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from tui_shmup.play.live.messages import LONGEST_ROOM_NAME, LONGEST_WORD, SEATS, RoomView
from tui_shmup.play.live.room_client import RoomClient
from tui_shmup.store.names import LONGEST_NAME
from tui_shmup.ui.base import story
from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.play.status import PILOT_STYLES
from tui_shmup.ui.widgets.lines import Line, as_content, fit
from tui_shmup.ui.widgets.palette import ACCENT, GOLD, GOOD, KEY, LABEL, TEXT

POLL_SECONDS = 0.25
_SHIP_WIDTH = 8
_INPUT_CSS = "Input { background: $background; margin-bottom: 1; }"
_RULES = (
    "The score is shared. HP, bombs and power are your own. Stay inside the ring of a partner who is down to bring "
    "them back."
)


class NewRoomScreen(Dialog):
    DEFAULT_CSS = f"NewRoomScreen {_INPUT_CSS} NewRoomScreen Static {{ color: $label; }}"
    # With priority, the focus moves before the next key is routed. A word typed quickly must not end up in the name.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,shift+tab,up,down", "app.focus_next", priority=True)]

    def __init__(self, name: str, accept: Callable[[str, str], None]) -> None:
        """`accept` is given the room's name and its word, which may be empty."""
        super().__init__()
        self._accept = accept
        self._room_name = Input(name, max_length=LONGEST_ROOM_NAME, compact=True)
        self._word = Input(max_length=LONGEST_WORD, compact=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Open a room"
            box.border_subtitle = "enter opens · tab moves · esc closes"
            yield Static("Name")
            yield self._room_name
            yield Static("A word to keep strangers out, or nothing for a public room")
            yield self._word

    def on_input_submitted(self) -> None:
        if self.app.screen is self and self._room_name.value.strip():
            self.dismiss()
            self._accept(self._room_name.value.strip(), self._word.value.strip())

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.app.screen is self:
            event.stop()
            self.dismiss()


class RoomScreen(Dialog):
    """It stays under the play screen, so that the same two can fly again."""

    DEFAULT_CSS = f"RoomScreen {_INPUT_CSS} RoomScreen Static {{ margin: 1 0; }}"
    AUTO_FOCUS = ""

    def __init__(self, room: RoomClient, ships: Sequence[str], start: Callable[[], None]) -> None:
        """`start` is called once for each run, when it can be played."""
        super().__init__()
        self._room = room
        self._ships = ships
        self._start = start
        self._started_run: str | None = None
        self._text = Static()
        self._word = Input(max_length=LONGEST_WORD, compact=True, password=True)
        self._box = Vertical(self._text, self._word, classes="dialog")

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self._box.border_title = "Fly together"
        self.set_interval(POLL_SECONDS, self._room.poll)
        self._show()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:  # a rejoined run may have covered it already
            self._room.changed = self._show
            self._show()

    def on_unmount(self) -> None:
        self._room.leave(for_good=False)

    def leave(self) -> None:
        if self.app.screen is self:
            self._room.leave()
            self.dismiss()

    def on_input_submitted(self) -> None:
        self._room.try_word(self._word.value)
        self._word.clear()

    def on_key(self, event: events.Key) -> None:
        action = None if self._word.display else self.app.keymap.action_for(event)
        if event.key == "escape" or action == "quit":
            event.stop()
            self.leave()
        elif self._word.display:
            return
        elif event.key == "enter" or action == "fire":
            event.stop()
            self._confirm()
        elif action in ("left", "right"):
            ship = self._room.state.ship
            index = self._ships.index(ship) + (1 if action == "right" else -1) if ship in self._ships else 0
            self._room.update(ship=self._ships[index % len(self._ships)], ready=False)

    def _confirm(self) -> None:
        if self._room.refusal:
            self.leave()
        else:
            self._room.update(ready=True)

    def _show(self) -> None:
        if self.app.screen is not self:
            return
        room, view = self._room, self._room.view
        if view and view.run and room.stage_reached and view.run.id != self._started_run and not room.refusal:
            self._started_run = view.run.id
            self._start()
            return
        if room.refusal:
            lines: list[Line] = [[(room.refusal.reason, GOLD)]]
            self._box.border_subtitle = "esc closes"
        else:
            lines = self._describe(view) if view else [[(f"Entering {room.request.name}...", TEXT)]]
            self._box.border_subtitle = "enter: ready · ←→ ship · esc leaves"
        self._text.update(as_content(lines))
        asks_word = room.refusal.needs_word if room.refusal else view is None and self._word.has_focus
        self._word.display = asks_word
        self.set_focus(self._word if asks_word else None)

    def _describe(self, view: RoomView) -> list[Line]:
        kind = f"{view.mode} on {view.difficulty}{', behind a word' if view.has_word else ''}"
        lines: list[Line] = [[("ROOM ", LABEL), (view.name, KEY), (f"  {kind}", LABEL)], ()]
        for index, seat in enumerate(view.seats):
            ship = fit(seat.ship, _SHIP_WIDTH)
            lines.append(
                [
                    (f"P{index + 1} {fit(seat.name, LONGEST_NAME)} ", PILOT_STYLES[index]),
                    (f"◀ {ship}▶  ", KEY) if index == view.own_seat else (f"  {ship}   ", TEXT),
                    ("READY", KEY + GOOD) if seat.ready else ("choosing", LABEL),
                ]
            )
        if len(view.seats) < SEATS:
            lines += [[("P2 ", PILOT_STYLES[1]), ("Waiting for a partner", LABEL)]]
        prompt = "Waiting for your partner." if self._room.state.ready else "Press Enter when you are ready."
        about_ship = story.SHIPS.get(self._room.state.ship, "")
        return [*lines, (), [(about_ship, ACCENT)], (), [(_RULES, LABEL)], (), [(prompt, GOLD)]]
