"""One player's hands. Time is counted in ticks, so the same keys give the same flight at any frame rate."""

from msgspec import Struct
from textual import events

from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.inputs import Input
from tui_shmup.store.settings import Scheme
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.ui.controls.repeats import SLOWEST_REPEAT
from tui_shmup.ui.controls.schemes import PIXEL, Cruise, Direction, Glide, Steps, capped

DIRECTIONS: dict[str, Direction] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, 1),
    "down": (0, -1),
    "up_left": (-1, 1),
    "up_right": (1, 1),
    "down_left": (-1, -1),
    "down_right": (1, -1),
}
FLIGHT_ACTIONS = frozenset([*DIRECTIONS, "stop", "fire", "bomb", "focus"])

STEP = 2 * PIXEL


class Handling(Struct, frozen=True):
    """What steering needs to know of the ship. Distances are world units."""

    reach: float  # flown in one tick
    focused_reach: float
    to_pointer: Point | None = None  # from the ship to the pointer, if that is steering


class Controls:
    def __init__(self, scheme: Scheme = "glide", *, autofire: bool = True) -> None:
        self.autofire = autofire
        self.scheme = scheme
        self._glide = Cruise() if scheme == "cruise" else Glide()
        self._steps = Steps()
        self._now = 0
        self._holds: list[tuple[str, KeyHold]] = []  # oldest first
        self._just_pressed: set[str] = set()
        self._focus_locked = False
        self._focus_typed_at = -SLOWEST_REPEAT - 1
        self._fire_until = 0

    @property
    def focused(self) -> bool:
        return self._focus_locked or "focus" in self._down()

    def press(self, action: str | None, event: events.Key) -> bool:
        """Take any key pressed during play. Returns whether it starts a movement, which is worth showing at once."""
        if isinstance(event, HeldKey):
            if action in FLIGHT_ACTIONS:
                self.hold(action, event.hold)
            return action in DIRECTIONS and not event.repeat
        turns = action in DIRECTIONS and not self._glide.flies(DIRECTIONS[action], self._now)
        self.type(action)
        return turns

    def hold(self, action: str, hold: KeyHold) -> None:
        """A key went down on a terminal that will report its release."""
        if any(known is hold for _, known in self._holds):
            return
        if action in DIRECTIONS or action == "stop":
            self.stop()
        self._holds.append((action, hold))
        self._just_pressed.add(action)

    def type(self, action: str | None) -> None:
        """A key's bytes came, with no release to follow. Keys that do not fly the ship count too, as None."""
        if action in DIRECTIONS:
            self._steer(DIRECTIONS[action])
        elif action == "stop":
            self.stop()
        else:
            self._glide.interrupt(self._now)
        if action == "fire":
            self._fire_until = self._now + SLOWEST_REPEAT
        elif action == "bomb":
            self.bomb()
        elif action == "focus":
            # Holding the key must not make focus flicker.
            repeating = 0 < self._now - self._focus_typed_at <= SLOWEST_REPEAT
            self._focus_locked = repeating or not self._focus_locked
            self._focus_typed_at = self._now

    def bomb(self) -> None:
        self._just_pressed.add("bomb")

    def stop(self) -> None:
        """End any movement that is only a guess at what is held."""
        self._glide.stop()
        self._steps.stop()

    def release_all(self) -> None:
        """Forget every key, because play has stopped and releases may be missed."""
        self.stop()
        self._holds.clear()
        self._just_pressed.clear()
        self._focus_locked = False
        self._fire_until = 0

    def next_input(self, handling: Handling) -> Input:
        """The input for one tick. Call it once a tick."""
        down, focused = self._down(), self.focused
        dx, dy = self._movement(down, handling.focused_reach if focused else handling.reach, handling.to_pointer)
        fire = self.autofire or "fire" in down or self._now < self._fire_until
        bomb = "bomb" in self._just_pressed
        self._holds = [(action, hold) for action, hold in self._holds if not hold.released]
        self._just_pressed.clear()
        self._now += 1
        return Input(dx=dx, dy=dy, fire=fire, focus=focused, bomb=bomb)

    def _down(self) -> list[str]:
        """Actions that are held, oldest first. A tap shorter than a tick counts for one."""
        return [action for action, hold in self._holds if not hold.released or action in self._just_pressed]

    def _steer(self, direction: Direction) -> None:
        if self.focused or self.scheme == "step":
            self._glide.stop()
            self._steps.press(direction, PIXEL if self.focused else STEP)
        else:
            self._steps.stop()
            self._glide.press(direction, self._now)

    def _movement(self, down: list[str], reach: float, to_pointer: Point | None) -> Point:
        if reach <= 0:
            return 0, 0
        if to_pointer is not None:
            return capped(to_pointer[0] / reach, to_pointer[1] / reach)
        x = y = 0
        for action in down:  # of two opposite keys, the newer wins
            key_x, key_y = DIRECTIONS.get(action, (0, 0))
            x, y = key_x or x, key_y or y
        if x or y:
            return x, y
        stepping = self._steps.stick(reach)
        return stepping if any(stepping) else self._glide.stick(self._now, reach)
