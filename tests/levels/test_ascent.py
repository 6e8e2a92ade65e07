from itertools import groupby
from typing import get_args

import numpy as np
import pytest

from scripts.find_ascent_route import ROUTE_FILE, TICKS_PER_DECISION, Navigator
from scripts.key_runs import decode, encode
from tui_shmup import Game, Input, Released, load_level
from tui_shmup.game.game import world_of
from tui_shmup.render.raster.coverage import PixelRect, coverage_mask
from tui_shmup.store.settings import Scheme
from tui_shmup.ui.controls.controls import DIRECTIONS, Controls, Handling

LEVEL = load_level("ascent")
SPECS = {actor.name or index: actor.blueprint.spec for index, actor in enumerate(LEVEL.actors)}
ROUTE = decode(ROUTE_FILE.read_text(encoding="utf-8"))


@pytest.mark.slow
def test_recorded_keys_climb_through_all_nine_areas_and_finish():
    game = Game(LEVEL)
    areas, releases = [], set()
    game.on(Released, lambda event: releases.add((event.prefab, event.reason)))
    for pilot_input in ROUTE:
        game.step(pilot_input)
        areas.append(world_of(game).camera.area)
    assert game.outcome == "won", "if the level has changed, run scripts/find_ascent_route.py"
    assert list(dict.fromkeys(areas)) == list(range(9))
    assert world_of(game).doors.open == {"mine gate", "keep gate"}
    assert {("repair", "collected"), ("shield", "collected"), ("rapid_fire", "collected")} <= releases
    assert {("pellet", "hit_wall"), ("bolt", "hit_wall")} <= releases


def test_recorded_keys_change_at_most_five_times_a_second():
    assert min(len(list(ticks)) for _, ticks in groupby(ROUTE)) >= 12
    assert encode(ROUTE) == ROUTE_FILE.read_text(encoding="utf-8")


@pytest.mark.parametrize("scheme", get_args(Scheme))
@pytest.mark.slow
def test_it_can_be_finished_by_tapping_keys_that_report_no_release(scheme):
    game, controls = Game(LEVEL), Controls(scheme)
    navigator, keys = Navigator(game), {direction: action for action, direction in DIRECTIONS.items()}
    pilot = SPECS["player"].pilot
    handling = Handling(pilot.speed / 60, pilot.speed * pilot.focus / 60, has_thrust=bool(pilot.thrust))
    flying = (0, 0)
    while game.outcome == "playing" and game.tick < 120 * 60:
        wanted = navigator.direction()
        if any(old and not new for old, new in zip(flying, wanted, strict=True)):
            controls.type("stop")
        if wanted != (0, 0):
            controls.type(keys[wanted])
        flying = wanted
        for _ in range(TICKS_PER_DECISION):
            game.step(controls.next_input(handling))
    assert game.outcome == "won", f"stuck on the way to {navigator.target}"


def test_each_area_has_its_own_backdrop():
    assert len({LEVEL.backdrops[area.backdrop].sky for area in LEVEL.areas}) == len(LEVEL.areas) == 9


def test_it_uses_every_kind_and_shape_of_zone():
    specs = SPECS.values()
    hazards = [spec for spec in specs if spec.damage_on_contact and spec.damage_on_contact.interval and not spec.health]
    assert {type(spec.collider.shape).__name__ for spec in hazards} == {"Circle", "Box", "Polygon"}
    assert {spec.switch.latch for spec in specs if spec.switch} == {True, False}
    assert sum(spec.checkpoint is not None for spec in specs) >= 5


def test_a_plate_holds_the_mine_gate_only_while_something_is_on_it():
    game = Game(LEVEL)
    player, gate = game.find("player"), game.find("mine gate")
    for at, is_shut in ((game.inspect(game.find("west plate")).at, False), ((36, 0), True)):
        game.move(player, at)
        game.step()
        assert game.inspect(gate).collider_enabled is is_shut


@pytest.mark.parametrize("side", [-1, 1])
def test_the_boulder_opens_the_mine_gate_whichever_way_it_is_pushed(side):
    game = Game(LEVEL)
    x, y = game.inspect(game.find("boulder")).at
    game.move(game.find("player"), (x - 2 * side, y - 0.4))
    for tick in range(150):
        game.step(Input(dx=side) if tick < 60 else Input(dy=1))
    assert game.inspect(game.find("player")).at[1] > y
    assert not game.inspect(game.find("mine gate")).collider_enabled


def test_every_checkpoint_returns_the_ship_to_safe_ground():
    game = Game(LEVEL)
    player = game.find("player")
    for flag in (actor for actor in LEVEL.actors if actor.blueprint.spec.checkpoint):
        game.move(player, flag.at)
        game.step()
        game.set_invulnerable(player, False)
        game.damage(player, 99)
        for _ in range(150):
            game.step()
        ship = game.inspect(player)
        assert ship.health.current == ship.health.max
        assert ship.at == pytest.approx(flag.at, abs=1)


PER_UNIT = 3
MAP = PixelRect(-15 * PER_UNIT, -15 * PER_UNIT, 105 * PER_UNIT, 95 * PER_UNIT)


def reachable(open_doors):
    """The world's points that a flood from the start gets to. It passes gaps far too narrow for the ship."""
    free = np.ones((MAP.height, MAP.width), dtype=bool)
    for actor in LEVEL.actors:
        body = actor.blueprint.spec.body
        if body and body.kind == "static" and actor.name not in open_doors:
            free &= ~coverage_mask((np.array(actor.blueprint.figure.outline) + actor.at) * PER_UNIT, 0, MAP)
    x, y = LEVEL.actors[0].at
    wet = np.zeros_like(free)
    wet[int(y * PER_UNIT) - MAP.top, int(x * PER_UNIT) - MAP.left] = True
    while True:
        spread = free & (wet | np.roll(wet, 1, 0) | np.roll(wet, -1, 0) | np.roll(wet, 1, 1) | np.roll(wet, -1, 1))
        if (spread == wet).all():
            return (np.argwhere(wet)[:, ::-1] + np.array([MAP.left, MAP.top]) + 0.5) / PER_UNIT
        wet = spread


def test_the_ship_cannot_leave_the_nine_areas():
    points = reachable({"mine gate", "keep gate"})
    slack = SPECS["player"].collider.circle
    inside = [(np.abs(points - area.at) <= np.array(area.size) / 2 + slack).all(axis=1) for area in LEVEL.areas]
    assert all(area.any() for area in inside)
    assert np.any(inside, axis=0).all()


@pytest.mark.parametrize("only_open", ["mine gate", "keep gate"])
def test_there_is_no_way_round_either_gate(only_open):
    assert reachable({only_open})[:, 1].max() < LEVEL.areas[6].at[1] - 8
