"""Files that go past a limit, and files that cost the most to load within the limits."""

import zlib
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from tui_shmup.content import limits

# By name. The first is the one to open.
Files = dict[str, str | bytes]


class Case(NamedTuple):
    files: Callable[[], Files]
    message: str  # a part of what `check` says


def write(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files))


def _each(line: str, count: int) -> str:
    """`$` is each number in turn, and `>` is the one after it."""
    return "".join(line.replace("$", str(i)).replace(">", str(i + 1)) for i in range(count))


def _level(text: str) -> Files:
    return {"level.toml": f"format = 1\n{text}"}


def _with_parts(count: int, text: str) -> Files:
    main = _level(f"include = {[f'p{i}.toml' for i in range(count)]}")
    return main | {f"p{i}.toml": f"format = 1\n{text}" for i in range(count)}


def _actors(line: str, count: int, after: str = "") -> Files:
    return _level(f"actors = [{_each('{' + line + '},', count)}]\n{after}")


def _wall(points: int, x: int = 0) -> list[list[int]]:
    """Tall and ragged, as terrain is."""
    return [[x - 5, 0], *([x + y % 2, y] for y in range(points - 2)), [x - 5, points - 3]]


def _comb(points: int, y: int = 0) -> list[list[float]]:
    """Every tooth passes the height of nearly every other's ends."""
    chance = Random(0)
    teeth = [[x, round(y + x % 2 * 50 + chance.random(), 5)] for x in range(points - 2)]
    return [*teeth, [points, y - 1], [0, y - 1]]


def _outlines(outlines: list[Any]) -> Files:
    return _level("".join(f"[[actors]]\ncollider.polygon = {outline}\n" for outline in outlines))


def _sprites(count: int, frames: int, side: int) -> Files:
    frame = '"' + " ".join(["x" * side] * side) + '",'
    return _level(_each(f'sprites.s$ = {{ palette.x = "#ffffff", frames = [{frame * frames}] }}\n', count))


def _pattern(body: str, doctype: str = "") -> Files:
    return {"pattern.xml": f'{doctype}<bulletml><action label="top">{body}</action></bulletml>'}


