"""New components, pickers and the prefabs of a level."""

import pytest
from textual import events

from tests.editor.levels import INLINE, STYLES, changed_lines, document_of, written
from tests.editor.piloting import choose, editor_app, screen_text
from tui_shmup import Game
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.starters import blank_level, built_in_copy
from tui_shmup.editor.edits import form_edits, placing, prefabs
from tui_shmup.editor.edits.forms import description_for, form_rows
from tui_shmup.render.prefab_picture import COLLIDER_COLOUR, PATH_COLOUR

DRONE = ("prefabs", "drone")


def row_of(document, path, label):
    return next(row for row in form_rows(document, path) if row.label == label)


def add(document, path, component):
    document.apply(form_edits.add_table(document, row_of(document, path, component)))


@pytest.mark.parametrize("component", ["weapon", "pattern"])
def test_a_newly_armed_enemy_hurts_the_ship_and_neither_multiplies_nor_dies(component):
    document = document_of(blank_level().replace("velocity = [0, -3]", "velocity = [0, 0]"))
    document.apply(placing.place_prefab(document, "drone", (0, -2)))
    add(document, DRONE, component)
    game = Game(document.level)
    for _ in range(180):
        game.step()
    assert len(game.actors(prefab="drone").ids) == 1
    assert game.inspect(game.find("drone")).health.current == 2
    assert game.inspect(game.find("player")).health.current < 3


def test_a_new_component_takes_a_prefab_of_the_right_side_where_there_is_one():
    document = document_of(blank_level() + "[prefabs.wing]\npilot = {}\n[prefabs.bat]\nprefab = 'drone'\n")
    add(document, ("prefabs", "bat"), "weapon")
    add(document, DRONE, "pattern")
    add(document, DRONE, "homing")
    add(document, ("prefabs", "wing"), "weapon")
    drone, wing = (document.level.prefabs[name].spec for name in ("drone", "wing"))
    assert (drone.pattern.bullet, drone.homing.layer, wing.weapon.projectile) == ("enemy_shot", "Player", "shot")
    assert form_edits.options_of(document, row_of(document, DRONE, "bullet")) == ["enemy_shot", "bat", "shot", "wing"]


def test_a_new_switch_never_opens_the_ship():
    document = document_of(blank_level())
    with pytest.raises(EditError, match="needs a door"):
        add(document, DRONE, "switch")


def test_every_row_of_a_form_has_a_description():
    document = document_of(built_in_copy("patrol"))
    assert all(description_for(row) for path in [(), ("actors", 0), ("waves", 0)] for row in form_rows(document, path))


@pytest.mark.parametrize(
    "text",
    [
        *STYLES.values(),
        "format = 1\nprefabs.bat.spin = 1  # bat\nprefabs . 'bat'.angle = 2\nwaves = [{ prefab = 'bat' }]\n",
        "format = 1\nwaves = [{ prefab = 'bat' }]\n[prefabs.\"bat\"]\n[[prefabs.bat.children]]\nname = 'bat'\n",
    ],
)
def test_renaming_a_prefab_changes_only_its_name_and_its_uses(text):
    document = document_of(text)
    before = written(document)
    document.apply(prefabs.rename_prefab(document, "bat", "big owl"))
    after = written(document)
    assert (after["prefabs"], after["waves"][0]["prefab"]) == ({"big owl": before["prefabs"]["bat"]}, "big owl")
    assert all("big owl" in new for _, new in changed_lines(text, document.text))


def test_a_duplicate_can_be_deleted_and_a_prefab_in_use_names_its_users():
    text = INLINE + '[prefabs.nest]\nchildren = [{ prefab = "bat" }]\n'
    document = document_of(text)
    document.apply(prefabs.duplicate_prefab(document, "bat", "owl"))
    assert document.level.prefabs["owl"].spec == document.level.prefabs["bat"].spec
    document.apply(form_edits.reset(document, row_of(document, (), "owl")))
    assert document.text == text
    with pytest.raises(EditError, match="bat is used by prefab nest, wave 1"):
        form_edits.reset(document, row_of(document, (), "bat"))
    with pytest.raises(EditError, match="called nest already"):
        prefabs.rename_prefab(document, "bat", "nest")


async def test_a_prefabs_form_describes_its_keys_previews_it_and_filters_its_pickers():
    app = editor_app(blank_level().replace("score = 100", "path.points = [[3, -3]]"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("5")
        await choose(pilot, "drone")
        assert "The prefab whose components it takes." in await screen_text(pilot)
        plain, marked = app.screen.preview.plain.cells, app.screen.preview.marked.cells
        assert 0xF08838 in {*plain.foreground.flat, *plain.background.flat}
        assert {COLLIDER_COLOUR, PATH_COLOUR} <= {*marked.foreground.flat, *marked.background.flat}
        await choose(pilot, "layer")
        await pilot.press(*"sho")
        assert [choice.label for choice in app.screen.choices] == ["PlayerShot"]


async def test_a_click_on_a_line_that_typing_has_just_filtered_out_picks_nothing():
    app = editor_app(blank_level())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("5")
        await choose(pilot, "drone")
        await choose(pilot, "layer")
        picker = app.screen
        picker.menu.action_select()
        picker.take_key(events.Key("q", "q"))
        await pilot.pause()
        assert (app.screen, picker.choices) == (picker, [])


async def test_quitting_just_as_a_try_out_opens_is_no_error():
    app = editor_app(blank_level())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        app.editor.press("t")
        assert app.screen is not app.editor
        app.exit()
    assert app.return_code == 0


async def test_keys_that_arrive_together_each_reach_the_screen_that_the_last_one_left():
    app = editor_app(INLINE)
    keys = ["4", "a", *"Fog", "enter", "a", *"Mistx", "backspace", "enter", "5", "b", "ctrl+r", *"owl", "enter"]
    async with app.run_test(size=(80, 24)) as pilot:
        for key in [*keys, "escape", "ctrl+s"]:
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        await pilot.press("f12")
        assert "Saved" in await screen_text(pilot)
    level = app.editor.file.document.level
    assert (level.layers[-2:], list(level.prefabs)) == (("Fog", "Mist"), ["owl"])


async def test_ctrl_c_quits_from_a_text_dialog_whose_text_is_selected():
    app = editor_app(INLINE)
    async with app.run_test() as pilot:
        await pilot.press("5", "enter", "ctrl+c")
    assert app.return_code == 0
