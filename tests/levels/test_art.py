import colorsys
import math
import re

import msgspec
import pytest

from tui_shmup import load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.art.pictures import WARNING_PIXEL
from tui_shmup.render.raster.pixels import channels, parse_colour


def is_bullet_colour(colour):
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour)))
    is_pink = 0.8 < hue < 0.96 and saturation > 0.1 and value > 0.4
    is_red = 0.96 <= hue < 0.99 and saturation > 0.5 and value > 0.95
    is_violet = 0.72 < hue <= 0.8 and saturation > 0.35 and value > 0.95
    is_lime = 0.18 < hue < 0.25 and saturation > 0.75 and value > 0.95
    return is_pink or is_red or is_violet or is_lime


def colours_in(art):
    return re.findall(r"#([0-9a-f]{6})", msgspec.json.encode(art).decode())


@pytest.mark.parametrize("level_id", built_in_ids())
def test_only_enemy_bullets_are_pink_or_bright_red_violet_or_lime(level_id):
    level = load_level(level_id)
    assert not any(map(is_bullet_colour, colours_in(dict(level.backdrops))))
    for blueprint, appearance in zip(level.blueprints, appearances_of(level).by_blueprint, strict=True):
        for colour in colours_in([appearance.sprite, blueprint.spec.paint]):
            is_right = is_bullet_colour(colour) == (appearance.role == "bullet")
            assert is_right or colour == "ffffff", (blueprint.prefab, colour)


@pytest.mark.parametrize("level_id", [name for name in built_in_ids() if name.startswith(("stage", "endless"))])
def test_a_warning_stands_out_from_every_sky(level_id):
    for name, backdrop in load_level(level_id).backdrops.items():
        for colour in backdrop.sky:
            assert math.dist(channels(parse_colour(colour)), channels(WARNING_PIXEL)) >= 45, (name, colour)
