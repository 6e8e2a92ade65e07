from dataclasses import replace

from textual.app import App

from tests.scenes import make_game
from tui_shmup.game.game import world_of
from tui_shmup.game.views import HealthView, HudView, hud_view
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.panels.hud import Hud

FRESH = hud_view(world_of(make_game({"pilot": {}}, name="Level")))
PILOT = replace(FRESH.pilots[0], health=HealthView(2, 3, False, False, False))
PLAIN = replace(FRESH, score=1234, kills=5, pilots=(PILOT,))


async def words_for(view: HudView) -> str:
    app, hud = App(), Hud()
    async with app.run_test(size=(25, 24)) as pilot:
        hud.styles.height = 24
        await app.mount(hud)
        await pilot.pause()
        hud.describe(view, Keymap({}), "steering", [])
    return " ".join(hud.text.split())


async def test_the_hud_leaves_out_what_a_level_does_not_have():
    assert (await words_for(PLAIN)).startswith("Level SCORE 1,234 KILLS 5 HP ♥ ♥ ♡ 2/3 steering")


async def test_the_hud_shows_the_area_the_hint_timers_and_thrust():
    pilot = replace(PILOT, has_thrust=True, shield=2.5, rapid_fire=7)
    words = await words_for(replace(PLAIN, pilots=(pilot,), area="Foothills", hint="Go up", progress=0.5))
    for expected in ("Foothills", "STAGE", "SHIELD 3 s", "RAPID 7 s", "Go up", "↑ rise"):
        assert expected in words
