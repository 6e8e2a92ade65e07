"""`new` and `edit` as commands, and the editor on a real pty."""

import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.screen.terminal_pty import PtyTerminal
from tests.editor.levels import INLINE
from tui_shmup import Game, Input, load_level
from tui_shmup.cli import main
from tui_shmup.game.setup import Start


def command(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_new_writes_a_stage_whose_boss_fires_and_can_be_beaten():
    assert command("new", "deep/moths").exit_code == 0
    level = load_level("deep/moths/stage.toml")
    assert not any(name.startswith("builtin:") for name in level.files)
    game = Game(level, start=Start(tick=15 * 60))
    game.set_invulnerable(game.find("player"), True)
    while game.outcome == "playing" and game.tick < 60 * 60:
        game.step(Input(fire=True))
    assert game.outcome == "won"
    assert game.pools()["spark"].peak > 12
    assert len(level.prefabs["lamp"].spec.boss.phases) == 2
    assert command("check", "--strict", "deep/moths/stage.toml").exit_code == 0


def test_each_toml_file_of_a_new_stage_points_taplo_to_the_schema():
    command("new", "moths")
    for path in map(Path("moths").joinpath, ["stage.toml", "art.toml"]):
        directive, schema = path.read_text().splitlines()[0].split()
        assert (directive, (path.parent / schema).read_text()) == ("#:schema", command("schema").stdout)


def test_new_writes_nothing_if_one_of_its_files_exists():
    Path("stage.toml").write_text("mine")
    result = command("new", ".")
    assert (result.exit_code, [path.name for path in Path().iterdir()]) == (1, ["stage.toml"])
    assert "stage.toml: this exists already" in result.stderr
    assert Path("stage.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("level", "complaint"),
    [
        ("bad.toml", "bad.toml:2: "),
        (".", "this is a folder"),
        ("no/such.toml", "no folder"),
        ("new.toml", "a terminal"),
    ],
)
def test_edit_refuses_with_the_cause(level, complaint):
    Path("bad.toml").write_text("format = 1\nname = \n")
    result = command("edit", level)
    assert result.exit_code == 1
    assert complaint in result.stderr


@pytest.mark.parametrize("ending", ["kill", "hang-up"])
def test_edits_are_offered_back_after_a_kill_or_a_hang_up(tmp_path, ending):
    path = tmp_path / "cave.toml"
    path.write_text(INLINE)
    editor = [sys.executable, "-m", "tui_shmup", "edit", str(path)]
    with PtyTerminal(editor, tmp_path) as terminal:
        terminal.until_shown("OUTLINES")
        terminal.type(b"4aFog\r")  # in one burst, as a slow link delivers it
        terminal.until_shown("Fog is used by nothing")
        if ending == "kill":
            terminal.process.send_signal(signal.SIGKILL)
        else:
            terminal.hang_up()
        terminal.process.wait(20)
    assert path.read_text() == INLINE

    with PtyTerminal(editor, tmp_path) as terminal:
        terminal.until_shown("Restore them")
        terminal.type(b"\r")
        terminal.until_shown("Restored")
        terminal.type(b"\x13q")
        assert terminal.until_exit() == 0
        assert terminal.changes_left() == []
    assert path.read_text() == INLINE.replace('"Enemy"]  #', '"Enemy", "Fog"]  #')
