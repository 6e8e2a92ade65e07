"""The promised names that test_interface.py does not look for. Add lines to more_names.txt, and never change one."""

from pathlib import Path
from typing import get_args

import msgspec
from prometheus_client import Counter, Gauge

import tui_shmup
from tests.promises.test_interface import member_lines
from tui_shmup import Game, load_level
from tui_shmup.content.sources import BUILT_IN_FOLDER
from tui_shmup.content.tunes.tune import Voice, Waveform
from tui_shmup.host import metrics
from tui_shmup.store.settings import ACTION_NAMES

PARTLY_PUBLIC = {
    "Replay": ["behaviours", "inputs_of"],
    "ShmupApp": ["on"],
    "EditorApp": ["__init__"],
    "GameView": ["__init__", "game", "refresh"],
}


def more_lines():
    for name, members in PARTLY_PUBLIC.items():
        yield from member_lines(name, getattr(tui_shmup, name), members)
    game = Game(load_level("lesson"))
    player = game.find("player")
    yield from member_lines("actors()", type(game.actors()))
    yield from member_lines("raycast()", type(game.raycast((0, -50), game.inspect(player).at)))
    yield from member_lines("explain()", type(game.explain(player, player)), ["causes"])
    yield from (path.relative_to(BUILT_IN_FOLDER).as_posix() for path in BUILT_IN_FOLDER.rglob("*.tune"))
    yield from tune_lines()
    yield from (f"settings action {action}" for action in ACTION_NAMES)
    for metric in vars(metrics).values():
        if isinstance(metric, Counter | Gauge):
            yield from (f"metric {family.name} {family.type}" for family in metric.describe())


def tune_lines():
    for field in msgspec.structs.fields(Voice):
        yield f"tune voice {field.name}{'' if field.required else f' = {field.default}'}"
    yield from (f"tune wave {wave}" for wave in get_args(Waveform))


def test_the_further_names_are_what_was_promised():
    promised = set(Path(__file__).with_name("more_names.txt").read_text(encoding="utf-8").splitlines())
    present = set(more_lines())
    assert sorted(promised - present) == [], "these were released, and must keep working"
    assert sorted(present - promised) == [], "add these to more_names.txt, or make them private"
