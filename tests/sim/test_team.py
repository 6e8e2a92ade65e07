"""Two pilots: rescues, one continue for both, absence, shared attention and fair drops."""

import pytest

from tui_shmup import Carry, Fired, Game, Input, load_level, load_replay
from tui_shmup.game.game import hud_of, world_of

LEVEL = """
format = 1
ships = ["ship"]
layers = { names = ["Player", "Shot", "Item"], collide = [["Player", "Shot"], ["Player", "Item"]] }
actors = [{ name = "player", prefab = "ship", at = [-1, -5] }]

[prefabs]
ship = { pilot.max_power = 9, health.max = 3, collider = { layer = "Player", circle = 0.2 } }
shot = { collider = { layer = "Shot", circle = 0.3 }, damage_on_contact.damage = 1 }
power = { collider = { layer = "Item", circle = 0.3 }, pickup.power = 1 }
gem = { collider = { layer = "Item", circle = 0.3 }, pickup.score = 5 }
carrier = { health = { max = 1, remove_on_death = true }, drops = [{ prefab = "power" }] }
miner = { health = { max = 1, remove_on_death = true }, drops = [{ prefab = "gem" }] }
bullet = {}
gunner = { pattern = { file = "aim.xml", bullet = "bullet" }, children = [{ name = "barrel" }] }
attack = {}
boss = { health.max = 100, boss = { title = "Boss", phases = [{ name = "One", attack = "attack" }] } }
"""
AIM = """<bulletml><action label="top"><repeat><times>99</times><action>
<fire><direction type="aim">0</direction><bullet/></fire><wait>60</wait></action></repeat></action></bulletml>"""
STILL, AWAY, BOMB = Input(), Input(away=True), Input(bomb=True)


