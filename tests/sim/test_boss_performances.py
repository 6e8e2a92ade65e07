"""Captures, time-outs, moves, transformations and staged deaths."""

import pytest
from pytest import approx

from tests.scenes import at, ball, heard, hp, layers, make_level, prefab, run
from tui_shmup import Carry, ContentError, CuePlayed, Game, Input, PhaseEnded, PhaseStarted, Released, Scored, Start
from tui_shmup.game.game import world_of

PILOT, BOSS = 1, 2
STREAM = """<bulletml><action label="top"><repeat><times>999</times><action>
<fire><direction type="absolute">0</direction><speed>0</speed><bullet/></fire><wait>10</wait>
</action></repeat></action></bulletml>"""
PREFABS = {
    "idle": {},
    "gun": {"pattern": {"file": "p.xml", "bullet": "shot"}},
    "shot": {"damage_on_contact": {}},
    "gift": prefab(ball(pickup={"score": 5})),
    "egg": {"health": {}, "score": 40, "drops": [{"prefab": "gift"}]},
}
SPRITES = {name: {"palette": {"x": "#808080"}, "frames": ["x"]} for name in ("whole", "broken")}


def level_with(first=None, second=None, *, chief=None, tables=None, **boss):
    """The boss has 100 HP and two phases, and each wait is six ticks."""
    phases = [
        {"name": "One", "attack": "idle", "score": 70} | (first or {}),
        {"name": "Two", "attack": "idle"} | (second or {}),
    ]
    boss = {"title": "Chief", "phases": phases, "entrance": 0.1, "pause": 0.1} | boss
    chief = prefab(ball(layer="foe", health={"max": 100}, score=900, boss=boss)) | (chief or {})
    return make_level(
        ball(2, -5, 0.1, pilot={}, health={"max": 3}, bomb={"blast": "idle", "safe": 0}),
        {"prefab": "chief", "at": [0, 5]},
        layers=layers(("foe", "default")),
        prefabs=PREFABS | {"chief": chief},
        sprites=SPRITES,
        goal={"defeat": "chief"},
        files={"p.xml": STREAM},
        **(tables or {}),
    )


def attacking(*arguments, **keys):
    game = Game(level_with(*arguments, **keys))
    run(game, 6)
    return game


def clear_phase(game):
    game.damage(BOSS, 50)
    game.step()


def count(game, name):
    return len(game.actors(prefab=name).ids)


def test_each_phase_is_reported_as_it_starts_and_ends_the_last_too():
    game = Game(level_with())
    events = heard(game, PhaseStarted, PhaseEnded)
    for _ in range(2):
        run(game, 6)
        clear_phase(game)
    told = [(type(event), event.tick, event.target, event.phase, event.title) for event in events]
    assert told == [
        (PhaseStarted, 6, BOSS, 0, "One"),
        (PhaseEnded, 7, BOSS, 0, "One"),
        (PhaseStarted, 13, BOSS, 1, "Two"),
        (PhaseEnded, 13, BOSS, 1, "Two"),  # with the command that wins the stage
    ]
    assert (events[-1].captured, game.outcome) == (True, "won")


@pytest.mark.parametrize("mistake", [lambda game: game.damage(PILOT, 1), lambda game: game.step(Input(bomb=True))])
def test_a_hit_or_a_bomb_forfeits_the_capture_of_that_phase_only(mistake):
    game = attacking(capture=1000)
    events = heard(game, PhaseEnded)
    mistake(game)
    clear_phase(game)
    run(game, 6)
    clear_phase(game)
    assert ([event.captured for event in events], game.score) == ([False, True], 70 + 900 + 1000)


def test_a_capture_pays_less_the_longer_it_takes():
    game = attacking(capture=1000, seconds=1)
    events = heard(game, Scored)
    run(game, 29)
    clear_phase(game)
    assert [(event.reason, event.points) for event in events] == [("phase", 70), ("capture", 550)]


