import json

import pytest
import tomli
from click.testing import CliRunner
from jsonschema import Draft7Validator

from tests.schemas import fields_of
from tui_shmup.cli import main
from tui_shmup.content.schema.level_file import LevelFile
from tui_shmup.content.sources import BUILT_IN_FOLDER


@pytest.fixture(scope="module")
def schema():
    return json.loads(CliRunner().invoke(main, ["schema"]).stdout)


def test_every_key_has_a_description(schema):
    tables = {"LevelFile": schema, **schema["definitions"]}
    keys = {f"{name}.{key}": value for name, table in tables.items() for key, value in table["properties"].items()}
    assert len(keys) == len(list(fields_of(LevelFile)))
    assert [key for key, value in keys.items() if not value["description"]] == [], "put a docstring under each field"


def test_the_schema_accepts_every_built_in_file(schema):
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    for path in BUILT_IN_FOLDER.rglob("*.toml"):
        assert [error.message for error in validator.iter_errors(tomli.loads(path.read_text("utf-8")))] == [], path


@pytest.mark.parametrize(
    "text",
    [
        "name = 'no format'",
        "format = 2",
        "format = 1\nprefabs.a.helth = {}",
        "format = 1\nprefabs.a.health.max = 0",
        "format = 1\nactors = [{ at = [1, 2, 3] }]",
        "format = 1\nactors = [{ body.kind = 'heavy' }]",
        "format = 1\nsprites.a = { palette.x = 'red', frames = ['x'] }",
        "format = 1\nhints = [{ time = 1 }]",
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(schema, text):
    assert not Draft7Validator(schema).is_valid(tomli.loads(text))
