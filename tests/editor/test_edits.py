"""Outlines, actors, layers, waves and forms, without a screen."""

import random
from functools import partial
from pathlib import Path

import pytest

from tests.editor.levels import INLINE, STYLES, WALL, changed_lines, document_of, selection_of, written
from tui_shmup import Game
from tui_shmup.content.schema.level_file import Actor
from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.document.starters import blank_level, built_in_copy
from tui_shmup.editor.edits import actors, form_edits, layers, placing
from tui_shmup.editor.edits.forms import form_rows
from tui_shmup.editor.edits.handles import WHOLE, Handle, place_of
from tui_shmup.editor.selection import Selection

PICK_RADIUS = 0.5
TURNED = INLINE.replace("at = [-5, 0]", "at = [-5, 0]\nangle = 90\nscale = 2")


def polygon(selection, index=1):
    return written(selection.document)["actors"][index]["collider"]["polygon"]


def row_of(document, path, label):
    return next(row for row in form_rows(document, path) if row.label == label)


def test_a_drag_is_one_step_of_undo():
    selection = selection_of()
    selection.press((-2.1, 0.1), PICK_RADIUS)
    for step in range(5):
        selection.drag((step, 1))
    selection.release()
    assert polygon(selection)[2] == [7, 1]
    assert tools.undo(selection) == "move point 3"
    assert selection.document.text == INLINE


def test_a_point_of_a_turned_and_scaled_outline_follows_the_pointer():
    selection = selection_of(TURNED)
    selection.press((-5, -6), PICK_RADIUS)
    selection.drag((1, -2))
    selection.release()
    assert polygon(selection)[2] == [4, 0.5]
    assert place_of(selection.selected, selection.handle) == pytest.approx((-4, -8))


@pytest.mark.parametrize(("users", "changed"), [(1, "prefabs.rock"), (2, "actors")])
def test_a_prefabs_point_is_moved_in_the_prefab_only_if_it_has_no_other_user(users, changed):
    placed = ", ".join(['{ prefab = "rock" }'] * users)
    text = f"format = 1\nprefabs.rock.collider.polygon = [[0, 1], [1, 0], [0, -1]]\nactors = [{placed}]\n"
    selection = selection_of(text)
    selection.select(("actors", 0), Handle("point", 1))
    for _ in range(2):
        selection.nudge(1, 0, 1)
    selection.release()
    [(_, line)] = changed_lines(text, selection.document.text)
    assert line.startswith(changed)
    assert "[[0, 1], [3, 0], [0, -1]]" in line


def test_snapping_puts_a_dragged_point_on_the_grid():
    selection = selection_of()
    selection.grid = 0.5
    selection.press((-2, 0), PICK_RADIUS)
    selection.drag((0.7, 0.2))
    selection.release()
    assert polygon(selection)[2] == [3.5, 0]


def test_a_crossing_is_known_before_the_drag_ends():
    selection = selection_of()
    selection.press((-2, 0), PICK_RADIUS)
    selection.drag((-9, 0))
    assert selection.selected.regenerated.crossing == ((1, 2), (4, 0))
    assert selection.document.text == INLINE


def test_pressing_an_edge_inserts_a_point_and_pressing_inside_moves_the_whole():
    selection = selection_of()
    selection.press((-5, 0), PICK_RADIUS)
    selection.drag((1, 1))
    selection.press((-4, 5.1), PICK_RADIUS)
    assert written(selection.document)["actors"][1]["at"] == [-4, 1]
    assert (selection.handle, polygon(selection)[1]) == (Handle("point", 1), [0, 4])


def test_an_outline_keeps_three_points():
    selection = selection_of()
    selection.select(WALL, Handle("point", 0))
    tools.delete(selection)
    tools.delete(selection)
    with pytest.raises(EditError, match="three points"):
        tools.delete(selection)
    assert len(polygon(selection)) == 3


def test_a_drawn_outline_closes_on_its_first_point_and_stops_the_ship():
    selection = selection_of()
    tools.start_sketch(selection)
    for point in [(-1, -4), (3, -4), (1, -2), (-1.2, -4.1)]:
        tools.sketch_point(selection, point, PICK_RADIUS)
    assert selection.sketch is None
    assert polygon(selection, 2) == [[0, 0], [2, 2], [4, 0]]  # clockwise
    assert ("Player", "Terrain") in selection.document.level.collide


def test_an_abandoned_drawing_comes_back_with_redo():
    selection = selection_of()
    selection.sketch = [(0, 0), (0, 2), (2, 0)]
    tools.abandon_sketch(selection)
    assert selection.document.text == INLINE
    tools.redo(selection)
    assert polygon(selection, 2) == [[0, 0], [0, 2], [2, 0]]


