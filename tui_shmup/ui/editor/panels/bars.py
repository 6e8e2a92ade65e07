"""The lines above and below the picture: modes, status and buttons."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.edits.handles import WHOLE
from tui_shmup.editor.selection import Selection
from tui_shmup.ui.editor.buttons import ButtonRow, button_label
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.widgets.lines import fit

_LONGEST_FILE_NAME = 20


def set_text(widget: Static, text: Content) -> None:
    """Update a widget of fixed size if its text has changed. A new layout would repaint the picture too."""
    if not (isinstance(widget.content, Content) and widget.content.is_same(text)):
        widget.update(text, layout=False)


class Toolbar(Horizontal):
    """A line of buttons: those on the right are always shown, and those on the left have the room that remains."""

    def __init__(self, left_style: str) -> None:
        self._left = ButtonRow(classes=f"{left_style} left")
        self._right = ButtonRow(classes="flat")
        super().__init__(self._left, self._right)

    def show_modes(self, modes: Sequence[EditorCommand], chosen: int, always: Sequence[EditorCommand]) -> None:
        """Show a button for each mode. In a narrow window, those that are not chosen show only their keys."""
        room = self._show_right(always)
        labels = [button_label(mode) for mode in modes]
        if sum(label.cell_length for label in labels) > room:
            labels = [button_label(mode._replace(button="")) for mode in modes]
        labels[chosen] = button_label(modes[chosen], "bold")
        self._left.show(modes, labels, chosen)

    def show_commands(self, commands: Sequence[EditorCommand], always: Sequence[EditorCommand]) -> None:
        """Show as many of the commands' buttons as fit."""
        room = self._show_right(always)
        commands = [command for command in commands if command.button]
        ends = accumulate(button_label(command).cell_length + 1 for command in commands)
        self._left.show([command for command, end in zip(commands, ends, strict=True) if end <= room])

    def _show_right(self, commands: Sequence[EditorCommand]) -> int:
        """Show the buttons on the right, and return the columns that remain."""
        first, *middle, last = (button_label(command) for command in commands)
        labels = [first[1:], *middle, last[:-1]]  # 80 columns have no room for the outer spaces
        self._right.show(commands, labels)
        return self.screen.size.width - sum(label.cell_length for label in labels)


def status_line(file: OpenFile, fault: str | None, message: str, hint: str, width: int) -> Content:
    """Format the most urgent thing that there is to say, and the file's name and state."""
    name = fit(file.path.name, min(cell_len(file.path.name), _LONGEST_FILE_NAME))
    state = (" unsaved", "$accent") if file.modified else (" new" if file.is_new else " saved", "$label")
    right = Content.assemble(f" {name}", state)
    choices = ((message, "$success"), (fault, "$error"), (file.recovery_problem, "$accent"), (hint, "$label"))
    text, style = next((text, style) for text, style in choices if text)
    return Content.assemble((fit(f" {text}", width - right.cell_length), style), right)


def fault_of(selection: Selection) -> str | None:
    """Describe what is wrong with a faulty outline, the selected one first."""
    selected = selection.selected
    problem = selection.document.snapshot.problem
    suspects = [selected] if selected else []
    if problem:
        suspects += selection.items
    for item in suspects:
        if item.shape == "polygon" and item.regenerated.fault:
            return f"{item.label}: {item.regenerated.fault}"
    return problem.problem if problem and not selection.document.pending else None


def hint_for(selection: Selection) -> str:
    """Say what the arrows and the mouse would do now."""
    item = selection.selected
    handle = selection.handle
    if selection.sketch is not None:
        return "Click or enter adds a point; point 1 closes it"
    if item and handle == WHOLE:
        return f"Arrows move {item.label}; [ ] pick a handle; esc lets go"
    if item and handle:
        return f"Arrows move {'its ' * (handle.kind == 'size')}{handle}; [ ] pick another; esc lets go"
    if selection.subject == "outlines" and not selection.items:
        return "No outlines yet: n draws one"
    return "Arrows move the cursor; click, enter or tab selects"
