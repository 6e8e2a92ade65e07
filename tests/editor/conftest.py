import pytest


@pytest.fixture(autouse=True)
def private_folders(monkeypatch, tmp_path):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TUI_SHMUP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
