"""The editor by mouse and by keyboard."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from textual import events

from tests.editor.levels import INLINE, changed_lines
from tests.editor.piloting import CAVE, cell_of, click_text, drag, editor_app, find_text, screen_lines, screen_text
from tui_shmup import load_level
from tui_shmup.cli import main
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.render.editor_overlay import FAULT_COLOUR
from tui_shmup.ui.editor.app import EditorApp

NOSE = (-2, 0)


def shows_red(app):
    cells = app.editor.level_view.cells
    return FAULT_COLOUR in cells.foreground or FAULT_COLOUR in cells.background


async def test_a_level_built_from_nothing_by_mouse_runs_in_sim():
    async with editor_app().run_test(size=(80, 24)) as pilot:
        await click_text(pilot, "n New")
        for point in [(-8, 0), (-8, 6), (-3, 3), (-8, 0)]:
            await pilot.click(offset=cell_of(pilot, point))

        await click_text(pilot, "4 Layers")
        await click_text(pilot, "Add layer")
        await pilot.press(*"Foe")
        await click_text(pilot, "OK")
        column, row = await find_text(pilot, "[ ]")
        await pilot.click(offset=(column + 4, row))

        await click_text(pilot, "2 Actors")
        for name, point in [("checkpoint", (5, -3)), ("drone", (0, 3))]:
            await pilot.click(offset=cell_of(pilot, point))
            await click_text(pilot, "a Place")
            await click_text(pilot, f" {name}  ")
        for text in ["e Edit", "  layer   ", "Foe", "Done", "^s Save"]:
            await click_text(pilot, text)

    level = load_level(CAVE)
    _, outline, checkpoint, drone = (actor.blueprint.spec for actor in level.actors)
    assert (len(outline.collider.polygon), drone.collider.layer) == (3, "Foe")
    assert checkpoint.checkpoint
    result = json.loads(CliRunner().invoke(main, ["sim", str(CAVE), "--ticks", "300", "--json"]).stdout)
    assert (result["tick"], result["hp"]) == (300, 2)  # the drone, on its new layer, flew into the ship


async def test_a_dragged_point_shows_a_crossing_at_once_and_changes_one_line():
    app = editor_app(INLINE)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        assert not shows_red(app)
        await drag(pilot, cell_of(pilot, NOSE), cell_of(pilot, (-9, 0)), drop=False)
        assert shows_red(app)
        await pilot.mouse_up(offset=cell_of(pilot, (1, 0)))
        assert not shows_red(app)
        await pilot.press("ctrl+s")
    assert len(changed_lines(INLINE, CAVE.read_text())) == 1


async def test_a_wave_is_retimed_by_its_bar_and_deleted_by_a_key():
    app = editor_app(INLINE)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("3")
        column, row = await find_text(pilot, "◆bat")
        await drag(pilot, (column, row), (column + 8, row))
        assert [arrival.tick for arrival in app.editor.file.document.level.arrivals] == [180]
        await pilot.press("x")
        assert "◆bat" not in await screen_text(pilot)
        await pilot.press("ctrl+z", "ctrl+z")
        assert app.editor.file.document.text == INLINE


async def test_trying_starts_at_the_cursor_and_returns_with_the_edits_and_their_undo():
    app = editor_app(INLINE)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("tab", "up", "escape", "g", *["shift+right"] * 2)
        cursor, edited = app.editor.selection.cursor, app.editor.file.document.text
        await pilot.press("t")
        game = app.screen.session.game
        assert game.inspect(game.find("player")).at == cursor
        await pilot.press("i", "/", "escape")  # that one only ends the debugger's question
        assert app.screen is not app.editor
        await pilot.press("escape")
        assert app.editor.file.document.text == edited != INLINE
        await pilot.press("u")
        assert app.editor.file.document.text == INLINE
    assert [path.name for path in Path("home").rglob("*") if path.is_file()] == []


async def test_quitting_asks_and_discarding_leaves_nothing_to_recover():
    app = editor_app(INLINE)
    async with app.run_test() as pilot:
        await pilot.press("tab", "up", "q")
        await click_text(pilot, "Keep editing")
        assert "unsaved" in await screen_text(pilot)
        await pilot.press("ctrl+c")
        await click_text(pilot, "Discard")
    app.keep_unsaved_work()
    assert (app.return_code, CAVE.read_text(), OpenFile(CAVE).recoverable_draft()) == (0, INLINE, None)


async def test_a_second_ctrl_c_leaves_and_keeps_the_edits_for_next_time():
    app = editor_app(INLINE)
    async with app.run_test() as pilot:
        await pilot.press("tab", "e", "enter", *"cliff", "enter", "ctrl+c", "ctrl+c")
    assert app.return_code == 0
    assert 'name = "cliff"' in OpenFile(CAVE).recoverable_draft().text


async def test_saving_over_a_changed_file_asks_and_can_keep_both():
    async with editor_app(INLINE).run_test() as pilot:
        await pilot.press("tab", "up")
        CAVE.write_text("theirs")
        await pilot.press("ctrl+s")
        assert "has changed on disk" in await screen_text(pilot)
        await pilot.press("enter", "enter")
        assert "cave-2.toml saved" in await screen_text(pilot)
    assert CAVE.read_text() == "theirs"
    assert len(changed_lines(INLINE, Path("cave-2.toml").read_text())) == 1


async def test_a_failed_save_does_not_quit():
    app = editor_app(INLINE)
    async with app.run_test() as pilot:
        CAVE.unlink()
        CAVE.mkdir()
        await pilot.press("tab", "up", "q", "enter")
        assert "this is a folder" in await screen_text(pilot)
        assert app.return_code is None


async def test_a_built_in_level_is_copied_but_never_over_a_file():
    Path("my-lesson.toml").write_text("mine")
    async with EditorApp("lesson", realtime=False).run_test() as pilot:
        await pilot.press("enter")
        assert "exists already" in await screen_text(pilot)
        await pilot.press("home", "2", "enter")
        assert "2my-lesson.toml saved" in await screen_text(pilot)
    assert Path("my-lesson.toml").read_text() == "mine"
    assert load_level("2my-lesson.toml").name == load_level("lesson").name


async def test_names_are_shown_as_text():
    text = INLINE.replace('"wall"', r'"[/b]\u001b[2J"').replace('"Rock"', '"[red]"')
    async with editor_app(text, Path("[b].toml")).run_test() as pilot:
        for keys, wanted in [(["tab"], "[b].toml"), (["e"], "[/b] [2J"), (["escape", "4"], "[red]")]:
            await pilot.press(*keys)
            shown = await screen_text(pilot)
            assert wanted in shown
            assert "\x1b" not in shown


async def test_a_click_in_the_list_selects_that_item_and_leaves_the_keys_with_the_picture():
    app = editor_app(INLINE)
    async with app.run_test(size=(80, 24)) as pilot:
        await click_text(pilot, " wall  ")
        await pilot.pause()
        assert app.editor.selection.selected.label == "wall"
        await pilot.press("up", "ctrl+s")
    assert len(changed_lines(INLINE, CAVE.read_text())) == 1


@pytest.mark.slow
async def test_the_matrix_scrolls_to_its_cursor_and_a_click_there_toggles_that_pair():
    extra = "".join(f', "L{number}"' for number in range(26))
    app = editor_app(INLINE.replace('"Enemy"]  #', f'"Enemy"{extra}]  #'))
    async with app.run_test(size=(80, 24)) as pilot:
        names = app.editor.file.document.level.layers
        await pilot.press("4", *["down", "right"] * (len(names) - 1))
        lines = await screen_lines(pilot)
        row = next(row for row, line in enumerate(lines) if f"{len(names)} {names[-1]}" in line)
        await pilot.click(offset=(lines[row].rindex("[ ]"), row))
        assert f"{names[-1]} meets {names[-1]}" in await screen_text(pilot)


async def test_a_key_sent_with_the_end_of_a_drag_acts_after_it():
    app = editor_app(INLINE)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await pilot.mouse_down(offset=cell_of(pilot, NOSE))
        x, y = cell_of(pilot, (1, 0))
        app.post_message(events.MouseUp(None, x, y, 0, 0, 1, False, False, False, x, y))
        app.post_message(events.Key("ctrl+s", None))
        await pilot.pause()
        assert "Saved" in await screen_text(pilot)
    assert len(changed_lines(INLINE, CAVE.read_text())) == 1
