"""The pools' counts and their recent past."""

import math
from collections.abc import Mapping

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.debug.pool_history import SAMPLE_TICKS, has_outgrown
from tui_shmup.game.views import PoolView
from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, FAINT, GOLD, KEY, LABEL, TEXT

_COUNTS = ("active", "idle", "peak", "created", "reused")
_COUNTS_HEADING = " ".join(_COUNTS)
_NARROW_COLUMNS = (4, 4, 4, 4, 5)
_LEAST_NAME_WIDTH = 12  # that leaves the counts their full headings
_BARS = " ▁▂▃▄▅▆▇█"


def pools_page(state: DebuggerState, rows: Rows) -> None:
    pools = state.debugger.game.pools()
    if not pools:
        rows.prose("No prefab of this level has a pool.", LABEL)
    # Those that need attention come first, and those never used last.
    for prefab, pool in sorted(pools.items(), key=lambda item: (not has_outgrown(item[1]), not item[1].peak)):
        sizes = f" prewarm {pool.prewarm:,} max {pool.max_size:,}"
        rows.heading(fit(prefab, rows.width - len(sizes)), Span(sizes, LABEL))
        rows.add(Span(_COUNTS_HEADING, LABEL))
        rows.add(Span(" ".join(f"{getattr(pool, count):>{len(count)}}" for count in _COUNTS), KEY))
        rows.add(*_graph(state.debugger.recent_pool_use(prefab, rows.width), pool))
        if has_outgrown(pool):
            rows.prose(f"! Outgrew its prewarm: needs {pool.peak:,}", GOLD)
    if pools:
        seconds = rows.width * SAMPLE_TICKS // TICKS_PER_SECOND
        rows.footer = [[Span(f"Graphs: active, the last {seconds} s", LABEL)]]


def _graph(readings: list[int | None], pool: PoolView) -> Row:
    """Draw readings as bars. A full bar is the peak. Readings above the prewarm stand out."""
    return [
        Span(_BARS[math.ceil(min(active / pool.peak, 1) * (len(_BARS) - 1))], GOLD if active > pool.prewarm else ACCENT)
        if active and pool.peak
        else Span("·" if active is None else _BARS[1], FAINT)
        for active in readings
    ]


def pool_table(pools: Mapping[str, PoolView], width: int) -> list[Row]:
    """Lay out a row for each pool."""
    title = Span("POOLS", KEY + ACCENT)
    if not pools:
        return [[title, Span(" none", LABEL)]]
    if width - len(_COUNTS_HEADING) > _LEAST_NAME_WIDTH:
        columns = tuple(map(len, _COUNTS))
        headings: list[Row] = [[title, Span(_COUNTS_HEADING.rjust(width - len(title.text)), LABEL)]]
    else:
        columns = _NARROW_COLUMNS
        upper, lower = _staggered_headings(width)
        headings = [[title, Span(upper[len(title.text) :], LABEL)], [Span(lower, LABEL)]]
    return [*headings, *(_pool_row(prefab, pool, columns, width) for prefab, pool in pools.items())]


def _staggered_headings(width: int) -> list[str]:
    """Two lines that take turns, since the words are wider than their columns."""
    lines = ["", ""]
    end = width - sum(_NARROW_COLUMNS) - len(_NARROW_COLUMNS)
    for number, (count, column) in enumerate(zip(_COUNTS, _NARROW_COLUMNS, strict=True)):
        end += column + 1
        lines[number % 2] += count.rjust(end - len(lines[number % 2]))
    return lines


def _pool_row(prefab: str, pool: PoolView, columns: tuple[int, ...], width: int) -> Row:
    counts = "".join(f" {getattr(pool, count):>{column}}" for count, column in zip(_COUNTS, columns, strict=True))
    spare = len(counts) - len(counts.lstrip()) - 1  # a long name may use the first column's blanks
    return [
        Span(fit(prefab, width - len(counts) + spare), GOLD if has_outgrown(pool) else TEXT),
        Span(counts[spare:], KEY),
    ]
