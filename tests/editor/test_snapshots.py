from pathlib import Path

import pytest

from tests.editor.piloting import screen_text
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.document.starters import write_stage
from tui_shmup.ui.editor.app import EditorApp

TO_THE_ROCK = ["tab", "f", "]", "]"]
KEYS = {
    "outlines": TO_THE_ROCK,
    "crossing": [*TO_THE_ROCK, *["shift+left"] * 7],
    "drawing": ["g", "n", "shift+up", "enter", "shift+up", "left", "enter", "shift+right", "enter", "down", "right"],
    "actors": ["2", "shift+up", "shift+up", "a", "c", "enter"],
    "form": ["2", "tab", "e"],
    "waves": ["3", "tab", ">"],
    "layers": ["4", "down", "right", "right", "right"],
    "help": ["?"],
}


@pytest.mark.parametrize(("mode", "columns", "rows"), [*((mode, 80, 24) for mode in KEYS), ("waves", 160, 48)])
def test_mode(snap_compare, mode, columns, rows):
    async def press_keys(pilot):
        await pilot.pause()
        await pilot.press(*KEYS[mode])
        assert "1 Outlines" in await screen_text(pilot)  # after a crash the snapshot would be blank, and pass

    write_stage(Path())
    app = EditorApp(OpenFile(Path("stage.toml")), realtime=False)
    assert snap_compare(app, terminal_size=(columns, rows), run_before=press_keys)
