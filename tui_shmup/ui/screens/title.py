"""The first screen: Enter plays the first level."""

from collections.abc import Callable, Sequence

from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tui_shmup.content.level import Level
from tui_shmup.ui.arcade_app import ArcadeApp
from tui_shmup.ui.menu import Menu
from tui_shmup.ui.panels.lines import LinesPanel, fit, printable
from tui_shmup.ui.panels.logo import LOGO, LOGO_WIDTH
from tui_shmup.ui.screens.help import HelpScreen
from tui_shmup.ui.screens.settings import SettingsScreen

ID_WIDTH = 14
TAGLINE = "a shoot-'em-up for the terminal"


class TitleScreen(Screen[None]):
    CSS = f"""
    TitleScreen {{ align: center middle; }}
    TitleScreen > Vertical {{ width: {LOGO_WIDTH}; height: auto; }}
    TitleScreen LinesPanel {{ height: {len(LOGO)}; }}
    TitleScreen #tagline {{ margin: 1 0; }}
    TitleScreen Menu, TitleScreen Menu:focus {{ max-height: 40vh; border: round $faint; background: $background; }}
    TitleScreen Static {{ text-align: center; color: $label; }}
    TitleScreen #about {{ height: 3; padding: 0 1; color: $foreground; }}
    """
    app = getters.app(ArcadeApp)

    def __init__(self, levels: Sequence[Level], play: Callable[[Level], None], replays: Callable[[], None]) -> None:
        super().__init__()
        self._levels = levels
        self._play = play
        self._replays = replays
        self._menu = Menu(*map(_entry, levels))
        self._about = Static(id="about", markup=False)
        self._keys = Static()

    def compose(self) -> ComposeResult:
        logo = LinesPanel()
        logo.lines = LOGO
        yield Vertical(logo, Static(TAGLINE, id="tagline"), self._menu, self._about, self._keys)

    def on_screen_resume(self) -> None:
        label = self.app.keymap.label
        keys = [("enter", "play"), (label("watch"), "replays")]
        keys += [(label(name), name) for name in ("settings", "help", "quit")]
        self._keys.update(Content("  ").join(Content.assemble((key, "bold $foreground"), f" {do}") for key, do in keys))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._about.update(printable(self._levels[event.option_index].description))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self:
            self._play(self._levels[event.option_index])

    def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if self.app.screen is not self:  # typed ahead of the screen that an earlier key opened
            return
        if action == "fire":
            self._menu.action_select()
        elif action == "watch":
            self._replays()
        elif action == "settings":
            self.app.push_screen(SettingsScreen())
        elif action == "help":
            self.app.push_screen(HelpScreen())
        elif action == "quit":
            self.app.exit()
        else:
            self._menu.follow(action, event)


def _entry(level: Level) -> Content:
    name_width = LOGO_WIDTH - ID_WIDTH - 6  # the border, the margins and a scrollbar
    return Content.assemble(
        " ", (fit(level.name, name_width), "bold"), " ", fit(level.id, ID_WIDTH).strip().rjust(ID_WIDTH)
    )
