"""The panel beside the picture: what there is to select, and the facts of what is selected."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events

from tui_shmup.editor.document.changes import tidy, tidy_pair
from tui_shmup.editor.document.toml_patch import spelled
from tui_shmup.editor.edits.items import Item
from tui_shmup.editor.edits.waves import start_of
from tui_shmup.editor.selection import Selection
from tui_shmup.ui.editor.buttons import ButtonLines, Pieces, button_row
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import CHOSEN, DANGER, FAINT, GOLD, KEY, LABEL, TEXT

_FACT_ROWS = 5
_LABEL_WIDTH = 9


class SidePanel(ButtonLines):
    def __init__(self, desk: EditorContext, take: Callable[[Item], None]) -> None:
        super().__init__(desk.attempt)
        self._take = take
        self._first = 0  # the top of the list
        self._followed: tuple[int | None, int | None] = (None, None)

    def describe(self, bench: Selection, view_buttons: Sequence[EditorCommand]) -> None:
        width, height = self.size
        foot = [button_row(view_buttons[:1]), button_row(view_buttons[1:])]
        facts = [[Span(fit(label, _LABEL_WIDTH), LABEL), value] for label, value in self._facts(bench)][:_FACT_ROWS]
        facts += [[]] * (_FACT_ROWS - len(facts))
        rule = [Span("─" * width, FAINT)]
        self.show_rows([*self._list(bench, height - _FACT_ROWS - len(foot) - 1), rule, *facts, *foot])

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.attempt(partial(self._scroll, -3))

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.attempt(partial(self._scroll, 3))

    def _scroll(self, rows: int) -> None:
        self._first += rows

    def _list(self, bench: Selection, height: int) -> list[Pieces]:
        items, selected, room = bench.items, bench.selected, max(height - 1, 1)
        # The list keeps up with the timeline and the selection, and can be scrolled away while they rest.
        now = sum(start_of(wave) < bench.time for wave in items) if bench.subject == "waves" else None
        followed = now, items.index(selected) if selected else None
        for index, before in zip(followed, self._followed, strict=True):
            if index is not None and index != before:
                self._first = min(max(self._first, index - room + 1), index)
        self._followed = followed
        self._first = max(min(self._first, len(items) - room), 0)
        shown = items[self._first : self._first + room]
        count = f"{self._first + 1}-{self._first + room} of {len(items)}" if len(items) > room else str(len(items))
        rows = [[Span(bench.subject.upper(), KEY), Span(f"  {count}", LABEL)]]
        rows += [self._entry(bench, item, chosen=item is selected) for item in shown]
        return rows + [[]] * (height - len(rows))

    def _entry(self, bench: Selection, item: Item, *, chosen: bool) -> Pieces:
        if bench.subject == "waves":
            note = f"{start_of(item):g}s"
        else:
            note = str(len(item.outline)) if bench.subject == "outlines" else ""
        name = item.label + (f" ×{item.own['count']}" if item.own.get("count", 1) > 1 else "")
        take = partial(self._take, item)
        return [
            Span(fit(f" {name}", self.size.width - len(note) - 2), CHOSEN if chosen else TEXT, take),
            Span(f" {note} ", CHOSEN if chosen else LABEL, take),
        ]

    def _facts(self, bench: Selection) -> list[tuple[str, Span]]:
        item, room = bench.selected, self.size.width - _LABEL_WIDTH
        x, y = (round(tidy(number), 2) for number in bench.cursor)
        facts = [("cursor", Span(f"{x}, {y}", GOLD))]
        if bench.sketch is not None:
            facts.append(("points", Span(str(len(bench.sketch)))))
        if item is None:
            return facts
        facts.append(("at", Span("{}, {}".format(*tidy_pair(item.own.get("at", (0, 0)))))))
        if item.shape:
            facts.append(("layer", Span(fit(item.layer, room))))
        if item.shape == "polygon":
            corners = len(item.regenerated.corners)
            fact = Span(f"{corners} corners") if corners else Span("none: tangled", DANGER)
            facts.append(("collider", fact))
        elif item.shape:
            facts.append((item.shape, Span(spelled(item.collider[item.shape]).strip("[]"))))
        return facts + [(key, Span(fit(item.own[key], room))) for key in ("parent", "prefab") if key in item.own]
