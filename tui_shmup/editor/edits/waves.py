"""Edits to when things come, and the timeline's rows."""

from collections.abc import Sequence

from tui_shmup.content import limits
from tui_shmup.editor.document.changes import Edit, Insert, Put, tidy, tidy_pair
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.items import Item
from tui_shmup.geometry.trig import Point


def start_of(wave: Item) -> float:
    seconds: float = wave.own.get("time", 0)
    return seconds


def end_of(wave: Item) -> float:
    """When its last actor comes."""
    seconds: float = start_of(wave) + (wave.own.get("count", 1) - 1) * wave.own.get("every", 0)
    return seconds


def within_limits(seconds: float) -> float:
    return tidy(min(max(seconds, 0), limits.SECONDS))


def add_wave(document: Document, prefab: str, seconds: float, at: Point) -> Edit:
    """It is written after the last wave that is no later, so a file in order of time stays so."""
    waves = document.data.get("waves", [])
    index = max((i + 1 for i, wave in enumerate(waves) if wave.get("time", 0) <= seconds), default=0)
    wave = {"time": tidy(seconds), "prefab": prefab, "at": tidy_pair(at)}
    return Edit(f"add {prefab}", [Insert(("waves",), index, wave)])


def retime(wave: Item, seconds: float) -> Edit:
    seconds = within_limits(seconds)
    return Edit(f"retime {wave.label}", [Put((*wave.key, "time"), seconds)] if seconds != start_of(wave) else [])


def lanes_of(spans: Sequence[tuple[int, int]], lanes: int) -> list[int]:
    """A lane for each span of columns: the first that is free by then, or else the one that is free soonest."""
    free_from, chosen = [-1] * lanes, []
    for first, last in spans:
        lane = min(range(lanes), key=lambda lane: max(free_from[lane], first))
        free_from[lane] = last + 1
        chosen.append(lane)
    return chosen
