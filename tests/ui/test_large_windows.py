import pytest
from textual.geometry import Size

from tests.scenes import make_game, run
from tests.small_campaign import BOSS_FIGHTS
from tests.ui.small_app import choose, small_app
from tui_shmup.ui.play.large_hud import large_score
from tui_shmup.ui.play.run_log import RunLog
from tui_shmup.ui.widgets.layout import left_panel_width, split_window
from tui_shmup.ui.widgets.lines import line_width


def words(lines):
    return [" ".join("".join(text for text, _ in line).split()) for line in lines]


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (160, 45), (173, 50), (200, 50), (230, 50)])
def test_the_field_and_its_panels_leave_no_column_blank(size):
    window = Size(*size)
    field, side = split_window(window, debugging=False)
    assert left_panel_width(window, field, side) + field + side == window.width


def test_the_log_says_what_happened_and_forgets_what_is_rewound():
    target = {"name": "sand_fly", "health": {"max": 1}}
    game, log = make_game({"pilot": {}, "health": {"max": 3}}, target), RunLog()
    log.follow(game)
    run(game, 60)
    game.damage(2, 1)
    earlier = game.copy()
    run(game, 60)
    game.damage(1, 1)
    assert words(log.lines(40, 9)) == ["0:02.0 HP 2/3, hurt", "0:01.0 sand fly destroyed"]
    log.follow(earlier)
    assert words(log.lines(40, 9)) == ["0:01.0 sand fly destroyed"]


def test_repeats_share_a_line_of_the_log():
    game, log = make_game(*[{"health": {"max": 1}}] * 3), RunLog()
    log.follow(game)
    for actor in (1, 2, 3):
        game.damage(actor, 1)
    assert words(log.lines(40, 9)) == ["0:00.0 an actor destroyed ×3"]


@pytest.mark.parametrize("width", [27, 41, 58])
def test_the_large_score_fits_or_is_left_out(width):
    assert max(map(line_width, large_score(1_234_567, width))) <= width + 1  # the last column is a gap
    assert large_score(10**15, width) == []


async def test_a_large_window_shows_the_log_the_phases_and_enemy_hp_and_a_small_one_does_not(tmp_path):
    async with small_app(tmp_path, size=(200, 50)) as (app, pilot):
        await choose(pilot, "Campaign")
        app.advance(BOSS_FIGHTS)
        await pilot.pause()
        view = app.screen.view
        assert "gift destroyed" in view.log_panel.text
        assert {"PHASES", "ENEMY", "█"} <= {*view.hud.text.split(), *view.hud.text}
        assert (view.log_panel.region.x, view.hud.region.right) == (0, 200)
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert not view.log_panel.display
        assert "PHASES" not in view.hud.text
