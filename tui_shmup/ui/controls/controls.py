"""Turns one player's key actions into an Input for each tick.

A key reaches `Controls` in one of two ways. With key releases it comes to `hold`, and acts until its hold ends. Without
them each byte comes to `type`, and a steering scheme guesses what is held. Time is counted in ticks, so the same keys
give the same flight at any frame rate.
"""

from functools import lru_cache

from msgspec import Struct
from textual import events

from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.inputs import Input
from tui_shmup.store.settings import Scheme
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.ui.controls.repeats import SLOWEST_REPEAT
from tui_shmup.ui.controls.schemes import PIXEL, Cruise, Direction, Glide, Steering, Steps, capped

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
LASTING_ACTIONS = frozenset([*DIRECTIONS, "fire", "focus"])  # they act for as long as their key is down
FLIGHT_ACTIONS = LASTING_ACTIONS | {"stop", "bomb"}

STEP = 2 * PIXEL

_cached_input = lru_cache(maxsize=64)(Input)  # most ticks repeat one, and making it costs as much as steering


class Handling(Struct, frozen=True):
    """What steering needs to know of the ship. Distances are world units."""

    reach: float  # flown in one tick
    focused_reach: float
    to_pointer: Point | None = None  # from the ship to the pointer, if that is steering
    has_thrust: bool = False  # whether up and down push against gravity, instead of setting a speed


class Controls:
    """One player's controls. It knows actions and not keys, so two players can share a keyboard."""

    def __init__(self, scheme: Scheme = "glide", *, autofire: bool = True) -> None:
        self.autofire = autofire
        self.scheme = scheme
        self.steering = _new_steering(scheme)
        self._focus_steps = Steps(PIXEL)
        self._now = 0
        self._holds: list[tuple[str, KeyHold]] = []  # each with its action, oldest first
        self._just_pressed: set[str] = set()  # since the last tick
        self._focus_locked = False
        self._focus_typed_at = -SLOWEST_REPEAT - 1
        self._fire_until = 0

    @property
    def focused(self) -> bool:
        return self._focus_locked or "focus" in self._held_actions()

    def press(self, action: str | None, event: events.Key) -> bool:
        """Take any key pressed during play. Return whether it starts a movement, which is worth showing at once."""
        if isinstance(event, HeldKey):
            if action in LASTING_ACTIONS or (action in FLIGHT_ACTIONS and not event.repeat):
                self.hold(action, event.hold)
            else:
                self.steering.interrupt(self._now)  # the key that is steering may be one that has no release
            return action in DIRECTIONS and not event.repeat
        turns = action in DIRECTIONS and not self._is_flying(DIRECTIONS[action])
        self.type(action)
        return turns

    def hold(self, action: str, hold: KeyHold) -> None:
        """Take a key that is down, and whose release will be reported. A hold that is known changes nothing."""
        if any(known is hold for _, known in self._holds):
            return
        if action in DIRECTIONS or action == "stop":
            self.stop()
        self._holds.append((action, hold))
        self._just_pressed.add(action)

    def type(self, action: str | None) -> None:
        """Take a key's bytes, with no release to follow. Keys that do not fly the ship count too, as None."""
        if action in DIRECTIONS:
            self._steer(DIRECTIONS[action])
        elif action == "stop":
            self.stop()
        else:
            self.steering.interrupt(self._now)
        if action == "fire":
            self._fire_until = self._now + SLOWEST_REPEAT
        elif action == "bomb":
            self.bomb()
        elif action == "focus":
            self._toggle_focus()

    def bomb(self) -> None:
        self._just_pressed.add("bomb")

    def stop(self) -> None:
        """End any movement that is only a guess at what is held."""
        self.steering.stop()
        self._focus_steps.stop()

    def release_all(self) -> None:
        """Forget every key, because play has stopped."""
        self.stop()
        self._holds.clear()
        self._just_pressed.clear()
        self._focus_locked = False
        self._fire_until = 0

    def next_input(self, handling: Handling) -> Input:
        """Return the input for the next tick, and move on by one."""
        held = self._held_actions()
        focused = self.focused
        dx, dy = self._push(held, handling, focused=focused)
        fire = self.autofire or "fire" in held or self._now < self._fire_until
        bomb = "bomb" in self._just_pressed
        self._holds = [(action, hold) for action, hold in self._holds if not hold.released]
        self._just_pressed.clear()
        self._now += 1
        return _cached_input(dx=dx, dy=dy, fire=fire, focus=focused, bomb=bomb)

    def _held_actions(self) -> list[str]:
        """Return the actions that are held, oldest first. A tap shorter than a tick counts for one."""
        return [action for action, hold in self._holds if not hold.released or action in self._just_pressed]

    def _is_flying(self, direction: Direction) -> bool:
        """Return whether the ship is already going that way."""
        heading = self.steering.heading(self._now)
        return all(wanted in (0, flown) for wanted, flown in zip(direction, heading, strict=True))

    def _toggle_focus(self) -> None:
        repeating = 0 < self._now - self._focus_typed_at <= SLOWEST_REPEAT  # holding the key must not flicker
        self._focus_locked = repeating or not self._focus_locked
        self._focus_typed_at = self._now

    def _steer(self, direction: Direction) -> None:
        if self.focused:
            self.steering.stop()
            self._focus_steps.press(direction, self._now)
        else:
            self._focus_steps.stop()
            self.steering.press(direction, self._now)

    def _push(self, held: list[str], handling: Handling, *, focused: bool) -> Point:
        """Return the push of the first that is steering: the pointer, held keys, steps in focus, or the scheme."""
        reach = handling.focused_reach if focused else handling.reach
        if reach <= 0:
            return 0, 0
        if handling.to_pointer is not None:
            return capped(handling.to_pointer[0] / reach, handling.to_pointer[1] / reach)
        if any(direction := _combined_direction(held)):
            return direction
        if any(push := self._focus_steps.push(self._now, reach)):
            return push
        x, y = self.steering.push(self._now, reach)
        if handling.has_thrust and self.scheme != "step":
            _, y = capped(*self.steering.heading(self._now))  # a part of the thrust would not lift the ship
        return x, y


def _new_steering(scheme: Scheme) -> Steering:
    if scheme == "step":
        return Steps(STEP)
    return Cruise() if scheme == "cruise" else Glide()


def _combined_direction(actions: list[str]) -> Direction:
    """Add up the directions among the actions. Of two opposite ones, the later wins."""
    x = y = 0
    for action in actions:
        key_x, key_y = DIRECTIONS.get(action, (0, 0))
        x = key_x or x
        y = key_y or y
    return x, y
