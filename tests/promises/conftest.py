import pytest

SLOW_RUNS = ("endless", "stage1", "stage2", "stage3", "stage4", "stage5", "stage6")


def pytest_itemcollected(item):
    """Leave the whole stages to the slow tests. They are marked here because their file is pinned."""
    if item.originalname == "test_a_stored_run_verifies" and item.callspec.params["name"] in SLOW_RUNS:
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def no_built_in_levels(tmp_path, monkeypatch):
    """A stored file must not depend on what the built-in levels have since become."""
    monkeypatch.setattr("tui_shmup.content.sources.BUILT_IN_FOLDER", tmp_path / "nowhere")
