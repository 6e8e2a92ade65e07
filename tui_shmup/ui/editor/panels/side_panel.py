"""The panel beside the picture: what there is to select, and the facts of what is selected."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events

from tui_shmup.editor.document.changes import round_number, round_pair
from tui_shmup.editor.document.toml_patch import format_value
from tui_shmup.editor.edits.items import LevelItem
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
    def __init__(self, editor: EditorContext, select_item: Callable[[LevelItem], None]) -> None:
        super().__init__(editor.attempt)
        self._take = select_item
        self._first = 0  # the top of the list
        self._followed: tuple[int | None, int | None] = (None, None)

    def describe(self, selection: Selection, view_buttons: Sequence[EditorCommand]) -> None:
        width, height = self.size
        foot = [button_row(view_buttons[:1]), button_row(view_buttons[1:])]
        facts = [[Span(fit(label, _LABEL_WIDTH), LABEL), value] for label, value in self._facts(selection)][:_FACT_ROWS]
        facts += [[]] * (_FACT_ROWS - len(facts))
        rule = [Span("─" * width, FAINT)]
        self.show_rows([*self._list(selection, height - _FACT_ROWS - len(foot) - 1), rule, *facts, *foot])

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.attempt(partial(self._scroll, -3))

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.attempt(partial(self._scroll, 3))

    def _scroll(self, rows: int) -> None:
        self._first += rows

    def _list(self, selection: Selection, height: int) -> list[Pieces]:
        items = selection.items
        selected = selection.selected
        room = max(height - 1, 1)
        # The list keeps up with the timeline and the selection, and can be scrolled away while they rest.
        now = sum(start_of(wave) < selection.time for wave in items) if selection.subject == "waves" else None
        followed = now, items.index(selected) if selected else None
        for index, before in zip(followed, self._followed, strict=True):
            if index is not None and index != before:
                self._first = min(max(self._first, index - room + 1), index)
        self._followed = followed
        self._first = max(min(self._first, len(items) - room), 0)
        shown = items[self._first : self._first + room]
        count = f"{self._first + 1}-{self._first + room} of {len(items)}" if len(items) > room else str(len(items))
        rows = [[Span(selection.subject.upper(), KEY), Span(f"  {count}", LABEL)]]
        rows += [self._entry(selection, item, chosen=item is selected) for item in shown]
        return rows + [[]] * (height - len(rows))

    def _entry(self, selection: Selection, item: LevelItem, *, chosen: bool) -> Pieces:
        if selection.subject == "waves":
            note = f"{start_of(item):g}s"
        else:
            note = str(len(item.outline)) if selection.subject == "outlines" else ""
        name = item.label + (f" ×{item.own['count']}" if item.own.get("count", 1) > 1 else "")
        select_item = partial(self._take, item)
        return [
            Span(fit(f" {name}", self.size.width - len(note) - 2), CHOSEN if chosen else TEXT, select_item),
            Span(f" {note} ", CHOSEN if chosen else LABEL, select_item),
        ]

    def _facts(self, selection: Selection) -> list[tuple[str, Span]]:
        item = selection.selected
        room = self.size.width - _LABEL_WIDTH
        x, y = (round(round_number(number), 2) for number in selection.cursor)
        facts = [("cursor", Span(f"{x}, {y}", GOLD))]
        if selection.sketch is not None:
            facts.append(("points", Span(str(len(selection.sketch)))))
        if item is None:
            return facts
        facts.append(("at", Span("{}, {}".format(*round_pair(item.own.get("at", (0, 0)))))))
        if item.shape:
            facts.append(("layer", Span(fit(item.layer, room))))
        if item.shape == "polygon":
            corners = len(item.regenerated.corners)
            fact = Span(f"{corners} corners") if corners else Span("none: tangled", DANGER)
            facts.append(("collider", fact))
        elif item.shape:
            facts.append((item.shape, Span(format_value(item.collider[item.shape]).strip("[]"))))
        return facts + [(key, Span(fit(item.own[key], room))) for key in ("parent", "prefab") if key in item.own]
