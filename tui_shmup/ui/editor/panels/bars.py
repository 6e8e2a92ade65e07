"""The lines above and below the picture: modes, status and buttons."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.edits.handles import WHOLE
from tui_shmup.editor.selection import Selection
from tui_shmup.ui.editor.buttons import Pieces, button, spread, width_of
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, GOLD, GOOD, LABEL, TEXT

_LONGEST_FILE_NAME = 20


def mode_bar(tabs: Sequence[EditorCommand], mode: str, others: Sequence[EditorCommand], width: int) -> Pieces:
    """In a narrow window, the modes that are not chosen show only their keys."""
    right = _plain_row(others)
    left: Pieces = []
    for named in (True, False):
        left = []
        for tab in tabs:
            left += button(tab, chosen=True) if tab.button.lower() == mode else _plain(tab, tab.button * named)
        if width_of(left) + width_of(right) <= width:
            break
    return spread(left, right, width)


def _plain(command: EditorCommand, label: str) -> Pieces:
    return [Span(f" {command.shown_key}", ACCENT, command.run), Span(f" {label} ", TEXT, command.run)]


def _plain_row(commands: Sequence[EditorCommand]) -> Pieces:
    """Without a space at either end, which 80 columns have no room for."""
    first, *middle, last = (span for command in commands for span in _plain(command, command.button))
    return [first._replace(text=first.text.lstrip()), *middle, last._replace(text=last.text.rstrip())]


def button_bar(commands: Sequence[EditorCommand], always: Sequence[EditorCommand], width: int) -> Pieces:
    """As many of the mode's buttons as fit."""
    right = _plain_row(always)
    left: Pieces = []
    for command in commands:
        spans = [*button(command), Span(" ")]
        if command.button and width_of(left + spans + right) <= width:
            left += spans
    return spread(left[:-1], right, width)


def status_bar(file: OpenFile, fault: str | None, message: str, hint: str, width: int) -> Pieces:
    name = fit(file.path.name, min(cell_len(file.path.name), _LONGEST_FILE_NAME))
    state = Span(" unsaved", GOLD) if file.modified else Span(" new" if file.is_new else " saved", LABEL)
    right = [Span(f" {name}"), state]
    choices = ((message, GOOD), (fault, DANGER), (file.recovery_problem, GOLD), (hint, LABEL))
    text, style = next((text, style) for text, style in choices if text)
    return [Span(fit(f" {text}", width - width_of(right)), style), *right]


def fault_of(selection: Selection) -> str | None:
    """A tangled outline, the selected one first."""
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
    """What the arrows and the mouse would do now."""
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
