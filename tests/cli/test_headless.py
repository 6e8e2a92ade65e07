import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.scenes import ball, level_text, run
from tui_shmup import Game, load_level, load_replay
from tui_shmup.cli import main

ONE_SHOT = '<bulletml><action label="top"><fire><direction type="absolute">90</direction><speed>$rank + $rand</speed><bullet/></fire></action></bulletml>'  # noqa: E501


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_sim_prints_the_result_as_json():
    game = Game(load_level("lesson"), seed=4)
    run(game, 500)
    command = [sys.executable, "-m", "tui_shmup", "sim", "lesson", "--seed", "4", "--ticks", "500", "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    figures = {"tick": 500, "outcome": "playing", "score": 0, "kills": 0, "hp": 2, "hits": 1}
    assert printed == figures | {"checksum": game.checksum()}


def test_a_skill_chooses_the_pilot_and_best_is_the_default():
    def checksum(*options):
        return json.loads(invoke("sim", "patrol", "--ticks", 200, "--json", *options).stdout)["checksum"]

    assert checksum("--autoplay") == checksum("--autoplay", "--skill", "best") != checksum("--skill", "novice")


def test_sim_stops_once_the_level_is_decided_and_records_the_run(tmp_path):
    level = tmp_path / "ram.toml"
    level.write_text(level_text(ball(pilot={}, health={}), ball(0, 2.1, velocity=[0, -15], damage_on_contact={})))
    result = invoke("sim", level, "--record", tmp_path / "run.replay", "--debug")
    assert result.stdout.splitlines()[:2] == ["tick     5", "outcome  lost"]
    assert "Died(tick=5" in result.stderr
    assert load_replay(tmp_path / "run.replay").play().outcome == "lost"


def test_levels_lists_the_built_in_ones():
    assert {"id": "lesson", "name": "Collision rules", "campaign": False} in json.loads(
        invoke("levels", "--json").stdout
    )
    assert "Collision rules" in invoke("levels").stdout


def test_check_reports_every_file_and_fails_if_any_is_bad(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text("format = 1\nnmae = 2")
    (tmp_path / "good.toml").write_text("format = 1")
    (tmp_path / "shot").write_text(ONE_SHOT, encoding="utf-16")
    Game(load_level("lesson")).replay().save("run")
    result = invoke("check", "bad.toml", "good.toml", "shot", "run", "lesson")
    assert result.exit_code == 1
    assert result.stderr == "bad.toml:2: nmae: unknown key 'nmae'; did you mean 'name'?\n"
    assert result.stdout == "good.toml: ok (level)\nshot: ok (pattern)\nrun: ok (replay)\nlesson: ok (level)\n"
    assert invoke("check", "good.toml").exit_code == 0


def test_trace_prints_a_line_for_each_good_file_under_the_name_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[弾].xml").write_text(ONE_SHOT)
    result = invoke("pattern", "gone.xml", "./[弾].xml", "--trace", "--rank", "0.75", "--rand", "0.25")
    assert (result.exit_code, result.stderr) == (1, "gone.xml: no such file\n")
    frames = {str(n): {"fired": 1, "live": 1, "cx": n - 1, "cy": 0, "rms": n - 1} for n in (30, 60, 120, 300)}
    assert json.loads(result.stdout) == {"file": "./[弾].xml", "frames": frames}


def test_trace_names_a_script_that_was_stopped(tmp_path):
    (tmp_path / "zero.xml").write_text(ONE_SHOT.replace("$rank + $rand", "1/0"))
    result = invoke("pattern", tmp_path / "zero.xml", "--trace")
    assert result.stderr == f"{tmp_path / 'zero.xml'}:1: the pattern was stopped: it divides by zero\n"
    assert (result.exit_code, json.loads(result.stdout)["frames"]["30"]["fired"]) == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("sim nowhere.toml", 1, "nowhere.toml: no such file"),
        ("sim lesson --ship falcon", 1, "no ship 'falcon'"),
        ("sim lesson --record no/such/folder/run", 1, "there is no folder"),
        ("sim lesson --difficulty gentle", 2, "'gentle' is not one of"),
        ("sim lesson --ticks -1", 2, "--ticks"),
        ("pattern a.xml --rank nan", 2, "from 0 to 1"),
        ("check", 2, "Missing argument"),
        ("fly", 2, "No such command"),
    ],
)
def test_bad_input_exits_1_and_wrong_usage_exits_2(arguments, status, message):
    result = invoke(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_sim_stops_at_a_limit_that_would_change_its_result(tmp_path):
    level = tmp_path / "heap.toml"
    level.write_text(level_text(*[ball()] * 800))
    result = invoke("sim", level)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{level}: on tick 1, a tick has at most 250,000 contacts")
