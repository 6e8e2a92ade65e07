import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenes import make_level, run, seeded
from tui_shmup import ContentError, Game, Input, load_level
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.sources import BUILT_IN_FOLDER

SAMPLE = """format = 1
name = "Café"  # [not a table]

[layers]
names = ["Ship", "Enemy"]
collide = [
  ["Ship", "Enemy"],
]

[prefabs.foe]
collider = { layer = "Enemy", circle = 0.5, trigger = true }
mover.velocity = [0, -3]
health = { max = 2 }
damage_on_contact = { release_self_on_hit = false }

[[actors]]
name = "ship"
at = [0, -2]
pilot = { speed = 8 }
health = { max = 3 }

[actors.collider]
layer = "Ship"
polygon = [
  [0, 1],
  [1, 0],
  [-1, 0],
]

[[actors]]
name = "first"
prefab = "foe"
"""


def loaded(text):
    return level_from_files("a.toml", {"a.toml": text.encode()})


def result_of(level):
    game = Game(level)
    run(game, 40, Input(dx=0.1))
    return level.name, game.checksum()


def test_only_format_is_required():
    game = Game(loaded("format = 1"))
    game.step()
    assert (game.ids(), game.outcome, game.level.name) == ([], "playing", "a")


def test_an_actor_overrides_its_prefab_field_by_field_and_naming_a_shape_replaces_the_shape():
    spec = loaded(SAMPLE + "collider = { box = [1, 2] }\nhealth.remove_on_death = false").actors[1].blueprint.spec
    assert (spec.collider.layer, spec.collider.trigger, spec.collider.circle, spec.collider.box) == (
        "Enemy",
        True,
        None,
        (1, 2),
    )
    assert (spec.health.max, spec.health.remove_on_death, spec.mover.velocity) == (2, False, (0, -3))


def test_a_prefab_can_build_on_another():
    level = make_level(prefabs={"big": {"prefab": "foe", "scale": 2}, "foe": {"score": 5, "pool": {"prewarm": 1}}})
    game = Game(level)
    view = game.inspect(game.spawn("big", (0, 0)))
    assert (view.prefab, view.scale, level.prefabs["big"].spec.score, game.pools()["big"].active) == ("big", 2, 5, 1)


