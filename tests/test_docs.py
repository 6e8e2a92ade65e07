"""The manual's examples run, its links lead somewhere, and its reference misses no key."""

import re
from pathlib import Path

import pytest
from msgspec import inspect

import tui_shmup
from tui_shmup import Game
from tui_shmup.content.loader import level_from_files
from tui_shmup.content.schema import LevelFile

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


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


def test_the_api_page_names_everything_public():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    assert [name for name in tui_shmup.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_every_level_key_is_documented():
    manual = "".join(
        (DOCS / page).read_text(encoding="utf-8") for page in ("levels.md", "stages.md", "patterns.md", "art.md")
    )
    keys, unvisited, seen = set(), [inspect.type_info(LevelFile)], set()
    while unvisited:
        schema = unvisited.pop()
        if isinstance(schema, inspect.StructType) and schema.cls not in seen:
            seen.add(schema.cls)
            keys |= {field.encode_name for field in schema.fields}
            unvisited += [field.type for field in schema.fields]
        unvisited += [getattr(schema, inner) for inner in ("type", "item_type", "value_type") if hasattr(schema, inner)]
        unvisited += getattr(schema, "types", ())
    assert len(keys) > 80
    assert {key for key in keys if not re.search(rf"`[^`\n]*\b{key}\b[^`\n]*`", manual)} == set()


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
