"""Targets for what a person writes by hand or is sent: levels, patterns, tunes, packs and settings."""

import io
import re
import tempfile
import tomllib
import warnings
import zipfile
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from msgspec.structs import replace

from scripts.fuzzing.checks import SAMPLES, play, require_clear, sample_level
from scripts.fuzzing.extremes import awkward_body, push_to_extreme
from scripts.fuzzing.mutators import AWKWARD_TEXT, mutate_tree, mutated_bytes, mutated_text, toml_of
from tui_shmup import ContentError, Game
from tui_shmup.audio.tracks import Track
from tui_shmup.content.loading.loader import level_from_bytes, level_from_files
from tui_shmup.content.packs import Pack, decode_pack, encode_pack, unpack
from tui_shmup.content.schema.level_file import LevelFile, Library
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.store.settings import SettingsFile
from tui_shmup.terminal.key_names import key_problem

_TICKS = 30
_HEARD_SAMPLES = 4_000
_SCHEMAS = {"level.toml": msgspec.inspect.type_info(LevelFile), "art.toml": msgspec.inspect.type_info(Library)}
_TOML_WORDS = (
    *("0", "-1", "1e9", "1e999", "nan", "0x7f", "9" * 5000, "true", '""', "1979-05-27 07:32:00", "07:32:00", "a.b"),
    *("[", "]", "[[", "{", "}", "[]", "{}", ",", "=", ".", "#", '"', "'", '"""', "'''", "\\", "\\\n", '"\\u001b"'),
)
_XML_WORDS = (
    *("0", "-1", "1/0", "1e999", "1e11", "-1e11", "1e-300", "$9", "(", "*", '"top"', '"horizontal"', '"relative"'),
    *("&x;", "&#0;", "<", "<![CDATA[1]]>", "<!--", "<vanish/>", '<actionRef label="top"/>', 'encoding="utf-7"'),
)
_TUNE_WORDS = (
    *("tempo", "beats", "voice", "part", "like", "intro", "order", "chords", "main", "noise", "saw", "\n", "\t"),
    *(
        "0",
        "1",
        "4",
        "16",
        "20",
        "600",
        "-60",
        "60",
        ".001",
        ".005",
        "100",
        "20000",
        "1e3",
        "nan",
        "²",
        "٣",
        "9" * 5000,
    ),
    *("cb0", "b#9", "c0+b9", "~", "~1", "15", "*", "x", "%", "-", ".", "|", "||", ":", "=", "+", "#", "Cb", "B#dim7"),
)
_ENTRY_NAMES = (
    *("level.toml", "LEVEL.TOML", "stage.toml", "art.toml/x", "a/level.toml", "a\\art.toml", "./level.toml", ".toml"),
    *("_builtin/common/layers.toml", "_builtin/", "builtin:level.toml", "a/../../x", "C:x", "__MACOSX/._level.toml"),
    *AWKWARD_TEXT,
)


def level(chance: Random) -> bool:
    """Levels that are valid but extreme."""
    tables = {name: tomllib.loads(SAMPLES[name].decode()) for name in _SCHEMAS}
    sample = sample_level()
    names = {"layer": sample.layers, "prefab": list(sample.prefabs), "sprite": ["ship"], "backdrop": ["dusk"]}
    names |= {"actor": [str(actor.name) for actor in sample.actors], "file": ["pattern.xml"], "tune": ["music.tune"]}
    for _ in range(chance.choice((1, 2, 4, 8))):
        name = "art.toml" if chance.random() < 0.15 else "level.toml"
        push_to_extreme(chance, tables[name], _SCHEMAS[name], names)
    return _try_level(chance, {name: toml_of(table) for name, table in tables.items()})


def shapes(chance: Random) -> bool:
    """Two colliders that meet, at sizes and places where rounding does the most harm."""
    actors = [awkward_body(chance), awkward_body(chance)]
    text = toml_of({"format": 1, "layers": {"collide": [["default", "default"]]}, "actors": actors})
    return _try_level(chance, {"level.toml": text}, ticks=4)


def level_text(chance: Random) -> bool:
    """Levels with mistakes in them."""
    name = chance.choice(list(_SCHEMAS))
    return _try_level(chance, {name: _mutated_toml(chance, SAMPLES[name])})