def test_the_size_handle_overrides_only_the_prefabs_shape():
    selection = selection_of(subject="actors")
    tools.place_prefab(selection, "bat")
    selection.cycle_handle(1)
    selection.nudge(1, 0, 0.25)
    selection.release()
    assert written(selection.document)["actors"][2]["collider"] == {"circle": 0.75}


@pytest.mark.parametrize("kind", placing.PRESETS)
def test_every_preset_collides_with_the_ship(kind):
    selection = selection_of(subject="actors")
    tools.place_preset(selection, kind)
    assert selection.selected.label == kind
    assert ("Player", selection.selected.layer) in selection.document.playable().collide


def test_setting_a_parent_leaves_the_actor_where_it_was():
    document = document_of(TURNED)
    document.apply(actors.set_parent(document, ("actors", 0), "wall"))
    game = Game(document.level)
    player = game.inspect(game.find("player"))
    assert (player.parent, player.at, player.angle, player.scale) == (game.find("wall"), (0, -6), 0, 1)


def test_renaming_an_actor_updates_its_users_and_deleting_it_names_them():
    selection = selection_of(INLINE + '[[actors]]\nparent = "wall"\n[goal]\nreach = "wall"\n', "actors")
    selection.document.apply(actors.rename_actor(selection.document, WALL, "cliff"))
    assert "wall" not in str(written(selection.document))
    selection.select(WALL, WHOLE)
    with pytest.raises(EditError, match="cliff is used by actor 3, the goal"):
        tools.delete(selection)


@pytest.mark.parametrize("style", STYLES)
def test_renaming_a_layer_updates_every_use(style):
    document = document_of(STYLES[style])
    document.apply(layers.rename_layer(document, "Enemy", "Foe"))
    assert document.text == STYLES[style].replace('"Enemy"', '"Foe"')


def test_removing_a_layer_in_use_says_who_uses_it():
    with pytest.raises(EditError, match="Enemy is used by prefab bat"):
        layers.remove_layer(document_of(), "Enemy")


def test_a_pair_is_one_box_whichever_way_round_and_goes_with_its_layer():
    document = document_of()
    document.apply(layers.add_layer(document, "Gas"))
    document.apply(layers.toggle_pair(document, "Gas", "default"))
    document.apply(layers.toggle_pair(document, "Rock", "Player"))
    assert document.level.collide == (("Enemy", "Player"), ("Gas", "default"))
    document.apply(layers.remove_layer(document, "Gas"))
    assert document.level.collide == (("Enemy", "Player"),)


def test_layers_and_pairs_of_an_included_file_are_refused_by_its_name():
    Path("shared.toml").write_text('format = 1\nlayers = { names = ["A"], collide = [["A", "A"]] }\n')
    document = document_of('format = 1\ninclude = ["shared.toml"]\n')
    for edit, *names in [(layers.toggle_pair, "A", "A"), (layers.rename_layer, "A", "B"), (layers.remove_layer, "A")]:
        with pytest.raises(EditError, match=r"shared\.toml"):
            edit(document, *names)


def test_a_wave_is_written_in_order_of_time_and_a_mirrored_one_follows_the_pointer():
    selection = selection_of(INLINE.replace("time = 1\n", "time = 1\nmirror = true\n"), "waves")
    selection.press((-2, 9), PICK_RADIUS)
    selection.drag((-1, 0))
    selection.retime(4)
    selection.time = 2.5
    tools.place_prefab(selection, "bat")
    assert [(wave["time"], wave["at"]) for wave in written(selection.document)["waves"]] == [
        (2.5, [-3, 9]),
        (4, [3, 9]),
    ]


def test_a_form_has_a_row_for_every_key_of_the_schema():
    rows = form_rows(document_of(), WALL)
    assert {row.label for row in rows if row.depth == 0} == set(Actor.__struct_fields__)


def test_every_value_in_the_built_in_levels_forms_reads_back_as_it_is_shown():
    for level_id in ("lesson", "patrol"):
        document = document_of(built_in_copy(level_id))
        tables = [(), *((key, i) for key in ("actors", "waves") for i in range(len(document.data.get(key, []))))]
        for row in (row for path in tables for row in form_rows(document, path)):
            typed = form_edits.as_typed(row)
            if row.kind == "text":
                edit = form_edits.type_into(document, row, typed)
                assert document.text_after(edit) == document.text, row


def test_a_table_added_to_a_list_has_a_form_of_its_own():
    document = document_of(blank_level())
    for owner, label in [(("actors", 0), "muzzles"), (("actors", 0), "children"), ((), "hints"), ((), "prefabs")]:
        edit, path = form_edits.add_link(document, row_of(document, owner, label), "new")
        document.apply(edit)
        assert path in [row.path for row in form_rows(document, owner) if row.kind == "link"]
        assert form_rows(document, path)


