"""The panel beside the picture: what there is to select, and the properties of what is selected."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widgets import OptionList, Rule, Static

from tui_shmup.editor.document.changes import round_number, round_pair
from tui_shmup.editor.document.toml_patch import format_value
from tui_shmup.editor.edits.items import LevelItem
from tui_shmup.editor.edits.waves import start_of
from tui_shmup.editor.selection import Selection
from tui_shmup.ui.editor.buttons import ButtonRow
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.editor.dialogs.basic import TwoToneMenu
from tui_shmup.ui.editor.panels.bars import set_text
from tui_shmup.ui.widgets.lines import fit

_LABEL_WIDTH = 9


class SidePanel(Vertical):
    @dataclass
    class ItemPicked(Message):
        index: int  # in the selection's items

    def __init__(self) -> None:
        super().__init__()
        self._heading = Static(classes="heading")
        self._list = TwoToneMenu()
        self._list.can_focus = False
        self._properties = Static(classes="properties")
        self._snap_row = ButtonRow(classes="raised")
        self._zoom_row = ButtonRow(classes="raised")
        self._lines: list[Content] = []
        self._followed: tuple[int | None, int | None] = (None, None)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._list, Rule(), self._properties, self._snap_row, self._zoom_row)

    def show(self, selection: Selection, view_commands: Sequence[EditorCommand]) -> None:
        title = (selection.subject.upper(), "bold #ffffff")
        set_text(self._heading, Content.assemble(title, (f"  {len(selection.items)}", "$label")))
        self._show_items(selection)
        lines = [
            Content.assemble((fit(label, _LABEL_WIDTH), "$label"), (fit(value, self.size.width - _LABEL_WIDTH), style))
            for label, value, style in _properties(selection)
        ]
        set_text(self._properties, Content("\n").join(lines))
        self._snap_row.show(view_commands[:1])
        self._zoom_row.show(view_commands[1:])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.ItemPicked(event.option_index))

    def _show_items(self, selection: Selection) -> None:
        items = selection.items
        selected = items.index(selection.selected) if selection.selected else None
        has_scrollbar = len(items) > self._list.size.height
        lines = [_item_line(selection, item, self.size.width - has_scrollbar) for item in items]
        if lines != self._lines:
            self._lines = lines
            self._list.show(lines, selected)
            self._followed = None, None
        self._list.highlighted = selected

        # The list scrolls to the playhead and the selection when they move, and is the author's to scroll otherwise.
        upcoming = sum(start_of(wave) < selection.time for wave in items) if selection.subject == "waves" else None
        for index, before in zip((upcoming, selected), self._followed, strict=True):
            if index is not None and index != before:
                self._list.scroll_to_region(Region(0, index, 1, 1), animate=False, immediate=True)
        self._followed = upcoming, selected


def _item_line(selection: Selection, item: LevelItem, width: int) -> Content:
    if selection.subject == "waves":
        note = f"{start_of(item):g}s"
    else:
        note = str(len(item.outline)) if selection.subject == "outlines" else ""
    name = item.label + (f" ×{item.own['count']}" if item.own.get("count", 1) > 1 else "")
    return Content.assemble(fit(f" {name}", width - len(note) - 2), (f" {note} ", "$label"))


def _properties(selection: Selection) -> list[tuple[str, str, str]]:
    """List the label, value and style of each line about the cursor and the selected item."""
    x, y = (round(round_number(number), 2) for number in selection.cursor)
    lines = [("cursor", f"{x}, {y}", "$accent")]
    if selection.sketch is not None:
        lines.append(("points", str(len(selection.sketch)), ""))
    if (item := selection.selected) is None:
        return lines
    lines.append(("at", "{}, {}".format(*round_pair(item.own.get("at", (0, 0)))), ""))
    if item.shape:
        lines.append(("layer", item.layer, ""))
    if item.shape == "polygon":
        corners = len(item.regenerated.corners)
        lines.append(("collider", f"{corners} corners", "") if corners else ("collider", "none: tangled", "$error"))
    elif item.shape:
        lines.append((item.shape, format_value(item.collider[item.shape]).strip("[]"), ""))
    return lines + [(key, item.own[key], "") for key in ("parent", "prefab") if key in item.own]
