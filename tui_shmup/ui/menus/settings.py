"""Options and keys. Each change applies and is saved at once."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tui_shmup.terminal.keys import HeldKey
from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.controls.keymap import ACTIONS, RESERVED_KEYS, key_name
from tui_shmup.ui.menus.picture_samples import MODES, PictureSamples
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.menu import Menu

LABEL_WIDTH = 22
ON_OFF = {True: "on", False: "off"}
VOLUMES = {level: f"{level} of 10" if level else "off" for level in range(11)}


class SettingChoice(Struct, frozen=True):
    label: str
    values: Mapping[Any, str]  # each with the words that describe it
    help: str


CHOICES = {
    "scheme": SettingChoice(
        "Steering",
        {"glide": "glide: hold to fly", "cruise": "cruise: tap to turn", "step": "step: a step for each tap"},
        "Used when the terminal does not report key releases.",
    ),
    "autofire": SettingChoice("Autofire", ON_OFF, "Fire without holding a key."),
    "mouse": SettingChoice(
        "Mouse steering",
        {"click": "after a click", "always": "whenever it moves", "off": "off"},
        "The ship flies toward the pointer until you press a key.",
    ),
    "colours": SettingChoice(
        "Colours",
        {"auto": "automatic", "truecolor": "truecolor", "256": "256", "16": "16", "none": "none"},
        "Most terminals can do truecolor, even over SSH.",
    ),
    "glyphs": SettingChoice(
        "Characters",
        {"auto": "automatic", **MODES},
        "Choose the finest sample that shows no boxes or gaps.",
    ),
    "colour_blind": SettingChoice("Colour-blind palette", ON_OFF, "Nothing depends on telling red from green."),
    "calm": SettingChoice("No flashes or shake", ON_OFF, "Hits and explosions stay steady."),
    "music_volume": SettingChoice("Music volume", VOLUMES, "Sound plays only on your own machine, not over SSH."),
    "effects_volume": SettingChoice("Effects volume", VOLUMES, "Shots, explosions, warnings and menus."),
    "muted": SettingChoice("Mute", ON_OFF, "Silences the music, the effects and the bell."),
    "bell": SettingChoice("Terminal bell", ON_OFF, "Rings for damage and warnings. It works over SSH."),
    "watchable": SettingChoice("Let others watch", ON_OFF, "Your name and score are listed either way."),
}
SHOWN_WITH_SAMPLES = ("colours", "glyphs", "colour_blind", "calm")
NOT_IN_AN_ARCADE = ("music_volume", "effects_volume")
ONLY_IN_AN_ARCADE = ("watchable",)
KEY_HELP = "enter: replace   +: add a key   backspace: usual keys"


class SettingsScreen(Dialog):
    CSS = """
    SettingsScreen Menu { height: 1fr; }
    SettingsScreen #footer { height: 2; color: $label; padding: 1 0 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        hidden = NOT_IN_AN_ARCADE if self.app.in_arcade else ONLY_IN_AN_ARCADE
        self._choices = {name: one for name, one in CHOICES.items() if name not in hidden}
        self._menu = Menu()
        self._footer = Static(id="footer", markup=False)
        self.samples = PictureSamples()
        # While a key is awaited: the action that it is for, and the keys that the action keeps.
        self._binding: tuple[str, tuple[str, ...]] | None = None

    def compose(self) -> ComposeResult:
        self._menu.add_options(Option("", id=f"choice:{name}") for name in self._choices)
        self._menu.add_option(Option(Content.styled("\n KEYS", "bold $primary"), disabled=True))
        self._menu.add_options(Option("", id=f"keys:{name}") for name in ACTIONS)
        self._menu.highlighted = 0
        with Vertical(classes="dialog tall") as box:
            box.border_title = "Settings"
            box.border_subtitle = "esc closes"
            yield self._menu
            yield self.samples
            yield self._footer

    def on_mount(self) -> None:
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self._binding = None
        self._show()

    def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        kind, name = self._row()
        if self._binding is not None:
            event.stop()
            self._bind(event, *self._binding)
        elif event.key == "enter":
            event.stop()  # handled here and now, so that a quick next key already finds the prompt open
            self.on_option_list_option_selected()
        elif kind == "keys" and event.key == "plus":
            self._binding = (name, self.app.keymap.keys(name))
        elif kind == "keys" and event.key in ("backspace", "delete"):
            self._set_keys(name, ACTIONS[name].keys)
        elif kind == "choice" and (step := self.app.keymap.step_sideways(event)):
            # A volume stops at its ends, since going round would jump from silence to the loudest.
            if CHOICES[name].values is not VOLUMES or getattr(self.app.settings, name) + step in VOLUMES:
                self._cycle(name, step)
        elif event.key == "escape" or action in ("settings", "quit"):
            event.stop()
            if self.is_active:
                self.dismiss()
            return
        else:
            self._menu.follow(action, event)
            return
        self._show()

    def on_option_list_option_selected(self) -> None:
        kind, name = self._row()
        if kind == "choice":
            self._cycle(name, 1)
        else:
            self._binding = (name, ())
        self._show()

    def _row(self) -> tuple[str, str]:
        option = self._menu.highlighted_option
        kind, _, name = (option.id or "" if option else "").partition(":")
        return kind, name

    def _cycle(self, name: str, step: int) -> None:
        values = list(CHOICES[name].values)
        value = values[(values.index(getattr(self.app.settings, name)) + step) % len(values)]
        self.app.change_settings(replace(self.app.settings, **{name: value}))

    def _bind(self, event: events.Key, action: str, kept: tuple[str, ...]) -> None:
        key = key_name(event)
        if key in RESERVED_KEYS or key == "caps_lock" or (isinstance(event, HeldKey) and event.repeat):
            return
        self._binding = None
        if key != "escape":
            self._set_keys(action, (*kept, key))

    def _set_keys(self, action: str, keys: tuple[str, ...]) -> None:
        self.app.change_settings(replace(self.app.settings, keys=self.app.keymap.rebound(action, keys)))

    def _show(self) -> None:
        for name, choice in self._choices.items():
            self._show_row(f"choice:{name}", choice.label, choice.values[getattr(self.app.settings, name)])
        for name, action in ACTIONS.items():
            awaited = self._binding is not None and self._binding[0] == name
            self._show_row(f"keys:{name}", action.label, "press a key…" if awaited else self.app.keymap.labels(name))
        kind, name = self._row()
        self.samples.display = kind == "choice" and name in SHOWN_WITH_SAMPLES
        if self._binding is not None:
            self._footer.update("esc cancels")
        else:
            self._footer.update(CHOICES[name].help if kind == "choice" else KEY_HELP)

    def _show_row(self, row: str, label: str, value: str) -> None:
        prompt = Content(f" {fit(label, LABEL_WIDTH)}{fit(value, 32)}")
        if self._menu.get_option(row).prompt != prompt:
            self._menu.replace_option_prompt(row, prompt)
