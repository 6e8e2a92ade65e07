"""The built-in tunes, and how each kind of effect is played."""

from typing import TYPE_CHECKING, NamedTuple

from tui_shmup.audio.mixer import Placing, Priority
from tui_shmup.content.sources import BUILT_IN, Sources
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.content.tunes.tune import Tune

if TYPE_CHECKING:  # the title screen has music, and no level
    from tui_shmup.content.schema.level import Level

# By the name of the file in levels/sound/effects. Those that matter most are first, and are synthesised first.
PLACINGS = {
    "damage": Placing(priority=Priority.URGENT, spacing=0),
    "ship_lost": Placing(priority=Priority.URGENT, spacing=0),
    "shot": Placing(priority=Priority.ROUTINE, spacing=0.07),
    "hit": Placing(priority=Priority.ROUTINE, spacing=0.06),
    "menu_move": Placing(in_game=False),
    "menu_select": Placing(in_game=False),
    "enemy_shot": Placing(priority=Priority.ROUTINE, spacing=0.11),
    "boss_hit": Placing(priority=Priority.ROUTINE, spacing=0.09),
    "solid_hit": Placing(priority=Priority.ROUTINE, spacing=0.09),
    "kill_small": Placing(spacing=0.06),
    "kill_medium": Placing(spacing=0.1),
    "kill_large": Placing(spacing=0.2),
    "graze": Placing(spacing=0.06),
    "gem": Placing(spacing=0.06),
    "pickup": Placing(spacing=0.08),
    "power_up": Placing(priority=Priority.IMPORTANT, spacing=0.2),
    "repair": Placing(priority=Priority.IMPORTANT, spacing=0.2),
    "bomb": Placing(priority=Priority.IMPORTANT, spacing=0.2),
    "warning": Placing(priority=Priority.IMPORTANT, spacing=2),
    "caution": Placing(priority=Priority.IMPORTANT, spacing=0.4),
    "countdown": Placing(priority=Priority.IMPORTANT),
    "countdown_end": Placing(priority=Priority.IMPORTANT),
    "phase_start": Placing(spacing=0.3),
    "capture": Placing(priority=Priority.IMPORTANT, spacing=0.3),
    "time_out": Placing(priority=Priority.IMPORTANT, spacing=0.3),
    "kill_boss": Placing(priority=Priority.IMPORTANT, spacing=0.5),
    "extra_hp": Placing(priority=Priority.IMPORTANT, spacing=0.5),
    "stage_clear": Placing(priority=Priority.IMPORTANT),
    "game_over": Placing(priority=Priority.IMPORTANT),
}


class TuneFile(NamedTuple):
    name: str
    data: bytes | None = None  # None for a built-in one, which is read when it is first needed

    def load(self) -> Tune:
        """Read and parse it. Raises ContentError."""
        return parse_tune(Sources(None, {}).read(self.name) if self.data is None else self.data, self.name)


class Sound(NamedTuple):
    """One playing of an effect."""

    file: TuneFile
    placing: Placing


def built_in_music(name: str) -> TuneFile:
    return TuneFile(f"{BUILT_IN}sound/music/{name}.tune")


def built_in_effect(name: str) -> Sound:
    return Sound(TuneFile(f"{BUILT_IN}sound/effects/{name}.tune"), PLACINGS[name])


def level_tune(level: "Level", name: str) -> TuneFile:
    return TuneFile(name, level.files[name])
