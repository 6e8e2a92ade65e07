"""The stages and boss phases that have been reached, with their capture records, and what to start them with."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual import events
from textual.content import Content
from textual.widgets import Static

from tui_shmup.content.errors import ContentError
from tui_shmup.content.schema.level import Level
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.campaign import BossPhase
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.practice import USUAL_LOADOUT, Loadout, largest_loadout, open_phases, point_of
from tui_shmup.store.protocols import CaptureRecord
from tui_shmup.store.records import Records
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.menus.chooser import Chooser, MenuRow
from tui_shmup.ui.widgets.lines import fit

Practise = Callable[[Level, BossPhase | None, Loadout], None]
TITLE_WIDTH = 18
PHASE_WIDTH = 22
RECORD_WIDTH = 9
ROW_WIDTH = 55  # from the first column of text to the last
_HP_KEYS = {"-": -1, "+": 1, "=": 1}


class PracticeScreen(Chooser):
    DEFAULT_CSS = "PracticeScreen #loadout { dock: top; height: 2; padding: 0 1; border-bottom: solid $faint; }"

    def __init__(self, catalogue: Catalogue, records: Records, practise: Practise) -> None:
        """Raises ContentError."""
        self._catalogue, self._records, self._practise = catalogue, records, practise
        self._loadout = USUAL_LOADOUT
        super().__init__("Practice", "←→ power, - + HP, enter flies, esc closes", self._places(set(), {}))
        self._loadout_line = Static(id="loadout")

    def load(self) -> None:
        self.box.mount(self._loadout_line)
        self._show_loadout()

    def on_screen_resume(self) -> None:
        """Practice can itself reach a new phase, and capture one."""
        when_answered(self, self._records.reached(), self._ask_for_records)

    def on_key(self, event: events.Key) -> None:
        if step := self.app.keymap.step_sideways(event):
            self._cycle("power", step)
        elif event.character in _HP_KEYS:
            self._cycle("hp", _HP_KEYS[event.character])

    def _cycle(self, name: str, step: int) -> None:
        """Go through the usual amount, and then each from 1 to the most that the ship can have."""
        if stages := self._catalogue.stages:
            most = getattr(largest_loadout(stages[0], self.app.settings.ship), name)
            self._loadout = replace(self._loadout, **{name: (getattr(self._loadout, name) + step) % (most + 1)})
            self._show_loadout()

    def _show_loadout(self) -> None:
        power, hp = ((f"{amount or 'usual':^5}", "bold") for amount in (self._loadout.power, self._loadout.hp))
        choices = Content.assemble(("Power ◀ ", "$label"), power, (" ▶   HP - ", "$label"), hp, (" +", "$label"))
        self._loadout_line.update(choices + Content.styled("CAPTURED".rjust(ROW_WIDTH - len(choices)), "$label"))

    def _ask_for_records(self, reached: set[PracticePoint]) -> None:
        when_answered(self, self._records.captures(), partial(self._show_places, reached))

    def _show_places(self, reached: set[PracticePoint], records: dict[PracticePoint, CaptureRecord]) -> None:
        try:
            places = self._places(reached, records)
        except ContentError as error:
            self.app.report("Levels", str(error))
            return
        if [row.text for row in places] != [row.text for row in self._rows]:
            self.refresh_rows(places)

    def _places(self, reached: set[PracticePoint], records: dict[PracticePoint, CaptureRecord]) -> list[MenuRow]:
        rows = []
        levels_reached = {point.level for point in reached}
        for number, level_id in enumerate(self._catalogue.stage_ids, start=1):
            if number > 1 and level_id not in levels_reached:
                rows.append(MenuRow(Content(f" STAGE {number}  not reached yet")))
                continue
            level = self._catalogue.level(level_id)
            name = Content.styled(f" STAGE {number}  {level.name}", "bold")
            rows.append(MenuRow(name, level.description, partial(self._fly, level, None), key=level_id))
            for phase in open_phases(level, reached):
                rows.append(self._phase_row(level, phase, records.get(point_of(level, phase))))
        return rows

    def _phase_row(self, level: Level, phase: BossPhase, record: CaptureRecord | None) -> MenuRow:
        figures = f"{record.captures} of {record.attempts}" if record else "-"
        text = Content.assemble(
            f"   {fit(phase.title, TITLE_WIDTH)} {phase.start.phase + 1:<2} {fit(phase.name, PHASE_WIDTH)}",
            (figures.rjust(RECORD_WIDTH), "bold" if record and record.captures else ""),
        )
        about = "Clear it with no hit and no bomb to capture it. The usual power at a boss is full."
        return MenuRow(text, about, partial(self._fly, level, phase), key=f"{level.id} {phase.start}")

    def _fly(self, level: Level, phase: BossPhase | None) -> None:
        self._practise(level, phase, self._loadout)
