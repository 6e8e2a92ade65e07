"""The pools' counts and their recent past."""

import math
from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.debug.pool_history import SAMPLE_TICKS, has_outgrown
from tui_shmup.game.views import PoolView
from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, FAINT, GOLD, KEY, LABEL, TEXT

_COUNTS = ("active", "idle", "peak", "created", "reused")
_NARROW_COUNTS = ("active", "idle", "created", "reused")
_LEAST_NAME_WIDTH = 8  # that a table leaves beside all the counts
_MOST_TABLE_ROWS = 8
_BARS = " ▁▂▃▄▅▆▇█"


def pools_page(state: DebuggerState, rows: Rows) -> None:
    pools = state.debugger.game.pools()
    if not pools:
        rows.prose("No prefab of this level has a pool.", LABEL)
        return
    rows.header = [[Span(" ".join(_COUNTS).rjust(rows.width), LABEL)]]
    # Those that need attention come first, and those never used last.
    for prefab, pool in sorted(pools.items(), key=lambda item: (not has_outgrown(item[1]), not item[1].peak)):
        rows.add_all(_pool_rows(prefab, pool, _COUNTS, rows.width))
        rows.add(Span(f"  prewarm {pool.prewarm:,}, max {pool.max_size:,}", LABEL))
        if pool.peak:
            rows.add(*_graph(state.debugger.recent_pool_use(prefab, rows.width), pool))
            if has_outgrown(pool):
                rows.prose(f"! Outgrew its prewarm: needs {pool.peak:,}", GOLD)
            rows.add()
    seconds = rows.width * SAMPLE_TICKS // TICKS_PER_SECOND
    rows.footer = [[Span(f"Graphs: active, the last {seconds} s", LABEL)]]


def _graph(readings: list[int | None], pool: PoolView) -> Row:
    """Draw readings as bars. A full bar is the peak. Readings above the prewarm stand out."""
    spans = []
    for active in readings:
        if active:
            height = math.ceil(min(active / pool.peak, 1) * (len(_BARS) - 1))
            spans.append(Span(_BARS[height], GOLD if active > pool.prewarm else ACCENT))
        else:
            spans.append(Span("·" if active is None else _BARS[1], FAINT))
    return spans


def pool_table(pools: Mapping[str, PoolView], width: int) -> list[Row]:
    """Lay out the pools under a heading of one line. If they are many, those in use now or earlier come first."""
    title = Span("POOLS", KEY + ACCENT)
    if not pools:
        return [[title, Span(" none", LABEL)]]
    counts = _COUNTS if width - len(" ".join(_COUNTS)) >= _LEAST_NAME_WIDTH else _NARROW_COUNTS
    rows_of = {prefab: _pool_rows(prefab, pool, counts, width) for prefab, pool in pools.items()}
    chosen = set()
    room = _MOST_TABLE_ROWS
    for prefab in sorted(pools, key=lambda prefab: (not pools[prefab].active, not pools[prefab].peak)):
        room -= len(rows_of[prefab])
        if room >= 0:
            chosen.add(prefab)
    table: list[Row] = [[title, Span(" ".join(counts).rjust(width - len(title.text)), LABEL)]]
    table += [row for prefab in pools if prefab in chosen for row in rows_of[prefab]]
    if len(chosen) < len(pools):
        table.append([Span(f"and {len(pools) - len(chosen):,} more in panel 5", LABEL)])
    return table


def _pool_rows(prefab: str, pool: PoolView, counts: Sequence[str], width: int) -> list[Row]:
    """Lay out one pool. A name that its largest active count would crowd gets a line of its own."""
    name_style = GOLD if has_outgrown(pool) else TEXT if pool.peak else LABEL
    figure_style = KEY if pool.peak else LABEL
    figures = " ".join(f"{getattr(pool, count):>{len(count)}}" for count in counts).lstrip()
    room = width - len(figures)
    if cell_len(prefab) + len(str(pool.peak)) - len(str(pool.active)) < room:
        return [[Span(fit(prefab, room), name_style), Span(figures, figure_style)]]
    return [[Span(fit(prefab, width), name_style)], [Span(figures.rjust(width), figure_style)]]
