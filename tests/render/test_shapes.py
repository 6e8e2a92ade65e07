import math
import random

import numpy as np
import pytest

from tests.render.helpers import game_and_renderer, level_of, materials, pixels, run
from tui_shmup import Circle, Input, Polygon, contact
from tui_shmup.content.schema.roles import roles_of
from tui_shmup.render.art import pictures
from tui_shmup.render.passes import terrain
from tui_shmup.render.raster.pixels import Material
from tui_shmup.render.raster.viewport import Viewport

TERRAIN = (Material.RIM, Material.FILL, Material.DEPTH)


def static_body(shape, at=(0, 0), extra=""):
    return f'[[actors]]\nat = {list(at)}\nbody = {{ kind = "static" }}\ncollider = {{ {shape} }}\n{extra}\n'


@pytest.mark.parametrize("seed", range(4))
def test_terrain_is_painted_where_its_collider_is(seed):
    rng = random.Random(seed)
    spokes = [(i * math.tau / 9, rng.uniform(2, 8)) for i in range(9)]
    points = [[length * math.sin(turn), length * math.cos(turn)] for turn, length in spokes]
    at, angle = (rng.uniform(-2, 2), rng.uniform(-2, 2)), rng.uniform(0, 360)
    _, renderer = game_and_renderer(static_body(f"polygon = {points}", at, f"angle = {angle}"))
    painted = np.isin(materials(renderer), TERRAIN)
    for _ in range(150):
        x, y = rng.randrange(54), rng.randrange(48)
        middle = (x + 0.5) / 3 - 9, 8 - (y + 0.5) / 3
        # A painted pixel touches the collider, and the middle of any other is clear of it.
        probe = Circle(0.24 if painted[y, x] else 1e-6)
        assert (contact(Polygon(points), at, probe, middle, a_angle=angle) is not None) == painted[y, x]


def test_terrain_has_a_rim_then_fill_then_depth():
    _, renderer = game_and_renderer(static_body("box = [12, 12]"))
    assert list(dict.fromkeys(materials(renderer)[24, :27].tolist())) == [Material.SKY, *TERRAIN]


def test_no_rim_shows_where_two_outlines_meet():
    _, halves = game_and_renderer(static_body("box = [5, 8]", (-2.5, 0)) + static_body("box = [5, 8]", (2.5, 0)))
    _, whole = game_and_renderer(static_body("box = [10, 8]"))
    assert np.array_equal(pixels(halves), pixels(whole))


@pytest.mark.parametrize(("box", "least"), [("[0.05, 10]", 30), ("[10, 0.05]", 30), ("[1e-6, 1e-6]", 1)])
def test_a_wall_thinner_than_a_pixel_is_still_seen(box, least):
    _, renderer = game_and_renderer(static_body(f"box = {box}", (0.03, 0.03)))
    assert least <= np.count_nonzero(materials(renderer) == Material.RIM) <= least + 2


def test_scrolling_paints_each_piece_of_terrain_once():
    game, renderer = game_and_renderer("camera = { scroll = [0, 8] }\n" + static_body("box = [4, 1000]"))
    before = terrain._tile.cache_info().misses
    for _ in range(120):
        run(game, renderer, 1)
        renderer.draw(54, 24)
    assert 0 < terrain._tile.cache_info().misses - before <= 6


def test_a_ship_that_rides_a_scrolling_camera_does_not_tremble():
    game, renderer = game_and_renderer(
        "camera = { scroll = [0.7, 1.3] }\n[[actors]]\nat = [0.1, -6]\npilot = {}\ncollider = { circle = 0.5 }\n"
        "children = [{ at = [2.05, 0.2], collider = { circle = 0.3 } }]"
    )
    first = materials(renderer) == Material.PLAYER
    assert first.any()
    for _ in range(40):
        run(game, renderer, 1)
        assert np.array_equal(materials(renderer) == Material.PLAYER, first)


