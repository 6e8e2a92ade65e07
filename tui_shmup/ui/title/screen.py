"""The first screen: Enter starts the first thing on its menu."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widgets import OptionList, Static

from tui_shmup.content.errors import ContentError
from tui_shmup.game.results import SavedRun
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.base import story
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.clock import TICK
from tui_shmup.ui.base.screens import AnimatedScreen
from tui_shmup.ui.menus.help import HelpScreen
from tui_shmup.ui.title.attract import AttractMode
from tui_shmup.ui.widgets.field import FieldView
from tui_shmup.ui.widgets.guide import glossary_lines, guide_lines
from tui_shmup.ui.widgets.layout import left_panel_width, split_window
from tui_shmup.ui.widgets.lines import Line, as_content, fit
from tui_shmup.ui.widgets.menu import Menu

FRAME_TICKS = 3  # the demo is drawn at a third of the game's rate
VALUE_WIDTH = 7
GUIDE_MARGIN = 3  # columns of padding and border
MOST_SAVED_RUNS = 3  # on the menu
ROOMY_FROM, TIGHT_BELOW = 12, 6  # rows that the menu leaves
LOOK_UP_SECONDS = 3.0  # for which keys are held back, so that an early Enter cannot start over a saved run
_SETTINGS = {"ship": ("Ship", story.SHIPS), "difficulty": ("Skill", story.DIFFICULTIES)}  # by the setting's name

MenuChoice = Literal[
    "campaign",
    "practice",
    "endless",
    "daily",
    "levels",
    "rush",
    "two",
    "rooms",
    "players",
    "scores",
    "replays",
    "settings",
]


class _Item(Struct, frozen=True):
    choice: MenuChoice
    label: str
    about: str
    action: str | None = None  # whose key also opens it


_ITEMS = (
    _Item("campaign", "Campaign", story.OPENING),
    _Item("practice", "Practice", "Any stage or boss phase that you have reached."),
    _Item("endless", "Endless", "The waves never stop, and each is harder than the last."),
    _Item("daily", "Daily run", "The same waves for everyone on {today}, UTC."),
    _Item("levels", "Levels", "The lesson, the ascent and other single levels."),
    _Item("rush", "Boss rush", "Each stage's boss in turn, from full power."),
    _Item("two", "Two players", "The campaign or endless for two, at this keyboard."),
    _Item("rooms", "Fly together", "Open a room for two, or join one."),
    _Item("players", "Watch", "Follow anyone who is playing, with the debugger if you like."),
    _Item("scores", "High scores", "The boards. Every run on them can be watched."),
    _Item("replays", "Replays", "Your latest runs.", "watch"),
    _Item("settings", "Settings", "Steering, colours and keys.", "settings"),
)


class TitleScreen(AnimatedScreen):
    DEFAULT_CSS = """
    TitleScreen { overflow: hidden; }
    TitleScreen > Horizontal { align-horizontal: center; }
    TitleScreen FieldView { width: 100%; height: 100%; }
    TitleScreen #playing-now { layer: above; dock: bottom; display: none; background: $surface; }
    TitleScreen #field-box { layers: base above; }
    TitleScreen #side { background: $surface; border-left: solid $faint; }
    TitleScreen #guide { height: 100%; padding: 1 1; background: $surface; border-right: solid $faint; }
    TitleScreen Static { padding: 0 1; color: $label; }
    TitleScreen #name { color: $foreground; text-style: bold; display: none; }
    TitleScreen .roomy #name, TitleScreen .roomy #keys { margin: 1 0; display: block; }
    TitleScreen Menu, TitleScreen Menu:focus { height: auto; text-wrap: nowrap; text-overflow: clip; }
    TitleScreen #about { height: 1fr; margin-top: 1; color: $accent; }
    TitleScreen .tight #about { margin-top: 0; }
    TitleScreen .tight #keys { display: none; }
    """
    app = getters.app(BaseApp)

    class Chosen(Message):
        """The player has picked a line of the menu."""

        def __init__(self, screen: "TitleScreen", choice: MenuChoice) -> None:
            super().__init__()
            self.screen = screen
            self.choice = choice

    class Continued(Message):
        """The player has picked a saved run."""

        def __init__(self, screen: "TitleScreen", run: SavedRun) -> None:
            super().__init__()
            self.screen = screen
            self.run = run

    def __init__(
        self, catalogue: Catalogue, find_saved_runs: Callable[[], Future[list[SavedRun]]], *, in_arcade: bool = False
    ) -> None:
        super().__init__()
        self._in_arcade = in_arcade
        self._items = self._available_items(reports_releases=False)
        self.playing_now = Static(id="playing-now")
        self._find_saved_runs = find_saved_runs
        self._saved: list[SavedRun] = []  # they come before the items
        self._just_mounted = True
        self._frame_timer: Timer | None = None
        self._catalogue = catalogue
        self.attract = AttractMode(catalogue)
        self.field = FieldView()
        self._menu = Menu(*self._rows())
        self._about = Static(id="about", markup=False)
        self._keys = Static(id="keys")
        self._guide = Static(id="guide")
        self._field_box = Container(self.field, self.playing_now, id="field-box")
        self._side_box = Vertical(Static("tui-shmup", id="name"), self._menu, self._about, self._keys, id="side")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._guide, self._field_box, self._side_box)

    async def on_mount(self) -> None:
        self.app.sound.enter(self, "title")
        await self.look_for_saved_runs()
        self.app.keep_drawn(self, self.redraw)
        self._arrange()
        if self.app.realtime:
            self.call_after_refresh(self._start_frames)

    def on_resize(self) -> None:
        self._arrange()

    def on_screen_suspend(self) -> None:
        if self._frame_timer:
            self._frame_timer.pause()

    async def on_screen_resume(self) -> None:
        if self._frame_timer:
            self._frame_timer.reset()
        if not self._just_mounted:
            await self.look_for_saved_runs()
        self._just_mounted = False
        self.attract.wake()
        self._describe()
        self.redraw()

    def run_frame(self, ticks: int = FRAME_TICKS) -> None:
        """On a link with no room the demo slows down, so the menu stays quick."""
        self._update_items()
        watched = self.app.screen is self and self.app.app_focus and self.attract.is_awake
        connection = connection_of(self.app)
        if watched and not connection.stalled() and connection.has_room():
            self.attract.advance(ticks, self.app.settings.ship)
            self.redraw()

    def redraw(self) -> None:
        if self.field.size.area:
            self.field.show(self.attract.draw(*self.field.size, self.app.look))

    def pause(self) -> None:
        self.attract.rest()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is not self:
            return
        index = event.option_index - len(self._saved)
        if index < 0:
            self.post_message(self.Continued(self, self._saved[event.option_index]))
        elif index < len(self._items):
            self.post_message(self.Chosen(self, self._items[index].choice))
        else:
            self._cycle(1)

    def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if self.app.screen is not self:  # typed ahead of the screen that an earlier key opened
            return
        self.attract.wake()
        if item := next((item for item in self._items if action and item.action == action), None):
            self.post_message(self.Chosen(self, item.choice))
        elif action == "fire":
            self._menu.action_select()
        elif step := self.app.keymap.step_sideways(event):
            self._cycle(step)
        elif action == "help":
            self.app.push_screen(HelpScreen())
        elif action == "quit":
            self.app.exit()
        else:
            self._menu.follow(action, event)

    def _start_frames(self) -> None:
        self._frame_timer = self.set_interval(FRAME_TICKS * TICK, self.run_frame, pause=self.app.screen is not self)

    def _available_items(self, *, reports_releases: bool) -> list[_Item]:
        offered = {
            "rooms": self._in_arcade,
            "players": self._in_arcade,
            "two": reports_releases and not self._in_arcade,
        }
        return [item for item in _ITEMS if offered.get(item.choice, True)]

    def _update_items(self) -> None:
        """Offer two players once the terminal has shown that it reports key releases."""
        items = self._available_items(reports_releases=connection_of(self.app).reports_releases)
        if items != self._items:
            highlighted = self._row_subjects()[self._menu.highlighted or 0]
            self._items = items
            self._menu.set_options(self._rows())
            self._fit_menu()
            subjects = self._row_subjects()
            self._menu.highlighted = subjects.index(highlighted) if highlighted in subjects else 0
            self._describe()

    def _row_subjects(self) -> list[SavedRun | _Item | str]:
        """List what each row of the menu stands for."""
        return [*self._saved, *self._items, *_SETTINGS]

    def _rows(self) -> list[Content | None]:
        saved = [Content.assemble(" Continue ", (run.board.mode, "italic")) for run in self._saved]
        return [*saved, *(Content(f" {item.label}") for item in self._items), None, *(Content() for _ in _SETTINGS)]

    async def look_for_saved_runs(self) -> None:
        answer = self._find_saved_runs()
        if not answer.done():
            await asyncio.wait([asyncio.wrap_future(answer)], timeout=LOOK_UP_SECONDS)
        when_answered(self, answer, self._offer_saved_runs)

    def _offer_saved_runs(self, saved: list[SavedRun]) -> None:
        """Put them at the top of the menu, with the cursor on the first if that one is new or has moved on."""
        saved = saved[:MOST_SAVED_RUNS]
        if saved == self._saved:
            return
        item = (self._menu.highlighted or 0) - len(self._saved)
        goes_to_top = item < 0 or bool(saved and saved[0] not in self._saved)
        self._saved = saved
        self._menu.set_options(self._rows())
        self._fit_menu()
        self._menu.highlighted = 0 if goes_to_top else item + len(saved)
        self._describe()

    def _about_highlighted_row(self) -> str:
        row = self._menu.highlighted or 0
        if row < len(self._saved):
            return self._saved[row].description
        item = self._items[row - len(self._saved)]
        if any(run.board.mode == item.choice for run in self._saved):
            return "A new run ends your saved one, whose score stands."
        return item.about.format(today=datetime.now(UTC).date())

    def _highlighted_setting(self) -> str | None:
        index = (self._menu.highlighted or 0) - len(self._saved) - len(self._items)
        return list(_SETTINGS)[index] if index >= 0 else None

    def _cycle(self, step: int) -> None:
        """Anywhere but on its own row, left and right change the ship."""
        name = self._highlighted_setting() or "ship"
        values = self._ships() if name == "ship" else list(story.DIFFICULTIES)
        if not values:
            return
        present = getattr(self.app.settings, name)
        index = values.index(present) + step if present in values else 0
        self.app.change_settings(replace(self.app.settings, **{name: values[index % len(values)]}))
        if name == "ship":
            self.attract.start_scene_again()
        self._describe(name)

    def _ships(self) -> Sequence[str]:
        try:
            return self._catalogue.stages[0].ships if self._catalogue.stages else ()
        except ContentError:  # whoever tries to play that stage is told why
            return ()

    def _describe(self, setting: str | None = None) -> None:
        settings, label = self.app.settings, self.app.keymap.label
        for row, (name, (title, _)) in enumerate(_SETTINGS.items(), start=len(self._saved) + len(self._items)):
            value = fit(getattr(settings, name), VALUE_WIDTH)
            self._menu.replace_option_prompt_at_index(row, Content.assemble(f" {title:6}◀ ", (value, "bold"), " ▶"))
        if setting := setting or self._highlighted_setting():
            self._about.update(_SETTINGS[setting][1].get(getattr(settings, setting), ""))
        else:
            self._about.update(self._about_highlighted_row())
        keys = [("enter", " start\n"), (label("help"), " help  "), (label("quit"), " quit")]
        self._keys.update(Content("").join(Content.assemble((key, "bold $foreground"), do) for key, do in keys))

    def _arrange(self) -> None:
        window = self.app.size
        field, side = split_window(window, debugging=False)
        left = left_panel_width(window, field, side)
        self._field_box.styles.width, self._side_box.styles.width, self._guide.styles.width = field, side, left
        self._guide.display = bool(left)
        if left:
            self._guide.update(as_content(_guide(left - GUIDE_MARGIN, window.height - 2)))
        self._fit_menu()

    def _fit_menu(self) -> None:
        """As the menu grows, drop the name and the margins, and then the keys, to leave room for the description."""
        spare_rows = self.app.size.height - len(self._rows())
        self._side_box.set_class(spare_rows >= ROOMY_FROM, "roomy")
        self._side_box.set_class(spare_rows < TIGHT_BELOW, "tight")


def _guide(width: int, height: int) -> list[Line]:
    """Describe the rules, and then the ships and the difficulties if there is room."""
    lines = guide_lines(width)
    for title, descriptions in (("SHIPS", story.SHIPS), ("SKILL", story.DIFFICULTIES)):
        section = [(), *glossary_lines(title, descriptions, width)]
        if len(lines) + len(section) <= height:
            lines += section
    return lines
