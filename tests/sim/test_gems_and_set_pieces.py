"""Gems, earned HP, a level's cues, changes of scrolling, and time during the offer of a continue."""

import pytest
from pytest import approx

from tests.scenes import at, ball, heard, hp, layers, make_game, make_level, prefab, run
from tui_shmup import Carry, ContentError, Game, HpEarned, Input, Start, load_level
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import hud_of, world_of

RING = """<bulletml><action label="top"><repeat><times>8</times><action>
<fire><direction type="sequence">45</direction><speed>1</speed><bullet/></fire>
</action></repeat></action></bulletml>"""
GUN = {"pattern": {"file": "p.xml", "bullet": "bullet"}}
PREFABS = {
    "bullet": prefab(ball(radius=0.1, layer="bullet", damage_on_contact={})),
    "gem": prefab(ball(layer="zone", pickup={"gem": True, "score": 1})),
    "gun": GUN,
    "small": GUN | {"health": {"max": 1}, "score": 0},
    "big": {"children": [GUN], "health": {"max": 6}, "score": 0},
    "chief": {
        "health": {"max": 2},
        "boss": {"title": "C", "entrance": 0, "grazes": 2, "seconds": 1, "phases": [{"name": "A", "attack": "gun"}]},
    },
    "prize": {"health": {}, "score": 100},
}
GRAZE_RING = {"collider": {"layer": "ring", "circle": 1.5, "hurtbox": False}, "graze": {"score": 0}}


def level_with(*others, **tables):
    ship = ball(0, -5, 0.1, pilot={}, health={"max": 3}, children=[GRAZE_RING])
    meetings = layers(("bullet", "default"), ("bullet", "ring"), ("zone", "default"))
    return make_level(ship, *others, layers=meetings, prefabs=PREFABS, files={"p.xml": RING}, **tables)


def gem_game(*others, **gems):
    return Game(level_with(*others, gems={"prefab": "gem", "fall": 0} | gems))


def count(game, name):
    return len(game.actors(prefab=name).ids)


def kill(game, name):
    actor = game.spawn(name, (0, 4))
    run(game, 10)
    game.damage(actor, 9)
    game.step()


def graze(game, times):
    for _ in range(times):
        game.spawn("bullet", (1, -5))
        game.step()


@pytest.mark.parametrize(
    ("enemy", "most", "bullets", "gems"),
    [("big", 40, 0, 8), ("big", 3, 0, 3), ("small", 40, 8, 0), ("chief", 20, 0, 20)],
)
def test_a_big_kill_turns_its_bullets_into_gems_and_a_capture_leaves_the_full_number(enemy, most, bullets, gems):
    game = gem_game(most=most)
    kill(game, enemy)
    assert (count(game, "bullet"), count(game, "gem")) == (bullets, gems)


def test_a_level_that_does_not_ask_for_gems_has_none():
    game = Game(level_with())
    kill(game, "big")
    game.spawn("gem", (0, -5))
    game.step()
    assert (count(game, "bullet"), count(game, "gem"), game.score, hud_of(game).gem_worth) == (8, 0, 1, None)


def test_gems_fly_to_whichever_pilot_is_high():
    game = gem_game(ball(7, -5, pilot={}))
    kill(game, "big")
    run(game, 30)
    assert count(game, "gem") == 8
    game.move(world_of(game).pilots[1], (7, 0))
    run(game, 30)
    assert (count(game, "gem"), game.score) == (0, 800)


def test_grazes_raise_a_gems_worth_and_a_hit_halves_it():
    game = gem_game(per_graze=100)
    graze(game, 5)
    game.spawn("gem", (0, -5))
    game.step()
    game.damage(1, 1)
    assert (game.score, hud_of(game).gem_worth) == (600, 300)


def test_only_so_many_grazes_count_in_a_phase_and_a_time_out_halves_the_worth():
    game = gem_game(per_graze=100)
    game.spawn("chief", (0, 4))
    game.step()
    graze(game, 5)
    assert hud_of(game).gem_worth == 300
    run(game, 60)
    assert (hud_of(game).gem_worth, count(game, "gem")) == (150, 0)


