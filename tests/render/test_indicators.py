import numpy as np
import pytest

from tests.render.helpers import game_and_renderer, materials, pixels, run, stacked, text_of
from tui_shmup import Game, Input, load_level
from tui_shmup.render.passes.gizmos import layer_colour
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import RGB, Material
from tui_shmup.render.renderer import Renderer

COLLIDING_LAYERS = 'layers = { collide = [["default", "default"]] }\n'
SHIP = "[[actors]]\npilot = {}\nhealth = { max = 3, grace = 1 }\ncollider = { circle = 0.8 }\n"
ENEMY = "[[actors]]\nhealth = { max = 4 }\ncollider = { circle = 1 }\n"


def count(renderer, material, **options):
    return np.count_nonzero(materials(renderer, **options) == material)


def test_drawing_is_repeatable_and_leaves_the_game_alone():
    level = load_level("lesson")
    games = [Game(level) for _ in range(3)]
    often, once = Renderer(games[0], Look()), Renderer(games[1], Look())
    while not games[0].kills:
        run(games[0], often, 1, Input(fire=True))
        run(games[1], once, 1, Input(fire=True))
        games[2].step(Input(fire=True))
        often.draw(54, 24, gizmos=True)
    assert count(once, Material.BLAST) > 9
    assert np.array_equal(stacked(often.draw(54, 24)), stacked(once.draw(54, 24)))
    assert games[0].checksum() == games[2].checksum()


def test_a_closed_renderer_no_longer_listens():
    game, renderer = game_and_renderer(ENEMY)
    renderer.close()
    game.damage(1, 9)
    assert count(renderer, Material.BLAST) == 0


def test_a_bullet_is_drawn_over_everything():
    game, renderer = game_and_renderer(
        '[[actors]]\nrole = "bullet"\ndraw_order = -9\n' + SHIP + ENEMY + "draw_order = 9"
    )
    game.damage(3, 9)
    run(game, renderer, 3, Input(focus=True))
    assert materials(renderer)[24, 27] == Material.BULLET


def test_a_kill_bursts_larger_than_the_enemy_and_then_is_gone():
    game, renderer = game_and_renderer(ENEMY)
    size = count(renderer, Material.ENEMY)
    game.damage(1, 9)
    run(game, renderer, 6)
    assert count(renderer, Material.BLAST) > size
    run(game, renderer, 30)
    assert count(renderer, Material.BLAST) == 0


@pytest.mark.parametrize("calm", [False, True])
def test_a_hit_flashes_unless_calm(calm):
    game, renderer = game_and_renderer(ENEMY, calm=calm)
    before = pixels(renderer)
    game.damage(1, 1)
    assert np.array_equal(pixels(renderer), before) == calm
    run(game, renderer, 5)
    assert np.array_equal(pixels(renderer), before)


@pytest.mark.parametrize("calm", [False, True])
def test_a_hit_ship_shakes_the_picture_and_blinks_unless_calm(calm):
    game, renderer = game_and_renderer(SHIP + ENEMY + "at = [6, 6]", calm=calm)
    game.damage(1, 1)
    corners, cores = set(), set()
    for _ in range(20):
        run(game, renderer, 1)
        corners.add(stacked(renderer.draw(54, 24))[:, :6, 40:].tobytes())
        cores.add(pixels(renderer)[24, 27])
    assert (len(corners) == 1) == (len(cores) == 1) == calm


def test_the_hitbox_shows_only_while_focusing():
    game, renderer = game_and_renderer(SHIP)
    run(game, renderer, 1, Input(focus=True))
    assert np.argwhere(materials(renderer) == Material.CORE).tolist() == [[24, 27]]
    run(game, renderer, 1, Input())
    assert count(renderer, Material.CORE) == 0


def test_a_thrusting_ship_burns_only_while_it_climbs():
    game = Game(load_level("ascent"))
    renderer = Renderer(game, Look())
    run(game, renderer, 30, Input(dy=1))
    assert count(renderer, Material.BLAST) > 0
    run(game, renderer, 1, Input())
    assert count(renderer, Material.BLAST) == 0


