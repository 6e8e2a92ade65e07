from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tui_shmup import load_level
from tui_shmup.content.schema.art import frame_rows

WHITE, BLACK, GREY, RED = "#ffffff", "#000000", "#808080", "#ff0000"


def picture(*rows):
    return Image.fromarray(np.array([[[*bytes.fromhex(c[1:]), 255] if c else [0] * 4 for c in r] for r in rows], "u1"))


def colours(sprite, frames):
    return [[[sprite.palette.get(key) for key in row] for row in frame_rows(frame)] for frame in frames]


@pytest.fixture
def sprite(command):
    def run(arguments):
        assert command(f"import {arguments} -o art.toml").exit_code == 0
        return load_level("art.toml").sprites["my.ship"]

    return run


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_every_mode_keeps_its_pixels(sprite, mode):
    picture([WHITE, BLACK], [BLACK, BLACK]).convert(mode).save("my.ship.png")
    made = sprite("my.ship.png")
    assert colours(made, made.frames) == [[[WHITE, BLACK], [BLACK, BLACK]]]


@pytest.mark.parametrize(
    ("image", "options"),
    [
        (picture([GREY, None]), {}),
        (picture([GREY, None]).convert("LA"), {}),
        (picture([GREY, RED]).convert("RGB"), {"transparency": (255, 0, 0)}),
        (picture([GREY, None]).quantize(), {}),
        (Image.fromarray(np.array([[0x8080, 7]], np.uint16)), {"transparency": 7}),
    ],
    ids=["RGBA", "LA", "a colour key", "P", "16 bits"],
)
def test_every_kind_of_transparency_is_clear(sprite, image, options):
    image.save("my.ship.png", **options)
    made = sprite("my.ship.png")
    assert colours(made, made.frames) == [[[GREY, None]]]


@pytest.mark.parametrize(("suffix", "options"), [("gif", {"disposal": 2}), ("png", {})])
def test_an_animation_keeps_its_frames_and_speed(sprite, suffix, options):
    second = picture([None, WHITE])
    picture([RED, None]).save(f"my.ship.{suffix}", save_all=True, append_images=[second], duration=250, **options)
    made = sprite(f"my.ship.{suffix}")
    assert (colours(made, made.frames), made.frames_per_second) == ([[[RED, None]], [[None, WHITE]]], 4)


def test_a_sheet_is_cut_row_by_row_without_its_empty_end(sprite):
    picture([RED, WHITE], [GREY, None]).save("my.ship.png")
    made = sprite("my.ship.png --sheet 2x2 --fps 5")
    assert (colours(made, made.frames), made.frames_per_second) == ([[[RED]], [[WHITE]], [[GREY]]], 5)


def test_fine_art_also_gives_plain_frames_of_half_the_size(sprite):
    rows = [[RED, WHITE, None, None, None], [WHITE, WHITE, RED, None, GREY]]
    picture(*rows).save("my.ship.png")
    made = sprite("my.ship.png --fine")
    assert (colours(made, made.fine_frames), colours(made, made.frames)) == ([rows], [[[WHITE, None, GREY]]])


def test_too_many_colours_are_merged_with_near_ones(sprite):
    pixels = np.array([[[x * 8, y * 8, 99] for x in range(32)] for y in range(32)], np.uint8)
    Image.fromarray(pixels).save("my.ship.png")
    made = sprite("my.ship.png")
    assert np.abs(np.array(picture(*colours(made, made.frames)[0]))[..., :3] - pixels.astype(int)).mean() < 4


def test_a_backdrop_is_shrunk_to_what_a_terminal_shows(command):
    Image.new("RGB", (1080, 1920), GREY).save("cave.png")
    assert "at = [0, 8], size = [18, 32]" in command("import cave.png --backdrop -o art.toml").stdout
    rows = frame_rows(load_level("art.toml").backdrops["cave"].painting.pixels)
    assert (len(rows[0]), len(rows)) == (216, 384)


@pytest.mark.parametrize(
    ("image", "options", "cause"),
    [
        (("L", (257, 1)), "", "257 by 1 pixels, and the limit is 256"),
        (("1", (6000, 6000)), "--backdrop", "limit of 25,000,000 pixels"),
        (("RGBA", (2, 2)), "", "every pixel is transparent"),
        (("L", (9, 2)), "--sheet 2", "do not divide into 2 columns"),
        (("L", (65, 1)), "--sheet 65x1", "limit of 64 frames"),
        (("L", (2, 2)), "--sheet 0x1", "such as 4x2"),
        (("L", (2, 2)), "--solid walls", "--solid is not for a sprite"),
    ],
)
def test_a_picture_that_does_not_fit_is_refused_with_the_cause(refusal, image, options, cause):
    Image.new(*image).save("a.png")
    assert cause in refusal(f"a.png {options}")


@pytest.mark.parametrize(("length", "cause"), [(4, "not a PNG or GIF"), (60, "damaged")])
def test_a_damaged_picture_is_refused(refusal, length, cause):
    Image.effect_noise((32, 32), 64).save("a.png")
    Path("a.png").write_bytes(Path("a.png").read_bytes()[:length])
    assert cause in refusal("a.png")


def test_a_gif_that_is_cut_off_in_a_later_frames_header_is_refused(refusal):
    picture([RED]).save("a.gif")
    Path("a.gif").write_bytes(Path("a.gif").read_bytes().removesuffix(b";") + b",\0\0")
    assert "damaged" in refusal("a.gif")
