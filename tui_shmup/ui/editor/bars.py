"""The lines above and below the picture: modes, status and buttons."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui_shmup.editor.bench import Bench
from tui_shmup.editor.handles import WHOLE
from tui_shmup.editor.open_file import OpenFile
from tui_shmup.ui.editor.buttons import Pieces, button, spread, width_of
from tui_shmup.ui.editor.desk import Command
from tui_shmup.ui.palette import ACCENT, DANGER, GOLD, GOOD, LABEL, TEXT
from tui_shmup.ui.panels.buttons import Piece
from tui_shmup.ui.panels.lines import fit

_LONGEST_FILE_NAME = 20


def mode_bar(tabs: Sequence[Command], mode: str, others: Sequence[Command], width: int) -> Pieces:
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


def _plain(command: Command, label: str) -> Pieces:
    return [Piece(f" {command.shown_key}", ACCENT, command.run), Piece(f" {label} ", TEXT, command.run)]


def _plain_row(commands: Sequence[Command]) -> Pieces:
    """Without a space at either end, which 80 columns have no room for."""
    first, *middle, last = (piece for command in commands for piece in _plain(command, command.button))
    return [first._replace(text=first.text.lstrip()), *middle, last._replace(text=last.text.rstrip())]


def button_bar(commands: Sequence[Command], always: Sequence[Command], width: int) -> Pieces:
    """As many of the mode's buttons as fit."""
    right = _plain_row(always)
    left: Pieces = []
    for command in commands:
        pieces = [*button(command), Piece(" ")]
        if command.button and width_of(left + pieces + right) <= width:
            left += pieces
    return spread(left[:-1], right, width)


def status_bar(file: OpenFile, fault: str | None, message: str, hint: str, width: int) -> Pieces:
    name = fit(file.path.name, min(cell_len(file.path.name), _LONGEST_FILE_NAME))
    state = Piece(" unsaved", GOLD) if file.modified else Piece(" new" if file.is_new else " saved", LABEL)
    right = [Piece(f" {name}"), state]
    choices = ((message, GOOD), (fault, DANGER), (file.recovery_problem, GOLD), (hint, LABEL))
    text, style = next((text, style) for text, style in choices if text)
    return [Piece(fit(f" {text}", width - width_of(right)), style), *right]


def fault_of(bench: Bench) -> str | None:
    """A tangled outline, the selected one first."""
    selected, problem = bench.selected, bench.document.snapshot.problem
    suspects = [selected] if selected else []
    if problem:
        suspects += bench.items
    for item in suspects:
        if item.shape == "polygon" and item.regenerated.fault:
            return f"{item.label}: {item.regenerated.fault}"
    return problem.problem if problem and not bench.document.pending else None


def hint_for(bench: Bench) -> str:
    """What the arrows and the mouse would do now."""
    item, handle = bench.selected, bench.handle
    if bench.sketch is not None:
        return "Click or enter adds a point; point 1 closes it"
    if item and handle == WHOLE:
        return f"Arrows move {item.label}; [ ] pick a handle; esc lets go"
    if item and handle:
        return f"Arrows move {'its ' * (handle.kind == 'size')}{handle}; [ ] pick another; esc lets go"
    if bench.subject == "outlines" and not bench.items:
        return "No outlines yet: n draws one"
    return "Arrows move the cursor; click, enter or tab selects"
