"""Tiled maps. Unless a test says otherwise, a map is 18 by 16 tiles of 10 pixels, so a tile is a unit."""

import base64
import gzip
import json
import random
import struct
import zlib
from pathlib import Path

import pytest
import tomli
from PIL import Image

from tui_shmup import Game, Input, load_level
from tui_shmup.geometry.outline import contains, signed_area, simple_outline
from tui_shmup.importing.tiled.outlines import TileRun, outlines_of
from tui_shmup.importing.tiled.tile_data import zstd

SIZE = {"orientation": "orthogonal", "width": 18, "height": 16, "tilewidth": 10, "tileheight": 10}
TILES = [0, 0x80000001, 1, 0, 1, 0]  # three by two, and one is flipped
TILES_OUTLINE = [[-8, 8], [-6, 8], [-6, 7], [-7, 7], [-7, 6], [-8, 6]]
PACKED = struct.pack("<6I", *TILES)


def tmx(body, **attributes):
    return "<map " + " ".join(f'{key}="{value}"' for key, value in (SIZE | attributes).items()) + f">{body}</map>"


def objects(*elements):
    return f'<objectgroup name="things">{"".join(elements)}</objectgroup>'


def tile_layer(data):
    return f'<layer name="walls" width="3" height="2">{data}</layer>'


def in_base64(data):
    return base64.b64encode(data).decode()


@pytest.fixture
def imported(command):
    """Imports a map, and returns its actors by name."""

    def run(text, options=""):
        name = "map.tmj" if isinstance(text, dict) else "map.tmx"
        Path(name).write_text(json.dumps(SIZE | text) if isinstance(text, dict) else text)
        result = command(f"import {name} -o out.toml --force {options}")
        assert result.exit_code == 0, result.stderr
        run.notes, run.data = result.stdout, tomli.loads(Path("out.toml").read_text("utf-8"))
        return {actor.pop("name"): actor for actor in run.data["actors"]}

    return run


def terrain(at, **shape):
    return {"at": at, "body": {"kind": "static"}, "collider": {"layer": "Terrain", **shape}}


def test_shapes_turn_about_their_corner_and_move_with_their_groups(imported):
    shapes = objects(
        '<object name="box" x="10" y="20" width="40" height="20" rotation="90"/>',
        '<object name="disc" x="10" y="20" width="20" height="20"><ellipse/></object>',
        '<object name="oval" width="40" height="20"><ellipse/></object>',
        '<object name="pill" width="40" height="20"><capsule/></object>',
        '<object name="wedge" x="10" y="20" rotation="30"><polygon points="0,0  20,0 0,10 "/></object>',
    )
    actors = imported(tmx(f'<group offsetx="30"><group offsety="10" visible="0">{shapes}</group></group>'))
    assert actors["box"] == terrain([-6, 3], box=[4, 2]) | {"angle": 90}
    assert actors["disc"] == terrain([-4, 4], circle=1)
    assert actors["pill"] == terrain([-4, 6], capsule=[4, 2])
    assert actors["wedge"] == terrain([-5, 5], polygon=[[0, 0], [2, 0], [0, -1]]) | {"angle": 30}
    assert [(x / 2) ** 2 + y**2 for x, y in actors["oval"]["collider"]["polygon"]] == pytest.approx([1] * 32, abs=1e-4)


def test_pixels_per_unit_keeps_the_bottom_left_corner_and_chooses_the_camera(imported):
    text = tmx(objects('<object name="a" y="150" width="10" height="10"/>'))
    assert imported(text, "--pixels-per-unit 5")["a"] == terrain([-8, -7], box=[2, 2])
    assert imported.data["camera"] == {"follow": True}
    imported(tmx("", height=36))
    assert imported.data["camera"] == {"scroll": [0, 2], "stop_after": 10}