def test_a_pilot_stays_after_death_unless_its_level_says_otherwise():
    game = Game(make_level({"pilot": {}, "health": {}}, {"pilot": {}, "health": {"remove_on_death": True}}))
    game.damage(1, 1)
    game.damage(2, 1)
    assert (game.ids(), game.outcome) == ([1], "lost")


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace(" = ", "\t=\t").encode(),
        re.sub(r"(?<=[ \[-])(\d)(?![.\d])", r"\1.0", SAMPLE).encode(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 with no BOM", "CRLF", "tabs", "2.0 for 2"],
)
def test_a_file_as_people_save_it_gives_the_same_result(tmp_path, saved):
    path = tmp_path / "mon étage [1].toml"
    path.write_bytes(saved)
    assert result_of(load_level(path)) == result_of(load_level(str(path))) == result_of(loaded(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (
            "health = { max = 2",
            "helth = { max = 2",
            "13: prefabs.foe.helth: unknown key 'helth'; did you mean 'health'?",
        ),
        (
            'layer = "Enemy"',
            'layer = "enemy"',
            "11: prefabs.foe.collider.layer: unknown layer 'enemy'; did you mean 'Enemy'?",
        ),
        (
            '  ["Ship", "Enemy"]',
            '  ["Ship", "Foe"]',
            "7: layers.collide[1][2]: unknown layer 'Foe'; choose from default, Ship",
        ),
        ('prefab = "foe"', 'prefab = "fooe"', "32: actors[2].prefab: unknown prefab 'fooe'; did you mean 'foe'?"),
        ("[0, -3]", "[0, nan]", "12: prefabs.foe.mover.velocity[2]: expected a finite number, not nan"),
        ("circle = 0.5", "circle = -1", "11: prefabs.foe.collider.circle: must be at least"),
        ("circle = 0.5", "circle = 1, box = [1, 1]", "11: prefabs.foe.collider: give exactly one shape"),
        ("max = 3", "max = 2.5", "20: actors[1].health.max: expected a whole number, not 2.5"),
        ("max = 3", "max = true", "20: actors[1].health.max: expected a finite number, not true"),
        ("  [1, 0],", "  [1],", "26: actors[1].collider.polygon[2]: expected a list of 2 values, not a list of 1"),
        ("[-1, 0],", "[1, 1], [0, 0],", "24: actors[1].collider.polygon: the outline crosses itself: edge 1-2"),
        ('name = "first"', 'name = "ship"', "31: actors[2].name: another actor is already named 'ship'"),
        ('prefab = "foe"', 'parent = "first"', "32: actors[2].parent: the parents form a cycle: first -> first"),
        ('prefab = "foe"', "weapon = {}", "32: actors[2].weapon: the key 'projectile' is missing"),
        (
            'prefab = "foe"',
            'body.kind = "dinamic"',
            "32: actors[2].body.kind: 'dinamic' is not allowed; did you mean 'dynamic'?",
        ),
        (
            "mover.velocity = [0, -3]",
            'children = [{ prefab = "foe" }]',
            "10: prefabs.foe: this prefab is made from itself",
        ),
        (
            "mover.velocity = [0, -3]",
            "pool = { prewarm = 9, max_size = 2 }",
            "12: prefabs.foe.pool: prewarm (9) is more than",
        ),
        ('names = ["Ship"', 'names = ["Ship", "Ship"', "5: layers.names[2]: the layer 'Ship' is listed twice"),
        ("speed = 8", "speed = 1979-05-27 07:32:00", "19: actors[1].pilot.speed: expected a finite number"),
        ("speed = 8 }", "speed = 8", "19: not valid TOML"),
        ("format = 1", "format = 2", "1: format: format 2 is newer than this release reads (1); upgrade"),
        ("[0, -3]", "[-inf, 0]", "12: prefabs.foe.mover.velocity[1]: expected a finite number, not -inf"),
        ("[0, -3]", "[0, true]", "12: prefabs.foe.mover.velocity[2]: expected a finite number, not true"),
        ("circle = 0.5", "box = [1, 0]", "11: prefabs.foe.collider.box[2]: must be at least 0.000001, not 0"),
        ("[prefabs.foe]", '[prefabs.""]\n[prefabs.foe]', "10: prefabs.: has 0 characters"),
        (
            "[prefabs.foe]",
            "[prefabs.foe]\n[prefabs.foe]",
            "11: not valid TOML: Cannot declare ('prefabs', 'foe')",
        ),
        ("health = { max = 2 }", 'prefab = "foe"', "10: prefabs.foe: this prefab is made from itself: foe -> foe"),
        ('prefab = "foe"', 'sprite = "a\\"#[b\\\\"\nspin = []', "33: actors[2].spin: expected a finite number"),
        ("format = 1", "format = true", "1: format: write format = 1"),
        ("format = 1", 'format = "1"', "1: format: write format = 1"),
        ("format = 1", "", "1: the key format is missing"),
        (SAMPLE, "", "1: the file is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_file_line_key_and_cause(old, new, error):
    assert old in SAMPLE
    with pytest.raises(ContentError, match="^" + re.escape(f"a.toml:{error}")):
        loaded(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("name = \u201cCave\u201d", "curly quotes"),
        ("name\xa0= 1", "no-break space"),
        ("name = Cave", "put text in quotes"),
        ("campaign = True", "small letters"),
        ("format = 1", "given twice"),
    ],
)
def test_a_usual_slip_in_toml_is_quoted_and_explained(line, advice):
    with pytest.raises(ContentError, match=f"^a.toml:2: not valid TOML: .* in `{line[:4]}.*{advice}"):
        loaded(f"format = 1\n{line}\n")


def test_a_mistake_in_a_sprite_names_the_line_of_its_frame():
    with pytest.raises(ContentError, match=r"^a.toml:6: sprites.s.frames\[2\]: row 1 of frame 2 uses 'y'"):
        loaded('format = 1\n[sprites.s]\npalette.x = "#ffffff"\nframes = [\n"x",\n"y"]')


def test_a_huge_key_is_cut_short_in_its_error():
    with pytest.raises(ContentError, match=r"^a.toml:2: k+\.\.\.k+'; choose from format") as error:
        loaded(f"format = 1\n'{'k' * 100_000}' = 1")
    assert len(str(error.value)) < 1000


def test_what_is_no_level_file_gets_a_clear_error(tmp_path):
    (tmp_path / "picture.toml").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (tmp_path / "huge.toml").write_bytes(b"#" * 3_000_000)
    causes = {tmp_path: "folder", tmp_path / "gone.toml": "no such file", "leson": "did you mean 'lesson'"}
    for path, cause in (
        causes | {tmp_path / "picture.toml": "not UTF-8", tmp_path / "huge.toml": "larger than"}
    ).items():
        with pytest.raises(ContentError, match=cause):
            load_level(path)


def test_an_error_never_carries_an_escape_sequence():
    with pytest.raises(ContentError) as error:
        loaded('format = 1\n"\\u001b[2J" = 1')
    assert "\x1b" not in str(error.value)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "stage/parts").mkdir(parents=True)
    (tmp_path / "secret.toml").write_text("format = 1")
    (tmp_path / "stage/link.toml").symlink_to(tmp_path / "secret.toml")
    (tmp_path / "stage/out").symlink_to(tmp_path)
    (tmp_path / "stage/loop.toml").symlink_to("loop.toml")
    (tmp_path / "stage/alias.toml").symlink_to("parts/base.toml")
    os.mkfifo(tmp_path / "stage/pipe.toml")
    (tmp_path / "stage/parts/foes.toml").write_text('format = 1\ninclude = ["base.toml"]\nprefabs.foe.prefab = "base"')
    (tmp_path / "stage/parts/base.toml").write_text("format = 1\nprefabs.base.score = 7")
    (tmp_path / "stage/parts/back.toml").write_text('format = 1\ninclude = ["../level.toml"]')
    (tmp_path / "stage/parts/wrong.toml").write_text("format = 1\n\nprefabs.base.scor = 7")
    return tmp_path / "stage"


def including(folder, *names, more=""):
    (folder / "level.toml").write_text(f"format = 1\ninclude = {list(names)}\n{more}")
    return load_level(folder / "level.toml")


def test_includes_are_relative_to_the_file_that_names_them_and_are_read_once(folder):
    assert including(folder, "parts/foes.toml", "parts/base.toml").prefabs["foe"].spec.score == 7


def test_a_level_can_include_built_in_parts(folder):
    part = next(BUILT_IN_FOLDER.glob("common/*.toml")).name
    assert f"builtin:common/{part}" in including(folder, f"builtin:common/{part}").files


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("../secret.toml", "level.toml:2: .*outside the level's folder"),
        ("/secret.toml", "level.toml:2: .*outside the level's folder"),
        ("builtin:../pyproject.toml", "level.toml:2: .*outside the level's folder"),
        ("link.toml", "level.toml:2: .*outside the level's folder"),
        ("out/secret.toml", "level.toml:2: .*outside the level's folder"),
        ("out/secrit.toml", "level.toml:2: .*outside the level's folder"),
        ("parts/../../secret.toml", "level.toml:2: .*outside the level's folder"),
        ("loop.toml", "level.toml:2: .*loop.toml: (this is not a usable|no such file)"),
        ("pipe.toml", "level.toml:2: .*not an ordinary file"),
        ("parts", "level.toml:2: .*this is a folder"),
        ("parts/Base.toml", "level.toml:2: .*no such file; did you mean 'base.toml'"),
        ("level.toml", "level.toml:2: .*level.toml -> level.toml"),
        ("gone.toml", "level.toml:2: .*gone.toml: no such file"),
        ("parts/back.toml", "back.toml:2: .*level.toml -> parts/back.toml -> level.toml"),
        ("parts/wrong.toml", "wrong.toml:3: .*did you mean 'score'"),
    ],
)
def test_a_bad_include_is_refused_where_it_is_written(folder, name, error):
    with pytest.raises(ContentError, match=error):
        including(folder, name)


