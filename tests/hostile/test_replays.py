import zlib

import msgspec
import pytest

from tests.scenes import ball, make_game, run
from tui_shmup import ContentError, DesyncError, Input
from tui_shmup.game.commands import Command
from tui_shmup.game.replay import unpack_replay


def forged(**changes):
    game = make_game(ball(pilot={}), prefabs={"\x1b[2J": {}})
    run(game, 3, Input(dx=1))
    stage = msgspec.to_builtins(game.replay().stages[0].record, builtin_types=[bytes])
    stage["setup"] |= changes.pop("setup", {})
    body = msgspec.msgpack.encode({"stages": [stage | changes]})
    return unpack_replay(b"tui-shmup replay 1\n" + zlib.compress(body), "run.replay")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"marks": ["\x1b[2J"]}, "its marks may only be"),
        ({"commands": [[4, ["release", 1]]]}, "a command is outside its stage's time"),
        ({"commands": [[-1, ["release", 1]]]}, "a command is outside its stage's time"),
        ({"inputs": b"\0\0"}, "inputs do not match its length"),
        ({"inputs": b"\0\0\1"}, "inputs do not match its length"),
        ({"inputs": b"\0\0\0\0"}, "inputs do not match its length"),
        ({"setup": {"difficulty": "hrad"}}, "did you mean 'hard'"),
        ({"setup": {"ships": ["ark"]}}, "has no ship 'ark'"),
        ({"setup": {"carry": {"score": 2**64 - 1}}}, "damaged.*carry.score"),
        ({"rules": 0}, "damaged: there is no rules version 0"),
        ({"rules": 3, "commands": [[0, ["teleport", 1]]], "ending": {}}, "rules version 3.*newer.*upgrade"),
        ({"main_file": "builtin:../pyproject.toml"}, "outside the level's folder"),
        ({"files": {"test.toml": b"format = 1\ninclude = ['pyproject.toml']"}}, "pyproject.toml: no such file"),
    ],
)
def test_a_forged_replay_is_refused_on_loading(changes, message):
    with pytest.raises(ContentError, match=f"^run.replay: .*{message}"):
        forged(**changes)


def test_a_key_that_a_later_release_adds_to_a_replay_is_skipped():
    assert forged(author="someone").play().tick == 3


def test_a_failed_command_is_reported_as_short_plain_text():
    with pytest.raises(DesyncError, match="unknown prefab") as error:
        forged(commands=[[0, ["spawn", "x" * 100_000, [0, 0], None]]]).play()
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 1000


def test_commands_keep_the_names_and_fields_that_format_1_stores():
    stored = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in Command.__args__}
    assert stored == {
        "spawn": ("prefab", "at", "velocity"),
        "release": ("actor",),
        "move": ("actor", "at"),
        "damage": ("actor", "amount"),
        "heal": ("actor", "amount"),
        "setmaxhealth": ("actor", "amount"),
        "setinvulnerable": ("actor", "on"),
        "setcolliderenabled": ("actor", "on"),
        "setlayerscollide": ("a", "b", "on"),
        "setvelocity": ("actor", "velocity"),
        "setangle": ("actor", "degrees"),
        "setscale": ("actor", "scale"),
        "setdamage": ("actor", "amount"),
        "setlayer": ("actor", "layer"),
        "addscore": ("points",),
    }