def test_a_class_names_a_prefab_and_a_polyline_is_its_path(imported):
    Path("own.toml").write_text(
        "format = 1\nprefabs.bat.spin = 5\nsprites.owl = { palette.a = '#ffffff', frames = ['a'] }"
    )
    things = objects(
        '<object name="a" type="insect" x="90" y="80" rotation="90"><polyline points="10,0 30,0 30,10"/></object>',
        '<object name="b" class="bat" x="90" y="70"><point/></object>',
        '<object name="c" type="owl"/>',
        '<object name="end" type="goal" width="180" height="10"/>',
        '<object name="me" type="player" x="90" y="150"><point/></object>',
    )
    actors = imported(tmx(things), "--include own.toml")
    assert actors["a"] == {"prefab": "insect", "at": [0, -1], "path": {"points": [[0, -2], [-1, -2]], "smooth": False}}
    assert (actors["b"], list(actors)) == ({"prefab": "bat", "at": [0, 1]}, ["a", "b", "c", "end", "me"])
    level = load_level("out.toml")
    insect, bat, owl, end, ship = (actor.blueprint.spec for actor in level.actors)
    assert (insect.health.max, bat.spin, owl.sprite, end.body, level.goal.reach) == (2, 5, "owl", None, "end")
    assert ship.pilot and "one for each class: 'owl'" in imported.notes


def test_a_tile_object_takes_its_class_size_and_alignment_from_an_external_tileset(imported):
    tiles = {"tilewidth": 20, "tileheight": 40, "tiles": [{"id": 1, "type": "turret"}]}
    Path("a.tsj").write_text(json.dumps(tiles))
    Path("b.tsx").write_text(
        '<tileset tilewidth="20" tileheight="20" objectalignment="top"><tileoffset x="10"/></tileset>'
    )
    things = objects(
        f'<object name="a" gid="{2 | 0x80000000}" x="90" y="80"/>',
        '<object name="b" gid="1" x="90" y="80" rotation="90"/>',
        '<object name="c" gid="9" x="90" y="80" width="40" height="40"/>',
    )
    actors = imported(tmx(f'<tileset firstgid="1" source="a.tsj"/><tileset firstgid="9" source="b.tsx"/>{things}'))
    assert actors["a"] == {"prefab": "turret", "at": [1, 2]}
    assert (actors["b"], actors["c"]) == ({"at": [2, -1], "angle": 90}, {"at": [2, -2]})


def test_an_instance_overrides_its_template_in_either_format(imported):
    Path("t").mkdir()
    Path("t/box.tj").write_text(json.dumps({"type": "template", "object": {"name": "a", "width": 20, "height": 20}}))
    Path("t/set.tsx").write_text('<tileset tilewidth="20" tileheight="20"><tile id="0" class="dart"/></tileset>')
    Path("t/foe.tx").write_text(
        '<template><tileset firstgid="1" source="set.tsx"/><object name="b" gid="1"/></template>'
    )
    things = [{"template": "t/box.tj", "x": 90, "y": 80, "width": 40}, {"template": "t/foe.tx", "x": 90, "y": 80}]
    actors = imported({"layers": [{"type": "objectgroup", "objects": things}]})
    assert (actors["a"], actors["b"]) == (terrain([2, -1], box=[4, 2]), {"prefab": "dart", "at": [1, 1]})


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">\n{",".join(map(str, TILES))}\n</data>',
        "<data>" + "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in TILES) + "</data>",
        f'<data encoding="base64">\n  {in_base64(PACKED)}\n</data>',
        *(
            f'<data encoding="base64" compression="{name}">{in_base64(module.compress(PACKED))}</data>'
            for name, module in {"zlib": zlib, "gzip": gzip, "zstd": zstd}.items()
        ),
        {"data": TILES},
        {"data": list(map(float, TILES))},
        {"data": in_base64(zlib.compress(PACKED)), "encoding": "base64", "compression": "zlib"},
        {"chunks": [{"x": 0, "y": y, "width": 3, "height": 1, "data": TILES[3 * y : 3 * y + 3]} for y in (0, 1)]},
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd", "json", "json floats", "json zlib", "json chunks"],
)
def test_every_encoding_gives_the_same_outline(imported, data):
    layer = {"type": "tilelayer", "name": "walls", "width": 3, "height": 2}
    text = tmx(tile_layer(data)) if isinstance(data, str) else {"layers": [layer | data]}
    assert imported(text, "--solid walls")["walls"]["collider"]["polygon"] == TILES_OUTLINE


