import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.scenes import run
from tui_shmup import Game, Input, Replay, load_level
from tui_shmup.cli import main
from tui_shmup.game.recordings.stage import Stage


@pytest.fixture
def replay():
    game = Game(load_level("lesson"))
    run(game, 240, Input(fire=True))
    game.heal(game.find("player"), 1)
    return game.replay()


def command(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


def test_verify_passes_a_true_replay_and_names_its_marks(replay, tmp_path):
    replay.save(tmp_path / "run.replay")
    result = command(tmp_path / "run.replay", "--verify")
    assert (result.exit_code, result.stdout) == (0, f"{tmp_path}/run.replay: ok (4.0 s, playing, score 10, edited)\n")


def test_verify_exits_1_and_names_the_first_second_that_differs(replay, tmp_path):
    stage = replay.stages[0]
    inputs = bytearray(stage.record.inputs)
    inputs[130 * 4 + 1] = 127  # a nudge to the right, in the third second
    Replay((Stage(1, replace(stage.record, inputs=bytes(inputs)), stage.level),)).save(tmp_path / "run.replay")
    result = command(tmp_path / "run.replay", "--verify")
    assert result.exit_code == 1
    assert "run.replay: the replay differs in second 3" in result.stderr


@pytest.mark.parametrize("options", [[], ["--verify"]])
def test_a_file_that_is_no_replay_is_refused_in_one_line(tmp_path, options):
    (tmp_path / "notes.txt").write_text("hello")
    result = command(tmp_path / "notes.txt", *options)
    assert (result.exit_code, result.stderr) == (1, f"{tmp_path}/notes.txt: this is not a tui-shmup replay\n")


def test_watching_needs_a_terminal(replay, tmp_path):
    replay.save(tmp_path / "run.replay")
    result = command(tmp_path / "run.replay")
    assert (result.exit_code, "needs a terminal" in result.stderr) == (1, True)
