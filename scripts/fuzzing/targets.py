"""Each target makes one mutated input and uses it. It returns whether that was accepted, and raises on a finding."""

import math
import re
import tempfile
import tomllib
import warnings
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import asdict, replace
from textual import events

from scripts.fuzzing.extremes import awkward_body, push_to_extreme
from scripts.fuzzing.mutators import mutate_tree, mutated_bytes, mutated_text, toml_of
from tui_shmup import ContentError, DesyncError, Game, Input, Level
from tui_shmup.content.errors import printable
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level_file import LevelFile, Library
from tui_shmup.game.game import hud_of
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.setup import Carry, Start
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.store.settings import SettingsFile
from tui_shmup.terminal.input.decoder import Decoder
from tui_shmup.terminal.input.splitter import Splitter
from tui_shmup.terminal.key_names import key_problem

SAMPLES = {path.name: path.read_bytes() for path in sorted(Path(__file__).with_name("samples").iterdir())}
_TICKS = 30
_CROWD = 500  # actors; a level whose actors breed is left there, since all it can find is that it is slow
_SCHEMAS = {"level.toml": msgspec.inspect.type_info(LevelFile), "art.toml": msgspec.inspect.type_info(Library)}
_TOML_WORDS = (
    *("0", "-1", "1e9", "1e999", "nan", "0x7f", "9" * 5000, "true", '""', "1979-05-27 07:32:00", "07:32:00", "a.b"),
    *("[", "]", "[[", "{", "}", "[]", "{}", ",", "=", ".", "#", '"', "'", '"""', "'''", "\\", "\\\n", '"\\u001b"'),
)
_XML_WORDS = (
    *("0", "-1", "1/0", "1e999", "1e11", "-1e11", "1e-300", "$9", "(", "*", '"top"', '"horizontal"', '"relative"'),
    *("&x;", "&#0;", "<", "<![CDATA[1]]>", "<!--", "<vanish/>", '<actionRef label="top"/>', 'encoding="utf-7"'),
)
_KEY_BYTES = (
    *(b"\x1b", b"\x1b[", b"\x1bO", b"\x1b]", b"\x1b[200~", b"\x1b[201~", b"\x1b[?31u", b"\x1b[<35;10;5M", b"\x1b[I"),
    *(
        b"\x1b[O",
        b"\x1bOP",
        b"\x1b[E",
        b"\x1b[97:65:97;2:3;65u",
        b"\x1b[1;5:2D",
        b"\x1b[57441u",
        b"\x1b[5~",
        b"\x1b[M",
        b"\x07",
        b"a",
    ),
    *(
        b"<",
        b"?",
        b";",
        b":",
        b"0",
        b"1",
        b"55296",
        b"1114112",
        b"u",
        b"~",
        b"M",
        b"\x1bOP",
        b"\x1b[E",
        "é弾«".encode(),
    ),
)


def level(chance: Random) -> bool:
    """Levels that are valid but extreme."""
    tables = {name: tomllib.loads(SAMPLES[name].decode()) for name in _SCHEMAS}
    sample = _sample_level()
    names = {"layer": sample.layers, "prefab": list(sample.prefabs), "sprite": ["ship"], "backdrop": ["dusk"]}
    names |= {"actor": [str(actor.name) for actor in sample.actors], "file": ["pattern.xml"]}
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


def replay(chance: Random) -> bool:
    header, packed = _sample_replay().split(b"\n", 1)
    body, roll = zlib.decompress(packed), chance.random()
    if roll < 0.8:
        tree = msgspec.msgpack.decode(body)
        for _ in range(chance.randint(1, 2)):
            mutate_tree(chance, tree)
        body = msgspec.msgpack.encode(tree)
    elif roll < 0.9:
        body = mutated_bytes(chance, body)
    data = header + b"\n" + zlib.compress(body)
    try:
        loaded = unpack_replay(data if roll < 0.9 else mutated_bytes(chance, data), "run.replay")
    except ContentError as error:
        _require_clear(str(error))
        return False
    assert all(mark.isalpha() for mark in loaded.marks)
    try:
        game = loaded.play()
    except DesyncError as error:
        _require_clear(str(error))
        game = Game(
            loaded.stages[0].level, **asdict(loaded.stages[0].record.setup)
        )  # one that differs can still be watched
    _play(chance, game, 2)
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
            _require_clear(problem)
            assert re.search(r"settings\.toml:\d+: ", problem), problem
            assert file.path.read_bytes() == data
        else:
            assert SettingsFile(Path(folder), key_problem).load() == wanted, file.problem
    return problem is None


