"""Two players at one keyboard. It needs key releases: without them, one player's key would end the other's repeats."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.content import Content

from tui_shmup.play.sessions.session import Session
from tui_shmup.terminal.keys import is_repeat
from tui_shmup.ui.base import story
from tui_shmup.ui.controls.controls import DIRECTIONS, FLIGHT_ACTIONS
from tui_shmup.ui.controls.keymap import KeyAction, Keymap
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.menus.chooser import Chooser, MenuRow, heading
from tui_shmup.ui.play.screen import PlayScreen
from tui_shmup.ui.play.status import PILOT_STYLES
from tui_shmup.ui.widgets.palette import KEY, LABEL

_P1_KEYS = {"up": "w", "left": "a", "down": "s", "right": "d", "fire": "z", "bomb": "x", "focus": "left_shift"}
_P2_KEYS = {direction: direction for direction in ("up", "left", "down", "right")} | {
    # Each also has the name that it goes by while either player holds Shift.
    "fire": "comma less_than_sign",
    "bomb": "full_stop greater_than_sign",
    "focus": "right_shift",
}
KEYMAPS = [
    Keymap({}, {action: KeyAction(action, tuple(names.split())) for action, names in keys.items()})
    for keys in (_P1_KEYS, _P2_KEYS)
]
_FLY_KEYS = ("wasd", "←↑↓→")
_ABOUT_KEYS = (
    "P1 flies with wasd, bombs with x and focuses with the left Shift. "
    "P2 flies with the arrows, bombs with . and focuses with the right Shift."
)


def two_players_screen(first_ship: str, ships: Sequence[str], play: Callable[[bool, str], None]) -> Chooser:
    """Offer each mode with each ship for the second player. `play` is given whether it is endless, and that ship."""
    rows = []
    for title, endless in (("CAMPAIGN", False), ("ENDLESS", True)):
        rows.append(heading(title))
        for ship in ships:
            about = f"{story.SHIPS.get(ship, '')} {_ABOUT_KEYS}"
            rows.append(
                MenuRow(Content(f" P1 flies {first_ship}, P2 flies {ship}"), about, partial(play, endless, ship))
            )
    return Chooser("Two players", "enter starts · esc closes", rows)


class SharedKeyboardScreen(PlayScreen):
    """The first player also has the mouse, and the usual keys for everything but flying."""

    def __init__(self, session: Session, players: Sequence[PlayerInput]) -> None:
        super().__init__(session, players[0])
        self._players = players
        session.observe(players[1])
        self.view.hud.flight_keys = [
            [(f"P{index + 1} ", style), (fly, KEY), (" fly ", LABEL), (keymap.label("bomb"), KEY), (" bomb", LABEL)]
            for index, (style, fly, keymap) in enumerate(zip(PILOT_STYLES, _FLY_KEYS, KEYMAPS, strict=True))
        ]

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        """Take the keys that fly. Textual then calls the base class's handler for the others."""
        if not self._flying:
            return
        for player, keymap in zip(self._players, KEYMAPS, strict=True):
            if action := keymap.action_for(event):
                event.prevent_default()
                event.stop()  # or the app would take the second player's fire key for mute
                if action in DIRECTIONS:
                    player.pointer = None
                if not is_repeat(event):
                    player.controls.press(action, event)
                return
        if self.app.keymap.action_for(event) in FLIGHT_ACTIONS:
            event.prevent_default()

    def _adopt_settings(self) -> None:
        for player in self._players[1:]:
            player.adopt(self.app.settings)
        super()._adopt_settings()

    def _take_held_keys(self) -> None:
        for player, keymap in zip(self._players, KEYMAPS, strict=True):
            player.take_held_keys((event for event in self.app.keyboard.held if keymap.action_for(event)), keymap)
