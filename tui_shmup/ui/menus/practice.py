"""The stages and boss phases that have been reached."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from tui_shmup.content.errors import ContentError
from tui_shmup.content.schema.level import Level
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.campaign import BossPhase, boss_phases
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.store.records import Records
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.menus.chooser import Chooser, MenuRow
from tui_shmup.ui.widgets.lines import fit

Practise = Callable[[Level, BossPhase | None], None]
TITLE_WIDTH = 24


class PracticeScreen(Chooser):
    def __init__(self, catalogue: Catalogue, records: Records, practise: Practise) -> None:
        """Raises ContentError."""
        self._catalogue, self._records, self._practise = catalogue, records, practise
        super().__init__("Practice", "enter flies, esc closes", self._places(set()))

    def on_screen_resume(self) -> None:
        """Practice can itself reach a new phase."""
        when_answered(self, self._records.reached(), self._show_places)

    def _show_places(self, reached: set[PracticePoint]) -> None:
        try:
            places = self._places(reached)
        except ContentError as error:
            self.app.report("Levels", str(error))
            return
        if [row.text for row in places] != [row.text for row in self._rows]:
            self.show(places)

    def _places(self, reached: set[PracticePoint]) -> list[MenuRow]:
        rows = []
        for number, level_id in enumerate(self._catalogue.stage_ids, start=1):
            if number == 1 or PracticePoint(level_id) in reached:
                rows += self._stage(number, self._catalogue.level(level_id), reached)
            else:
                rows.append(MenuRow(Content(f" STAGE {number}  not reached yet")))
        return rows

    def _stage(self, number: int, level: Level, reached: set[PracticePoint]) -> list[MenuRow]:
        name = Content.styled(f" STAGE {number}  {level.name}", "bold")
        rows = [MenuRow(name, level.description, partial(self._practise, level, None))]
        for phase in boss_phases(level):
            if PracticePoint(level.id, phase.title, phase.start.phase) in reached:
                text = Content(f"   {fit(phase.title, TITLE_WIDTH)} {phase.start.phase + 1}  {phase.name}")
                rows.append(
                    MenuRow(text, "Starts at this phase, at full power.", partial(self._practise, level, phase))
                )
        return rows
