"""The side panel during play."""

from collections.abc import Mapping, Sequence

from rich.style import Style

from tui_shmup.game.views import ActorView, HudView, PoolView
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.terminal.sizes import FULL_SIZE
from tui_shmup.ui.controls.hints import fly_keys
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.play.large_hud import enemy_lines, large_score, phase_lines, pool_lines
from tui_shmup.ui.play.status import LABEL_WIDTH, status_groups, wrapped
from tui_shmup.ui.widgets.lines import Line, LinesPanel, clickable, line_width
from tui_shmup.ui.widgets.palette import ACCENT, GOLD, GOOD, KEY, LABEL

LEGEND_COLUMN = 10
LEAST_HEIGHT_FOR_GAPS = 23  # between the many groups of a campaign stage
LARGE_FROM = (28, 34)  # the width and height at which the panel shows more
_INSPECT = clickable(LABEL, "inspect")
_STEERING = clickable(LABEL, "steering")


class Hud(LinesPanel):
    DEFAULT_CSS = "Hud { background: $surface; padding: 0 0 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.other_steering = ""  # what the steering key offers
        self.news = ""  # a few words about the partner, or about watching
        self.flight_keys: list[Line] = []  # in place of the usual legend's
        # Only a large panel shows these.
        self.enemies: Sequence[ActorView] = ()
        self.pools: Mapping[str, PoolView] = {}
        self.has_block_glyphs = True

    @property
    def is_large(self) -> bool:
        return self.size.width >= LARGE_FROM[0] and self.size.height >= LARGE_FROM[1]

    def describe(
        self, view: HudView, status: RunStatus, keymap: Keymap, steering: str | None, modes: list[str]
    ) -> None:
        """`steering` is the line that says how it works; None if nobody is flying. `modes` are what is switched on."""
        width, height = self.size.width - 1, self.size.height  # the legend may use the last column
        if width <= LABEL_WIDTH:
            return
        gap: list[Line] = [] if view.is_arcade and height < LEAST_HEIGHT_FOR_GAPS else [()]
        upper, *groups = status_groups(view, status, width)
        if height >= FULL_SIZE[1]:
            upper.insert(0, ())
        if self.is_large and self.has_block_glyphs:
            upper[:0] = [(), *large_score(view.score, width)]
        for group in groups:
            upper += [*gap, *group]
        upper += wrapped(", ".join(modes), GOOD, width)
        upper += wrapped(self.news, KEY + GOLD, width)
        if view.hint:
            upper += [(), *wrapped(view.hint, GOLD, width)]
        if status.autopilot:
            keys = [[("the autopilot flies", ACCENT)], *_legend(view, keymap, width)[-1:], ()]
        elif status.is_watched_live:
            keys = [*_replay_legend(keymap)[-2:], ()]
        elif self.flight_keys:
            keys = [*self.flight_keys, *_legend(view, keymap, width)[-1:], ()]
        elif steering is None:
            keys = [*_replay_legend(keymap), ()]
        else:
            clauses = [steering] if len(steering) <= width else steering.split(", ")
            keys = [line for clause in clauses for line in wrapped(clause, ACCENT, width)]
            if self.other_steering:
                keys.insert(0, _hint(keymap.label("steering"), self.other_steering, _STEERING))
            keys += [*_legend(view, keymap, width), ()]
        if self.is_large:
            room = height - len(upper) - len(keys) - 2  # a blank line above and one below
            if view.boss and len(phases := phase_lines(view.boss, width)) <= room:
                upper += [(), *phases]
                room -= len(phases) + 1
            if pools := pool_lines(self.pools, width, room // 2):
                keys = [*pools, (), *keys]
                room -= len(pools) + 1
            if enemies := enemy_lines(self.enemies, width, room):
                upper += [(), *enemies]
        # The keys give way to the status: first their margin, and then from the top.
        room = height - len(upper) - 1
        if len(keys) > room:
            keys = keys[:-1][-room:] if room > 0 else []
        self.show([*upper, *[()] * (height - len(upper) - len(keys)), *keys])


def _legend(view: HudView, keymap: Keymap, width: int) -> list[Line]:
    second_action = keymap.label("fire"), "fire"
    if any(pilot.has_thrust for pilot in view.pilots):
        second_action = keymap.label("up"), "rise"
    elif any(pilot.bombs is not None for pilot in view.pilots):
        second_action = keymap.label("bomb"), "bomb"
    rows = [
        (_hint(fly_keys(keymap), "fly"), _hint(*second_action)),
        (_hint(keymap.label("focus"), "focus"), _hint(keymap.label("pause"), "pause")),
        (_hint(keymap.label("inspect"), "inspect", _INSPECT), _hint(keymap.label("help"), "help")),
    ]
    second_column = max(width // 2 + 1, LEGEND_COLUMN)
    return [[*left, (" " * max(1, second_column - line_width(left)), LABEL), *right] for left, right in rows]


def _hint(key: str, word: str, style: Style = LABEL) -> Line:
    return [(key, KEY), (f" {word}", style)]


def _replay_legend(keymap: Keymap) -> list[Line]:
    label = keymap.label
    return [
        _hint("{ } < >", "seek"),
        _hint("- +", "speed"),
        _hint(label("inspect"), "inspect", _INSPECT),
        _hint(label("quit"), "quit"),
    ]
