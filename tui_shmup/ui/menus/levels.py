"""The levels outside the campaign: the built-in ones, and those in the player's or the host's folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.content import Content

from tui_shmup.content.schema.level import Level
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.level_folder import BrokenLevel, levels_in, without_paths
from tui_shmup.store.profile import Profile
from tui_shmup.ui.menus.chooser import Chooser, MenuRow, heading
from tui_shmup.ui.widgets.lines import fit

NAME_WIDTH = 36
ID_WIDTH = 18


def levels_screen(catalogue: Catalogue, profile: Profile, own_folder: Path, play: Callable[[Level], None]) -> Chooser:
    """Raises ContentError if a built-in level is broken."""

    def row(level: Level | BrokenLevel) -> MenuRow:
        if isinstance(level, BrokenLevel):
            about = "This level cannot be loaded. Tell the host." if profile.kiosk else str(level.error)
            return MenuRow(_line(level.name, "broken"), about)
        return MenuRow(_line(level.name, level.id), level.description, partial(play, level))

    rows = [heading("BUILT IN"), *(row(catalogue.level(level_id)) for level_id in catalogue.other_ids)]
    if extra := levels_in(profile.levels_folder) if profile.levels_folder else []:
        if profile.kiosk:
            extra = [without_paths(level) if isinstance(level, Level) else level for level in extra]
        rows += [heading(""), heading("EXTRA"), *map(row, extra)]
    if not profile.kiosk:
        none_yet = MenuRow(Content(" none yet"), f"Level files in {own_folder} are listed here.")
        rows += [heading(""), heading("YOURS"), *([*map(row, levels_in(own_folder))] or [none_yet])]
    return Chooser("Levels", "enter plays, esc closes", rows)


def _line(name: str, note: str) -> Content:
    return Content.assemble(" ", (fit(name, NAME_WIDTH), "bold"), " ", fit(note, ID_WIDTH).rstrip().rjust(ID_WIDTH))
