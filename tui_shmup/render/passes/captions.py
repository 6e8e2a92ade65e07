"""Text on the field: a phase's name and timer, points where they are earned, and announcements."""

import math
import unicodedata
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.game.game import Game, world_of
from tui_shmup.geometry.trig import Point
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.sim.state.events import Collected, CuePlayed, HpEarned, PhaseEnded, Scored
from tui_shmup.sim.state.fights import Fight

# Text gives way to any pixel of a later material. Points hide no enemy, and nothing here hides a bullet.
_POINTS = pixel(0xB8B0A0, Material.PICKUP)
_GEM_POINTS = pixel(0x70E8B0, Material.PICKUP)
_PLAIN = pixel(0xE8E8F0, Material.ENEMY)
_DIM = pixel(0x9898A8, Material.ENEMY)
_GOLD = pixel(0xFFE070, Material.ENEMY)
_URGENT = pixel(0xFF8060, Material.ENEMY)

_POPUP_TICKS = 36
_MOST_POPUPS = 12
_ANNOUNCEMENT_TICKS = 100
_MOST_ANNOUNCEMENTS = 3
_URGENT_SECONDS = 10
_MOST_FIGHTS = 3  # as many as have a health bar


class _Popup(NamedTuple):
    points: int
    at: Point  # from the camera
    until: int  # tick
    pilot: int | None  # whose pickups it adds up


class _Announcement(NamedTuple):
    text: str
    colour: int
    until: int  # tick


class Captions:
    """Listens to a game's events, and keeps and draws the text that they start."""

    def __init__(self, game: Game) -> None:
        self._world = world_of(game)
        self._popups: deque[_Popup] = deque(maxlen=_MOST_POPUPS)
        self._announcements: deque[_Announcement] = deque(maxlen=_MOST_ANNOUNCEMENTS)
        self._unsubscribers = [
            game.on(Scored, self._on_scored),
            game.on(Collected, self._on_collected),
            game.on(PhaseEnded, self._on_phase_ended),
            game.on(HpEarned, lambda event: self._announce(f"+{event.amount} HP", _GOLD)),
            game.on(CuePlayed, lambda event: self._announce(event.cue.text, _PLAIN, to_ticks(event.cue.seconds))),
        ]

    def close(self) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()

    def draw(self, scene: Scene) -> None:
        world, view = self._world, scene.view
        if not scene.look.low_detail:
            self._draw_popups(scene)
        fights = [fight for fight in world.fights.values() if not fight.is_ending][:_MOST_FIGHTS]
        for number, fight in enumerate(fights):
            _draw_phase(scene, fight, len(fights) + number)
        shown = [one for one in self._announcements if world.tick < one.until]
        for row, announcement in enumerate(shown, view.rows // 3):
            text = _one_cell_each(announcement.text, scene.look.ascii)[: view.columns]
            scene.canvas.text(_centred_left(view.columns // 2, len(text), view.columns), row, text, announcement.colour)

    def _draw_popups(self, scene: Scene) -> None:
        """Draw the newest first, and leave out one that would touch another, since they would read as one number."""
        world, view = self._world, scene.view
        taken: set[tuple[int, int]] = set()
        for popup in reversed(self._popups):
            if world.tick >= popup.until:
                break
            middle, row = view.to_cell((popup.at[0] + world.camera.at[0], popup.at[1] + world.camera.at[1]))
            text = str(popup.points)
            left = _centred_left(middle, len(text), view.columns)
            if 0 <= middle < view.columns and taken.isdisjoint((left + cell, row) for cell in range(-1, len(text) + 1)):
                taken.update((left + cell, row) for cell in range(len(text)))
                scene.canvas.text(left, row, text, _GEM_POINTS if popup.pilot else _POINTS)

    def _announce(self, text: str, colour: int, ticks: int = _ANNOUNCEMENT_TICKS) -> None:
        if text:
            self._announcements.append(_Announcement(f" {text} ", colour, self._world.tick + ticks))

    def _add_popup(self, points: int, at: Point, pilot: int | None = None) -> None:
        x, y = self._world.camera.at
        self._popups.append(_Popup(points, (at[0] - x, at[1] - y), self._world.tick + _POPUP_TICKS, pilot))

    def _on_scored(self, event: Scored) -> None:
        if event.reason == "capture":
            self._announce(f"+{event.points:,}", _GOLD)
        elif self._world.level.gems or self._world.level.chain:  # elsewhere a kill always pays the same
            self._add_popup(event.points, event.at)

    def _on_collected(self, event: Collected) -> None:
        """Show one running total below the pilot, since gems come dozens at a time."""
        if event.points:
            running = [popup for popup in self._popups if popup.pilot == event.target and event.tick < popup.until]
            for popup in running:
                self._popups.remove(popup)
            total = event.points + sum(popup.points for popup in running)
            self._add_popup(total, (event.at[0], event.at[1] - 2), event.target)

    def _on_phase_ended(self, event: PhaseEnded) -> None:
        if event.captured:
            self._announce("CAPTURED", _GOLD)
        elif event.timed_out:
            self._announce("TIME UP", _URGENT)


def _draw_phase(scene: Scene, fight: Fight, row: int) -> None:
    """Write the phase's name under the left end of the health bar, and its bonus and seconds under the right."""
    tick, columns = scene.world.tick, scene.view.columns
    if fight.state == "waiting" and fight.phase == 0:
        return
    left = columns // 7
    right = columns - left
    if (ticks_left := fight.ticks_left(tick)) is not None:
        seconds = math.ceil(ticks_left / TICKS_PER_SECOND)
        timer = f" {seconds:2}"
        right -= len(timer)
        scene.canvas.text(right, row, timer, _URGENT if seconds <= _URGENT_SECONDS else _PLAIN)
    can_capture = fight.flawless or fight.state == "waiting"
    if can_capture and (bonus := fight.capture_bonus(tick - tick % 10)):  # a slower count can be read
        text = f" +{bonus}"
        right -= len(text)
        scene.canvas.text(right, row, text, _GOLD)
    name = _one_cell_each(fight.phase_spec.name, scene.look.ascii)
    scene.canvas.text(left, row, name[: max(right - left, 0)], _PLAIN if can_capture else _DIM)


def _centred_left(middle: int, width: int, columns: int) -> int:
    """Return the first column of text that is centred as nearly as the field's edges allow."""
    return max(min(middle - width // 2, columns - width), 0)


@lru_cache(maxsize=64)
def _one_cell_each(text: str, use_ascii: bool) -> str:
    """Replace each character that a cell of the field cannot hold with a question mark. Accents are kept or dropped."""
    letters = (
        one for one in unicodedata.normalize("NFKD" if use_ascii else "NFC", text) if not unicodedata.combining(one)
    )
    return "".join(
        one if one.isprintable() and cell_len(one) == 1 and (one.isascii() or not use_ascii) else "?" for one in letters
    )
