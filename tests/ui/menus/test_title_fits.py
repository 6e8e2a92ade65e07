"""The title's menu at its longest."""

import pytest

from tests.play.sessions import answer
from tests.ui.debugger.debugging import shown
from tests.ui.small_app import small_app
from tui_shmup.game.modes import Board
from tui_shmup.game.results import SavedRun
from tui_shmup.ui.title.screen import TitleScreen

SAVED = [SavedRun(mode, Board(mode, "normal"), 2, 123_456) for mode in ("campaign", "endless", "daily")]


@pytest.mark.parametrize("size", [(80, 24), (64, 20)])
async def test_an_arcades_menu_with_every_saved_run_leaves_room_to_describe_one(tmp_path, size):
    async with small_app(tmp_path, size) as (app, pilot):
        await app.push_screen(TitleScreen(app.catalogue, lambda: answer(SAVED), in_arcade=True))
        screen = await shown(pilot)
        assert [word for word in ("Continue campaign", "Boss rush", "Skill", "points.") if word not in screen] == []
