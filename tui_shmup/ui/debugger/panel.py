"""Every Health and every pool, live."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events

from tui_shmup.game.game import Game, world_of
from tui_shmup.game.views import ActorView, PoolView, health_views
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT
from tui_shmup.ui.panels.lines import Line, LinesPanel, fit

DEBUG_WIDTH = 36
_FLAGS_HEADING = " dead invuln remove"
_POOL_COLUMNS = ("active", "idle", "peak", "created", "reused")
_HP_WIDTH = 7
_POOL_LINES = 2
_FIXED_LINES = 6  # the top line, two headings, the pools' columns and two gaps

_Item = TypeVar("_Item")


class DebugPanel(LinesPanel):
    DEFAULT_CSS = "DebugPanel { background: $surface; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._page = 0
        self._pages = 1
        self._subject: tuple[Game, Keymap] | None = None

    def describe(self, game: Game, keymap: Keymap) -> None:
        self._subject = game, keymap
        width, height = self.size
        actors, pools = health_views(world_of(game)), list(game.pools().items())
        room = max(height - _FIXED_LINES - 1, 2 * _POOL_LINES)
        pools_per_page = max(1, min(len(pools), room // 2 // _POOL_LINES))
        actors_per_page = room - pools_per_page * _POOL_LINES
        self._pages = max(_pages(actors, actors_per_page), _pages(pools, pools_per_page))
        self._page = min(self._page, self._pages - 1)

        name_width = width - _HP_WIDTH - len(_FLAGS_HEADING)
        health = self._paged(actors, actors_per_page, lambda actor: [_health_line(actor, name_width)])
        self.show(
            [
                [("tick ", LABEL), (f"{game.tick:<8}", TEXT), ("score ", LABEL), (f"{game.score:,}", TEXT)],
                (),
                [(fit("HEALTH", name_width), KEY + ACCENT), ("hp".rjust(_HP_WIDTH) + _FLAGS_HEADING, LABEL)],
                *health,
                *[()] * (actors_per_page - len(health) + 1),
                [("POOLS", KEY + ACCENT)],
                [("".join(f" {column}" for column in _POOL_COLUMNS).rjust(width), LABEL)],
                *self._paged(pools, pools_per_page, lambda pool: _pool_lines(*pool, width)),
                self._footer(keymap),
            ]
        )

    def turn_page(self, step: int) -> None:
        self._page = min(max(self._page + step, 0), self._pages - 1)
        if self._subject:
            self.describe(*self._subject)

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.turn_page(-1)

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.turn_page(1)

    def _paged(self, items: Sequence[_Item], per_page: int, lines_of: Callable[[_Item], list[Line]]) -> list[Line]:
        """The shorter list stays on its last page while the longer one turns."""
        start = min(self._page, _pages(items, per_page) - 1) * per_page
        return [line for item in items[start : start + per_page] for line in lines_of(item)]

    def _footer(self, keymap: Keymap) -> Line:
        if self._pages == 1:
            return [
                (keymap.label("inspect"), KEY),
                (" close  ", LABEL),
                (keymap.label("gizmos"), KEY),
                (" gizmos", LABEL),
            ]
        keys = f"{keymap.label('panel_up')} {keymap.label('panel_down')}"
        return [(keys, KEY), (f" page {self._page + 1} of {self._pages}", GOLD)]


def _pages(items: Sequence[object], per_page: int) -> int:
    return max(1, -(-len(items) // per_page))


def _health_line(actor: ActorView, name_width: int) -> Line:
    health = actor.health
    assert health is not None
    hp = f" {health.current}/{health.max}"
    name = fit(actor.name or actor.prefab or f"#{actor.id}", name_width + _HP_WIDTH - len(hp))
    flags = ((health.dead, 5, DANGER), (health.invulnerable, 7, GOLD), (health.remove_on_death, 7, TEXT))
    return [
        (name, TEXT),
        (hp, DANGER if health.dead else GOOD if health.current == health.max else GOLD),
        *((("yes" if on else "no").rjust(width), style if on else FAINT) for on, width, style in flags),
    ]


def _pool_lines(prefab: str, pool: PoolView, width: int) -> list[Line]:
    counts = "".join(f" {getattr(pool, column):>{len(column)}}" for column in _POOL_COLUMNS)
    return [[(fit(prefab, width), TEXT)], [(counts.rjust(width), KEY)]]