def test_a_phase_that_one_hit_skips_is_reported_but_not_captured():
    game = attacking(phases=[{"name": name, "attack": "idle"} for name in "ABC"])
    events = heard(game, PhaseStarted, PhaseEnded)
    game.damage(BOSS, 90)
    run(game, 2)
    assert [(event.title, getattr(event, "captured", None)) for event in events] == [
        ("A", True),
        ("B", None),
        ("B", False),
    ]


def test_a_boss_that_is_released_is_not_captured():
    game = attacking(capture=1000)
    events = heard(game, PhaseEnded)
    game.release(BOSS)
    game.step()
    assert (events[0].captured, game.score, game.outcome) == (False, 0, "playing")


def test_every_phase_times_out_and_the_last_ends_the_fight_with_no_reward():
    chief = {"drops": [{"prefab": "gift"}], "damage_on_contact": {"release_self_on_hit": False}}
    game = attacking({"attack": "gun"}, {"seconds": 0.5}, seconds=1, capture=1000, chief=chief)
    events = heard(game, PhaseEnded)
    run(game, 60)
    assert (hp(game, BOSS), count(game, "shot")) == (50, 0)
    run(game, 40)
    game.damage(BOSS, 50)
    assert (hp(game, BOSS), game.outcome) == (50, "playing")
    run(game, 120)
    assert [(event.tick, event.timed_out, event.captured) for event in events] == [
        (66, True, False),
        (102, True, False),
    ]
    assert (game.outcome, game.score, game.kills, game.ids()) == ("won", 0, 0, [PILOT])


def test_what_a_boss_spawns_pays_a_bounded_sum_in_each_phase_and_drops_no_pickups():
    game = attacking({"score": 0}, spawn_score=100)
    for expected in (100, 200):
        for _ in range(5):
            game.damage(game.spawn("egg", (0, 0)), 1)
        assert (game.score, count(game, "gift")) == (expected, 0)
        clear_phase(game)
        run(game, 6)


def test_a_bosss_own_parts_pay_in_full():
    game = attacking(spawn_score=0, chief={"children": [{"prefab": "egg", "name": "turret"}]})
    game.damage(game.find("turret"), 1)
    assert (game.score, count(game, "gift")) == (40, 1)


def test_a_boss_flies_home_then_through_its_moves_and_over_again():
    moves = [{"to": [4, 4], "seconds": 0.5, "wait": 0.5}, {"to": [-4, 4], "via": [0, 0], "seconds": 1}]
    game = Game(level_with({"home": [0, 3], "moves": moves}, entrance=0.5))
    for ticks, place in ((30, (0, 3)), (30, (4, 4)), (30, (4, 4)), (30, (0, 0)), (30, (-4, 4)), (30, (4, 4))):
        run(game, ticks)
        assert at(game, BOSS) == approx(place, abs=0.01)


def test_an_aimed_dash_takes_aim_once_and_holds_still_and_holds_fire_through_its_warning():
    dash = {"to": [0, -5], "aim": "x", "warning": 1, "seconds": 0.5, "wait": 1, "hold_fire": True}
    game = attacking({"moves": [dash], "attack": "gun"})
    run(game, 60, Input(dx=-1))
    assert at(game, BOSS) == (0, 5)
    run(game, 30)
    assert (at(game, BOSS), count(game, "shot")) == (approx((2, -5)), 0)


def test_a_phase_with_no_moves_stops_a_boss_that_had_some():
    game = attacking({"moves": [{"to": [8, 5]}]})
    run(game, 30)
    clear_phase(game)
    place = at(game, BOSS)
    run(game, 60)
    assert at(game, BOSS) == approx(place)


