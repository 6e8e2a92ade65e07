from msgspec.structs import replace
from textual.app import App

from tests.scenes import make_game
from tui_shmup.game.game import world_of
from tui_shmup.game.views import BossView, ChainView, HealthView, HudView, hud_view
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.play.hud import Hud

FRESH = hud_view(world_of(make_game({"pilot": {}}, name="Level")))
PILOT = replace(FRESH.pilots[0], health=HealthView(2, 3, False, False, False))
PLAIN = replace(FRESH, score=1234, kills=5, pilots=(PILOT,))


async def words_for(view: HudView, size=(25, 24)) -> str:
    app, hud = App(), Hud()
    async with app.run_test(size=size) as pilot:
        hud.styles.height = size[1]
        await app.mount(hud)
        await pilot.pause()
        hud.describe(view, RunStatus(), Keymap({}), "steering", [])
        visible = "\n".join(hud.render_line(row).text for row in range(hud.size.height))
    return " ".join(visible.split())


async def test_the_hud_leaves_out_what_a_level_does_not_have():
    assert (await words_for(PLAIN)).startswith("Level SCORE 1,234 KILLS 5 HP ♥ ♥ ♡ 2/3 steering")


async def test_the_hud_shows_the_area_the_hint_timers_and_thrust():
    pilot = replace(PILOT, has_thrust=True, shield=2.5, rapid_fire=7)
    words = await words_for(replace(PLAIN, pilots=(pilot,), area="Foothills", hint="Go up", progress=0.5))
    for expected in ("Foothills", "STAGE", "SHIELD 3 s", "RAPID 7 s", "Go up", "↑ rise"):
        assert expected in words


async def test_each_of_two_pilots_has_their_timers_beside_their_name():
    view = replace(PLAIN, pilots=(replace(PILOT, shield=2.5, rapid_fire=7), replace(PILOT, rapid_fire=4)))
    words = await words_for(view)
    assert "P1 SHIELD 3 RAPID 7 HP" in words
    assert "P2 RAPID 4 HP" in words
    assert "P1 SHIELD 3 HP" in await words_for(view, (19, 20))


async def test_in_the_smallest_window_the_keys_give_way_to_a_boss_fight_and_its_hint():
    pilot = replace(PILOT, bombs=5, power=2, max_power=4)
    boss = BossView(9, None, "Warden", 1, ("Glance", "Stare"), 0.5)
    fight = replace(PLAIN, pilots=(pilot,), chain=ChainView(4, 4, 0.5, 1), grazes=112, boss=boss, progress=1.0)
    words = await words_for(replace(fight, hint="Shoot off both of its turrets, and it drops repairs."), (18, 20))
    for expected in ("BOMBS ◆ 5", "2/4", "CHAIN ×4", "GRAZE 112", "WARDEN 2/2 Stare", "drops repairs.", "? help"):
        assert expected in words
