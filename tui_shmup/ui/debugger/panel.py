"""The debugger's side of the screen: tabs, the open panel and a line for questions."""

from collections.abc import Callable
from functools import partial
from string import digits

from rich.style import Style
from textual import events

from tui_shmup.game.inspection import actor_at
from tui_shmup.ui.debugger.desk import Desk, Page
from tui_shmup.ui.debugger.pages import actors, breaks, cost, health, inspector, keys, layers, pools, why
from tui_shmup.ui.debugger.pages.events import events_page
from tui_shmup.ui.debugger.pane import Pane
from tui_shmup.ui.debugger.rows import GAP, Rows, button, wrapped
from tui_shmup.ui.palette import ACCENT, CHOSEN, DANGER, FAINT, GOLD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.buttons import ButtonPanel, Piece, Row

_PAGES: dict[Page, Callable[[Desk, Rows], None]] = {
    "HP": health.health_page,
    "Actors": actors.actors_page,
    "Inspect": inspector.inspector_page,
    "Why": why.why_page,
    "Pools": pools.pools_page,
    "Layers": layers.layers_page,
    "Events": events_page,
    "Break": breaks.breaks_page,
    "Cost": cost.cost_page,
    "Keys": keys.keys_page,
}
PAGE_KEYS = dict(zip("1234567890", _PAGES, strict=True))
_TABS_IN_A_ROW = 5
_OPEN_TAB = GOLD + Style(underline=True)
SPLIT_FROM = 40  # rows, from which the inspector stays open below the other panels
_WHEEL_ROWS = 2
_MOST_PROBLEM_ROWS = 6
_STILL_PLAYING = "This is the last good version."


class DebugPanel(ButtonPanel):
    DEFAULT_CSS = "DebugPanel { background: $surface; padding: 0 1; }"

    def __init__(self, desk: Desk, changed: Callable[[], None], close: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._changed, self._close = desk, changed, close
        self._panes = {page: Pane() for page in _PAGES}
        self._upper: Page = "Actors"  # what stays above the inspector
        self._areas: dict[Page, range] = {}  # the lines of each page in view

    @property
    def pane(self) -> Pane:
        """The one that the keys work."""
        return self._panes[self._desk.page]

    def describe(self) -> None:
        width, height = self.size
        if width < 1:
            return
        desk, lines, footer = self._desk, self._tabs(), self._footer(width)
        rule = [Piece("─" * width, FAINT)]
        if footer:
            footer.insert(0, rule)
        if desk.page != "Inspect":
            self._upper = desk.page
        pages: list[Page] = [desk.page]
        if height >= SPLIT_FROM and desk.investigation.selected is not None:
            pages = [self._upper, "Inspect"]
        self._areas = {}
        for number, page in enumerate(pages):
            lines.append(rule)
            room = max((height - len(lines) - len(footer)) // (len(pages) - number), 1)
            rows = Rows(width)
            _PAGES[page](desk, rows)
            self._areas[page] = range(len(lines), len(lines) + room)
            lines += self._panes[page].view(rows, room, focused=page == desk.page and not desk.prompt)
        self.show_rows([*lines, *footer])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if under := self.button_under(event):
            if page := self._page_at(under.line):
                self._desk.prompt = self._desk.refusal = None
                self._desk.page = page
                self.pane.point_at(under.line - self._areas[page].start, under.number)
            under.act()
            self._changed()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(event.y, -_WHEEL_ROWS)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(event.y, _WHEEL_ROWS)

    def _scroll(self, line: int, rows: int) -> None:
        self._panes[self._page_at(line) or self._desk.page].scroll(rows)
        self.describe()

    def _page_at(self, line: int) -> Page | None:
        return next((page for page, area in self._areas.items() if line in area), None)

    def _tabs(self) -> list[Row]:
        rows: list[list[Piece]] = [[], []]
        for number, (key, page) in enumerate(PAGE_KEYS.items()):
            act = partial(self._desk.turn_to, page)
            style = KEY + _OPEN_TAB if page == self._desk.page else TEXT
            rows[number // _TABS_IN_A_ROW] += [Piece(key, LABEL, act), Piece(page, style, act), GAP]
        return [[*rows[0], Piece("×", ACCENT, self._close)], rows[1]]

    def _footer(self, width: int) -> list[Row]:
        desk, label = self._desk, self._desk.keymap.label
        if prompt := desk.prompt:
            typed = [Piece("> ", GOLD), Piece(prompt.text[-(width - 3) :], KEY), Piece(" ", CHOSEN)]
            keypad = [] if prompt.live else [Piece(f"{key} ", ACCENT, partial(prompt.type, key)) for key in digits]
            buttons = [*keypad, button("←", prompt.erase), button("ok", desk.answer), button("esc", desk.drop_prompt)]
            return [*wrapped(desk.refusal or "", DANGER, width), [Piece(prompt.question, GOLD)], typed, buttons]
        if desk.crosshair:
            actor = actor_at(desk.world, desk.crosshair)
            found = "Nothing here." if actor is None else f"Enter picks {desk.investigation.label(actor)}."
            return [*wrapped(found, KEY, width), *wrapped("Arrows aim. Esc ends.", GOLD, width)]
        if desk.choosing != "selection":
            return wrapped(
                f"Choose the {desk.choosing}, here or on the field ({label('pick')}). Esc ends.", GOLD, width
            )
        if desk.problem:
            return wrapped(desk.problem, DANGER, width)[:_MOST_PROBLEM_ROWS] + wrapped(_STILL_PLAYING, GOLD, width)
        return []
