"""Under the field: where in the run this is, and the buttons that move it."""

from collections.abc import Callable
from functools import partial

from textual import events

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.pages.events import headline, kind_of
from tui_shmup.ui.debugger.time_controls import TimeControls
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.buttons import Act, ButtonPanel, Piece, Row
from tui_shmup.ui.play.clock import clock_time

TIME_BAR_HEIGHT = 3
_TRACK_LINE = 0


class TimeBar(ButtonPanel):
    DEFAULT_CSS = f"TimeBar {{ dock: bottom; height: {TIME_BAR_HEIGHT}; background: $surface; padding: 0 1; }}"

    def __init__(self, desk: Desk, time: TimeControls, changed: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._time, self._changed = desk, time, changed

    def describe(self) -> None:
        self.show_rows([self._track(), self._buttons(), self._state()])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if under := self.button_under(event):
            under.act()
            self._changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # Only sets the destination: the next frame goes there, however many moves come before it.
        if event.button and (under := self.button_under(event)) and under.line == _TRACK_LINE:
            under.act()

    def _track(self) -> Row:
        session = self._desk.session
        position, end = session.transport.position, session.timeline.end
        total = clock_time(end)
        last = max(self.size.width - 2 * len(total) - 3, 1)  # the track's last cell
        knob = round(last * position / end) if end else last
        track = [
            Piece(
                "●" if cell == knob else "━" if cell < knob else "─",
                KEY if cell == knob else ACCENT if cell < knob else FAINT,
                partial(self._time.go_to, round(end * cell / last)),
            )
            for cell in range(last + 1)
        ]
        return [Piece(f"{clock_time(position):>{len(total)}} "), *track, Piece(f" {total}", LABEL)]

    def _buttons(self) -> Row:
        time, session, label = self._time, self._desk.session, self._desk.keymap.label
        row = [
            *_key("{", partial(time.jump, -TICKS_PER_SECOND)),
            *_key("[", partial(time.step, -1)),
            *_key(label("pause"), time.toggle, "resume" if time.paused else "pause "),
            *_key("]", partial(time.step, 1)),
            *_key("}", partial(time.jump, TICKS_PER_SECOND)),
            Piece(" "),
            *_key("-", partial(time.change_speed, -1)),
            Piece(f"{_speed(session.transport.speed)} ", TEXT if session.transport.speed == 1 else GOLD),
            *_key("+", partial(time.change_speed, 1)),
        ]
        if session.timeline.outcome == "lost" and not session.timeline.in_past:
            row += _key(label("fatal_hit"), time.go_to_fatal_hit, "fatal hit")
        elif session.timeline.in_past and not session.transport.plays_back:
            row += _key(label("watch"), time.watch, "watch")
        return row

    def _state(self) -> Row:
        session = self._desk.session
        tick = Piece(f" tick {session.game.tick}", TEXT)
        if event := self._time.broke_on:
            return [Piece("BREAK", KEY + DANGER), tick, Piece(f" {kind_of(type(event))[0]} {headline(event)}", GOLD)]
        if error := session.timeline.desync:
            return [self._mode(), tick, Piece(f" differs from second {error.second}", DANGER)]
        return [
            self._mode(),
            tick,
            Piece(f" {session.place}", LABEL),
            Piece(" ".join(sorted(session.timeline.marks)), GOLD),
        ]

    def _mode(self) -> Piece:
        session = self._desk.session
        if session.transport.destination is not None:
            return Piece("SEEKING", KEY + GOLD)
        if session.decided:
            return Piece("CLEAR", KEY + GOOD) if session.game.outcome == "won" else Piece("GAME OVER", KEY + DANGER)
        if self._time.paused or self._desk.holds_time:
            return Piece("PAUSED", KEY + ACCENT)
        if session.at_rest:
            return Piece("END", KEY + ACCENT)
        return Piece("REPLAY" if session.transport.plays_back else "LIVE", KEY + GOOD)


def _key(key: str, act: Act, word: str = "") -> Row:
    return [Piece(f"{key} ", KEY, act), *([Piece(f"{word} ", LABEL, act)] if word else [])]


def _speed(speed: float) -> str:
    return f"×{speed:.0f}" if speed >= 1 else f"1/{1 / speed:.0f}"
