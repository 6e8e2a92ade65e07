"""Files that another program changes while they are open, and packs."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.editor.levels import INLINE
from tests.editor.piloting import CAVE, editor_app, screen_text
from tui_shmup import load_level
from tui_shmup.cli import main
from tui_shmup.editor.document.changes import Edit, EditError, Put
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.document.starters import blank_level
from tui_shmup.ui.editor.app import EditorApp

ART = Path("art.toml")
LEVEL = 'format = 1\ninclude = ["art.toml"]\n'


@pytest.fixture
def file():
    ART.write_text("format = 1")
    CAVE.write_text(LEVEL)
    return OpenFile(CAVE)


def test_an_outside_edit_to_the_file_and_its_include_is_taken_and_can_be_undone(file):
    assert not file.has_changed_on_disk()
    ART.write_text("format = 1\nprefabs.new = {}")
    CAVE.write_text(LEVEL + 'actors = [{ prefab = "new" }]')
    assert (file.has_changed_on_disk(), file.take_outside_edits(), file.modified) == (True, True, False)
    assert len(file.document.level.actors) == 1
    file.document.undo()
    assert file.document.text == LEVEL


def test_unsaved_edits_are_kept_and_only_the_includes_are_taken(file):
    file.document.apply(Edit("name it", [Put(("name",), "Mine")]))
    ART.write_text("format = 1\nprefabs.new = {}")
    CAVE.write_text(LEVEL + 'name = "Theirs"')
    file.take_outside_edits()
    assert (file.document.level.name, list(file.document.level.prefabs)) == ("Mine", ["new"])


def test_a_broken_outside_edit_is_reported_and_is_not_saved_over_unasked(file):
    CAVE.write_text(LEVEL + "name =")
    with pytest.raises(EditError, match=r"cave\.toml:3"):
        file.take_outside_edits()
    with pytest.raises(EditError, match="changed on disk"):
        file.save()


async def test_a_try_out_shows_the_art_that_is_on_disk():
    app = editor_app(blank_level())
    async with app.run_test() as pilot:
        CAVE.write_text(blank_level().replace("#f4faff", "#123456"))
        await pilot.press("T")
        assert app.screen.session.game.level.sprites["ship"].palette["w"] == "#123456"


async def test_a_pack_is_unpacked_to_be_edited():
    CAVE.write_text(INLINE)
    CliRunner().invoke(main, "pack cave.toml -o gift.zip")
    async with EditorApp("gift.zip", realtime=False).run_test() as pilot:
        assert "gift.zip is a pack" in await screen_text(pilot)
        await pilot.press("enter")
        assert "cave.toml saved" in await screen_text(pilot)
    assert load_level("gift/cave.toml").files == load_level(CAVE).files
