"""The function that lays out each page."""

from collections.abc import Callable

from tui_shmup.ui.debugger.pages import actors, breaks, cost, events, health, inspector, keys, layers, pools, why
from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState, Page

PAGES: dict[Page, Callable[[DebuggerState, Rows], None]] = {
    "HP": health.health_page,
    "Actors": actors.actors_page,
    "Inspect": inspector.inspector_page,
    "Why": why.why_page,
    "Pools": pools.pools_page,
    "Layers": layers.layers_page,
    "Events": events.events_page,
    "Break": breaks.breaks_page,
    "Cost": cost.cost_page,
    "Keys": keys.keys_page,
}
