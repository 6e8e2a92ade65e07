from dataclasses import replace

from textual.app import App

from tui_shmup.game.views import HealthView, HudView, PilotView
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.panels.hud import Hud

PILOT = PilotView(1, (0, 0), 8, 4, False, HealthView(2, 3, False, False, False), 0, 0, False)
PLAIN = HudView("Level", 1234, 5, "playing", (0, 0), (PILOT,), None, None, None)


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
