"""What each second costs."""

from tui_shmup.ui.debugger.meter import Stopwatch
from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.palette import KEY, LABEL

_LABEL_WIDTH = 16
_FIGURE_WIDTH = 9
_UNKNOWN = "–"


def cost_page(state: DebuggerState, rows: Rows) -> None:
    meter = state.meter
    counts = state.debugger.counts()
    timeline = state.debugger.timeline

    def add(label: str, *figures: str) -> None:
        rows.add(Span(label.ljust(_LABEL_WIDTH), LABEL), *(Span(f.rjust(_FIGURE_WIDTH), KEY) for f in figures))

    rows.heading("TIME".ljust(_LABEL_WIDTH), Span("mean".rjust(_FIGURE_WIDTH) + "worst".rjust(_FIGURE_WIDTH), LABEL))
    for label, stopwatch in (("tick", meter.ticks), ("draw", meter.frames), ("panels", meter.panels)):
        add(label, _milliseconds(stopwatch.mean), _milliseconds(stopwatch.worst))
    add("frames a second", _rate(meter.frames))
    rows.heading("LINK")
    add("bytes a second", _UNKNOWN if meter.bytes_per_second is None else f"{meter.bytes_per_second:,.0f}")
    add("round trip", _milliseconds(meter.round_trip))
    rows.heading("THIS TICK")
    add("actors", f"{counts.actors:,}")
    add("pairs tested", f"{counts.pairs_tested:,}")
    add("contacts found", f"{counts.contacts:,}")
    rows.heading("REWIND")
    add("memory", _megabytes(timeline.nbytes))
    add("budget", _megabytes(timeline.budget))


def _milliseconds(seconds: float | None) -> str:
    return _UNKNOWN if seconds is None else f"{seconds * 1000:.1f} ms"


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB" if size >= 1e6 else "< 1 MB"


def _rate(stopwatch: Stopwatch) -> str:
    return _UNKNOWN if stopwatch.mean is None else f"{stopwatch.per_second:.0f}"