def test_a_phase_transforms_the_boss_and_practice_starts_with_it_transformed():
    cues = [{"destroy": ["wing"], "attach": "idle", "name": "claw", "at": [1, 0]}]
    chief = {"sprite": "whole", "children": [{"prefab": "egg", "name": "wing"}]}
    level = level_with({"sprite": "broken", "cues": cues}, chief=chief)
    for start, reason in ((None, "destroyed"), (Start(phase=1), "vanished")):
        game = Game(level, start=start)
        events = heard(game, Released)
        game.step()
        world = world_of(game)
        assert level.blueprints[world.table.blueprint[world.slot_of[BOSS]]].spec.sprite == "broken"
        assert ([event.reason for event in events], at(game, game.find("claw")), game.score) == ([reason], (1, 5), 0)


def dying(**tables):
    death = {"seconds": 1, "wreck": "idle", "cues": [{"time": 0.5, "count": 2, "every": 0.25, "spacing": [1, 0]}]}
    game = Game(level_with(death=death), **tables)
    run(game, 6)
    game.damage(BOSS, 100)
    return game


def test_a_staged_death_plays_out_with_the_pilots_shielded_before_the_stage_is_won():
    game = dying()
    events = heard(game, CuePlayed)
    run(game, 60)
    game.damage(PILOT, 3)
    assert (game.outcome, count(game, "idle"), hp(game, PILOT), game.score) == ("playing", 1, 3, 900)
    game.step()
    assert (game.outcome, game.ids()) == ("won", [PILOT])
    assert [(event.tick, event.at, event.repeat) for event in events] == [(37, (0, 5), 0), (52, (1, 5), 1)]


@pytest.mark.parametrize(("hold_fire", "shots"), [(False, 5), (True, 0)])
def test_a_staged_death_can_pause_the_pilots_weapons_until_it_ends(hold_fire, shots):
    boss = {"title": "Chief", "phases": [{"name": "One", "attack": "idle"}], "entrance": 0}
    chief = ball(0, 5, health={}, boss=boss | {"death": {"seconds": 1, "hold_fire": hold_fire}})
    ship = {"pilot": {}, "weapon": {"projectile": "shot", "shots_per_second": 6}}
    game = Game(make_level(ship, chief, prefabs={"idle": {}, "shot": {}}))
    game.step()
    game.damage(BOSS, 100)
    game.step()
    for _ in range(50):
        game.step(Input(fire=True))
    assert count(game, "shot") == shots
    for _ in range(11):
        game.step(Input(fire=True))
    assert count(game, "shot") > shots


@pytest.mark.parametrize("continues", [0, 1])
def test_a_pilot_who_dies_with_the_boss_still_wins_after_its_death(continues):
    game = dying(carry=Carry(continues=continues))
    game.damage(PILOT, 3)
    run(game, 61)
    assert game.outcome == "won"


def test_a_copy_in_mid_dash_and_a_replay_go_the_same_way():
    game = attacking({"moves": [{"to": [0, -3], "aim": "x", "warning": 0.2}], "attack": "gun"}, seconds=1, capture=9)
    run(game, 20)
    twin = game.copy()
    for one in (game, twin):
        run(one, 130, Input(dx=1))
    assert game.checksum() == twin.checksum() == game.replay().play().checksum()


@pytest.mark.parametrize(
    ("first", "boss", "cause"),
    [
        ({"cues": [{"destroy": ["wnig"]}]}, {}, "no part is named 'wnig'"),
        ({"cues": [{"spawn": "chief"}]}, {}, "cannot bring in a boss"),
        ({"moves": [{"to": [0, 0]}], "loop_from": 1}, {}, "there are only 1"),
        ({"sprite": "borken"}, {}, "unknown sprite"),
        ({}, {"death": {"wreck": "chief"}}, "cannot be or hold a boss"),
        ({}, {"death": {"cues": [{"time": 4}]}}, "raise seconds"),
    ],
)
def test_a_script_that_cannot_work_is_refused(first, boss, cause):
    with pytest.raises(ContentError, match=cause):
        level_with(first, **boss)
