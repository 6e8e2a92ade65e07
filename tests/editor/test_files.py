"""The author's work is never lost."""

import codecs
import errno
import os
from pathlib import Path

import pytest

from tests.editor.levels import INLINE, STYLES, WALL, changed_lines
from tui_shmup import ContentError, load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import Edit, EditError, Put
from tui_shmup.editor.document.open_file import ChangedOnDiskError, OpenFile
from tui_shmup.editor.document.starters import built_in_copy
from tui_shmup.editor.edits.handles import Handle
from tui_shmup.editor.selection import Selection

CAVE = Path("cave.toml")
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-16-le"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]
TEXTS = STYLES | {"cr": INLINE.replace("\n", "\r"), "mixed": INLINE.replace("]\n", "]\r\n")}


def opened(text=INLINE):
    CAVE.write_bytes(text.encode())
    return OpenFile(CAVE)


def rename(file, name="Mine"):
    file.document.apply(Edit("rename", [Put(("name",), name)]))


def nudge_the_nose(file):
    selection = Selection(file.document)
    selection.select(WALL, Handle("point", 2))
    selection.nudge(1, 1, 0.5)


@pytest.mark.parametrize("style", TEXTS)
@pytest.mark.parametrize(("mark", "codec"), ENCODINGS)
def test_no_edits_change_no_byte_and_moving_one_point_changes_one_line(style, mark, codec):
    text = "# Höhle 洞\n" + TEXTS[style]
    CAVE.write_bytes(mark + text.encode(codec))
    file = OpenFile(CAVE)
    file.save()
    assert CAVE.read_bytes() == mark + text.encode(codec)

    nudge_the_nose(file)
    file.save()
    assert CAVE.read_bytes().startswith(mark + "# Höhle".encode(codec))
    assert len(changed_lines(text, CAVE.read_bytes().removeprefix(mark).decode(codec))) == 1
    assert load_level(CAVE).actors[1].blueprint.spec.collider.polygon[2] == (3.5, 0.5)


def test_a_missing_file_is_a_new_level_that_is_written_only_when_saved():
    file = OpenFile(CAVE)
    assert not file.modified
    assert not CAVE.exists()
    file.save()
    assert load_level(CAVE).actors[0].blueprint.spec.pilot


def test_a_file_that_does_not_load_is_refused_with_its_line():
    with pytest.raises(ContentError, match=r"cave.toml:13: .*unknown layer 'Enemi'"):
        opened(INLINE.replace('layer = "Enemy"', 'layer = "Enemi"'))


def test_a_tangled_outline_can_be_saved_and_opened_but_not_played():
    file = opened()
    file.document.apply(Edit("tangle", [Put((*WALL, "collider", "polygon", 2), [-9, 0])]))
    file.save()
    with pytest.raises(EditError, match="crosses itself"):
        OpenFile(CAVE).document.playable()


def test_a_file_changed_on_disk_is_overwritten_only_on_request():
    file = opened()
    rename(file)
    CAVE.write_text(INLINE + "# theirs\n")
    with pytest.raises(ChangedOnDiskError):
        file.save()
    assert CAVE.read_text().endswith("# theirs\n")
    file.save(overwrite=True)
    assert load_level(CAVE).name == "Mine"


def test_loading_the_changed_file_can_be_undone():
    file = opened()
    rename(file)
    CAVE.write_text(INLINE.replace("Cave", "Theirs"))
    file.reload()
    assert (file.document.level.name, file.modified) == ("Theirs", False)
    file.document.undo()
    assert (file.document.level.name, file.modified) == ("Mine", True)


def test_a_failed_save_says_why_and_keeps_the_file_and_the_edits(monkeypatch):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file = opened()
    rename(file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        with pytest.raises(EditError, match=r"cave.toml: No space left"):
            file.save()
    assert CAVE.read_text() == INLINE
    assert file.modified
    assert OpenFile(CAVE).recoverable_draft()
    file.save()
    assert load_level(CAVE).name == "Mine"


def test_save_as_never_replaces_a_file():
    file, other = opened(), Path("other.toml")
    other.write_text("precious")
    with pytest.raises(EditError, match="exists already"):
        file.save_as(other)
    assert other.read_text() == "precious"


def test_unsaved_edits_are_offered_to_the_next_run_until_they_are_saved():
    rename(opened(STYLES["crlf"]))
    second = OpenFile(CAVE)
    second.restore(second.recoverable_draft())
    assert second.document.text == STYLES["crlf"].replace("'Cave'", '"Mine"')
    assert OpenFile(CAVE).recoverable_draft()
    second.save()
    assert not list(Path("home/recovery").iterdir())


def test_restored_edits_do_not_silently_overwrite_what_was_saved_since():
    rename(opened())
    CAVE.write_text(INLINE + "# theirs\n")
    second = OpenFile(CAVE)
    second.restore(second.recoverable_draft())
    with pytest.raises(ChangedOnDiskError):
        second.save()


def test_two_editors_of_one_level_keep_their_edits_apart():
    one, other = opened(), OpenFile(CAVE)
    rename(one, "One")
    rename(other, "Other")
    other.save()
    assert '"One"' in OpenFile(CAVE).recoverable_draft().text


def test_a_half_drawn_outline_is_recovered():
    file = opened()
    selection = Selection(file.document)
    selection.sketch = [(0, 0), (0, 2), (2, 0)]
    file.write_recovery_copy(tools.sketch_edit(selection))
    assert "polygon = [[0, 0], [0, 2], [2, 0]]" in OpenFile(CAVE).recoverable_draft().text


def test_editing_goes_on_with_a_warning_when_no_recovery_copy_can_be_kept():
    Path("home").write_text("a file where the folder should be")
    file = opened()
    rename(file)
    assert "no recovery copy" in file.recovery_problem
    file.save()
    assert load_level(CAVE).name == "Mine"


def test_a_point_of_an_included_prefab_is_overridden_and_the_include_is_not_written():
    library, text = Path("rocks.toml"), "format = 1\nprefabs.rock.collider.polygon = [[0, 1], [1, 0], [0, -1]]\n"
    library.write_text(text)
    file = opened('format = 1\ninclude = ["rocks.toml"]\nactors = [{ prefab = "rock" }, { prefab = "rock" }]\n')
    nudge_the_nose(file)
    file.save()
    assert library.read_text() == text
    assert [actor.blueprint.spec.collider.polygon[2] for actor in load_level(CAVE).actors] == [(0, -1), (0.5, -0.5)]


@pytest.mark.parametrize("level_id", built_in_ids())
def test_a_copy_of_a_built_in_level_loads_from_any_folder(level_id):
    copy, original = opened(built_in_copy(level_id)).document.playable(), load_level(level_id)
    assert [blueprint.spec for blueprint in copy.blueprints] == [blueprint.spec for blueprint in original.blueprints]
