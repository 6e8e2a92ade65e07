import os
from typing import get_args

import pytest

from tui_shmup import load_level
from tui_shmup.game.modes import RANKS
from tui_shmup.store.settings import ACTION_NAMES, Settings, SettingsFile, parse_settings
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.ui.controls.keymap import ACTIONS


def test_settings_are_remembered(tmp_path):
    chosen = Settings(scheme="step", calm=True, keys={"fire": ("v", "tab"), "bomb": ()})
    SettingsFile(tmp_path / "new").save(chosen)
    assert SettingsFile(tmp_path / "new").load() == chosen
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["settings.toml"]


def test_data_dir_beats_the_home_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("TUI_SHMUP_HOME", str(tmp_path / "home"))
    assert SettingsFile().path.parent == tmp_path / "home"
    assert SettingsFile(tmp_path / "data").path.parent == tmp_path / "data"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_from_any_editor_is_read_and_keeps_its_comments(tmp_path, encoding):
    file = SettingsFile(tmp_path, key_problem)
    file.path.write_bytes('format = 1\r\n# café\r\nscheme = "step"\r\n[keys]\r\nfire = ["v"]\r\n'.encode(encoding))
    assert file.load() == Settings(scheme="step", keys={"fire": ("v",)})
    changed = Settings(scheme="step", calm=True, keys={"bomb": ("v",)})
    file.save(changed)
    assert "# café" in file.path.read_text(encoding="utf-8")
    assert SettingsFile(tmp_path).load() == changed


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"format = 1\nscheme = ", "settings.toml:2: not valid TOML"),
        (b'format = 1\n\nscheme = "glid"', "settings.toml:3: scheme: 'glid' is not allowed; did you mean 'glide'"),
        (b"autofyre = true", "settings.toml:1: autofyre: unknown key"),
        (b"format = 2", "settings.toml:1: format: format 2 is newer than this release reads (1); upgrade"),
        (b"format = true", "settings.toml:1: format: write format = 1"),
        (b'\nship = "kestral"', "settings.toml:2: ship: 'kestral' is not allowed; did you mean 'kestrel'"),
        (b"colours = nan", "settings.toml:1: colours: nan is not allowed; choose from 16, 256"),
        (b'calm = "yes"', "settings.toml:1: calm: expected true or false"),
        (b'[keys]\nfier = ["v"]', "settings.toml:2: keys.fier: unknown action 'fier'; did you mean 'fire'"),
        (b'[keys]\nfire = ["z",\n"spcae"]', "toml:3: keys.fire[2]: no key is called 'spcae'; did you mean 'space'"),
        (b'keys.help = ["?"]', "no key is called '?'; did you mean 'question_mark'"),
        (b'keys.help = [""]', "no key is called ''"),
        (b'keys.fire = "v"', "keys.fire: expected a list"),
        (b"\x89PNG\0", "binary file"),
        (b"\x80\x81\x82", "not UTF-8"),
    ],
)
def test_a_damaged_file_is_explained_and_never_overwritten(tmp_path, content, complaint):
    file = SettingsFile(tmp_path, key_problem)
    file.path.write_bytes(content)
    assert file.load() == Settings()
    file.save(Settings(calm=True))
    assert complaint in file.problem
    assert file.path.read_bytes() == content


def test_a_home_that_cannot_be_written_is_reported_only_on_saving(tmp_path):
    (tmp_path / "file").touch()
    file = SettingsFile(tmp_path / "file" / "home")
    assert (file.load(), file.problem) == (Settings(), None)
    file.save(Settings(calm=True))
    assert "cannot be saved" in file.problem


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    file = SettingsFile(tmp_path, key_problem)
    file.save(Settings(scheme="step"))

    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    file.save(Settings(scheme="cruise"))
    assert "No space left" in file.problem
    assert SettingsFile(tmp_path).load().scheme == "step"
    assert len(list(tmp_path.iterdir())) == 1


def test_two_running_games_keep_each_others_changes(tmp_path):
    first, second = SettingsFile(tmp_path), SettingsFile(tmp_path)
    first.save(Settings(calm=True))
    second.save(Settings(scheme="step"))
    assert SettingsFile(tmp_path).load() == Settings(scheme="step", calm=True)


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("", Settings()),
        ("format\t=\t1.0\n\tcalm\t=\ttrue", Settings(calm=True)),
        ('keys.fire = ["no_break_space"]', Settings(keys={"fire": ("no_break_space",)})),
        (
            'keys.fire = ["left_pointing_double_angle_quotation_mark"]',
            Settings(keys={"fire": ("left_pointing_double_angle_quotation_mark",)}),
        ),
        ('keys.fire = ["kp_begin", "f35", "ctrl+@"]', Settings(keys={"fire": ("kp_begin", "f35", "ctrl+@")})),
        ("colours = 256", Settings(colours="256")),
        ("colours = 16.0", Settings(colours="16")),
        ('keys.fire = ["e\u0301", "Ctrl+F", "section_sign"]', Settings(keys={"fire": ("é", "Ctrl+F", "section_sign")})),
    ],
)
def test_settings_as_people_type_them_are_read(tmp_path, text, settings):
    (tmp_path / "mes réglages").mkdir()
    file = SettingsFile(tmp_path / "mes réglages", key_problem)
    file.path.write_bytes(text.encode())
    assert (file.load(), file.problem) == (settings, None)


def test_a_folder_in_the_files_place_is_explained_and_kept(tmp_path):
    file = SettingsFile(tmp_path, key_problem)
    file.path.mkdir()
    file.save(Settings(calm=True))
    assert ("this is a folder" in file.problem, file.path.is_dir()) == (True, True)


def test_changing_one_key_keeps_the_others_and_their_comments(tmp_path):
    file = SettingsFile(tmp_path, key_problem)
    file.path.write_text('[keys]\nfire = ["v"]  # for my thumb\nstop = ["0"]\n')
    file.load()
    file.path.write_text(file.path.read_text() + 'quit = ["f10"]\n')
    file.save(Settings(keys={"fire": ("v",), "bomb": ("b",)}))
    assert "# for my thumb" in file.path.read_text()
    assert file.load().keys == {"fire": ("v",), "quit": ("f10",), "bomb": ("b",)}


def test_what_could_not_be_read_back_is_not_saved(tmp_path):
    file = SettingsFile(tmp_path, key_problem)
    file.save(Settings(keys={"fire": ("no such key",)}))
    assert ("cannot be saved" in file.problem, file.path.exists()) == (True, False)


def test_settings_know_the_games_actions_keys_ships_and_difficulties():
    usual = {name: action.keys for name, action in ACTIONS.items()}
    text = "".join(f"keys.{name} = {list(keys)}\n" for name, keys in usual.items())
    assert parse_settings(text.encode(), "settings.toml", key_problem).keys == usual
    assert set(ACTION_NAMES) == set(ACTIONS)
    assert get_args(Settings.__annotations__["ship"]) == load_level("stage1").ships
    assert get_args(Settings.__annotations__["difficulty"]) == tuple(RANKS)