def pattern(chance: Random) -> bool:
    text = SAMPLES["pattern.xml"].decode()
    if chance.random() < 0.5:
        return _try_level(chance, {"pattern.xml": mutated_text(chance, text, _XML_WORDS)})
    numbers = _XML_WORDS[:8]
    text = re.sub(r"(?<=>)[^<\s][^<]*", lambda old: chance.choice(numbers) if chance.random() < 0.15 else old[0], text)
    return _try_level(chance, {"pattern.xml": text.encode()})


def tune(chance: Random) -> bool:
    """A tune that loads can be heard anywhere."""
    data = mutated_text(chance, SAMPLES["music.tune"].decode(), _TUNE_WORDS)
    try:
        parsed = parse_tune(data, "music.tune", ErrorLog(gathers=chance.random() < 0.5))
    except ContentError as error:
        _require_located(error, {"music.tune": data})
        return False
    track = Track(parsed, loops=chance.random() < 0.5)
    start = chance.randrange(2 * track.loop.stop)
    samples = track.render(start, start + _HEARD_SAMPLES)
    assert len(samples) == 2 * _HEARD_SAMPLES and np.abs(samples).max() < 100
    return True


def pack(chance: Random) -> bool:
    """A pack that loads can be packed again, and unpacks only into its own folder."""
    data = _mutated_zip(chance)
    try:
        loaded = level_from_bytes(data, Path("cave.zip"))
    except ContentError as error:
        require_clear(str(error))
        return False
    again = level_from_bytes(encode_pack(Pack(loaded.main_file, loaded.files)), Path("cave.zip"))
    assert sorted(again.files.values()) == sorted(loaded.files.values())
    with tempfile.TemporaryDirectory() as folder:
        inner = Path(folder) / "a" / "b" / "cave"
        try:
            assert unpack(decode_pack(data, "cave.zip"), inner).is_file()
        except ContentError as error:
            require_clear(str(error))
        assert all(inner in path.parents for path in Path(folder).rglob("*") if path.is_file())
    return True


def settings(chance: Random) -> bool:
    """A file that loads also takes a change; any other is explained, and left as it is."""
    data = _mutated_toml(chance, SAMPLES["settings.toml"])
    with tempfile.TemporaryDirectory() as folder:
        file = SettingsFile(Path(folder), key_problem)
        file.path.write_bytes(data)
        loaded, problem = file.load(), file.problem
        wanted = replace(loaded, colour_blind=not loaded.colour_blind, keys={"fire": ("x",), "pause": ()})
        file.save(wanted)
        if problem:
            require_clear(problem)
            assert re.search(r"settings\.toml:\d+: ", problem), problem
            assert file.path.read_bytes() == data
        else:
            assert SettingsFile(Path(folder), key_problem).load() == wanted, file.problem
    return problem is None


def _mutated_zip(chance: Random) -> bytes:
    files = dict(sample_level().files)
    for _ in range(chance.randint(0, 2)):
        name = chance.choice(list(files))
        files[chance.choice(_ENTRY_NAMES)] = files.pop(name) if chance.random() < 0.3 else files[name]
    folder = chance.choice(("", "", "cave/", "a\\b\\", "é/"))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive, warnings.catch_warnings(action="ignore"):  # of a name given twice
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(folder + name), data, zipfile.ZIP_DEFLATED)
    data, roll = content.getvalue(), chance.random()
    if roll < 0.5:  # the directory, which nearly all that is read comes from, is at the end
        damaged = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(data.index(b"PK\x01\x02"), len(data))] = chance.choice((0, 1, 8, 47, 128, 255))
        return bytes(damaged)
    return mutated_bytes(chance, data) if roll < 0.7 else data


def _mutated_toml(chance: Random, data: bytes) -> bytes:
    if chance.random() < 0.6:
        return mutated_text(chance, data.decode(), _TOML_WORDS)
    table = tomllib.loads(data.decode())
    mutate_tree(chance, table)
    return toml_of(table)


def _try_level(chance: Random, changed: dict[str, bytes], ticks: int = _TICKS) -> bool:
    files = SAMPLES | changed
    try:
        loaded = level_from_files("level.toml", files)
    except ContentError as error:
        _require_located(error, files)
        return False
    play(chance, Game(loaded, seed=chance.getrandbits(8), difficulty=chance.choice(("easy", "insane"))), ticks)
    return True


def _require_located(error: ContentError, files: dict[str, bytes]) -> None:
    """Check that an error is clear, and names a line that its file has."""
    require_clear(str(error))
    assert error.line and error.line >= 1, error
    if error.file in files:
        assert error.line <= len(re.findall(b"[\r\n]", files[error.file])) + 1, error
