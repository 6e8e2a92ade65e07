"""The screens of a room, on the network of one process."""

from contextlib import asynccontextmanager

from tests.live.test_coop import join
from tui_shmup import Game, load_level
from tui_shmup.play.live.coop_session import game_version
from tui_shmup.play.live.messages import Refused
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.store.profile import Profile
from tui_shmup.ui.live.app import ArcadeApp
from tui_shmup.ui.live.coop_screen import CoopScreen
from tui_shmup.ui.title.screen import TitleScreen


@asynccontextmanager
async def counting_in(network, catalogue, tmp_path):
    """Yield the pilot of an app whose run for two is about to begin."""
    partner = join(network, catalogue, "bo", version=game_version(catalogue))
    partner.room.update(ready=True)
    app = ArcadeApp(network.connect("ana"), Profile(name="ana"), tmp_path)
    app.catalogue, app.realtime = catalogue, False
    async with app.run_test() as pilot:
        app.enter_room("den")
        await network.run(5)
        await pilot.press("enter")
        await network.run(5)
        await pilot.pause()
        app.advance()
        assert app.session.pauses.count
        yield pilot


async def test_one_slip_onto_the_quit_key_during_the_count_in_does_not_leave_the_run(network, catalogue, tmp_path):
    async with counting_in(network, catalogue, tmp_path) as pilot:
        await pilot.press("q")
        assert isinstance(pilot.app.screen, CoopScreen)


async def test_the_enter_that_leaves_a_lost_room_starts_nothing_on_the_title_screen(network, catalogue, tmp_path):
    async with counting_in(network, catalogue, tmp_path) as pilot:
        pilot.app.session.room.refusal = Refused("The room has gone.")
        pilot.app.advance()
        await pilot.press("enter")
        await pilot.pause()
        assert isinstance(pilot.app.screen, TitleScreen)


def test_a_players_own_tag_shows_where_the_ships_meet():
    game = Game(load_level("stage1"), ships=["kestrel", "kestrel"])
    for pilot in game.pilots:
        game.move(pilot, (0, -4))
    for own in (0, 1):
        assert "YOU" in "".join(map(chr, Renderer(game, Look(), own).draw(54, 24).glyph.ravel().tolist()))