@pytest.fixture(scope="module")
def level(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    (folder / "aim.xml").write_text(AIM)
    (folder / "team.toml").write_text(LEVEL)
    return load_level(folder / "team.toml")


def team(level, continues=0):
    game = Game(level, ships=["ship", "ship"], carry=Carry(score=500, continues=continues))
    game.move(game.pilots[1], (5, -5))
    return game, *game.pilots


def run(game, ticks, *inputs):
    for _ in range(ticks):
        game.step(*inputs)


def hit_points(game):
    return [game.inspect(pilot).health.current for pilot in game.pilots]


@pytest.mark.parametrize(("repair", "next_hit_points"), [(0, [1, 1]), (1, [1, 2]), (2, [2, 3])])
def test_a_pilot_who_is_down_at_the_clear_goes_on_with_no_more_hp_than_a_survivor(
    level, tmp_path, repair, next_hit_points
):
    (tmp_path / "aim.xml").write_text(AIM)
    (tmp_path / "short.toml").write_text(f"goal.survive = 0.1\ntally.repair = {repair}\n{LEVEL}")
    game, first, second = team(load_level(tmp_path / "short.toml"))
    game.damage(first, 9)
    game.damage(second, 2)
    run(game, 10)
    assert hit_points(Game(level, ships=["ship", "ship"], carry=game.carry())) == next_hit_points


def test_one_pilot_down_is_offered_no_continue_and_cannot_wipe_the_score(level):
    game, first, _ = team(level, continues=3)
    game.damage(first, 9)
    run(game, 700, BOMB, STILL)
    assert (game.score, game.carry().continues, game.outcome, hit_points(game)) == (500, 3, "playing", [0, 3])
    assert not any(pilot.continue_in for pilot in hud_of(game).pilots)


@pytest.mark.parametrize("inputs", [(BOMB, STILL), (STILL, BOMB), (BOMB, BOMB)])
def test_one_continue_brings_both_back_whoever_takes_it(level, inputs):
    game, first, second = team(level, continues=3)
    game.damage(first, 9)
    run(game, 700)
    game.damage(second, 9)
    run(game, 100, *inputs)
    assert (game.score, game.carry().continues, hit_points(game)) == (0, 2, [3, 3])


@pytest.mark.parametrize(("continues", "ticks"), [(0, 0), (1, 600)])
def test_the_run_is_lost_when_both_are_down_and_nobody_continues(level, continues, ticks):
    game, first, second = team(level, continues)
    game.damage(first, 9)
    game.damage(second, 9)
    while game.outcome == "playing" and game.tick < 999:
        game.step()
    assert (game.outcome, game.tick) == ("lost", ticks)


def test_staying_beside_a_partner_who_is_down_rescues_them_and_takes_longer_each_time(level):
    game, first, second = team(level)
    game.move(second, (0, -5))
    took = []
    for _ in range(2):
        game.set_invulnerable(first, False)
        game.damage(first, 9)
        began = game.tick
        while hit_points(game) != [1, 3] and game.tick < 999:
            game.step()
        took.append(game.tick - began)
    assert took == [90, 135]


def test_a_rescue_runs_back_while_the_partner_is_elsewhere(level):
    game, first, second = team(level)
    game.damage(first, 9)
    for x in (0, 5, 0):
        game.move(second, (x, -5))
        run(game, 80)
    assert hit_points(game) == [0, 3]


def test_a_ship_that_is_away_touches_nothing_obeys_nothing_and_returns_to_its_partner(level):
    game, first, second = team(level)
    run(game, 1, STILL, AWAY)
    shot, gem = game.spawn("shot", (5, -5)), game.spawn("gem", (5, -5))
    run(game, 200, STILL, Input(dx=1, away=True))
    assert (hit_points(game), game.inspect(second).at) == ([3, 3], (5, -5))
    assert game.inspect(shot) and game.inspect(gem)
    run(game, 1, STILL, STILL)
    assert game.inspect(second).at == game.inspect(first).at
    run(game, 130)
    game.move(second, (5, -5))
    run(game, 1)
    assert hit_points(game) == [3, 2]


@pytest.mark.parametrize(("absence", "outcome"), [(200, "playing"), (400, "lost")])
def test_a_run_waits_briefly_for_an_absent_partner_when_the_other_goes_down(level, absence, outcome):
    game, first, _ = team(level)
    game.damage(first, 9)
    run(game, absence, STILL, AWAY)
    run(game, 400, STILL, STILL)
    assert game.outcome == outcome


def test_both_being_away_after_a_rescue_is_no_loss(level):
    game, first, second = team(level)
    game.move(second, (0, -5))
    game.damage(first, 9)
    run(game, 100)
    run(game, 400, AWAY, AWAY)
    assert game.outcome == "playing"


def shots_to_the_right(game, ticks, *inputs):
    sides = []
    game.on(Fired, lambda event: sides.append(event.projectiles[0]))
    result = []
    for _ in range(ticks):
        waiting = list(sides)
        sides.clear()
        game.step(*inputs)
        result += [game.inspect(bullet).velocity[0] > 0 for bullet in waiting]
    return result


def test_aimed_fire_is_shared_however_near_one_pilot_is(level):
    game, *_ = team(level)
    for _ in range(8):
        game.spawn("gunner", (0, 0))
    assert 3 <= sum(shots_to_the_right(game, 10)) <= 5

    game, *_ = team(level)
    game.spawn("gunner", (0, 0))
    assert sum(shots_to_the_right(game, 355)) == 3


def test_nothing_aims_at_a_pilot_who_is_away(level):
    game, *_ = team(level)
    game.spawn("gunner", (0, 0))
    assert shots_to_the_right(game, 355, STILL, AWAY) == [False] * 6


@pytest.mark.parametrize("takers", [(0, 0), (0, 1), (1, 1)])
def test_each_pilot_gets_one_of_a_dropped_pair_whoever_picks_them_up(level, takers):
    game, *pilots = team(level)
    game.damage(game.spawn("carrier", (0, 3)), 1)
    for taker, at in zip(takers, game.actors(prefab="power").at.tolist(), strict=True):
        game.move(pilots[taker], at)
        game.step()
    assert game.carry().power == (2, 2)


def test_points_are_not_doubled_and_a_single_item_goes_to_its_taker(level):
    game, *_ = team(level)
    game.damage(game.spawn("miner", (0, 3)), 1)
    game.spawn("power", (5, -5))
    game.step()
    assert (len(game.actors(prefab="gem").ids), game.carry().power) == (1, (1, 2))


@pytest.mark.parametrize(("ships", "hp"), [(["ship"], 100), (["ship", "ship"], 170)])
def test_a_boss_is_tougher_for_two(level, ships, hp):
    game = Game(level, ships=ships)
    assert game.inspect(game.spawn("boss", (0, 4))).health.max == hp


def test_absence_is_in_the_replay_and_in_a_copy(level, tmp_path):
    game, *_ = team(level)
    run(game, 100, STILL, AWAY)
    twin = game.copy()
    for one in (game, twin):
        run(one, 100, STILL, AWAY)
        run(one, 5, STILL, STILL)
    game.replay().save(tmp_path / "two.replay")
    replay = load_replay(tmp_path / "two.replay")
    assert replay.inputs_of(1)[0].away
    assert replay.play().checksum() == game.checksum() == twin.checksum()


def test_scrolling_terrain_does_not_carry_a_wreck_out_of_the_partners_reach(tmp_path):
    (tmp_path / "cave.toml").write_text("""
format = 1
ships = ["ship"]
camera.scroll = [0, 6]
layers = { names = ["Player", "Wall"], collide = [["Player", "Wall"]] }
actors = [
  { name = "player", prefab = "ship", at = [-5, -5] },
  { at = [5, -3], body.kind = "static", collider = { layer = "Wall", box = [6, 1], trigger = false } },
]
[prefabs.ship]
pilot = {}
health.max = 3
body.kind = "dynamic"
collider = { layer = "Player", circle = 0.2, trigger = false }
""")
    game, _, second = team(load_level(tmp_path / "cave.toml"))
    game.damage(second, 3)
    run(game, 120)
    world = world_of(game)
    assert world.on_screen(world.slot_of[second])


def test_a_rescue_that_is_cut_short_by_the_rescuers_death_shows_no_progress(level):
    game, first, second = team(level, continues=1)
    game.damage(second, 3)
    game.move(first, (5, -5))
    run(game, 30)
    game.damage(first, 3)
    run(game, 2)
    assert world_of(game).team.rescue_ticks == 0
