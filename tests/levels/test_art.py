import colorsys
import re

import msgspec
import pytest

from tui_shmup import load_level
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.render.art.appearances import appearances_of


def is_pink(colour):
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour)))
    return 0.8 < hue < 0.96 and saturation > 0.1 and value > 0.4


def colours_in(art):
    return re.findall(r"#([0-9a-f]{6})", msgspec.json.encode(art).decode())


@pytest.mark.parametrize("level_id", built_in_ids())
def test_only_enemy_bullets_are_pink(level_id):
    level = load_level(level_id)
    assert not any(map(is_pink, colours_in(dict(level.backdrops))))
    for blueprint, appearance in zip(level.blueprints, appearances_of(level).by_blueprint, strict=True):
        for colour in colours_in([appearance.sprite, blueprint.spec.paint]):
            assert is_pink(colour) == (appearance.role == "bullet"), (blueprint.prefab, colour)
