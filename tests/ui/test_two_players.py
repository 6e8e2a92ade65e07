"""Two pilots on one screen, and what counts as using an arcade's game."""

import pytest
from textual import events

from tests.small_campaign import GIFT_SHOT, scoring_replay
from tests.ui.small_app import boards, small_app
from tui_shmup import Game, load_level
from tui_shmup.game.game import hud_of
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.ui.live.activity import is_playing_back, is_use
from tui_shmup.ui.play.status import status_groups


async def start_two(app, pilot):
    app.open_choice("two")
    await pilot.pause()
    await pilot.press("down", "enter")
    await pilot.pause()


async def test_each_player_at_one_keyboard_flies_and_bombs_only_their_own_ship(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await start_two(app, pilot)
        app.advance(GIFT_SHOT)
        start = [view.at for view in app.session.hud.pilots]
        for key in ("w", "right", "full_stop"):
            app.post_message(HeldKey(key, None, KeyHold(), repeat=False))
        await pilot.pause()
        app.advance(10)
        first, second = app.session.hud.pilots
        assert (first.at[0], second.at[1]) == (start[0][0], start[1][1])
        assert (first.at[1] > start[0][1], second.at[0] > start[1][0]) == (True, True)
        assert (first.bombs, second.bombs) == (2, 1)
        await pilot.press("q", "q")
        ((board, (entry,)),) = boards(app).items()
        assert (board.mode, entry.names) == ("coop", ("tester", "P2"))


async def test_the_title_offers_two_players_only_where_releases_are_reported(tmp_path, monkeypatch):
    async with small_app(tmp_path) as (app, _):
        app.advance()
        menu = app.screen.query_one("Menu")
        labels = [str(option.prompt).strip() for option in menu.options]
        assert "Two players" not in labels
        menu.highlighted = labels.index("Replays")
        monkeypatch.setattr(type(connection_of(app)), "reports_releases", True)
        app.advance()
        assert any("Two players" in str(option.prompt) for option in menu.options)
        assert str(menu.highlighted_option.prompt).strip() == "Replays"


@pytest.mark.parametrize("look", [Look(), Look(colours="none", ascii=True), Look(colours="16")], ids=str)
def test_each_viewer_sees_which_ship_is_theirs_in_every_look(look):
    game = Game(load_level("stage1"), ships=["kestrel", "kestrel"])
    for own, tags in ((0, ["YOU", "P2"]), (1, ["P1", "YOU"]), (None, ["P1", "P2"])):
        rows = ["".join(map(chr, row)) for row in Renderer(game, look, own).draw(54, 24).glyph.tolist()]
        (row,) = [row for row in rows if tags[0] in row]
        assert row.index(tags[0]) < row.index(tags[1])


def test_two_pilots_and_a_boss_fit_the_panel_of_the_smallest_window():
    game = Game(load_level("stage1"), ships=["heron", "lance"])
    status = RunStatus("STAGE 1", best=1, pilot_names=("x" * 16, "y" * 16), own_pilot=1)
    lines = [line for group in status_groups(hud_of(game), status, 18) for line in group]
    assert len(lines) + 2 <= 20
    assert max(sum(len(text) for text, _ in line) for line in lines) <= 18


async def test_a_running_replay_and_a_steering_mouse_are_use_but_a_passing_mouse_is_not(tmp_path):
    hover = events.MouseMove(None, 5, 5, 0, 0, 0, False, False, False)
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        assert (is_use(hover, app.screen), is_playing_back(app.screen)) == (False, False)
        await pilot.click(offset=(10, 10))
        assert is_use(hover, app.screen)
        app._navigate().watch(scoring_replay(app.catalogue.stages[0]))
        await pilot.pause()
        assert is_playing_back(app.screen)
        app.advance(GIFT_SHOT + 1)
        assert not is_playing_back(app.screen)


async def test_the_second_player_can_bomb_while_a_shift_key_is_down(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await start_two(app, pilot)
        app.post_message(HeldKey("greater_than_sign", ">", KeyHold(), repeat=False))
        await pilot.pause()
        app.advance(2)
        assert [view.bombs for view in app.session.hud.pilots] == [2, 1]


async def test_turning_autofire_off_stops_both_players_guns(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await start_two(app, pilot)
        app.screen.action_autofire()
        await pilot.pause()
        app.advance(5)
        assert [app.game.replay().inputs_of(index)[-1].fire for index in range(2)] == [False, False]
