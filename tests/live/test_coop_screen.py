"""The screens of a room, on the network of one process."""

from tests.live.test_coop import join
from tui_shmup.play.live.coop_session import game_version
from tui_shmup.store.profile import Profile
from tui_shmup.ui.live.app import ArcadeApp
from tui_shmup.ui.live.coop_screen import CoopScreen


async def test_one_slip_onto_the_quit_key_during_the_count_in_does_not_leave_the_run(network, catalogue, tmp_path):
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
        await pilot.press("q")
        assert isinstance(app.screen, CoopScreen)
