"""The manual's examples run, its links lead somewhere, and its reference misses no key."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import tui_shmup
from tests.schemas import fields_of
from tui_shmup import Game
from tui_shmup.cli import main
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level_file import LevelFile
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.store.settings import Settings, parse_settings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(DOCS.glob("*.md"))]


def examples(page, language):
    found = re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def played(text, **files):
    game = Game(level_from_files("a.toml", {name: text.encode() for name, text in {"a.toml": text, **files}.items()}))
    while game.tick < 600:
        game.step()
    return game


def test_the_level_example_can_be_won():
    assert played(examples("levels.md", "toml")[0]).outcome == "won"


def test_the_stage_example_brings_on_its_boss():
    game = played(examples("stages.md", "toml")[0])
    assert {"eye", "beam"} <= {game.inspect(actor).prefab for actor in game.ids()}


def test_the_pattern_example_fires():
    game = played(examples("patterns.md", "toml")[0], **{"spiral.xml": examples("patterns.md", "xml")[0]})
    assert game.pools()["pellet"].reused > 0


def test_the_api_example_runs(capsys):
    exec(examples("api.md", "python")[0], {})
    assert "middle was killed by a laser" in capsys.readouterr().out


def test_the_query_example_runs(capsys):
    exec(next(example for example in examples("api.md", "python") if "raycast" in example), {})
    assert "middle is" in capsys.readouterr().out


def test_the_snapshot_example_takes_a_snapshot_that_it_then_matches(tmp_path):
    (tmp_path / "test_mine.py").write_text(examples("testing.md", "python")[0], encoding="utf-8")
    plugins = ["-p", "tui_shmup.pytest_plugin", "-p", "no:tui_shmup"]  # once, whether or not the project is installed
    for options, variables in ((["--snapshot-update"], {}), ([], {"NO_COLOR": "1", "TERM": "dumb"})):
        command = [sys.executable, "-m", "pytest", *plugins, *options]
        result = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
    [snapshot] = tmp_path.glob("__snapshots__/test_mine/*")
    assert "SCORE" in snapshot.read_text(encoding="utf-8")


@pytest.mark.parametrize("use", ["[[actors]]\nprefab = 'ship'", "[[actors]]\nprefab = 'turf'", "backdrop = 'dusk'"])
def test_the_art_examples_change_the_picture(use):
    def picture(text):
        return Renderer(played(f"format = 1\n{text}"), Look()).draw(54, 24)

    art = "".join(examples("art.md", "toml"))
    assert not np.array_equal(picture(f"{use}\n{art}").background, picture(art).background)


def test_the_settings_example_shows_the_defaults():
    [example] = examples("settings.md", "toml")
    assert replace(parse_settings(example.encode(), "settings.toml"), keys={}) == Settings()


def command_examples():
    for page in PAGES:
        for block in re.findall(r"```\w*\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            for line in re.findall(r"(?:^|/bin/)tui-shmup( [^\n]*|$)", block, re.MULTILINE):
                yield re.split(r"\s{2,}", line)[0].replace(" N]", " 1").replace("[", "").replace("]", "").strip()


@pytest.mark.parametrize("line", list(command_examples()))
def test_a_command_in_the_manual_is_understood(line):
    context = main.make_context("tui-shmup", shlex.split(line))
    if line and not line.startswith("-"):
        name, *arguments = shlex.split(line)
        context = main.get_command(context, name).make_context(name, arguments, context)
    assert context.args == []


def test_the_api_page_names_everything_public():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    assert [name for name in tui_shmup.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_every_level_key_is_documented():
    manual = "".join(
        (DOCS / page).read_text(encoding="utf-8")
        for page in ("levels.md", "stages.md", "patterns.md", "art.md", "sound.md")
    )
    keys = {field.encode_name for _, field in fields_of(LevelFile)}
    assert len(keys) > 80
    assert {key for key in keys if not re.search(rf"`[^`\n]*\b{key}\b[^`\n]*`", manual)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_page_and_picture_is_linked_from_another_page():
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    linked = {(page.parent / file).resolve() for page in PAGES for file in re.findall(r"\]\(([^)#:]+)", texts[page])}
    assert {*PAGES[1:], *(DOCS / "pictures").iterdir()} - linked == set()
