"""The checks for stage designers find the faults that they are for."""

import pytest
from click.testing import CliRunner
from PIL import Image

from benchmarks.campaign import phases
from scripts import contact_sheet
from tests.scenes import level_text


def stage(folder, **boss):
    """A boss that sits still, with a harmful strip down the left of the screen and a stream of eggs to shoot."""
    enemy = {"collider": {"layer": "Enemy", "circle": 1}, "health": {"max": 1}}
    prefabs = {
        "chief": enemy | {"boss": {"title": "C", "entrance": 0.1, "phases": [{"name": "A", "attack": "nest"}]} | boss},
        "nest": {
            "collider": {"layer": "Hazard", "box": [9, 40], "offset": [-8.5, 0]},
            "damage_on_contact": {"release_self_on_hit": False},
            "weapon": {"projectile": "egg"},
        },
        "egg": enemy | {"score": 500, "mover": {"velocity": [0, -3]}},
    }
    prefabs["chief"]["collider"] = {"layer": "Enemy", "circle": 3}
    path = folder / "stage.toml"
    ship = {"prefab": "kestrel", "at": [0, -5]}
    waves = [{"prefab": "chief", "at": [0, 2]}]
    path.write_text(level_text(ship, include=["builtin:arcade/base.toml"], prefabs=prefabs, waves=waves))
    return str(path)


@pytest.mark.parametrize(("limits", "stalling_pays"), [({}, True), ({"spawn_score": 0, "capture": 9000}, False)])
def test_a_phase_that_can_be_milked_is_found(tmp_path, limits, stalling_pays):
    pay = phases.measure_pay(stage(tmp_path, seconds=2, **limits), "normal", 0)
    assert (pay.ratio > 1, pay.travel) == (stalling_pays, (0, 0))


def test_places_to_park_are_found(tmp_path):
    safe = phases.parking_places(stage(tmp_path, seconds=0.3), "normal", 0)
    assert ((8.5, -7.5) in safe, (-8.5, -7.5) in safe) == (True, False)


def test_a_contact_sheet_has_a_row_for_each_kind_of_glyph(tmp_path):
    options = ["--phase", "0", "--seconds", "0.5", "--frames", "4", "--glyphs", "both", "-o", str(tmp_path / "a.png")]
    CliRunner().invoke(contact_sheet.main, [stage(tmp_path), *options], catch_exceptions=False)
    with Image.open(tmp_path / "a.png") as sheet:
        assert sheet.size == (1312, 604)
