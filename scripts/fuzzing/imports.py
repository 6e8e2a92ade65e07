"""Targets for `tui-shmup import`: Tiled maps with their tilesets and templates, and pictures."""

import io
import json
import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from click.testing import CliRunner
from PIL import Image

from scripts.fuzzing.checks import SAMPLE_FOLDER, require_clear
from scripts.fuzzing.mutators import mutate_tree, mutated_bytes, mutated_text
from tui_shmup.cli import main

_TILED_FILES = {path.name: path.read_bytes() for path in sorted((SAMPLE_FOLDER / "tiled").iterdir())}
_NUMBERS = ("0", "1", "-1", "0.5", "1e-9", "1e-320", "1e9", "-1e9", "1e999", "nan", "", "x", "2147483649", "9" * 5000)
_WORDS = (
    *('"player"', '"goal"', '"base64"', '"zlib"', '"zstd"', '"csv"', '"map.tmx"', '"rock.tx"', '"."', '"\\u0000"'),
    *("<ellipse/>", "<point/>", "<capsule/>", "<text/>", "<chunk/>", "<data/>", "<tile/>", "<", "&#27;", "{", "null"),
    *_NUMBERS,
)
_PICTURES = (("PNG", "RGBA"), ("PNG", "P"), ("GIF", "P"), ("WEBP", "RGBA"), ("BMP", "RGB"), ("JPEG", "RGB"))
_PICTURE_OPTIONS = ("", "", "--fine", "--backdrop", "--sheet 2x1", "--pixels-per-unit 1e9", "--pixels-per-unit 1e-6")


def tiled_map(chance: Random) -> bool:
    """A map, or a file that it names, with mistakes in it."""
    source = chance.choice(("map.tmx", "map.tmj"))
    name = chance.choice((source, source, source, "tiles.tsx", "rock.tx"))
    text, roll = _TILED_FILES[name].decode(), chance.random()
    if roll < 0.3:
        data = mutated_text(chance, text, _WORDS)
    elif roll < 0.7 and name == "map.tmj":
        tree = json.loads(text)
        mutate_tree(chance, tree)
        data = json.dumps(tree).encode()
    else:
        number = chance.choice(list(re.finditer(r"-?\b[\d.]+\b", text)))
        data = (text[: number.start()] + chance.choice(_NUMBERS) + text[number.end() :]).encode()
    files = _TILED_FILES | {name: data, "sky.png": _sample_picture("PNG", "P")}
    scale = chance.choice(("", "", "", "", *(f"--pixels-per-unit {n}" for n in (8, 1e9, 1e5, 1e-6))))
    return _imports(files, source, f"{chance.choice(('', '--solid walls'))} {scale}")


def picture(chance: Random) -> bool:
    data = _sample_picture(*chance.choice(_PICTURES))
    if chance.random() < 0.5:
        data = mutated_bytes(chance, data)
    else:  # one byte, so that what follows stays in its place
        at = chance.randrange(len(data))
        data = data[:at] + chance.randbytes(1) + data[at + 1 :]
    return _imports({"art.png": data}, "art.png", chance.choice(_PICTURE_OPTIONS))


def _imports(files: dict[str, bytes], source: str, options: str) -> bool:
    """Run the command, which writes only what loads. It must write its file, or else say why not."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in files.items():
            (folder / file).write_bytes(data)
        arguments = ["import", str(folder / source), "-o", str(folder / "out.toml"), *options.split()]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert (result.exit_code, (folder / "out.toml").exists()) in ((0, True), (1, False)), result.output
    for line in result.output.removesuffix("\n").split("\n"):
        require_clear(line)
    return result.exit_code == 0


@cache
def _sample_picture(kind: str, mode: str) -> bytes:
    frames = [Image.frombytes("RGBA", (6, 4), Random(seed).randbytes(96)).convert(mode) for seed in range(2)]
    file = io.BytesIO()
    frames[0].save(file, kind, save_all=kind not in ("BMP", "JPEG"), append_images=frames[1:], duration=100)
    return file.getvalue()