def test_an_infinite_map_grows_to_hold_its_tiles_and_merges_across_chunks(imported):
    chunks = "".join(f'<chunk x="{x}" y="17" width="2" height="1">1,1</chunk>' for x in (-2, 0))
    actors = imported(tmx(tile_layer(f'<data encoding="csv">{chunks}</data>'), infinite=1, width=16), "--solid walls")
    assert actors["walls"]["collider"]["polygon"] == [[-9, -7], [-5, -7], [-5, -8], [-9, -8]]


@pytest.mark.parametrize("seed", range(30))
def test_outlines_are_simple_and_cover_each_solid_tile_exactly_once(seed):
    chance = random.Random(seed)
    cells = [(x, y) for x in range(10) for y in range(10)]
    solid = {cell for cell in cells if chance.random() < 0.35 + seed / 50}
    outlines = [simple_outline(outline) for outline in outlines_of(TileRun(y, x, x + 1) for x, y in solid)]
    assert sum(map(signed_area, outlines)) == len(solid)
    assert {(x, y) for x, y in cells if any(contains(outline, x + 0.5, y + 0.5) for outline in outlines)} == solid


def test_a_room_is_two_outlines_and_a_long_ragged_wall_stays_within_the_limit():
    room = [TileRun(0, 0, 9), *(TileRun(y, x, x + 1) for y in range(1, 9) for x in (0, 8)), TileRun(9, 0, 9)]
    assert sorted(map(len, outlines_of(room))) == [4, 8]
    wall = outlines_of(TileRun(y, 0, 1 + y % 2) for y in range(3000))
    assert len(wall) == 4 and max(map(len, wall)) <= 2000


def test_a_ship_slides_along_a_wall_past_the_cut_between_two_outlines(imported):
    rows = ["1,1,1,1,1,1,1", *["1,0,1,1,0,0,0"] * 2, *["1,1,1,1,0,0,0"] * 3]  # a hole, beside a wall at x = 1.29
    layer = f'<layer name="walls"><data encoding="csv">{",".join(rows)}</data></layer>'
    actors = imported(tmx(layer + objects('<object type="player" x="45" y="55"/>'), width=7, height=6), "--solid walls")
    game = Game(load_level("out.toml"))
    for _ in range(150):
        game.step(Input(dx=-1, dy=1))
    corner = [-9 + 4 * 18 / 7 + 0.16, -8 + 5 * 18 / 7 - 0.16]
    assert (len(actors), game.inspect(1).at) == (3, pytest.approx(corner, abs=0.01))


def test_what_is_left_out_is_listed_and_names_stay_unique(imported, command):
    things = objects(
        '<object name="sign"><text>Hello</text></object>',
        '<object name="bow"><polygon points="0,0 10,10 10,0 0,10"/></object>',
        '<object id="7" width="10"/>',
        *(f'<object name="{name}" width="5" height="5"/>' for name in ("a", "a", "a_2", "&quot;[b]\\")),
        '<object id="9"><properties><property name="hp" type="color" value=""/></properties></object>',
    )
    actors = imported(tmx(things + tile_layer("") + '<imagelayer name="sky"/>'))
    assert list(actors) == ["a", "a_3", "a_2", '"[b]\\', "rectangle_9", "player"]
    for part in ("text 'sign'", "polygon 'bow'", "rectangle 7", "tile layer 'walls'", "image layer 'sky'", "custom"):
        assert f"left out the {part}" in imported.notes
    assert command("check --strict out.toml").exit_code == 0


@pytest.mark.parametrize(
    "points",
    [
        "0,0 100,0 100,100 2,100 2,-2",
        "0,0 100,0 120,0 100,0 100,100 0,100",
        "0,0 100,0 100,100 0,100 0,0 1,0",
        "0,0 101,0 100,-1 100,101 101,100 0,100",
    ],
    ids=["overshoot", "spike", "retraced", "two loops"],
)
def test_a_polygon_with_a_slip_of_the_mouse_is_still_terrain(imported, points):
    actors = imported(tmx(objects(f'<object name="rock"><polygon points="{points}"/></object>')))
    assert abs(signed_area(actors["rock"]["collider"]["polygon"])) == pytest.approx(100, abs=2.1)
    assert "cut a small loop off the polygon 'rock'" in imported.notes


