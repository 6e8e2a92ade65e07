import numpy as np
import pytest

from tests.render.helpers import game_and_renderer, level_of, pixels, run
from tui_shmup import ContentError
from tui_shmup.render.art.pictures import stamp_of
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, RGB, Material

PALETTE = 'palette = { a = "#0000aa", b = "#0000bb" }'


def drawn(art, actor="", scale=3, ticks=0):
    game, renderer = game_and_renderer(
        f'[sprites.s]\n{PALETTE}\n{art}\n[[actors]]\nsprite = "s"\nhealth = {{}}\n{actor}'
    )
    run(game, renderer, ticks)
    picture = pixels(renderer, scale)
    ys, xs = (picture >> MATERIAL_SHIFT == Material.ENEMY).nonzero()
    box = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] & RGB
    return " ".join("".join({0xAA: "a", 0xBB: "b"}.get(colour, ".") for colour in row) for row in box.tolist())


@pytest.mark.parametrize("frame", ["ab. a.. aab", "ab b.", "a"])
def test_a_sprite_is_drawn_pixel_for_pixel_at_80x24(frame):
    assert drawn(f'frames = ["{frame}"]') == frame


def test_a_sprite_turns_clockwise_with_its_actor_unless_told_not_to():
    assert drawn('frames = ["b a a"]', "angle = 90") == "aab"
    assert drawn('frames = ["b a a"]\nturns = false', "angle = 90") == "b a a"


def test_a_sprite_scales_with_its_actor():
    assert drawn('frames = ["ab"]', "scale = 2") == "aabb aabb"


def test_a_symmetric_sprite_is_mirrored_about_its_last_column():
    assert drawn('frames = ["a.b"]\nsymmetric = true') == "a.b.a"


def test_frames_follow_one_another_at_their_rate():
    art = 'frames = ["a", "b"]\nframes_per_second = 10'
    assert [drawn(art, ticks=ticks) for ticks in (0, 5, 7, 13)] == ["a", "a", "b", "a"]


def test_a_large_terminal_shows_the_fine_frames():
    art = 'frames = ["a"]\nfine_frames = ["ab ba"]'
    assert (drawn(art), drawn(art, scale=6)) == ("a", "ab ba")


def test_many_sprites_drawn_together_match_each_drawn_alone():
    places = [(x * 2.9 - 9, y * 3.1 - 8) for x in range(7) for y in range(6)]
    head = f'[sprites.s]\n{PALETTE}\nframes = ["ab. .ba a.a"]\n[prefabs.p]\nsprite = "s"\nrole = "bullet"\n'
    together = head + "".join(f'[[actors]]\nprefab = "p"\nat = {list(at)}\n' for at in places)
    alone = together.replace('prefab = "p"\n', 'prefab = "p"\ndraw_order = 1\n')
    picture = pixels(game_and_renderer(together)[1])
    assert np.count_nonzero(picture >> MATERIAL_SHIFT == Material.BULLET) > 200
    assert np.array_equal(picture, pixels(game_and_renderer(alone)[1]))


@pytest.mark.parametrize(
    ("art", "message"),
    [
        (f'{PALETTE}\nframes = ["aa", "aa a"]', "row 2 of frame 2 is 1 wide but row 1 is 2"),
        (f'{PALETTE}\nframes = ["az"]', "row 1 of frame 1 uses 'z', which is not in the palette"),
        (f"{PALETTE}\nframes = []", "frames is empty"),
        (f'{PALETTE}\nframes = [" "]', "frame 1 is empty"),
        (f'{PALETTE}\nframes = ["{"a" * 300}"]', "300 by 1 pixels; the limit is 256"),
        (f'{PALETTE}\nframes = ["a"]\nfine_frames = ["a", "b"]', "as many fine_frames as frames"),
        (f'{PALETTE}\nframes = ["a"]\nactive_palette = {{ z = "#ffffff" }}', "active_palette has 'z'"),
        ('palette = { ab = "#ffffff" }\nframes = ["."]', "'ab' must be one character"),
        ('palette = { a = "red" }\nframes = ["a"]', "expected a colour such as"),
        (f'{PALETTE}\nframes = ["a"]\n[backdrops.b]\nstars = {{ glyphs = "O" }}', "expected some of the glyphs"),
    ],
)
def test_bad_art_is_refused_with_its_line_and_cause(art, message):
    with pytest.raises(ContentError, match=rf"test\.toml:\d+: .*{message}"):
        level_of(f"[sprites.s]\n{art}")


@pytest.mark.parametrize("rate", [0.1, -0.1])
def test_what_slowly_changes_size_reuses_its_picture_for_most_frames(rate):
    game, renderer = game_and_renderer(
        f'[sprites.s]\n{PALETTE}\nframes = ["ab ba"]\n[[actors]]\nsprite = "s"\ngrow = {rate}'
    )
    before = stamp_of.cache_info().misses
    for _ in range(120):
        run(game, renderer, 1)
        pixels(renderer)
    assert 1 < stamp_of.cache_info().misses - before < 30
