"""--mod, --from and --phase, without a screen."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.scenes import heard, level_text, make_level, run
from tui_shmup import Game, PhaseStarted, Start, load_level, load_replay
from tui_shmup.cli import main
from tui_shmup.game.mods import load_mods, mod_error
from tui_shmup.play.modes.runs import Choices, level_run
from tui_shmup.play.modes.start_points import StartPoint, started_at

MOD = """from tui_shmup import Behaviour
class Interest(Behaviour):
    def on_tick(self, game):
        game.add_score(2)
        assert game.tick < 100, "too late"
"""


def boss(phases):
    phase = {"name": "Calm", "attack": "calm"}
    return {"health": {"max": 90}, "boss": {"title": "A", "entrance": 0, "phases": [phase] * phases}}


TWO_BOSSES = {
    "prefabs": {"calm": {}, "small": boss(2), "large": boss(3)},
    "waves": [{"time": 10, "prefab": "small"}, {"time": 20, "prefab": "large"}],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mod.py").write_text(MOD)
    Path("bosses.toml").write_text(level_text(**TWO_BOSSES))


def command(line):
    return CliRunner().invoke(main, line.split())


def test_a_modded_run_verifies_with_its_mod_and_names_it_without():
    result = command("sim lesson --mod mod.py --ticks 70 --json --record a.replay")
    assert json.loads(result.stdout)["score"] == 140
    assert command("replay a.replay --verify --mod mod.py").stdout == "a.replay: ok (1.2 s, playing, score 140)\n"
    assert command("check --mod mod.py a.replay lesson").stdout == "a.replay: ok (replay)\nlesson: ok (level)\n"
    for line in ("check a.replay", "replay a.replay --verify", "replay a.replay", "export a.replay -o a.png"):
        result = command(line)
        assert (result.exit_code, "Interest; name their file with --mod" in result.stderr) == (1, True)


def test_a_mods_exception_is_one_line_and_the_run_so_far_is_kept():
    result = command("sim lesson --mod mod.py --record a.replay")
    assert (result.exit_code, result.stderr) == (1, "mod.py:5: AssertionError: too late\n")
    assert len(load_replay("a.replay").inputs) == 100
    assert command("check a.replay --mod mod.py").stderr == result.stderr


@pytest.mark.parametrize("body", ["def on_tick(self): ...", "def __init__(self, size): ...", "listens = 3"])
def test_a_mistake_in_a_mods_class_names_the_line_of_that_class(body):
    Path("mod.py").write_text(f"{MOD}class Wrong(Behaviour):\n    {body}\n")
    assert command("sim lesson --mod mod.py").stderr.startswith("mod.py:6: TypeError: Wrong.")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_mod_that_fails_as_it_loads_names_its_line_however_it_was_saved(encoding):
    Path("mod.py").write_text(f"{MOD}raise KeyError('é')\n", encoding=encoding, newline="\r\n")
    assert command("sim lesson --mod mod.py").stderr == "mod.py:6: KeyError: 'é'\n"


def test_a_mod_that_becomes_impossible_to_copy_is_blamed():
    Path("mod.py").write_text(MOD + "        self.steps = (step for step in range(3))\n")
    game = Game(load_level("lesson"), behaviours=load_mods([Path("mod.py")]))
    game.step()
    with pytest.raises(TypeError) as raised:
        game.copy()
    assert str(mod_error(raised.value, [Path("mod.py")])).startswith("mod.py: Interest must be possible to copy")


def test_the_manuals_mod_runs():
    manual = (Path(__file__).parents[2] / "docs/mods.md").read_text(encoding="utf-8")
    Path("vampire.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert json.loads(command("sim lesson --mod vampire.py --autoplay --ticks 240 --json").stdout)["kills"]


def test_from_starts_where_the_api_does():
    game = Game(load_level("bosses.toml"), start=Start(tick=570))
    run(game, 60)
    assert json.loads(command("sim bosses.toml --from 9.5 --ticks 60 --json").stdout)["checksum"] == game.checksum()


@pytest.mark.parametrize(("tick", "phase", "prefab"), [(None, 1, "small"), (None, 2, "large"), (1150, 1, "large")])
def test_a_phase_is_that_of_the_first_boss_that_has_it_or_of_the_next_to_come(tick, phase, prefab):
    choices = Choices(seed=0, difficulty="normal", ship=None)
    one_run = started_at(level_run(make_level(**TWO_BOSSES), choices), StartPoint(tick, phase))
    game = one_run.new_game()
    events = heard(game, PhaseStarted)
    run(game, 90)
    assert ([(event.prefab, event.phase) for event in events], one_run.board) == ([(prefab, phase)], None)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("sim bosses.toml --phase 3", 1, "choose from 0 to 2"),
        ("play bosses.toml --from 21 --phase 0", 1, "none comes after --from"),
        ("sim lesson --phase 0", 1, "needs a boss"),
        ("sim lesson --from nan", 2, "give a number"),
        ("play lesson --mod nowhere.py", 1, "nowhere.py"),
    ],
)
def test_an_impossible_start_is_refused(line, status, words):
    result = command(line)
    assert (result.exit_code, words in result.stderr) == (status, True)


def test_a_mods_value_error_at_a_recorded_command_names_its_line_and_is_no_desync():
    mod = "from tui_shmup import *\nclass A(Behaviour):\n listens = (Damaged,)\n def on_event(self, game, event): {}"
    Path("mod.py").write_text(mod.format("pass"))
    game = Game(load_level("lesson"), behaviours=load_mods([Path("mod.py")]))
    game.damage(game.find("player"), 1)
    game.replay().save("run.replay")
    Path("mod.py").write_text(mod.format("game.spawn('nothing', (0, 0))"))
    result = command("replay run.replay --verify --mod mod.py")
    assert (result.exit_code != 0, "mod.py:4: ValueError" in result.stderr) == (True, True)
