import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from tui_shmup.cli import main

COMMANDS = main.list_commands(click.Context(main))


def completions(line):
    words = {"_TUI_SHMUP_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    return CliRunner().invoke(main, prog_name="tui-shmup", env=words).output.split()


def test_version_is_the_installed_one():
    assert CliRunner().invoke(main, "--version").output == f"tui-shmup {version('tui-shmup')}\n"


def test_help_describes_every_command_in_full():
    listing = CliRunner().invoke(main, "--help").output
    assert [name for name in COMMANDS if f"\n  {name} " not in listing] == []
    assert "...\n" not in listing.partition("Commands:")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_says_what_it_does(name):
    command = main.get_command(click.Context(main), name)
    assert [option.name for option in command.params if isinstance(option, click.Option) and not option.help] == []
    assert CliRunner().invoke(main, [name, "-h"]).exit_code == 0


def test_a_mistyped_command_gets_a_suggestion():
    result = CliRunner().invoke(main, "paly")
    assert (result.exit_code, "did you mean 'play'?" in result.stderr.lower()) == (2, True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("tui-shmup pl", ["plain,play"]),
        ("tui-shmup play les", ["plain,lesson"]),
        ("tui-shmup play my", ["file,my"]),
        ("tui-shmup sim lesson --diff", ["plain,--difficulty"]),
        ("tui-shmup sim lesson --difficulty in", ["plain,insane"]),
        ("tui-shmup play stage1 --ship k", ["plain,kestrel"]),
        ("tui-shmup play nowhere --ship k", []),
        ("tui-shmup replay a", ["file,a"]),
    ],
)
def test_completion_offers(line, expected):
    assert completions(line) == expected


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_bash_completes_with_the_printed_script():
    script = """
    eval "$(tui-shmup completion bash)"
    COMP_WORDS=(tui-shmup play asc); COMP_CWORD=2; _tui_shmup_completion tui-shmup; echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert result.stdout == "ascent\n"