def _stage(level: Files | None = None, ticks: int = 0, **fields: Any) -> dict[str, Any]:
    files = {name: str(text).encode() for name, text in (level or _level("")).items()}
    return {
        "rules": 1,
        "main_file": "level.toml",
        "files": files,
        "ticks": ticks,
        "inputs": bytes(ticks),
        "setup": {"seed": 0, "difficulty": "easy", "ships": [], "carry": None},
        "commands": [],
        "checksums": [""] * (ticks // 60),
        "marks": [],
        "ending": ["", 0, "playing"],
    } | fields


def _packed(body: bytes) -> Files:
    return {"run.replay": b"tui-shmup replay 1\n" + zlib.compress(body, 1)}


def _replay(*stages: dict[str, Any]) -> Files:
    return _packed(msgspec.msgpack.encode({"stages": stages}))


def _a_day_of_different_inputs() -> Files:
    inputs = bytearray(Random(0).randbytes(4 * limits.REPLAY_TICKS))
    inputs[::4] = b"\1" * limits.REPLAY_TICKS
    return _replay(_stage(ticks=limits.REPLAY_TICKS, inputs=inputs))


def _spawns(count: int, tick: int = 0) -> list[Any]:
    return [[tick, ["spawn", "rock", [1.5, 1.5], [1.5, 1.5]]]] * count


_THOUSAND = "prefabs.ten.children = [" + "{}," * 9 + "]\nprefabs.big.children = [" + "{ prefab = 'ten' }," * 100 + "]"
_ROCK = f"prefabs.rock.collider.polygon = {_wall(limits.OUTLINE_POINTS)}"
_ROAD = f"prefabs.car.path.points = {_wall(limits.OUTLINE_POINTS)}"
_GUNS = f"prefabs.gun.weapon = {{ projectile = 'gun', muzzles = [{'{at = [1, 1]},' * limits.MUZZLES}] }}"
_BULLET = "at = [$, 1.5], collider = { circle = 0.1 }, mover = { velocity = [0.5, -1.5] }"
_LONG_SUM = f"<wait>{'1+' * 199}1</wait>"

OVER = {
    "file size": Case(lambda: _level("#" * 20 * limits.FILE_BYTES), "larger than the limit of 2,000,000 bytes"),
    "settings size": Case(lambda: {"settings.toml": "#" * limits.FILE_BYTES}, "limit of 100,000 bytes"),
    "nested lists": Case(lambda: _level("a = " + "[" * 1_000_000), "nested at most 32 deep"),
    "dotted key": Case(lambda: _level('"a".' * 400_000 + "a = 1"), "nested at most 32 deep"),
    "long number": Case(lambda: _level("power = 1." + "0" * 1_900_000), "at most 1,000 characters"),
    "long name": Case(lambda: _level(f"[prefabs.'{'x' * 1_900_000}']"), "the limit is 200"),
    "long text": Case(lambda: _level("name = 'e" + "\u0301\u0323" * 400_000 + "'"), "limit is 500"),
    "long file name": Case(lambda: _level(f"include = ['{'a/' * 900_000}']"), "the limit is 500"),
    "nested includes": Case(
        lambda: _with_parts(1, "") | {f"p{i}.toml": f"format = 1\ninclude = ['p{i + 1}.toml']" for i in range(40)},
        "includes may be nested at most 32 deep",
    ),
    "nested prefabs": Case(lambda: _level(_each("prefabs.p$.prefab = 'p>'\n", 9999) + "prefabs.p9999 = {}"), "32 deep"),
    "nested children": Case(
        lambda: _level("prefabs.p0 = {}\n" + _each("prefabs.p>.children = [{ prefab = 'p$' }]\n", 999)), "32 deep"
    ),
    "nested parents": Case(
        lambda: _level("[[actors]]\nname = 'a0'\n" + _each("[[actors]]\nname = 'a>'\nparent = 'a$'\n", 99)), "32 deep"
    ),
    "tree of children": Case(
        lambda: _level(
            "prefabs.p0 = {}\n" + _each("prefabs.p>.children = [{ prefab = 'p$' }, { prefab = 'p$' }]\n", 30)
        ),
        "at most 1,000 below it",
    ),
    "coordinate": Case(lambda: _actors("at = [1e10, 0]", 1), "must be at most 1,000,000,000"),
    "wave's last place": Case(lambda: _level("waves = [{ count = 9, spacing = [1e9, 0] }]"), "past the limit"),
    "wave's last time": Case(lambda: _level("waves = [{ count = 9, every = 86400 }]"), "after the limit"),
    "points": Case(lambda: _outlines([_wall(limits.OUTLINE_POINTS + 1)]), "the limit is 4,000"),
    "sprite side": Case(lambda: _sprites(1, 1, 1400), "the limit is 256 each way"),
    "sprite frames": Case(lambda: _sprites(1, 65, 1), "the limit is 64"),
    "layers": Case(lambda: _level(f"layers.names = {[str(i) for i in range(50_000)]}"), "at most 32 layers"),
    "areas": Case(lambda: _level("[[areas]]\nname = 'a'\n" * 1001), "the limit is 1,000"),
    "one pool": Case(lambda: _level("prefabs.a.pool.prewarm = 1_000_000_000"), "must be at most 200,000"),
    "all pools": Case(lambda: _level(_each("prefabs.p$.pool.prewarm = 200_000\n", 999)), "prewarm at most 200,000"),
    "live actors": Case(lambda: _actors("prefab = 'big'", 9999, _THOUSAND), "at most 250,000 actors"),
    "files": Case(lambda: _with_parts(limits.LEVEL_FILES, ""), "at most 500 files"),
    "all bytes": Case(lambda: _with_parts(9, "#" * 1_900_000), "4,000,000 bytes of files"),
    "all values": Case(lambda: _level(f"a = [{'0,' * 990_000}]"), "250,000 keys and values"),
    "all values, in tables": Case(lambda: _level(_each("[k$" + ".a" * 30 + "]\n", 25_000)), "250,000 keys and values"),
    "all values, in a fan": Case(
        lambda: _with_parts(99, f"layers.collide = {[['default'] * 2] * 1500}"), "250,000 keys and values"
    ),
    "all blueprints": Case(lambda: _actors("", 30_000), "25,000 prefabs, actors and waves"),
    "all inherited": Case(lambda: _actors("prefab = 'gun', spin = 1", 9999, _GUNS), "500,000 values"),
    "all outline points": Case(lambda: _actors("prefab = 'rock', spin = 1", 9999, _ROCK), "100,000 points of outlines"),
    "all edge pairs": Case(lambda: _outlines([_comb(4000, y) for y in range(15)]), "3,000,000 pairs"),
    "all path points": Case(lambda: _actors("prefab = 'car', spin = 1", 9999, _ROAD), "50,000 points of paths"),
    "all waves": Case(lambda: _level(f"waves = [{'{ count = 100_000 },' * 999}]"), "100,000 actors in waves"),
    "pattern elements": Case(lambda: _pattern("1<vanish/>" * 199_000), "100,000 elements and parts"),
    "pattern expressions": Case(lambda: _pattern(_LONG_SUM * 4800), "100,000 elements and parts"),
    "one expression": Case(lambda: _pattern(f"<wait>{'1+' * 990_000}1</wait>"), "at most 400 parts"),
    "pattern nesting": Case(lambda: _pattern("<action>" * 200_000), "nested more than 100 deep"),
    "pattern declarations": Case(
        lambda: _pattern("<wait/>" * 99_000, "<!DOCTYPE a [<!ATTLIST wait " + _each("a$ CDATA '' ", 50_000) + ">]>"),
        "at most 100 attributes",
    ),
    "replay size": Case(lambda: {"run.replay": bytes(2 * limits.REPLAY_BYTES)}, "limit of 32,000,000 bytes"),
    "replay unpacked": Case(lambda: _packed(bytes(2 * limits.REPLAY_BYTES)), "unpacks to more than the limit"),
    "replay stages": Case(lambda: _replay(*[{}] * 2_000_000), "more stages than the limit of 100"),
    "replay ticks": Case(lambda: _replay(*[_stage(ticks=3_000_000)] * 9), "more ticks than the limit of 5,184,000"),
    "replay commands": Case(lambda: _replay(_stage(commands=[0] * 9_000_000)), "more commands than the limit"),
    "replay commands, in all": Case(
        lambda: _replay(*[_stage(commands=_spawns(limits.REPLAY_COMMANDS))] * 2), "more commands than the limit"
    ),
    "replay checksums": Case(lambda: _replay(_stage(checksums=["ab"] * 9_000_000)), "more checksums than the limit"),
    "replay pilots": Case(
        lambda: _replay(_stage(setup={"seed": 0, "difficulty": "easy", "ships": ["ab"] * 9_000_000, "carry": None})),
        "more ships than the limit of 255",
    ),
    "replay's level size": Case(lambda: _replay(_stage(_level("#" * 30_000_000))), "limit of 2,000,000 bytes"),
    "replay's levels, in all": Case(
        lambda: _replay(*[_stage(_level("waves = [{ count = 60_000 }]"))] * 100), "100,000 actors in waves"
    ),
    "at the end of the fullest level": Case(
        lambda: _actors(_BULLET, 15_000, after="waves = [{ time = 1e9 }]"),
        "must be at most 86,400",
    ),
}

# The replays among these have false checksums, so that `check` loads them and stops at the first.
UNDER = {
    "15,000 actors, each written out": Case(lambda: _actors(_BULLET, 15_000), "ok (level)"),
    "15,000 different triangles": Case(
        lambda: _outlines([[[0, 0], [1, 0], [x, 1]] for x in range(15_000)]), "ok (level)"
    ),
    "20 outlines of 4,000 points": Case(lambda: _outlines([_wall(4000, x) for x in range(20)]), "ok (level)"),
    "a comb of 2,400 points": Case(lambda: _outlines([_comb(2400)]), "ok (level)"),
    "12 paths of 4,000 points": Case(lambda: _actors("prefab = 'car', spin = 1", 11, _ROAD), "ok (level)"),
    "499 includes": Case(lambda: _with_parts(limits.LEVEL_FILES - 1, "#" * 7900), "ok (level)"),
    "249,000 actors from trees": Case(lambda: _actors("prefab = 'big'", 249, _THOUSAND), "ok (level)"),
    "100,000 actors in a wave": Case(lambda: _level("waves = [{ count = 100_000 }]"), "ok (level)"),
    "30 frames of 256 by 256": Case(lambda: _sprites(3, 10, 256), "ok (level)"),
    "120,000 tables": Case(lambda: _level(_each("[k$" + ".a" * 30 + "]\n", 4000)), "unknown key"),
    "a pattern of 99,000 parts": Case(lambda: _pattern(_LONG_SUM * 248), "ok (pattern)"),
    "a day of ticks": Case(_a_day_of_different_inputs, "differs in second 1"),
    "300,000 commands": Case(
        lambda: _replay(_stage(ticks=61, commands=_spawns(limits.REPLAY_COMMANDS, 61))), "differs in second 1"
    ),
    "100 stages of 200,000 slots": Case(
        lambda: _replay(*[_stage(_level("prefabs.a.pool.prewarm = 200_000"))] * 100), "differs in second 1"
    ),
}
