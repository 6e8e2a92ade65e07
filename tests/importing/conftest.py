from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_shmup.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line, catch_exceptions=False)


@pytest.fixture
def refusal(command):
    """Runs an import that must fail and write nothing, and returns its message."""

    def run(arguments):
        result = command(f"import {arguments} -o out.toml")
        assert (result.exit_code != 0, Path("out.toml").exists()) == (True, False)
        return result.stderr

    return run
