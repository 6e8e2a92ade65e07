"""A level, its art, its pattern and its tune give the same game however an editor or a system has saved them."""

import re
import unicodedata
from functools import partial

import pytest

from scripts.fuzzing.checks import SAMPLES
from tests.scenes import run
from tui_shmup import ContentError, Game, Input, load_level, load_replay
from tui_shmup.editor.document.changes import Edit, Put
from tui_shmup.editor.document.open_file import OpenFile

NFC, NFD = (partial(unicodedata.normalize, form) for form in ("NFC", "NFD"))
NAMES = {
    "level.toml": "mon étage.toml",
    "art.toml": "décor à part/l'été.toml",
    "pattern.xml": "rosée 1.xml",
    "music.tune": "mélodie.tune",
}


def with_decimal_points(text):
    """The digits in a tune's bars name the notes of a chord, and are not amounts, so those lines stay as they are."""
    lines = text.splitlines(keepends=True)
    changed = (
        line if re.match(r"\w+:", line) else re.sub(r"(?<=[ \[>-])(\d+)(?![.\w])", r"\1.0", line) for line in lines
    )
    return "".join(changed).encode()


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 LE and CRLF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 LE with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE with no BOM": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n", "\t\n\t").encode(),
    "2.0 for 2": with_decimal_points,
    "NFD": lambda text: NFD(text).encode(),
}


def text_of(name):
    text = SAMPLES[name].decode().replace("prefabs.gift", 'prefabs."trésor"').replace("gift", "trésor")
    text = text.replace("{ seed =", '{ "épi" =').replace('"seed"', '"épi"')
    for usual, path in NAMES.items():
        text = text.replace(usual, path)
    return text


def saved(folder, save=str.encode, spell=NFC):
    for name, path in NAMES.items():
        (folder / spell(path)).parent.mkdir(parents=True, exist_ok=True)
        (folder / spell(path)).write_bytes(save(text_of(name)))
    return folder / spell(NAMES["level.toml"])


def result_of(path):
    game = Game(load_level(path))
    run(game, 30, Input(dx=0.1, fire=True))
    game.replay().save(path.with_suffix(".replay"))
    level = load_replay(path.with_suffix(".replay")).play().level
    frames = [frame.split() for frame in level.sprites["ship"].frames]
    return game.checksum(), level.id, level.name, list(level.prefabs), frames, level.sprites["ship"].palette


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return result_of(saved(tmp_path_factory.mktemp("clean")))


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_file_of_a_level_may_be_saved_this_way(tmp_path, clean, save):
    assert save(text_of("level.toml")) != text_of("level.toml").encode()
    assert result_of(saved(tmp_path / "mes niveaux é", save)) == clean


@pytest.mark.parametrize("save", [str.encode, SAVED["NFD"]], ids=["NFC text", "NFD text"])
def test_files_are_found_when_a_mac_has_named_them(tmp_path, clean, save):
    assert result_of(saved(tmp_path, save, NFD)) == clean


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_mistake_is_on_the_same_line_however_the_file_is_saved(tmp_path, save):
    line = text_of("level.toml").splitlines().index("collider = { box = [0.5, 0.5] }") + 1
    with pytest.raises(ContentError, match=rf"toml:{line}: prefabs\.trésor\.collider\.box\[2\]: must be at least"):
        load_level(saved(tmp_path, lambda text: save(text.replace("[0.5, 0.5]", "[0.5, -0.5]"))))


def test_the_editor_finds_a_table_whose_name_is_in_nfd(tmp_path):
    document = OpenFile(saved(tmp_path, SAVED["NFD"], NFD), tmp_path / "home").document
    document.apply(Edit("heal more", (Put(("prefabs", "trésor", "pickup", "heal"), 2),)))
    assert document.level.prefabs["trésor"].spec.pickup.heal == 2
    assert document.text == NFD(text_of("level.toml").replace("heal = 1", "heal = 2"))
