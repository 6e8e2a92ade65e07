"""`check` lists all of a file's errors, and warns of legal mistakes."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_shmup.cli import main
from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.loading.loader import built_in_ids

SUSPICIOUS = """format = 1
goal.defeat = "ghost"
layers.names = ["Foe"]
prefabs.ghost.health = {}
prefabs.drone = { collider = { layer = "Foe", circle = 0.5 }, health = {}, weapon.projectile = "drone" }
actors = [{ prefab = "drone" }]
"""
# Each line that ends in a comment has one mistake, and the comment is part of its message.
MISTAKES = """format = 1
nme = "x"  # unknown key 'nme'
camera = { scroll = [0, 1], follow = true }  # not both
goal = {}  # give reach
hints = [
  { time = 1 },  # 'text' is missing
  { text = "Hello" },
  { time = 2 },  # 'text' is missing
]
[prefabs.a]
helth = {}  # did you mean 'health'
collider = { circle = -1 }  # at least
sprite = "none"  # unknown sprite
[prefabs.b]
body = {}  # 'kind' is missing
path = { speed = 1 }  # 'points' is missing
[prefabs.c]
collider.polygon = [[0, 0], [1, 1], [1, 0], [0, 1]]  # crosses itself
pattern = { file = "lost.xml", bullet = "c" }  # no such file
[sprites.s]
palette = { a = "#ffffff" }
frames = [
  "aa a",  # 1 wide
  "b",  # not in the palette
]
[[actors]]
prefab = "bb"  # unknown prefab
collider.trigger = true
[[actors]]
prefab = "bb"  # unknown prefab
[[actors]]
prefab = "c"
angle = 90
[[actors]]
prefab = "a"
collider.trigger = true
[[waves]]
prefab = "b"
count = 0  # at least 1
group = "g"  # endless
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(text, *options, name="a.toml"):
    Path(name).write_text(text)
    return CliRunner().invoke(main, ["check", *options, name], catch_exceptions=False)


def lines_reported(result):
    return [int(number) for number in re.findall(r"^[\w.]+:(\d+): ", result.stderr, re.MULTILINE)]


def test_each_mistake_is_reported_once_and_nothing_else():
    result = check(MISTAKES)
    expected = {n: line.split("  # ")[1] for n, line in enumerate(MISTAKES.splitlines(), 1) if "  # " in line}
    assert (result.exit_code, lines_reported(result)) == (1, list(expected))
    assert all(cause in line for cause, line in zip(expected.values(), result.stderr.splitlines(), strict=True))


def test_a_missing_include_is_reported_and_not_the_names_that_it_would_define():
    assert lines_reported(check('format = 1\ninclude = ["lost.toml"]\nactors = [{ prefab = "in_it" }]\nx = 1')) == [
        2,
        4,
    ]


def test_the_list_of_errors_has_an_end():
    result = check("format = 1\n" + "[[actors]]\nscale = 0\n" * 500)
    assert lines_reported(result) == list(range(3, 203, 2))
    assert "stopped after 100 errors" in result.stderr


def test_all_of_a_settings_files_errors_are_reported():
    assert lines_reported(check("a = 1\nb = 2", name="settings.toml")) == [1, 2]


def test_all_of_a_patterns_errors_are_reported():
    body = ["<wait>1 +</wait>", "<fier/>", "<fire/>", '<actionRef label="no"/>']
    text = "\n".join(['<bulletml><action label="top">', *body, "</action></bulletml>"])
    assert lines_reported(check(text, name="a.xml")) == [2, 3, 4, 5]


@pytest.mark.parametrize("direction", ['<direction type="aim"/>', '<direction type="aim"> </direction>'])
def test_an_empty_direction_is_zero(direction):
    text = f'<bulletml><action label="top"><fire>{direction}<bullet/></fire></action></bulletml>'
    value = parse_pattern(text.encode(), "a.xml").tops[0].body[0].direction
    assert (value.type, value.amount((), None)) == ("aim", 0)


def test_warnings_go_to_stderr_and_fail_only_with_strict():
    result = check(SUSPICIOUS)
    assert (result.exit_code, result.stdout, sorted(lines_reported(result))) == (0, "a.toml: ok (level)\n", [2, 3, 5])
    for warning in ("'ghost' never spawns", "'drone' fires itself", "'Foe' meets nothing"):
        assert re.search(f"warning: .*{warning}", result.stderr)
    assert check(SUSPICIOUS, "--strict").exit_code == 1


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("prefabs.a.weapon.projectile = 'b'\nprefabs.b.children = [{ weapon.projectile = 'a' }]", "itself through 'b'"),
        ("goal.defeat = 'a'\nprefabs.a = {}\nwaves = [{ prefab = 'a' }]", "has no health"),
        ("goal.defeat = 'a'\nprefabs = { a.health = {}, b.drops = [{ prefab = 'a' }] }", "never spawns"),
        ("goal.reach = 'x'\nactors = [{ name = 'x', collider.circle = 1 }, { pilot = {} }]", "no pilot's collider"),
        ("actors = [{ body = { kind = 'static', gravity = 9 } }]", "gravity moves only"),
        ("goal.clear = true\nendless = {}\nwaves = [{ group = 'g' }]", "cannot be cleared"),
        (
            "include = ['builtin:common/ships.toml', 'builtin:common/enemies.toml']\n"
            "actors = [{ prefab = 'turret', pattern.bullet = 'bolt' }]",
            "hit by its own 'bolt'",
        ),
    ],
)
def test_a_legal_mistake_gets_one_warning(text, warning):
    [line] = check(f"format = 1\n{text}").stderr.splitlines()
    assert warning in line


def test_a_goal_that_is_dropped_by_something_placed_gets_no_warning():
    text = "goal.defeat = 'a'\nprefabs = { a.health = {}, b.drops = [{ prefab = 'a' }] }\nactors = [{ prefab = 'b' }]"
    assert check(f"format = 1\n{text}", "--strict").exit_code == 0


def test_no_built_in_level_has_a_warning():
    assert CliRunner().invoke(main, ["check", "--strict", *built_in_ids()]).stderr == ""


@pytest.mark.parametrize("verb", ["check", "sim"])
@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [("cave.tmx", "<map/>", "tui-shmup import"), ("cave.tmj", "{}", "tui-shmup import"), ("a.py", "import x", "--mod")],
)
def test_a_file_of_another_kind_is_sent_to_its_own_command(tmp_path, verb, name, text, advice):
    (tmp_path / name).write_text(text)
    result = CliRunner().invoke(main, [verb, str(tmp_path / name)])
    assert (result.exit_code, advice in result.stderr) == (1, True)


def test_a_name_that_the_output_cannot_encode_is_spelled_out(tmp_path):
    (tmp_path / "弾.toml").write_text("format = 1")
    result = CliRunner(charset="cp1252").invoke(main, ["check", str(tmp_path / "弾.toml")])
    assert result.stdout.endswith("\\u5f3e.toml: ok (level)\n")
