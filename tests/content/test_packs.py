import io
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_shmup import ContentError, Game, load_level
from tui_shmup.cli import main
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.packs import decode_pack, unpack
from tui_shmup.game.authoring.level_watch import LevelWatch
from tui_shmup.play.modes.level_folder import levels_in

LEVEL = 'format = 1\ninclude = ["parts/é.toml"]\nactors = [{ prefab = "dot" }]'
PARTS = "format = 1\nprefabs.dot.spin = 90"
FILES = {"cave.toml": LEVEL, "parts/é.toml": PARTS}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def load(content):
    Path("a.zip").write_bytes(content)
    return load_level("a.zip")


def link():
    entry = zipfile.ZipInfo("link.toml")
    entry.external_attr = stat.S_IFLNK << 16
    return entry


def test_a_pack_holds_what_its_level_uses_and_plays_the_same_without_its_folder():
    command("new moths")
    Path("moths/notes.txt").write_text("private")
    expected = command("sim moths/stage.toml --ticks 90").stdout
    assert command("pack moths/stage.toml -o a.zip").exit_code == 0
    used = list(load_level("moths/stage.toml").files)
    shutil.rmtree("moths")
    assert zipfile.ZipFile("a.zip").namelist() == used
    assert command("sim a.zip --ticks 90").stdout == expected
    assert command("check a.zip").stdout == "a.zip: ok (pack)\n"
    assert [level.id for level in levels_in(Path())] == [level.id for level in levels_in(Path("a.zip"))] == ["stage"]


def test_a_replays_pack_keeps_the_built_in_files_that_it_was_played_with():
    files = {
        "a.toml": b'format = 1\ninclude = ["builtin:common/layers.toml"]',
        "builtin:common/layers.toml": PARTS.encode(),
    }
    Game(level_from_files("a.toml", files)).replay().save("run.replay")
    assert command("pack run.replay -o a.zip").exit_code == 0
    assert load_level("a.zip").files == files


def test_a_built_in_level_packs_as_an_ordinary_folder():
    command("pack patrol -o a.zip")
    level = load_level(unpack(decode_pack(Path("a.zip").read_bytes(), "a.zip"), Path("mine")))
    assert {f"builtin:{name}": data for name, data in level.files.items()} == load_level("patrol").files


@pytest.mark.parametrize(
    "files",
    [
        {"a/": "", "a/cave.toml": LEVEL, "a/parts/e\u0301.toml": PARTS, "__MACOSX/a/._cave.toml": "\0", "readme": ""},
        {"a\\b\\cave.toml": LEVEL, "a\\b\\parts\\é.toml": PARTS},
        {"./parts/é.toml": PARTS, "./cave.toml": LEVEL, "spare_art.toml": PARTS, ".taplo.toml": "include = 1"},
        FILES | {"old/cave.toml": "format = 1\nname = 'old'"},
        {"a/cave.toml": LEVEL, "a/Parts/É.TOML": PARTS, "a/Thumbs.db": "\0"},
        {"cave 1:2/cave.toml": LEVEL, "cave 1:2/parts/é.toml": PARTS, "cave 1:2/Screenshot 10:30.png": ""},
    ],
    ids=["macOS", "Windows", "other TOML", "a backup", "another case", "colons"],
)
def test_a_folder_that_a_file_manager_zipped_is_a_pack(files):
    assert [actor.blueprint.prefab for actor in load(zipped(files)).actors] == ["dot"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: zipped(FILES | {"../up.toml": ""}), "leads outside"),
        (lambda: zipped(FILES | {"..\\up.toml": ""}), "leads outside"),
        (lambda: zipped(FILES | {"/root.toml": ""}), "leads outside"),
        (lambda: zipped(FILES | {"C:/drive.toml": ""}), "leads outside"),
        (lambda: zipped(FILES | {"a/C:drive.toml": ""}), "leads outside"),
        (lambda: zipped(FILES | {link(): "../up.toml"}), "is a link"),
        (lambda: zipped(FILES | {"./cave.toml": ""}), "two entries"),
        (lambda: zipped({"cave.toml": " " * 2_000_001}), "limit of 2,000,000 bytes"),
        (lambda: zipped(dict.fromkeys("abc", " " * 1_500_000)), "4,000,000 bytes"),
        (lambda: zipped(dict.fromkeys(map(str, range(501)), "")), "at most 500 files"),
        (lambda: zipped(FILES, zipfile.ZIP_BZIP2), "not compressed with Deflate"),
        (lambda: zipped(FILES)[:-30], "not a whole zip"),
        (lambda: zipped(FILES, zipfile.ZIP_STORED).replace(b"spin", b"grow"), "Bad CRC"),
        (lambda: b"format = 1", "not a whole zip"),
        (lambda: zipped({"readme.txt": ""}), "no level in this zip"),
        (lambda: zipped(FILES | {"other.toml": LEVEL}), "several levels .cave.toml, other.toml"),
        (lambda: zipped({"cave.toml": "format = 1\nname =", "art.toml": PARTS}), r"a.zip.cave.toml:2: not valid TOML"),
    ],
)
def test_a_bad_pack_is_refused_with_the_cause(content, cause):
    with pytest.raises(ContentError, match=cause):
        load(content())


def test_a_pack_reads_no_file_beside_it():
    Path("parts").mkdir()
    Path("parts/é.toml").write_text(PARTS)
    with pytest.raises(ContentError, match="no such file"):
        load(zipped({"cave.toml": LEVEL}))


def test_a_pack_is_reloaded_when_it_is_replaced():
    watch = LevelWatch(load(zipped(FILES)))
    Path("a.zip").write_bytes(zipped(FILES | {"cave.toml": LEVEL + "\nname = 'A second version'"}))
    assert (watch.reload(), watch.level.name) == (True, "A second version")


def test_unpacking_never_writes_into_a_folder_that_exists():
    with pytest.raises(ContentError, match="exists already"):
        unpack(decode_pack(zipped(FILES), "a.zip"), Path())


def test_the_levels_folder_skips_the_hidden_files_that_macos_puts_beside_a_pack():
    Path("a.zip").write_bytes(zipped(FILES))
    Path("._a.zip").write_bytes(b"\0")
    assert [level.name for level in levels_in(Path())] == ["cave"]


@pytest.mark.parametrize("name", ["builtin:stage1.toml", "cave/builtin:stage1.toml"])
def test_a_level_in_a_pack_cannot_pass_for_a_built_in_one(name):
    with pytest.raises(ContentError, match="would pass for one of the game's own"):
        load(zipped({name: "format = 1"}))


def test_a_level_file_cannot_pass_for_a_built_in_one():
    Path("builtin:stage1.toml").write_text("format = 1")
    with pytest.raises(ContentError, match="would pass for one of the game's own"):
        load_level("builtin:stage1.toml")