def test_a_missing_tileset_that_no_object_needs_is_only_listed(imported):
    text = tmx('<tileset source="lost.tsx"/>' + tile_layer('<data encoding="csv">0,1,1,0,1,0</data>'))
    assert imported(text, "--solid walls")["walls"]["collider"]["polygon"] == TILES_OUTLINE
    assert "tileset lost.tsx is missing" in imported.notes


def test_a_rectangle_that_marks_the_start_does_not_become_the_ships_hitbox(imported):
    actors = imported(tmx(objects('<object name="me" type="Player" x="70" y="60" width="40" height="40"/>')))
    assert actors == {"me": {"prefab": "Player", "at": [0, 0]}}


def test_the_added_ship_starts_clear_of_terrain(imported):
    assert imported(tmx(objects('<object y="120" width="180" height="40"/>')))["player"]["at"] == [0, -3.5]


def test_an_image_layer_becomes_an_areas_painting(imported):
    Image.new("RGB", (20, 40), "#102030").save("sky.png")
    imported(tmx('<imagelayer name="sky" offsetx="90"><image source="sky.png"/></imagelayer>'))
    level = load_level("out.toml")
    [area] = level.areas
    assert (area.at, area.size, level.backdrops[area.backdrop].painting.palette) == ((1, 6), (2, 4), {"a": "#102030"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx("", orientation="isometric"), "the map is isometric"),
        (json.dumps(SIZE | {"orientation": "hexagonal"}), "the map is hexagonal"),
        ("", "the file is empty"),
        ("\n<map>\n<layer></map>", "map.tmx:3: not valid XML"),
        ('{"layers": [', "not valid JSON"),
        ('{"layers": [3]}', "not laid out as a Tiled map"),
        (json.dumps(SIZE | {"layers": [{"type": "objectgroup", "objects": [{"x": None}]}]}), "its x is 'null'"),
        ("<tileset/>", "it holds a tileset"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entity declarations"),
        (tmx("", tilewidth=0), "its tilewidth is '0'"),
        (tmx('<tileset source="lost.tsx"/>' + objects('<object gid="1"/>')), "tileset lost.tsx is missing"),
        (tmx(objects('<object template="lost.tx"/>')), "template lost.tx is missing"),
        (tmx(objects('<object name="a" x="nan"/>')), "the object 'a': its x is 'nan'"),
        (tmx(objects('<object gid="4"/>')), "none of the map's tilesets"),
        (tmx("<group>" * 2000 + "</group>" * 2000), "nested at most"),
        (tmx(tile_layer('<data encoding="csv">1,1</data>')), "has 2 tiles, and its size says 6"),
        (tmx(tile_layer('<data encoding="csv">1,1,x,1,1,1</data>')), "has 'x' among"),
        (tmx(tile_layer('<data encoding="base64" compression="zstd">AAAA</data>')), "damaged"),
        (
            tmx(tile_layer(f'<data encoding="base64" compression="zlib">{in_base64(zlib.compress(bytes(99)))}</data>')),
            "not the 6 tiles",
        ),
        (tmx('<layer width="99999" height="99999"><data encoding="csv">1</data></layer>'), "4,000,000 tiles"),
        (tmx('<layer name="wall"/>'), "no tile layer named 'walls'; did you mean 'wall'?"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_map_is_refused_with_the_cause(refusal, text, cause):
    Path("map.tmx").write_text(text)
    assert cause in refusal("map.tmx --solid walls")


def test_nothing_is_replaced_unasked(command):
    Path("map.tmx").write_text(tmx(""))
    Path("out.toml").write_text("mine")
    result = command("import map.tmx -o out.toml")
    assert (result.exit_code, "--force" in result.stderr, Path("out.toml").read_text()) == (1, True, "mine")


@pytest.mark.parametrize(("offset", "scale"), [(1e9, 0.1), (0, 1e9)])
def test_terrain_that_no_level_could_hold_is_refused_before_a_ship_is_placed(refusal, offset, scale):
    layer = tile_layer('<data encoding="csv">1,1,1,1,1,1</data>')
    Path("map.tmx").write_text(tmx(f'<group offsety="{offset}">{layer}</group>'))
    assert "too large or too small" in refusal(f"map.tmx --solid walls --pixels-per-unit {scale}")
