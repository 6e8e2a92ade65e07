"""Edits to when things come, and the timeline's rows."""

from collections.abc import Sequence

from tui_shmup.content import limits
from tui_shmup.editor.document.changes import Edit, Insert, Put, round_number, round_pair
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.items import LevelItem
from tui_shmup.geometry.trig import Point


def start_of(wave: LevelItem) -> float:
    seconds: float = wave.own.get("time", 0)
    return seconds


def end_of(wave: LevelItem) -> float:
    """Return the time at which a wave's last actor spawns."""
    seconds: float = start_of(wave) + (wave.own.get("count", 1) - 1) * wave.own.get("every", 0)
    return seconds


def within_limits(seconds: float) -> float:
    """Round a time, and keep it within those that a level may have."""
    return round_number(min(max(seconds, 0), limits.SECONDS))


def add_wave(document: Document, prefab: str, seconds: float, at: Point) -> Edit:
    """Add a wave after the last one that is no later, so a file in order of time stays so."""
    waves = document.data.get("waves", [])
    index = max((i + 1 for i, wave in enumerate(waves) if wave.get("time", 0) <= seconds), default=0)
    wave = {"time": round_number(seconds), "prefab": prefab, "at": round_pair(at)}
    return Edit(f"add {prefab}", [Insert(("waves",), index, wave)])


def retime(wave: LevelItem, seconds: float) -> Edit:
    seconds = within_limits(seconds)
    return Edit(f"retime {wave.label}", [Put((*wave.key, "time"), seconds)] if seconds != start_of(wave) else [])


def lanes_of(spans: Sequence[tuple[int, int]], lanes: int) -> list[int]:
    """Give each span of columns a lane: the first that is free by then, or else the one that is free soonest."""
    free_from = [-1] * lanes
    chosen = []
    for first, last in spans:
        lane = min(range(lanes), key=lambda lane: max(free_from[lane], first))
        free_from[lane] = last + 1
        chosen.append(lane)
    return chosen