def test_a_colliders_layer_is_picked_from_the_levels_layers():
    document = document_of()
    assert form_edits.options_of(document, row_of(document, WALL, "layer")) == ["default", "Player", "Rock", "Enemy"]


def test_every_component_can_be_added_to_a_ship_and_removed():
    document = document_of()
    absent = [row for row in form_rows(document, ("actors", 0)) if row.kind == "absent"]
    assert {"weapon", "pattern", "switch", "path"} <= {row.label for row in absent}
    for row in absent:
        document.apply(form_edits.add_table(document, row))
        assert getattr(document.level.actors[0].blueprint.spec, row.label) is not None
        document.apply(form_edits.reset(document, row_of(document, ("actors", 0), row.label)))
        assert document.data["actors"] == document_of().data["actors"]
        document.undo()
        document.undo()
        assert document.text == INLINE


@pytest.mark.parametrize("typed", ["1.5, -2", "[1.5, -2]", " 1.5 -2 "])
def test_a_pair_can_be_typed_with_or_without_brackets(typed):
    document = document_of()
    document.apply(form_edits.type_into(document, row_of(document, WALL, "at"), typed))
    assert document.level.actors[1].at == (1.5, -2)


@pytest.mark.parametrize(
    ("label", "typed", "reason"),
    [
        ("scale", "-1", "at least"),
        ("scale", "big", "not a number"),
        ("at", "nan 1", "finite"),
        ("name", "player", "named"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(label, typed, reason):
    document = document_of()
    with pytest.raises(EditError, match=reason):
        document.apply(form_edits.type_into(document, row_of(document, WALL, label), typed))
    assert document.text == INLINE


def change_a_row(selection, rng):
    document = selection.document
    row = rng.choice(form_rows(document, selection.selected.key if selection.selected else ()))
    if row.origin == "own" and rng.random() < 0.4:
        edit = form_edits.reset(document, row)
    elif row.kind in ("choice", "shape"):
        edit = form_edits.set_value(document, row, rng.choice(form_edits.options_of(document, row)))
    elif row.kind == "absent":
        edit = form_edits.add_table(document, row)
    elif row.kind == "new":
        edit, _ = form_edits.add_link(document, row, "a name")
    else:
        edit = form_edits.type_into(document, row, rng.choice(["2", "0.5", "1, 2", "true", "[é]"]))
    document.apply(edit)


def random_edit(selection, rng):
    document = selection.document
    selection.subject = rng.choice(["outlines", "actors", "waves"])
    selection.select(None)
    if selection.items:
        selection.select_item(rng.choice(selection.items))
        selection.cycle_handle(rng.randrange(4))
    one, other = rng.choices(document.level.layers, k=2)
    edits = [
        partial(selection.drag, (rng.uniform(-9, 9), rng.uniform(-9, 9))),
        *(partial(tool, selection) for tool in (tools.add_point, tools.delete, tools.copy)),
        *[partial(change_a_row, selection, rng)] * 4,
        partial(tools.place_prefab, selection, "bat"),
        lambda: document.apply(placing.place_preset(document, rng.choice(list(placing.PRESETS)), (1, 2))),
        lambda: document.apply(placing.place_outline(document, [(0, 0), (3, 1), (2, 4)])),
        lambda: document.apply(layers.toggle_pair(document, one, other)),
        lambda: document.apply(layers.add_layer(document, f"L{rng.randrange(9)}")),
        lambda: document.apply(layers.rename_layer(document, one, f'"{rng.randrange(9)}')),
        lambda: document.apply(layers.remove_layer(document, one)),
    ]
    rng.choice(edits)()
    selection.release()


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(3))
def test_any_edits_followed_by_as_many_undos_restore_the_file(style, seed):
    path, original = Path("cave.toml"), STYLES[style].encode("utf-16")
    path.write_bytes(original)
    file, rng = OpenFile(path), random.Random(f"{style}{seed}")
    selection = Selection(file.document)
    versions = [file.document.text]
    while len(versions) <= 15:
        try:
            random_edit(selection, rng)
        except EditError as error_text:
            assert "TOML:" not in str(error_text)
            assert file.document.text == versions[-1]
        if file.document.text != versions[-1]:
            versions.append(file.document.text)
    file.save()
    assert path.read_bytes() != original

    for version in versions[-2::-1]:
        file.document.undo()
        assert file.document.text == version
    file.save()
    assert path.read_bytes() == original
    for _ in versions[1:]:
        file.document.redo()
    assert file.document.text == versions[-1]
