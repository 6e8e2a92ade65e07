"""Actors that look alike are drawn together, and look as they do when drawn one by one."""

import random

from tests.render.helpers import pixels
from tests.scenes import ball, make_game
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.passes import actors
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer


def test_actors_that_differ_only_in_what_cannot_be_seen_share_a_batch():
    alike = [ball(i, 0, 0.25 + i / 10_000, velocity=[i, 1], role="bullet") for i in range(5)]
    others = [ball(0, 0, 0.5, role="bullet"), ball(0, 0, 0.25, role="shot"), alike[0] | {"paint": {"fill": "#00ff00"}}]
    ranks = appearances_of(make_game(*alike, *others, alike[0] | {"draw_order": 1}).level).rank.tolist()
    assert (len(set(ranks[:5])), len(set(ranks))) == (1, 5)


def test_a_child_is_drawn_over_its_parent_even_if_an_earlier_actor_looks_like_the_parent():
    parent = ball(0, 0, 1, role="enemy", paint={"fill": "#ff0000"})
    child = ball(0, 0, 0.7, role="enemy", paint={"fill": "#00ff00"})
    picture = pixels(Renderer(make_game(parent | {"at": [5, 0]}, parent | {"children": [child]}), Look()), scale=4)
    assert picture[32, 36] & 0xFF0000 == 0


def test_tiny_actors_drawn_as_dots_look_as_if_each_were_pasted(monkeypatch):
    rng = random.Random(1)
    shots = [
        {"at": [x, y], "collider": {"capsule": [0.3, 0.9]}, "angle": rng.uniform(0, 360), "scale": rng.uniform(0.5, 2)}
        | {"role": rng.choice(["bullet", "shot"])}
        for x in range(-9, 10, 2)
        for y in range(-8, 9, 2)
    ]
    renderer = Renderer(make_game(*shots), Look())
    monkeypatch.setattr(actors, "_ACTORS_AT_ONCE", 7)
    together = pixels(renderer)
    monkeypatch.setattr(actors, "_TINY", 0)
    assert (pixels(renderer) == together).all()
