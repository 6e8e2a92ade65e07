"""Changes reach the text exactly, and touch nothing else."""

import random
import re

import pytest
import tomli

from tests.editor.levels import INLINE, STYLES, TABLES, WALL, changed_lines
from tui_shmup.editor.document.changes import EditError, Insert, Put, Remove, changed, value_at
from tui_shmup.editor.document.toml_patch import patched

POLYGON = (*WALL, "collider", "polygon")
VALUES = [1, -2.5, True, 'a "b" \\ # ] é \x1b', [], {}, [1, 2], {"k": {"a b": [[1, 2]]}}, [{"x": 1}, {"y": {}}]]
OVER_LINES = """format = 1
a = { b = 1,
  c = { d = 2, e = 3 }, f = "\\e",  # one
  g = 4 }
h = {
  i = 1,  # two
  j.k = [{
    l = 1, m = 2,
  }]
  , n = {  # three
  },
  j.o = { p = 1
  }
}
"""


def after(text, *changes):
    return patched(text, tomli.loads(text), changes)


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_in(value[key], (*path, key))


def without_empty_lists(value):
    """An array of tables cannot be empty, so its last item takes the key along, and perhaps an unwritten parent."""
    if isinstance(value, dict):
        kept = {key: without_empty_lists(item) for key, item in value.items()}
        return {key: item for key, item in kept.items() if item != []}
    return [without_empty_lists(item) for item in value] if isinstance(value, list) else value


def random_change(rng, data):
    path = rng.choice([path for path in paths_in(data) if path != ("format",)])
    value = value_at(data, path)
    if isinstance(value, dict) and (not path or rng.random() < 0.6):
        return Put((*path, rng.choice(["new", "two words", "é"])), rng.choice(VALUES))
    if isinstance(value, list) and rng.random() < 0.6:
        return Insert(path, rng.randint(0, len(value)), rng.choice(value or VALUES))
    is_table_of_array = isinstance(value, dict) and isinstance(path[-1], int)
    return Remove(path) if is_table_of_array or rng.random() < 0.6 else Put(path, rng.choice(VALUES))


@pytest.mark.parametrize("style", [*STYLES, "TOML 1.1"])
def test_any_change_to_the_text_reads_back_as_that_change_to_the_data(style):
    for seed in range(40):
        rng, text = random.Random(seed), STYLES.get(style, OVER_LINES)
        for _ in range(12):
            data = tomli.loads(text)
            change = random_change(rng, data)
            text = patched(text, data, [change])
            assert without_empty_lists(tomli.loads(text)) == without_empty_lists(changed(data, change)), (
                seed,
                change,
            )
        assert style != "crlf" or not re.search(r"(?<!\r)\n", text)


def test_a_coordinate_that_did_not_change_keeps_its_spelling():
    [(old, new)] = changed_lines(INLINE, after(INLINE, Put((*POLYGON, 1), [2.5, 4])))
    assert new == old.replace("[2.0, 4.00]", "[2.5, 4.00]")


def test_a_new_point_gets_its_own_line_where_the_others_have_one():
    text = after(TABLES, Insert(POLYGON, 1, [0, 5]), Insert(POLYGON, 6, [-3, 0]))
    assert "[-2.0, 4.0],  # top left\n            [0, 5],\n" in text
    assert "[-2, -4.123456],  # no comma\n            [-3, 0]\n" in text


def test_removing_a_point_keeps_the_comments_around_it():
    assert after(TABLES, Remove((*POLYGON, 2))) == TABLES.replace("            [3, 0],\n", "")


@pytest.mark.parametrize("style", STYLES)
def test_adding_an_actor_and_removing_it_restores_the_text(style):
    text = STYLES[style]
    assert after(text, Insert(("actors",), 2, {"at": [1, 2]}), Remove(("actors", 2))) == text


def test_a_new_key_follows_the_style_of_its_table():
    change = Put((*WALL, "collider", "trigger"), True)
    assert "]], trigger = true }" in after(STYLES["inline"], change)
    assert "        ]\n        trigger = true\n" in after(STYLES["tables"], change)
    assert "], collider.trigger = true }" in after(STYLES["dotted"], change)


def test_removing_the_last_key_of_an_inline_table_that_spans_lines_keeps_the_others():
    text = patched("t = { a = 1,\n  b = 2 }\n", {"t": {"a": 1, "b": 2}}, [Remove(("t", "b"))])
    assert text.split() == ["t", "=", "{", "a", "=", "1,", "}"]


@pytest.mark.parametrize("wrong_text", ["a = 1\n", "a = 1\nb = "])
def test_a_patch_that_does_not_say_what_was_intended_is_refused(monkeypatch, wrong_text):
    monkeypatch.setattr("tui_shmup.editor.document.toml_patch._Patcher.result", lambda _: wrong_text)
    with pytest.raises(EditError, match="without harming the file"):
        after("a = 1\nb = 2\n", Put(("b",), 3))