@pytest.mark.parametrize("name", ["../secret.toml", "..\\secret.toml", "/secret.toml", "link.toml", "out/secret.toml"])
def test_a_pattern_cannot_leave_the_folder_either(folder, name):
    with pytest.raises(ContentError, match=r"level.toml:3: prefabs.a.pattern.file: .*outside the level's folder"):
        including(folder, more=f"prefabs.a.pattern = {{ bullet = 'a', file = '{name}' }}")


def test_a_link_within_the_folder_is_followed(folder):
    assert list(including(folder, "alias.toml").prefabs) == ["base"]


def test_a_levels_own_prefab_replaces_a_built_in_one_of_that_name():
    level = make_level(include=["builtin:arcade/base.toml"], prefabs={"arcade_gem": {"score": 3}})
    assert level.prefabs["arcade_gem"].spec.score == 3


def test_a_name_defined_in_two_files_is_refused(folder):
    with pytest.raises(ContentError, match=r"level.toml:3: prefabs.base: already defined in .*base.toml"):
        including(folder, "parts/base.toml", more="[prefabs.base]")


TOKENS = re.split(r'("[^"]*"|[\w.-]+|\S)', SAMPLE)
REPLACEMENTS = [
    "",
    "0",
    "-1",
    "1e9",
    "1e-6",
    "inf",
    "true",
    '""',
    "[]",
    "{}",
    "[[]]",
    '"ship"',
    "1979-05-27",
    "scale",
    "path",
]


@seeded(400)
@given(st.integers(0, len(TOKENS) // 2 - 1), st.sampled_from(REPLACEMENTS))
def test_a_mutated_level_runs_or_gets_an_error_with_a_line(index, replacement):
    text = "".join([*TOKENS[: 2 * index + 1], replacement, *TOKENS[2 * index + 2 :]])
    try:
        game = Game(loaded(text))
    except ContentError as error:
        assert 1 <= error.line <= text.count("\n")
    else:
        run(game, 3, Input(dx=1))
        assert game.tick == 3
