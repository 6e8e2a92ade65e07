"""The debugger's side of the screen: tabs, the open panel and a line for questions."""

from functools import partial
from typing import get_args

from rich.style import Style
from textual import events

from tui_shmup.ui.debugger.pane import Pane
from tui_shmup.ui.debugger.prompt import Prompt
from tui_shmup.ui.debugger.rows import GAP, Rows, button, flowed, wrapped
from tui_shmup.ui.debugger.state import DebuggerState, Page
from tui_shmup.ui.widgets.buttons import ButtonPanel, Row, Span
from tui_shmup.ui.widgets.lines import ActionRequested
from tui_shmup.ui.widgets.palette import ACCENT, CHOSEN, DANGER, FAINT, GOLD, KEY, LABEL, TEXT

PAGE_KEYS: dict[str, Page] = dict(zip("1234567890", get_args(Page), strict=True))
_TABS_IN_A_ROW = 5
_OPEN_TAB = GOLD + Style(underline=True)
SPLIT_FROM = 40  # rows, from which the inspector stays open below the other panels
_WHEEL_ROWS = 2
_MOST_PROBLEM_ROWS = 6
_STILL_PLAYING = "This is the last good version."


class DebugPanel(ButtonPanel):
    DEFAULT_CSS = "DebugPanel { background: $surface; padding: 0 1; }"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__()
        self._state = state
        self._panes = {page: Pane() for page in PAGE_KEYS.values()}
        self._upper: Page = "Actors"  # what stays above the inspector
        self._areas: dict[Page, range] = {}  # the lines of each page in view

    @property
    def pane(self) -> Pane:
        """The pane that the keys work."""
        return self._panes[self._state.page]

    def describe(self) -> None:
        width, height = self.size
        if width < 1:  # it is hidden, or has yet to be laid out
            self.pane.clear()
            return
        from tui_shmup.ui.debugger.pages.registry import PAGES  # late, since most runs never open the debugger

        state = self._state
        lines = self._tabs()
        footer = self._footer(width)
        rule = [Span("─" * width, FAINT)]
        if footer:
            footer.insert(0, rule)
        if state.page != "Inspect":
            self._upper = state.page
        pages: list[Page] = [state.page]
        if height >= SPLIT_FROM and state.debugger.selected is not None:
            pages = [self._upper, "Inspect"]
        self._areas = {}
        for number, page in enumerate(pages):
            lines.append(rule)
            room = max((height - len(lines) - len(footer)) // (len(pages) - number), 1)
            rows = Rows(width)
            PAGES[page](state, rows)
            self._areas[page] = range(len(lines), len(lines) + room)
            lines += self._panes[page].view(rows, room, focused=page == state.page and not state.prompt)
        self.show_rows([*lines, *footer])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if under := self.button_under(event):
            if page := self._page_at(under.line):
                self._state.prompt = self._state.refusal = None
                self._state.page = page
                self.pane.point_at(under.line - self._areas[page].start, under.number)
            under.callback()
            self.post_message(self.Pressed())

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(event.y, -_WHEEL_ROWS)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(event.y, _WHEEL_ROWS)

    def _scroll(self, line: int, rows: int) -> None:
        self._panes[self._page_at(line) or self._state.page].scroll(rows)
        self.describe()

    def _page_at(self, line: int) -> Page | None:
        return next((page for page, area in self._areas.items() if line in area), None)

    def _tabs(self) -> list[Row]:
        rows: list[list[Span]] = [[], []]
        for number, (key, page) in enumerate(PAGE_KEYS.items()):
            callback = partial(self._state.turn_to, page)
            style = KEY + _OPEN_TAB if page == self._state.page else TEXT
            rows[number // _TABS_IN_A_ROW] += [Span(key, LABEL, callback), Span(page, style, callback), GAP]
        return [[*rows[0], Span("×", ACCENT, partial(self.post_message, ActionRequested("inspect")))], rows[1]]

    def _question(self, prompt: Prompt, width: int) -> list[Row]:
        """Lay out a prompt: its question, what has been typed, and buttons that answer it without a keyboard."""
        state = self._state
        typed = [Span("> ", GOLD), Span(prompt.text[-(width - 3) :], KEY), Span(" ", CHOSEN)]
        choices = [button(choice, partial(state.answer_with, choice)) for choice in prompt.choices]
        keypad = [Span(key, ACCENT, partial(prompt.type, key)) for key in prompt.keypad]
        buttons = [button("←", prompt.erase), button("ok", state.answer), button("esc", state.drop_prompt)]
        return [[Span(prompt.question, GOLD)], typed, *flowed([*choices, *keypad, *buttons], width)]

    def _footer(self, width: int) -> list[Row]:
        """Lay out whatever the debugger is asking for or waiting on."""
        state = self._state
        label = state.keymap.label
        if state.prompt:
            return [*wrapped(state.refusal or "", DANGER, width), *self._question(state.prompt, width)]
        if state.prefab_to_spawn:
            hint = f"Click the field to spawn {state.prefab_to_spawn}, or aim with the arrows and Enter. Esc ends."
            return [*wrapped(state.refusal or "", DANGER, width), *wrapped(hint, GOLD, width)]
        if state.crosshair:
            actor = state.debugger.actor_at(state.crosshair)
            found = "Nothing here." if actor is None else f"Enter picks {state.debugger.label(actor)}."
            return [*wrapped(found, KEY, width), *wrapped("Arrows aim. Esc ends.", GOLD, width)]
        if state.choosing != "selection":
            return wrapped(
                f"Choose the {state.choosing}, here or on the field ({label('pick')}). Esc ends.", GOLD, width
            )
        if state.refusal:
            return wrapped(state.refusal, DANGER, width)
        if state.reloading:
            return wrapped(f"Playing the run again on the saved level: {state.reloading.progress:.0%}", GOLD, width)
        if state.problem:
            return wrapped(state.problem, DANGER, width)[:_MOST_PROBLEM_ROWS] + wrapped(_STILL_PLAYING, GOLD, width)
        return []
