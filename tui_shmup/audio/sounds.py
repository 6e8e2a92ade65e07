"""The built-in tunes, and how each kind of effect is played."""

from typing import TYPE_CHECKING, NamedTuple

from tui_shmup.audio.mixer import EffectOptions, Priority
from tui_shmup.content.sources import BUILT_IN, Sources
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.content.tunes.tune import Tune

if TYPE_CHECKING:  # the title screen has music, and no level
    from tui_shmup.content.schema.level import Level

# By the name of the file in levels/sound/effects. Those that matter most are first, and are synthesised first.
EFFECT_OPTIONS = {
    "damage": EffectOptions(priority=Priority.URGENT, spacing=0),
    "ship_lost": EffectOptions(priority=Priority.URGENT, spacing=0),
    "shot": EffectOptions(priority=Priority.ROUTINE, spacing=0.07),
    "hit": EffectOptions(priority=Priority.ROUTINE, spacing=0.06),
    "menu_move": EffectOptions(in_game=False),
    "menu_select": EffectOptions(in_game=False),
    "enemy_shot": EffectOptions(priority=Priority.ROUTINE, spacing=0.11),
    "boss_hit": EffectOptions(priority=Priority.ROUTINE, spacing=0.09),
    "solid_hit": EffectOptions(priority=Priority.ROUTINE, spacing=0.09),
    "kill_small": EffectOptions(spacing=0.06),
    "kill_medium": EffectOptions(spacing=0.1),
    "kill_large": EffectOptions(spacing=0.2),
    "graze": EffectOptions(spacing=0.06),
    "gem": EffectOptions(spacing=0.06),
    "pickup": EffectOptions(spacing=0.08),
    "power_up": EffectOptions(priority=Priority.IMPORTANT, spacing=0.2),
    "repair": EffectOptions(priority=Priority.IMPORTANT, spacing=0.2),
    "bomb": EffectOptions(priority=Priority.IMPORTANT, spacing=0.2),
    "warning": EffectOptions(priority=Priority.IMPORTANT, spacing=2),
    "caution": EffectOptions(priority=Priority.IMPORTANT, spacing=0.4),
    "countdown": EffectOptions(priority=Priority.IMPORTANT),
    "countdown_end": EffectOptions(priority=Priority.IMPORTANT),
    "phase_start": EffectOptions(spacing=0.3),
    "capture": EffectOptions(priority=Priority.IMPORTANT, spacing=0.3),
    "time_out": EffectOptions(priority=Priority.IMPORTANT, spacing=0.3),
    "kill_boss": EffectOptions(priority=Priority.IMPORTANT, spacing=0.5),
    "extra_hp": EffectOptions(priority=Priority.IMPORTANT, spacing=0.5),
    "stage_clear": EffectOptions(priority=Priority.IMPORTANT),
    "game_over": EffectOptions(priority=Priority.IMPORTANT),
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
    options: EffectOptions


def built_in_music(name: str) -> TuneFile:
    return TuneFile(f"{BUILT_IN}sound/music/{name}.tune")


def built_in_effect(name: str) -> Sound:
    return Sound(TuneFile(f"{BUILT_IN}sound/effects/{name}.tune"), EFFECT_OPTIONS[name])


def level_tune(level: "Level", name: str) -> TuneFile:
    return TuneFile(name, level.files[name])
