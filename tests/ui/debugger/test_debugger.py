"""Each panel, worked by keyboard or by mouse."""

import pytest

from tests.scenes import at, hp
from tests.ui.debugger.debugging import (
    FIRST_DROP,
    PLAYER,
    TOWER,
    click,
    click_field,
    panel,
    running,
    shown,
    write_siege,
)
from tui_shmup import CollisionStay
from tui_shmup.game.debug import debugger
from tui_shmup.game.game import world_of
from tui_shmup.game.views import actor_view


@pytest.fixture
def siege(tmp_path):
    return write_siege(tmp_path)


async def test_the_tree_nests_children_groups_bullets_and_filters(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(50)
        await pilot.press("2")
        assert "tower 20/20 └ turret Enemy ▶ drop ×3" in panel(app)
        await click(pilot, "▶ drop")
        assert "drop #4 Fire drop #5" in panel(app)
        await pilot.press("/", *"ENEM")
        assert ["turret" in panel(app), "player" in panel(app), "drop" in panel(app)] == [True, False, False]
        await pilot.press("escape", "/", *"[b]q", "enter")
        assert "[filter: [b]q]" in await shown(pilot)
        assert "No actor matches" in panel(app)


async def test_the_selection_survives_updates_and_then_says_how_it_ended(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(30)
        await click_field(pilot, at(app.game, FIRST_DROP))
        assert "emitter turret pattern rain.xml:3 <fire><direction" in panel(app)
        before = panel(app)
        app.advance(10)
        assert "id #4" in panel(app)
        assert panel(app) != before
        app.advance(50)
        assert "drop #4 consumed, taking 1 HP from player at tick" in panel(app)
        await pilot.press("2")
        assert "drop #4 consumed" in panel(app)


async def test_an_actor_is_picked_on_the_field_by_keyboard_and_marked_there(siege):
    async with running(siege, debug=True) as (app, pilot):
        unmarked = app.screen.view.field.cells
        await pilot.press("m", *["right"] * 8, *["up"] * 10)
        app.advance(10)
        assert "Enter picks tower." in panel(app)
        await pilot.press("enter")
        assert (app.game.tick, app.screen.debug_state.debugger.selected) == (0, TOWER)
        assert (app.screen.view.field.cells.foreground != unmarked.foreground).any()


async def test_the_inspector_edits_through_the_commands_and_marks_the_run(siege):
    async with running(siege, debug=True) as (app, pilot):
        await click(pilot, "tower")
        await pilot.press("3")
        await click(pilot, "[damage]")
        await pilot.press("7", "enter")
        await click(pilot, "[+1]")
        assert hp(app.game, TOWER) == 14
        await click(pilot, "[max]")
        await pilot.press("5", "0", "enter")
        await click(pilot, "invulnerable")
        await click(pilot, "enabled")
        await click(pilot, "[move]")
        await pilot.press(*"-2", "space", *"1.5", "enter")
        view = app.game.inspect(TOWER)
        assert (view.health.max, view.health.invulnerable, view.collider_enabled) == (50, True, False)
        assert view.at == (-2, 1.5)
        await click(pilot, "[release]")
        assert "released by a command" in panel(app)
        assert "edited" in app.screen.view.time_bar.text
        assert app.game.replay().play().inspect(TOWER) is None


async def test_the_hp_panel_tells_twins_apart_by_id_and_cuts_neither_name_nor_heading():
    async with running("stage1", debug=True) as (app, _pilot):
        twins = [app.game.spawn("dreadwake_turret", (x, 5)) for x in (-3, 3)]
        app.game.set_invulnerable(twins[1], True)
        app.game.set_max_health(twins[1], 9)
        app.game.set_max_health(twins[0], 9)
        app.game.damage(twins[0], 2)
        app.advance(0)
        assert f"#{twins[0]} dreadwake_turret 7/9 #{twins[1]} dreadwake_turret invuln 9/9" in panel(app)
        assert "POOLS   active idle created reused" in app.screen.view.debug_panel.text


async def test_velocity_angle_scale_damage_and_layer_are_edited_in_the_inspector(siege):
    async with running(siege, size=(80, 39), debug=True) as (app, pilot):
        app.advance(30)
        await click_field(pilot, at(app.game, FIRST_DROP))
        for field, answer in (("velocity", "1,2"), ("angle", "9"), ("scale", "2"), ("damage", "3")):
            await click(pilot, "[set]", on_line_with=field)
            await pilot.press(*answer, "enter")
        await click(pilot, "[set]", on_line_with="layer")
        await click(pilot, "[Enemy]")
        view = app.game.inspect(FIRST_DROP)
        assert (view.velocity, view.angle, view.scale, view.damage, view.layer) == ((1, 2), 9, 2, 3, "Enemy")


async def test_a_prefab_is_spawned_where_the_field_is_clicked(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("2")
        await click(pilot, "[spawn]")
        await click(pilot, "drop")
        await click_field(pilot, (-5, 2))
        view = app.game.inspect(app.screen.debug_state.debugger.selected)
        assert (view.prefab, view.at) == ("drop", pytest.approx((-5, 2), abs=0.5))
        app.advance(1)
        assert app.game.tick == 1


async def test_why_no_hit_explains_a_bullet_after_it_is_spent(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.advance(30)
        app.game.set_damage(FIRST_DROP, 0)
        app.screen.debug_state.debugger.choose("attacker", FIRST_DROP)
        await pilot.press("4")
        app.advance(60)
        assert "ok shape and position NO DamageOnContact" in panel(app)
        assert "its damage is 0" in panel(app)


@pytest.mark.parametrize("answer", ["nan,1", "1e99,0", "x"])
async def test_a_bad_answer_is_refused_in_words_and_changes_nothing(siege, answer):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("enter", "enter", "enter", *answer, "enter")
        assert app.screen.debug_state.refusal[:12] in panel(app)
        await pilot.press("escape")
        assert (app.screen.debug_state.prompt, app.game.replay().modified) == (None, False)


async def test_a_pool_that_outgrows_its_prewarm_is_pointed_out(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("5")
        app.advance(30)
        assert "Outgrew" not in panel(app)
        app.advance(35)
        assert "active idle peak created reused drop 4 0 4 4 0" in panel(app)
        assert "▄▆█ ! Outgrew its prewarm: needs 4" in panel(app)


async def test_a_box_of_the_layer_matrix_takes_effect_at_once(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("p", "6", "down", "down", "down", "right", "space")
        assert app.game.explain(PLAYER, TOWER).cause == "layers"
        await pilot.press("p")
        app.advance(200)
        assert hp(app.game, PLAYER) == 3
        await click(pilot, "[ ]", on_line_with="3 Enemy", skip=3)
        assert app.game.explain(PLAYER, TOWER).cause == "position"


async def test_the_log_shows_what_happened_before_it_was_opened_and_filters_it(siege):
    async with running(siege) as (app, pilot):
        app.advance(80)
        await pilot.press("i", "7")
        assert "Enter player ← drop #4 n " in panel(app)
        assert "Damaged player ← drop #4 amount 1, hp 2/3" in panel(app)
        await click(pilot, "player ← drop #4", on_line_with="Enter")
        assert "penetration" in panel(app)
        await click(pilot, "player ← drop #4", on_line_with="Enter")
        await click(pilot, "[x] Damaged")
        assert "Damaged player" not in panel(app)
        await click_field(pilot, at(app.game, PLAYER))
        await click(pilot, "only player")
        assert ["player ← drop #4" in panel(app), "drop #4 ← player" in panel(app)] == [True, False]


async def test_events_are_built_for_the_log_only_while_it_is_in_view(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("7", "tab", "enter")
        assert CollisionStay in world_of(app.game).events.wanted
        await pilot.press("i")
        assert CollisionStay not in world_of(app.game).events.wanted


async def test_why_no_hit_names_every_obstacle_and_follows_edits(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("p", "4", "enter", "down", "down", "enter")
        assert "attacker [tower] target [player]" in panel(app)
        assert "NO layer matrix ok colliders ok bodies NO shape and position NO DamageOnContact" in panel(app)
        assert 'Add ["Enemy", "Player"] to layers.collide.' in panel(app)
        app.game.set_layers_collide("Enemy", "Player", True)
        app.advance(0)
        assert "ok bodies NO shape and position" in panel(app)
        assert "the gap is" in panel(app)


async def test_cost_sets_pairs_tested_against_contacts_found(siege):
    async with running(siege, debug=True) as (app, pilot):
        app.game.set_layers_collide("Enemy", "Enemy", True)
        app.advance(1)
        await pilot.press("9")
        assert "pairs tested 1 contacts found 1" in panel(app)


async def test_a_wide_window_has_the_hud_a_panel_and_the_inspector_at_once(siege):
    async with running(siege, size=(160, 48), debug=True) as (_app, pilot):
        await click(pilot, "tower")
        screen = await shown(pilot)
        assert all(text in screen for text in ("SCORE", "HEALTH", "POOLS", "[release]"))


async def test_the_mouse_alone_opens_edits_and_closes(siege):
    async with running(siege) as (app, pilot):
        for text in ("inspect", "tower", "Inspect", "[max]"):
            await click(pilot, text)
        for text in ("4", "9", "[←]", "2", "[ok]"):
            await click(pilot, f"{text} " if text.isdigit() else text, on_line_with="[ok]")
        await click(pilot, "×", on_line_with="Pools")
        assert (hp(app.game, TOWER), app.screen.debug_state.is_open) == (42, False)
        app.advance(400)
        await click(pilot, "see the fatal hit")
        assert (app.screen.debug_state.is_open, app.session.timeline.in_past) == (True, True)


async def test_the_ship_still_flies_while_the_debugger_is_open(siege):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("left")
        app.advance(5)
        assert at(app.game, PLAYER)[0] < 0


async def test_only_the_rows_in_view_are_built_however_many_actors_there_are(monkeypatch):
    built = []
    monkeypatch.setattr(debugger, "actor_view", lambda world, slot: built.append(slot) or actor_view(world, slot))
    async with running("lesson", debug=True) as (app, pilot):
        for _ in range(500):
            app.game.spawn("insect", (5, 5))
        await pilot.press("2")
        await click(pilot, "▶ insect")
        for key in "12":
            await pilot.press(key)
            built.clear()
            app.advance(0)
            assert 0 < len(built) < 50


async def test_every_panel_opens_on_an_empty_level_in_the_smallest_window(tmp_path):
    (tmp_path / "empty.toml").write_text("format = 1")
    async with running(tmp_path / "empty.toml", size=(64, 20), debug=True) as (app, pilot):
        await pilot.click(offset=(5, 5))
        pages = set()
        for key in "1234567890":
            await pilot.press(key, "tab", "pagedown")
            pages.add(panel(app))
        assert len(pages) == 10


@pytest.mark.parametrize("window", [(80, 24), (30, 8)])
async def test_a_key_that_comes_just_after_an_actor_has_gone_moves_the_cursor_past_it(siege, window):
    async with running(siege, debug=True) as (app, pilot):
        await pilot.press("p")
        await pilot.resize_terminal(*window)
        await pilot.pause()
        app.game.release(TOWER)
        await pilot.press(*["tab"] * 5)
        await pilot.resize_terminal(80, 24)
        await pilot.press("tab")
        assert "tower" not in panel(app)