def test_a_shield_shows_for_as_long_as_it_lasts():
    game, renderer = game_and_renderer(
        COLLIDING_LAYERS + SHIP + "[[actors]]\npickup = { shield = 0.5 }\ncollider = { circle = 1 }"
    )
    run(game, renderer, 29)
    assert count(renderer, Material.ZONE) > 8
    run(game, renderer, 2)
    assert count(renderer, Material.ZONE) == 0


def test_a_ram_shows_its_line_until_it_charges():
    game, renderer = game_and_renderer(SHIP + ENEMY + "at = [0, 6]\nram = { after = 0.1, warning = 0.5 }")
    assert count(renderer, Material.HAZARD) == 0
    run(game, renderer, 10)
    ys, xs = (materials(renderer) == Material.HAZARD).nonzero()
    assert set(xs.tolist()) == {27}
    assert ys.max() > 40
    run(game, renderer, 30)
    assert count(renderer, Material.HAZARD) == 0


def test_a_boss_has_a_bar_as_long_as_its_health():
    game, renderer = game_and_renderer(ENEMY + 'role = "boss"')
    full = count(renderer, Material.MARK)
    game.damage(1, 3)
    assert count(renderer, Material.MARK) == full / 4 > 0


def test_an_open_door_and_the_current_checkpoint_look_different():
    game, renderer = game_and_renderer(
        COLLIDING_LAYERS
        + SHIP
        + '[[actors]]\ncheckpoint = {}\nswitch = { opens = ["gate"] }\ncollider = { circle = 3 }\n'
        + '[[actors]]\nname = "gate"\nat = [6, 0]\nbody = { kind = "static" }\ncollider = { box = [2, 6] }'
    )
    shut, unlit = count(renderer, Material.DOOR), count(renderer, Material.ZONE)
    run(game, renderer, 1)
    assert 0 < count(renderer, Material.DOOR) < shut / 3
    assert count(renderer, Material.ZONE) > unlit * 1.5


def test_the_selection_is_marked_around_its_actor():
    _, renderer = game_and_renderer(ENEMY + "at = [3, 2]")
    marks = np.argwhere(materials(renderer, selected=1) == Material.MARK)
    assert marks.mean(axis=0).tolist() == [18, 36]
    assert count(renderer, Material.MARK, selected=99) == 0


def test_gizmos_show_colliders_by_layer_with_points_cuts_contacts_and_buckets():
    game, renderer = game_and_renderer("""
        layers = { names = ["Rock"], collide = [["Rock", "default"]] }
        [[actors]]
        body = { kind = "static" }
        collider = { layer = "Rock", polygon = [[-6, 5], [0, 0], [6, 5], [6, -5], [-6, -5]] }
        [[actors]]
        at = [0, -5.7]
        collider = { circle = 1 }
    """)
    run(game, renderer, 1)
    text, view = text_of(renderer.draw(54, 24, gizmos=True)), renderer.viewport(54, 24)
    for number, point in enumerate([(-6, 5), (0, 0), (6, 5), (6, -5), (-6, -5)], 1):
        column, row = view.to_cell(point)
        assert text.splitlines()[row][column] == str(number)
    assert {"X", "v", "+"} <= set(text)
    assert {layer_colour(0), layer_colour(1)} <= set((pixels(renderer, gizmos=True) & RGB).flat)
    assert materials(renderer, gizmos=True)[24, 15] == Material.GUIDE


@pytest.mark.parametrize("shape", ["circle = 2", "polygon = [[-6, 5], [0, 0], [6, 5], [6, -5], [-6, -5]]"])
def test_gizmos_show_a_collider_as_if_it_had_always_been_on_its_new_layer(shape):
    level = 'layers = {{ names = ["A", "B"] }}\n[[actors]]\ncollider = {{ layer = "{}", {} }}'
    game, moved = game_and_renderer(level.format("A", shape))
    twin, born_there = game_and_renderer(level.format("B", shape))
    game.set_layer(1, "B")
    run(game, moved, 1)
    run(twin, born_there, 1)
    assert np.array_equal(pixels(moved, gizmos=True), pixels(born_there, gizmos=True))
