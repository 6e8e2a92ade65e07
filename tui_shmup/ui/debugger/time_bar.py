"""Under the field: where in the run this is, and the buttons that move it."""

from functools import partial

from textual import events

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.ui.base.clock import clock_time
from tui_shmup.ui.debugger.pages.events import headline, kind_of
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import ButtonPanel, Callback, Row, Span
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT

TIME_BAR_HEIGHT = 3
_TRACK_LINE = 0


class TimeBar(ButtonPanel):
    DEFAULT_CSS = f"TimeBar {{ dock: bottom; height: {TIME_BAR_HEIGHT}; background: $surface; padding: 0 1; }}"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__()
        self._state = state

    def describe(self) -> None:
        self.show_rows([self._track(), self._buttons(), self._status()])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if under := self.button_under(event):
            under.callback()
            self.post_message(self.Pressed())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # Only sets the destination: the next frame goes there, however many moves come before it.
        if event.button and (under := self.button_under(event)) and under.line == _TRACK_LINE:
            under.callback()

    def _track(self) -> Row:
        session = self._state.session
        position, end = session.playback.position, session.timeline.end
        total = clock_time(end)
        last = max(self.size.width - 2 * len(total) - 3, 1)  # the track's last cell
        knob = round(last * position / end) if end else last
        track = [
            Span(
                "●" if cell == knob else "━" if cell < knob else "─",
                KEY if cell == knob else ACCENT if cell < knob else FAINT,
                partial(session.go_to, round(end * cell / last)),
            )
            for cell in range(last + 1)
        ]
        return [Span(f"{clock_time(position):>{len(total)}} "), *track, Span(f" {total}", LABEL)]

    def _buttons(self) -> Row:
        session = self._state.session
        label = self._state.keymap.label
        row = [
            *_key("{", partial(session.jump, -TICKS_PER_SECOND)),
            *_key("[", partial(session.step, -1)),
            *_key(label("pause"), session.toggle_pause, "resume" if session.pauses.by_player else "pause "),
            *_key("]", partial(session.step, 1)),
            *_key("}", partial(session.jump, TICKS_PER_SECOND)),
            Span(" "),
            *_key("-", partial(session.change_speed, -1)),
            Span(f"{_speed(session.playback.speed)} ", TEXT if session.playback.speed == 1 else GOLD),
            *_key("+", partial(session.change_speed, 1)),
        ]
        if session.timeline.outcome == "lost" and not session.timeline.in_past:
            row += _key(label("fatal_hit"), self._state.go_to_fatal_hit, "fatal hit")
        elif session.timeline.in_past and not session.playback.plays_back:
            row += _key(label("watch"), session.watch_recording, "watch")
        return row

    def _status(self) -> Row:
        session = self._state.session
        tick = Span(f" tick {session.game.tick}", TEXT)
        if event := self._state.broke_on:
            return [Span("BREAK", KEY + DANGER), tick, Span(f" {kind_of(type(event))[0]} {headline(event)}", GOLD)]
        if error := session.timeline.desync:
            return [self._mode(), tick, Span(f" differs from second {error.second}", DANGER)]
        return [
            self._mode(),
            tick,
            Span(f" {session.stage_label}", LABEL),
            Span(" ".join(sorted(session.timeline.marks)), GOLD),
        ]

    def _mode(self) -> Span:
        session = self._state.session
        if session.is_seeking:
            return Span("SEEKING", KEY + GOLD)
        if session.decided:
            return Span("CLEAR", KEY + GOOD) if session.game.outcome == "won" else Span("GAME OVER", KEY + DANGER)
        if session.pauses.by_player or self._state.holds_time:
            return Span("PAUSED", KEY + ACCENT)
        if session.at_rest:
            return Span("END", KEY + ACCENT)
        return Span("LIVE" if session.shows_present else "REPLAY", KEY + GOOD)


def _key(key: str, callback: Callback, word: str = "") -> Row:
    return [Span(f"{key} ", KEY, callback), *([Span(f"{word} ", LABEL, callback)] if word else [])]


def _speed(speed: float) -> str:
    return f"×{speed:.0f}" if speed >= 1 else f"1/{1 / speed:.0f}"
