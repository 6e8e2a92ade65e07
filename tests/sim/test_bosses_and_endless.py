import pytest

from tests.scenes import at, heard, hp, make_level, run
from tui_shmup import ContentError, Game, Released, Spawned
from tui_shmup.game.game import hud_of
from tui_shmup.play.modes.campaign import boss_phases

PHASES = [{"name": "One", "attack": "gun", "score": 70}, {"name": "Two", "attack": "ram", "share": 3}]
STAGE = make_level(
    {"pilot": {}},
    camera={"scroll": [0, 6]},
    waves=[{"prefab": "foe"}, {"time": 4, "prefab": "chief", "name": "chief"}, {"time": 5, "prefab": "foe"}],
    prefabs={
        "chief": {"health": {"max": 100}, "boss": {"title": "Chief", "phases": PHASES, "entrance": 1, "pause": 0.5}},
        "gun": {"pattern": {"file": "p.xml", "bullet": "shot"}},
        **{name: {} for name in ("ram", "foe", "shot")},
    },
    files={"p.xml": '<bulletml><action label="top"><fire><speed>0</speed><bullet/></fire></action></bulletml>'},
)


def hud(game):
    return hud_of(game)


def prefabs(game):
    return [game.inspect(actor).prefab for actor in game.ids()[1:]]


def fighting():
    game = Game(STAGE)
    run(game, 310)
    return game, game.find("chief")


def test_a_boss_is_announced_and_arrives_harmless_and_invulnerable():
    game = Game(STAGE)
    run(game, 59)
    assert hud(game).warning is None
    game.step()
    assert hud(game).warning == "Chief"
    run(game, 239)
    game.damage(game.find("chief"), 50)
    assert (hud(game).warning, hud(game).boss.hp, prefabs(game)) == (None, 1, ["foe", "chief"])


def test_a_phase_ends_with_its_share_of_the_hp_and_takes_its_bullets_along():
    game, chief = fighting()
    game.damage(chief, 24)
    game.step()
    assert (hud(game).boss.phase, hud(game).boss.hp) == (0, 0.76)
    events = heard(game, Released)
    game.damage(chief, 1)
    game.step()
    assert [(event.prefab, event.reason) for event in events] == [("gun", "parent"), ("shot", "cancelled")]
    assert (hud(game).boss.phase, game.score, game.inspect(chief).health.invulnerable) == (1, 70, True)
    run(game, 30)
    assert prefabs(game) == ["foe", "chief", "ram"]


def test_the_clock_and_the_camera_wait_for_the_fight():
    game, chief = fighting()
    before = at(game, 1)
    run(game, 200)
    assert (at(game, 1), prefabs(game).count("foe")) == (before, 1)
    game.damage(chief, 100)
    run(game, 62)
    assert (at(game, 1)[1] > before[1] + 5, prefabs(game), hud(game).boss) == (True, ["foe", "foe"], None)


def test_practice_starts_at_a_bosss_phase_and_its_replay_verifies():
    first, second = boss_phases(STAGE)
    assert (first.name, second.name, second.title) == ("One", "Two", "Chief")
    game = Game(STAGE, start=second.start)
    assert at(game, 1) == (0, 18)
    run(game, 130)
    assert (prefabs(game), hp(game, game.find("chief")), game.score) == (["chief", "ram"], 75, 0)
    assert game.replay().play().checksum() == game.checksum()


@pytest.mark.parametrize(("difficulty", "count"), [("normal", 1), ("hard", 2)])
def test_a_wave_can_need_a_rank(difficulty, count):
    game = Game(make_level(waves=[{}, {"min_rank": 0.7}]), difficulty=difficulty)
    game.step()
    assert len(game.ids()) == count


def endless_order(seed):
    waves = [{"group": name, "name": name, "lifetime": 0, "min_rank": 0.9 * (name == "z")} for name in "abcz"]
    game = Game(make_level(waves=waves, endless={"pause": 0.1, "rank_step": 0.02}), seed=seed)
    events = heard(game, Spawned)
    run(game, 400)
    return "".join(event.name for event in events)


def test_endless_play_mixes_its_groups_by_the_seed_as_the_rank_rises():
    order = endless_order(1)
    assert order == endless_order(1) != endless_order(2)
    assert (set(order[:20]), set(order)) == (set("abc"), set("abcz"))
    assert not any(name * 2 in order for name in "abcz")


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"waves": [{"group": "a"}]}, "groups are for endless play"),
        ({"endless": {}}, "needs waves that have a group"),
        ({"prefabs": {"gun": {"boss": {"title": "T", "phases": PHASES[:1]}}}}, "boss needs health"),
        ({"waves": [{"path": {"points": [[1, 1]], "wait_at": 2}}]}, "there are only 1"),
    ],
)
def test_keys_that_need_another_say_so(tables, cause):
    with pytest.raises(ContentError, match=cause):
        make_level(**tables)
