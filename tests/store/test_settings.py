import os

import pytest

from tui_shmup.store.settings import Settings, SettingsFile


def test_settings_are_remembered(tmp_path):
    chosen = Settings(scheme="step", calm=True, keys={"fire": ("v", "tab"), "bomb": ()})
    SettingsFile(tmp_path / "new").save(chosen)
    assert SettingsFile(tmp_path / "new").load() == chosen
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["settings.toml"]


def test_data_dir_beats_the_home_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("TUI_SHMUP_HOME", str(tmp_path / "home"))
    assert SettingsFile().path.parent == tmp_path / "home"
    assert SettingsFile(tmp_path / "data").path.parent == tmp_path / "data"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_from_any_editor_is_read_and_keeps_its_comments(tmp_path, encoding):
    file = SettingsFile(tmp_path)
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
        (b"format = 2", "reads only format 1"),
        (b"\x80\x81\x82", "not UTF-8"),
    ],
)
def test_a_damaged_file_is_explained_and_never_overwritten(tmp_path, content, complaint):
    file = SettingsFile(tmp_path)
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
    file = SettingsFile(tmp_path)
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
