"""Each limit refuses a file that is past it. benchmarks/engine/refusals.py times the same files."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.engine.oversize import OVER, write
from tests.scenes import make_game, make_level
from tui_shmup import ContentError, Game, Input, load_replay
from tui_shmup.cli import main
from tui_shmup.content import limits


@pytest.mark.parametrize("case", OVER.values(), ids=OVER)
@pytest.mark.slow
def test_a_file_past_a_limit_is_refused_in_one_short_line(tmp_path, case):
    result = CliRunner().invoke(main, ["check", str(write(case.files(), tmp_path))], catch_exceptions=False)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert line.startswith(str(tmp_path))
    assert case.message in line
    assert len(line) < 1000


def test_the_limits_page_gives_every_limit_its_value():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([^|]+) \|", page, re.MULTILINE)
    documented = sorted((name, float(value.replace(",", ""))) for name, value in rows)
    assert documented == sorted((name, value) for name, value in vars(limits).items() if name.isupper())


@pytest.mark.parametrize("order", [1, -1], ids=["base first", "base last"])
@pytest.mark.parametrize("link", [lambda name: {"prefab": name}, lambda name: {"children": [{"prefab": name}]}])
def test_prefabs_nest_exactly_as_deep_as_the_limit_in_any_order(order, link):
    def chain(length):
        prefabs = [("p1", {}), *((f"p{i + 1}", link(f"p{i}")) for i in range(1, length))]
        return make_game({"prefab": f"p{length}"}, prefabs=dict(prefabs[::order]))

    assert chain(limits.NESTING).inspect(1).prefab == "p32"
    with pytest.raises(ContentError, match="nested at most 32 deep"):
        chain(limits.NESTING + 1)


def test_children_within_children_within_prefabs_count_toward_one_depth():
    def nest(inner):
        for _ in range(14):
            inner = {"children": [inner]}
        return inner

    prefabs = {f"p{i}": nest({"prefab": f"p{i + 1}"}) for i in range(30)} | {"p30": {}}
    with pytest.raises(ContentError, match="nested at most 32 deep"):
        make_level(prefabs=prefabs)


def test_an_actor_may_have_exactly_the_limit_below_it():
    assert len(make_game({"children": [{}] * limits.FAMILY}).ids()) == limits.FAMILY + 1
    with pytest.raises(ContentError, match="at most 1,000 below it"):
        make_level({"children": [{}] * (limits.FAMILY + 1)})


@pytest.mark.parametrize("attack", ["boss", "holder"])
def test_a_boss_cannot_attack_with_a_boss_and_so_nest_without_end(attack):
    boss = {"health": {}, "boss": {"title": "A", "phases": [{"name": "B", "attack": attack}]}}
    with pytest.raises(ContentError, match=r"boss\.phases\[1\]\.attack: an attack cannot be or hold a boss"):
        make_level(prefabs={"boss": boss, "holder": {"children": [{"prefab": "boss"}]}})


@pytest.mark.parametrize(
    "collider",
    [
        {"polygon": [[0, 0], [1e-155, 0], [0, 1e-155]]},
        {"polygon": [[0, 0], [1e-8, 0], [0, 1e-8]], "offset": [1e9, 1e9]},
        {"polygon": [[0, 0], [1, 0], [1, 2e-11], [0.5, 1e-11], [0, 2e-11]]},
    ],
    ids=["speck", "speck that its offset rounds to a point", "sliver with no pieces"],
)
def test_an_outline_thinner_than_the_smallest_size_is_refused(collider):
    with pytest.raises(ContentError, match=r"collider\.polygon: the outline is too small or thin"):
        make_level({"collider": collider})


def test_a_box_of_the_smallest_size_is_accepted():
    assert make_game({"collider": {"box": [limits.SMALLEST_SIZE] * 2}}).ids() == [1]


def test_a_level_with_400_outlines_and_100_000_bullets_is_within_the_limits():
    walls = [{"collider": {"polygon": [[9, 0], *([i % 3 + y % 2, y] for y in range(17)), [9, 16]]}} for i in range(400)]
    bullets = {"prefab": "shot", "count": 100_000}
    level = make_level(*walls, waves=[bullets], prefabs={"shot": {"pool": {"prewarm": 100_000}}})
    assert (len(level.actors), len(level.arrivals)) == (400, 100_000)


def test_inputs_of_any_number_of_pilots_come_back_tick_by_tick(tmp_path):
    game, ticks = Game(make_level()), [(), (Input(dx=1),), (Input(fire=True), Input(dy=-1)), ()]
    for inputs in ticks:
        game.step(*inputs)
    game.replay().save(tmp_path / "run.replay")
    assert list(load_replay(tmp_path / "run.replay").stages[0].inputs) == ticks
