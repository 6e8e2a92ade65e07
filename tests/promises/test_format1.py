"""Files as the first release stored them. Every later release opens them whole, so never regenerate or edit them."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.scenes import run
from tui_shmup import Game, Input, load_level, load_replay
from tui_shmup.cli import main
from tui_shmup.host.folders import Folders
from tui_shmup.store.replays import ReplayStore as ReplayShelf
from tui_shmup.store.settings import SettingsFile
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.scores import Scores

FORMAT_1 = Path(__file__).with_name("format1")


@pytest.fixture
def home(tmp_path):
    """A copy, since a later release may migrate what it opens."""
    return shutil.copytree(FORMAT_1 / "home", tmp_path / "home")


@pytest.fixture
def no_built_in_levels(tmp_path, monkeypatch):
    """A replay must not depend on what the built-in levels have since become."""
    monkeypatch.setattr("tui_shmup.content.sources.BUILT_IN_FOLDER", tmp_path / "nowhere")


def test_a_level_with_its_art_and_pattern_plays():
    game = Game(load_level(FORMAT_1 / "level/level.toml"), seed=1)
    run(game, 120, Input(dx=0.5, fire=True))
    assert (game.level.name, game.score, game.kills) == ("Café", 20, 2)


def test_a_level_that_includes_built_in_content_plays():
    game = Game(load_level(FORMAT_1 / "level/borrowing.toml"), ships=["heron"])
    run(game, 30, Input(fire=True))
    assert game.inspect(game.find("player")).prefab == "heron"
    assert any(pool.active for pool in game.pools().values())


@pytest.mark.parametrize(
    ("name", "ticks"), [("lesson_with_commands", 420), ("ascent_bodies", 1200), ("boss_patterns", 1200)]
)
def test_a_replay_verifies(name, ticks, no_built_in_levels):
    replay = load_replay(FORMAT_1 / f"replays/{name}.replay")
    assert replay.play().tick == len(replay.inputs) == ticks


def test_settings_open(home):
    file = SettingsFile(home)
    settings = file.load()
    assert file.problem is None
    assert (settings.ship, settings.difficulty, settings.scheme, settings.colours) == ("lance", "hard", "step", "256")
    assert (settings.autofire, settings.calm) == (False, True)
    assert settings.keys == {"fire": ("v", "tab"), "bomb": ("é", "left_shift")}


def test_scores_open_each_with_a_replay_that_earns_it(home, no_built_in_levels):
    scores = Scores(home)
    entries = {board: scores.entries(board) for board in scores.boards()}
    assert {tuple(board): [(e.name, e.ship, e.score, e.date) for e in found] for board, found in entries.items()} == {
        ("campaign", "hard", ""): [("Zoë", "lance", 3660, "2026-12-25")],
        ("daily", "normal", "2026-12-25"): [("Zoë", "heron", 1750, "2026-12-25")],
    }
    assert [scores.replay(entry.id).play().score for [entry] in entries.values()] == [3660, 1750]
    assert scores.take_notice() is None


def test_the_scores_command_prints_them_with_the_same_keys(home):
    first, _ = json.loads(CliRunner().invoke(main, "scores --json", env={"TUI_SHMUP_HOME": str(home)}).stdout)
    promised = {
        "mode": "campaign",
        "difficulty": "hard",
        "day": None,
        "place": 1,
        "name": "Zoë",
        "score": 3660,
        "ship": "lance",
        "stage": 2,
        "cleared": True,
        "continues": 0,
        "ticks": 518,
        "date": "2026-12-25",
    }
    assert first.items() >= promised.items()


def test_progress_kept_replays_and_the_arcades_roster_open(home):
    assert Progress(home).reached() == {("stage1", "", 0), ("one", "Eye", 1)}
    for kept in (ReplayShelf(home).recent(), ReplayShelf(home).best()):
        assert {(replay.level, replay.score) for replay in kept} == {("campaign", 3660), ("endless", 1750)}
    roster = Roster(Folders(home).roster)
    assert (roster.name_of("SHA256:" + "A" * 43), roster.banned()) == ("ace", {"SHA256:" + "B" * 43})