def test_a_role_follows_from_the_components():
    level = level_of("""
        goal = { defeat = "queen" }
        [prefabs]
        laser = { collider = { circle = 1 }, mover = {}, damage_on_contact = {} }
        spit = { prefab = "laser" }
        wing = { collider = { circle = 1 }, damage_on_contact = {} }
        queen = { health = {}, weapon = { projectile = "spit" }, children = [{ prefab = "wing" }, { scale = 2 }] }
        ship = { pilot = {}, children = [{ weapon = { projectile = "laser" } }] }
        bug = { health = {}, damage_on_contact = {} }
        spikes = { damage_on_contact = { interval = 1 } }
        wall = { body = { kind = "static" }, collider = { circle = 1 } }
        crate = { prefab = "wall", body = { kind = "dynamic" } }
        heart = { pickup = { heal = 1 } }
        flag = { checkpoint = {} }
        ghost = { prefab = "wall", role = "scenery" }
    """)
    roles = roles_of(level)
    assert {name: roles[prefab.index] for name, prefab in level.prefabs.items()} == {
        "laser": "shot",
        "spit": "bullet",
        "wing": "enemy",
        "queen": "boss",
        "ship": "player",
        "bug": "enemy",
        "spikes": "hazard",
        "wall": "terrain",
        "crate": "prop",
        "heart": "pickup",
        "flag": "zone",
        "ghost": "scenery",
    }
    assert roles[level.prefabs["queen"].children[1].blueprint.index] == "enemy"


SIZES = (1e-6, 0.01, 1, 30, 1e4, 1e9)
ODD_ART = """
backdrop = "odd"
camera = { scroll = [3, -1e6] }
areas = [{ name = "a", size = [1e9, 1e9], backdrop = "odd" }, { name = "b", size = [1e-6, 1e-6], backdrop = "odd" }]
layers = { collide = [["default", "default"]] }
sprites.dot = { palette = { a = "#ffffff" }, frames = ["a. .a", "."], engines = [[1e9, 0]], frames_per_second = 1e9 }
[backdrops.odd]
sky = ["#102030"]
stars = { count = 0 }
weather = { count = 400, drift = [1e9, -1e9] }
discs = [{ colour = "#203040", radius = 1e-6, at = [1e9, 0], shadow = 1 }]
ridges = [{ colour = "#203040", width = 1e-6, rise = 1e9, drift = [1e9, 1e9], parallax = 1 }]
clouds = [{ colour = "#203040", size = 1e9 }]
"""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(12))
def test_huge_tiny_far_and_turned_things_can_be_drawn_at_any_zoom(seed):
    rng = random.Random(seed)
    text = ODD_ART if seed % 2 else ODD_ART.replace("scroll = [3, -1e6]", "")
    for _ in range(8):
        a, b = rng.choice(SIZES), rng.choice(SIZES)
        shape = rng.choice(
            [
                f"circle = {a}",
                f"box = [{a}, {b}]",
                f"capsule = [{a}, {b}]",
                "polygon = [[0, 2], [2, 0], [0, 1], [-2, 0]]",
            ]
        )
        kind = rng.choice(['body.kind = "static"', "health = {}", "checkpoint = {}", 'sprite = "dot"', "pilot = {}"])
        text += f"[[actors]]\nat = [{rng.choice([0, 3, -1e9])}, {rng.choice([0, 1e9, -5])}]\n{kind}\n"
        text += f"angle = {rng.uniform(-1e9, 1e9)}\nscale = {rng.choice(SIZES)}\ncollider = {{ {shape} }}\n"
    game, renderer = game_and_renderer(text)
    run(game, renderer, 2, Input(focus=True))
    for actor in game.ids():
        game.damage(actor, 1)
    for scale in (1e-3, 3, 1e4):
        canvas = renderer.paint(Viewport(40, 16, (0, 0), scale), gizmos=bool(seed % 3), selected=game.ids()[0])
        assert canvas.pixels.all()


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (0, 5), (2, 40), (45, 20), (200, 3), (300, 90)])
def test_a_level_with_nothing_in_it_fills_any_size_exactly(size):
    cells = game_and_renderer("")[1].draw(*size, gizmos=True, selected=9)
    assert cells.glyph.shape == cells.foreground.shape == cells.background.shape == size[::-1]


def test_hundreds_of_huge_turning_shapes_cost_a_bounded_number_of_pictures():
    _, renderer = game_and_renderer("".join(f"[[actors]]\nangle = {i}\ncollider.box = [50, 40]\n" for i in range(300)))
    before = pictures.tile_of.cache_info().misses
    renderer.draw(54, 24)
    assert 0 < pictures.tile_of.cache_info().misses - before <= 64 * 4
