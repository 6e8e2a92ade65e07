"""The panel to the left of the field in a wide window: what has happened in this stage, newest first."""

from collections import deque
from itertools import groupby, islice
from typing import NamedTuple

from rich.style import Style

from tui_shmup.game.game import Game, world_of
from tui_shmup.sim.state.events import Bombed, Collected, Damaged, Died, PhaseEnded, PhaseStarted
from tui_shmup.ui.base.clock import clock_time
from tui_shmup.ui.widgets.guide import guide_lines
from tui_shmup.ui.widgets.lines import Line, LinesPanel, fit, heading
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, GOLD, GOOD, LABEL, TEXT

MOST_ENTRIES = 1000
TIME_WIDTH = 8


class LogEntry(NamedTuple):
    tick: int
    text: str
    style: Style


class RunLog:
    """Puts a game's events into words."""

    def __init__(self) -> None:
        self.entries: deque[LogEntry] = deque(maxlen=MOST_ENTRIES)  # oldest first
        self._pilots: tuple[int, ...] = ()

    def follow(self, game: Game) -> None:
        """Listen to a game. If it is an earlier moment of the last one, what has not happened yet is forgotten."""
        while self.entries and self.entries[-1].tick > game.tick:
            self.entries.pop()
        self._pilots = tuple(world_of(game).pilots)
        game.on(Damaged, self._on_damaged)
        game.on(Died, self._on_died)
        game.on(Collected, self._on_collected)
        game.on(Bombed, self._on_bombed)
        game.on(PhaseStarted, lambda event: self._add(event.tick, f"phase {event.phase + 1}: {event.title}", ACCENT))
        game.on(PhaseEnded, self._on_phase_ended)

    def lines(self, width: int, height: int) -> list[Line]:
        """Return the newest entries. Those that repeat share a line."""
        lines: list[Line] = []
        for text, repeats in islice(groupby(reversed(self.entries), lambda entry: entry.text), max(height, 0)):
            *later, first = repeats
            count = f" ×{len(later) + 1}" if later else ""
            shown = fit(text, width - TIME_WIDTH - len(count))
            lines.append([(clock_time(first.tick).ljust(TIME_WIDTH), LABEL), (shown, first.style), (count, TEXT)])
        return lines

    def _add(self, tick: int, text: str, style: Style) -> None:
        self.entries.append(LogEntry(tick, text, style))

    def _on_damaged(self, event: Damaged) -> None:
        if event.target in self._pilots:
            cause = "hurt" if event.source is None else f"hit by {_name(event.source_name, event.source_prefab)}"
            self._add(event.tick, f"HP {event.current}/{event.max}, {cause}", DANGER)

    def _on_died(self, event: Died) -> None:
        if event.target in self._pilots:
            self._add(event.tick, "ship lost", DANGER)
        else:
            self._add(event.tick, f"{_name(event.name, event.prefab)} destroyed", TEXT)

    def _on_collected(self, event: Collected) -> None:
        self._add(event.tick, f"{_name(event.actor_name, event.actor_prefab)} collected", GOOD)

    def _on_bombed(self, event: Bombed) -> None:
        self._add(event.tick, f"{'saved by a bomb' if event.saved else 'bomb'}, {event.bombs} left", GOLD)

    def _on_phase_ended(self, event: PhaseEnded) -> None:
        result = "captured" if event.captured else "timed out" if event.timed_out else "cleared"
        self._add(event.tick, f"{event.title} {result}", GOLD)


def _name(name: str | None, prefab: str | None) -> str:
    return (name or prefab or "an actor").replace("_", " ")


class RunLogPanel(LinesPanel):
    DEFAULT_CSS = "RunLogPanel { background: $surface; padding: 1 1; border-right: solid $faint; height: 100%; }"

    def describe(self, log: RunLog, *, with_guide: bool) -> None:
        width, height = self.size
        guide = [(), *guide_lines(width)] if with_guide else []
        if len(guide) > height // 2:
            guide = []
        room = height - len(guide) - 1
        entries = log.lines(width, room) or [[("Hits, kills and pickups show here.", LABEL)]]
        self.show([heading("LOG", width), *entries, *[()] * (room - len(entries)), *guide])