def test_score_earns_hp_beyond_the_maximum_once_and_it_carries_over():
    level = level_with(extra_hp={"first": 100, "every": 200, "above_max": 2})
    game = Game(level)
    events = heard(game, HpEarned)
    healths = []
    for _ in range(5):
        kill(game, "prize")
        healths.append(hp(game, 1))
    assert (healths, len(events)) == ([4, 4, 5, 5, 5], 2)
    game.damage(1, 1)
    following = Game(level, carry=game.carry())
    following.step()
    assert hp(following, 1) == 4


def test_a_clear_repairs_after_the_hp_bonus_is_counted():
    game = Game(level_with(goal={"survive": 0.1}, tally={"hp": 10, "repair": 1}))
    game.damage(1, 2)
    run(game, 10)
    assert (game.score, game.carry().hp, hud_of(game).repaired) == (10, (2,), 1)


def test_an_attached_bomb_moves_with_its_ship():
    game = make_game(ball(pilot={}, bomb={"blast": "halo", "attached": True}), prefabs={"halo": {}})
    game.step(Input(bomb=True))
    run(game, 30, Input(dx=1))
    assert at(game, 2) == at(game, 1) == approx((4, 0))


def test_an_enemy_cannot_be_killed_during_its_entrance():
    game = make_game({"health": {"entrance": 0.5}})
    game.damage(1, 1)
    run(game, 30)
    assert hp(game, 1) == 1
    game.damage(1, 1)
    assert game.ids() == []


def test_a_chaser_lines_up_with_the_pilot_at_its_own_speed():
    game = make_game(ball(3, 0, pilot={}), {"at": [0, -9], "chase": 2, "mover": {"velocity": [0, 1]}})
    run(game, 60)
    assert at(game, 2) == approx((2, -8))
    run(game, 60)
    assert at(game, 2) == approx((3, -7))


def test_cues_and_scrolling_change_on_time_and_practice_starts_where_they_would_be():
    level = level_with(
        camera={"scroll": [0, 1], "changes": [{"time": 1, "scroll": [0, 4]}]},
        cues=[{"time": 0.5, "backdrop": "cave", "backdrop_speed": 2}, {"time": 1.5, "spawn": "prize", "at": [1, 0]}],
        backdrops={"cave": {}},
    )
    played, practice = Game(level), Game(level, start=Start(tick=60))
    run(played, 29)
    assert world_of(played).scenery.backdrop is None
    run(played, 91)
    run(practice, 60)
    for game in (played, practice):
        world = world_of(game)
        assert (world.camera.at, world.scenery.backdrop, world.scenery.speed) == (approx((0, 5)), "cave", 2)
        assert game.actors(prefab="prize").at.tolist() == [approx([1, 3], abs=0.1)]


@pytest.mark.parametrize(
    ("camera", "cause"),
    [
        ({"changes": [{"time": 1, "scroll": [0, 1]}]}, "scrolls from the start"),
        ({"scroll": [0, 1], "changes": [{"time": time, "scroll": [0, 1]} for time in (2, 1)]}, "in order of time"),
    ],
)
def test_changes_of_scrolling_that_cannot_work_are_refused(camera, cause):
    with pytest.raises(ContentError, match=cause):
        make_level(camera=camera)


@pytest.mark.parametrize(("stage", "second", "phase"), [("stage1", 87, 2), ("stage2", 60, 0), ("stage5", 70, 0)])
def test_time_stands_still_while_a_continue_is_offered(stage, second, phase):
    dead = shot_down(Game(load_level(stage), carry=Carry(continues=1), start=Start(tick=60 * second, phase=phase)))
    fields = []
    for wait in (50, 171):
        game = dead.copy()
        run(game, wait)
        assert game.actors().at.tolist() == dead.actors().at.tolist()
        game.step(Input(bomb=True))
        run(game, 150, Input(fire=True))
        fields.append((game.actors().ids.tolist(), game.actors().at.tolist(), game.score, world_of(game).clock))
    assert fields[0] == fields[1]
    assert hp(game, world_of(game).pilots[0]) > 0


def shot_down(game):
    autopilot = Autopilot()
    for _ in range(330):
        move = autopilot.fly(game)
        game.step(Input(move.dx, move.dy))
    pilot = world_of(game).pilots[0]
    game.set_invulnerable(pilot, False)
    game.damage(pilot, 99)
    return game


def test_time_goes_on_while_another_pilot_is_alive():
    game = Game(level_with(ball(7, -5, pilot={})), carry=Carry(continues=1))
    game.damage(1, 3)
    run(game, 30)
    assert world_of(game).clock == 30