def keys(chance: Random) -> bool:
    """No bytes, however they are cut up, stop the next key from being heard."""
    data = b"".join(chance.choices(_KEY_BYTES, k=chance.randint(1, 12)))
    data = mutated_bytes(chance, data) if chance.random() < 0.5 else data
    splitter, decoder, pieces, now = Splitter(), Decoder(), [], 0.0
    while data:
        size, now = chance.randint(1, 40), now + chance.choice((0.001, 1))
        pieces += splitter.feed(data[:size], now) + (splitter.give_up() if chance.random() < 0.1 else [])
        data = data[size:]
    pieces += splitter.give_up() + splitter.feed(b"\x03", now + 1)
    *heard, last = [event for piece in pieces if (event := decoder.decode(piece))]
    assert isinstance(last, events.Key) and last.key == "ctrl+c"
    for event in heard:
        if isinstance(event, events.Key):
            assert (event.key + (event.character or "")).encode()
            assert key_problem(event.key) is None, "the settings could not keep this key"
    return bool(heard)


TARGETS: dict[str, Callable[[Random], bool]] = {
    target.__name__: target for target in (level, shapes, level_text, pattern, replay, settings, keys)
}


def run_case(target: str, seed: int) -> bool:
    """The same seed gives the same case. A warning, such as numpy's about an overflow, is a finding too."""
    with warnings.catch_warnings(action="error"):
        return TARGETS[target](Random(seed))


@cache
def _sample_level() -> Level:
    return level_from_files("level.toml", SAMPLES)


@cache
def _sample_replay() -> bytes:
    carry = Carry(score=5, kills=1, hp=(2,), power=(2,), bombs=(1,), continues=1)
    game = Game(_sample_level(), seed=7, ships=["ship"], carry=carry, start=Start(tick=8, phase=1))
    for _ in range(4):
        game.step(Input(dx=1, fire=True))
    foe = game.spawn("foe", (1, 1), (0, -1))
    game.set_max_health(foe, 5)
    game.damage(foe, 2)
    game.heal(foe, 1)
    game.move(1, (2, 2))
    game.set_invulnerable(1, True)
    game.set_collider_enabled(2, False)
    game.set_layers_collide("Foe", "Foe", True)
    game.set_velocity(foe, (1, 0))
    game.set_angle(foe, 30)
    game.set_scale(foe, 2)
    game.set_damage(foe, 2)
    game.set_layer(foe, "default")
    game.add_score(5)
    game.release(3)
    for _ in range(4):
        game.step(Input(bomb=True), Input())
    return encode_stages([game.replay().stages[0].record])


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
        _require_clear(str(error))
        assert error.line and error.line >= 1, error
        if error.file in files:
            assert error.line <= len(re.findall(b"[\r\n]", files[error.file])) + 1, error
        return False
    _play(chance, Game(loaded, seed=chance.getrandbits(8), difficulty=chance.choice(("easy", "insane"))), ticks)
    return True


def _play(chance: Random, game: Game, ticks: int) -> None:
    renderer = Renderer(game, Look(chance.choice(("truecolor", "16", "none")), ascii=chance.random() < 0.2))
    dx, dy, drawn = chance.choice((-1, 0, 1)), chance.choice((-1, 0, 1)), chance.randrange(ticks)
    for tick in range(ticks):
        pilot_input = Input(dx, dy, fire=True, focus=tick % 7 == 0, bomb=tick == 20)
        game.step(pilot_input)
        renderer.advance(pilot_input)
        if len(game.ids()) > _CROWD:
            break
        if tick == drawn:
            renderer.draw(*chance.choice(((54, 24), (108, 48))), gizmos=chance.random() < 0.2)
    hud_of(game)
    views = [game.inspect(actor) for actor in game.ids()[:100]]
    assert all(view and math.isfinite(sum((*view.at, *view.velocity, view.angle, view.scale))) for view in views)
    encode_stages([game.replay().stages[0].record])


def _require_clear(message: str) -> None:
    assert message == printable(message) and len(message) < 2000, ascii(message)
