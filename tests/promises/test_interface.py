"""What programs and files may rely on. A line in the lists beside this is a promise: add lines, never change one."""

import dataclasses
import inspect
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import msgspec
import pytest

import tui_shmup
from tests.schemas import fields_of
from tui_shmup import Game, load_level
from tui_shmup.cli import main
from tui_shmup.content.schema.level_file import LevelFile
from tui_shmup.content.sources import BUILT_IN_FOLDER
from tui_shmup.store.settings import Settings

HERE = Path(__file__).parent
# These have further attributes for the package's own use, which docs/api.md does not promise.
PARTLY_PUBLIC = {
    "Level": ["id", "name", "description", "campaign", "ships"],
    "Replay": ["inputs", "marks", "modified", "play", "save"],
    "ShmupApp": ["__init__", "advance", "game"],
}


def parameter_lines(name, function):
    """One for each, so that adding an optional parameter changes no line."""
    parameters = [
        parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"
    ]
    yield f"{name}()"
    for position, parameter in enumerate(parameters):
        how = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {position}"
        yield f"{name}({parameter.replace(annotation=parameter.empty)}) {how}"


def field_names(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "__struct_fields__", ()))


def member_lines(name, kind, members=None):
    own = {member for base in kind.__mro__ if base.__module__.startswith("tui_shmup") for member in vars(base)}
    present = {*own, *field_names(kind)}
    for member in sorted(present & set(members) if members else (m for m in present if not m.startswith("_"))):
        value = getattr(kind, member, None)
        yield from parameter_lines(f"{name}.{member}", value) if inspect.isfunction(value) else [f"{name}.{member}"]


def api_lines():
    for name in tui_shmup.__all__:
        value = getattr(tui_shmup, name)
        yield name
        if not inspect.isclass(value):
            yield from parameter_lines(name, value)
        elif issubclass(value, Exception):
            yield f"{name} extends {value.__base__.__name__}"
        else:
            if name not in PARTLY_PUBLIC and not hasattr(value, "stop_propagation"):  # programs make no events
                yield from parameter_lines(name, value)
            yield from member_lines(name, value, PARTLY_PUBLIC.get(name))

    game = Game(load_level("lesson"))
    player = game.find("player")
    yield from member_lines("inspect()", type(game.inspect(player)))
    yield from member_lines("inspect().health", type(game.inspect(player).health))
    yield from member_lines("pools()[prefab]", type(game.pools()["laser"]))
    yield from member_lines("explain()", type(game.explain(player, player)), ["cause"])


def command_lines(command=main, path="tui-shmup"):
    yield path
    context = click.Context(command)
    for parameter in command.params:
        choices = getattr(parameter.type, "choices", ())
        if isinstance(parameter, click.Argument):
            yield f"{path} {parameter.name.upper()}{'...' if parameter.nargs < 0 else ''}"
        for option in parameter.opts if isinstance(parameter, click.Option) else ():
            yield f"{path} {option}{'' if parameter.is_flag else ' VALUE'}{' (required)' if parameter.required else ''}"
        yield from (f"{path} {parameter.opts[0]} accepts {choice}" for choice in choices)
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from command_lines(command.get_command(context, name), f"{path} {name}")


def key_lines():
    for file, table in (("level", LevelFile), ("settings", Settings)):
        for path, field in fields_of(table):
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            is_plain = not field.required and not isinstance(default, msgspec.Struct)
            yield f"{file} {path}{f' = {msgspec.json.encode(default).decode()}' if is_plain else ''}"
            for kind in getattr(field.type, "types", [field.type]):
                yield from (f"{file} {path} accepts {value}" for value in getattr(kind, "values", ()))


def built_in_lines():
    """Anyone's level may include a built-in file, and a copy of a built-in level does."""
    for path in sorted(path for path in BUILT_IN_FOLDER.rglob("*") if path.suffix in (".toml", ".xml")):
        yield (name := path.relative_to(BUILT_IN_FOLDER).as_posix())
        data = tomllib.loads(path.read_text(encoding="utf-8")) if path.suffix == ".toml" else {}
        yield from (f"{name} layer {layer}" for layer in data.get("layers", {}).get("names", ()))
        for kind in ("prefab", "sprite", "backdrop"):
            yield from (f"{name} {kind} {own}" for own in data.get(f"{kind}s", ()))


LINES = {"api.txt": api_lines, "commands.txt": command_lines, "keys.txt": key_lines, "built_in.txt": built_in_lines}


@pytest.mark.parametrize("file", LINES)
def test_the_interface_is_what_was_promised(file):
    promised, present = set((HERE / file).read_text(encoding="utf-8").splitlines()), set(LINES[file]())
    assert sorted(promised - present) == [], "these were released, and must keep working"
    assert sorted(present - promised) == [], f"add these to {file}, or make them private"


def test_errors_carry_their_documented_fields(tmp_path):
    (tmp_path / "a.toml").write_text("format = 1\nnme = 'x'")
    with pytest.raises(tui_shmup.ContentError) as refusal:
        load_level(tmp_path / "a.toml")
    error = refusal.value
    assert (error.file, error.line, "'nme'" in error.problem) == (str(tmp_path / "a.toml"), 2, True)


def test_every_public_name_loads_and_only_the_app_brings_textual():
    names = [name for name in tui_shmup.__all__ if name != "ShmupApp"]
    code = f"import sys; from tui_shmup import {', '.join(names)}; print({{'textual', 'asyncssh'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
    assert set(tui_shmup.__all__) <= set(dir(tui_shmup))
    assert not hasattr(tui_shmup, "Gaem")
