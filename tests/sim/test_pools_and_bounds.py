import pytest

from tests.scenes import at, ball, heard, hp, layers, make_game, prefab, run
from tui_shmup import Damaged, Died, Released


def counts(game, name="shot"):
    pool = game.pools()[name]
    return pool.active, pool.idle, pool.peak, pool.created, pool.reused


def pooled(*actors, prewarm=1, max_size=10, **components):
    shot = prefab(ball(layer="shot", pool={"prewarm": prewarm, "max_size": max_size}, **components))
    return make_game(*actors, prefabs={"shot": shot, "plain": {}}, layers=layers(("shot", "default")))


def test_a_pool_prewarms_grows_on_demand_and_keeps_at_most_max_size_idle():
    game = pooled(prewarm=2, max_size=3)
    assert counts(game) == (0, 2, 0, 2, 0)
    shots = [game.spawn("shot", (0, 0)) for _ in range(5)]
    assert counts(game) == (5, 0, 5, 5, 0)
    for shot in shots:
        game.release(shot)
    assert counts(game) == (0, 3, 5, 5, 0)
    game.spawn("shot", (0, 0))
    assert counts(game) == (1, 2, 5, 5, 1)


def test_an_actor_with_no_pool_is_destroyed():
    game = pooled()
    game.release(game.spawn("plain", (0, 0)))
    assert (game.ids(), list(game.pools())) == ([], ["shot"])


def test_an_id_is_never_used_again():
    game, ids = pooled(), []
    for _ in range(5):
        ids.append(game.spawn("shot", (0, 0)))
        game.release(ids[-1])
    assert len(set(ids)) == 5
    assert counts(game)[3] == 1


def test_a_stale_id_cannot_reach_the_next_actor_in_its_slot():
    game = pooled(health={"max": 2})
    old = game.spawn("shot", (0, 0))
    game.release(old)
    new = game.spawn("shot", (1, 1))
    before = game.inspect(new)
    for command in (game.damage, game.heal, game.set_max_health, game.set_invulnerable):
        command(old, 1)
    game.set_collider_enabled(old, False)
    game.move(old, (5, 5))
    game.release(old)
    assert (game.inspect(old), game.inspect(new)) == (None, before)


def test_a_double_release_does_not_lend_one_slot_twice():
    game = pooled()
    events, shot = heard(game, Released), game.spawn("shot", (0, 0))
    game.release(shot)
    game.release(shot)
    first, second = game.spawn("shot", (1, 0)), game.spawn("shot", (2, 0))
    assert (len(events), at(game, first), at(game, second)) == (1, (1, 0), (2, 0))
    assert counts(game) == (2, 0, 2, 2, 1)


def test_a_reused_enemy_is_full_vulnerable_and_as_its_prefab_says():
    game = pooled(health={"max": 2, "grace": 5})
    old = game.spawn("shot", (0, 0), velocity=(3, 3))
    game.set_max_health(old, 9)
    game.damage(old, 1)
    game.set_invulnerable(old, True)
    game.set_collider_enabled(old, False)
    game.release(old)
    new = game.inspect(game.spawn("shot", (0, 0)))
    assert (new.health.current, new.health.max, new.health.invulnerable) == (2, 2, False)
    assert (new.collider_enabled, new.velocity) == (True, (0, 0))


def test_a_reused_bullet_can_hit():
    game = pooled(ball(health={"max": 5}), damage_on_contact={})
    for _ in range(3):
        game.spawn("shot", (0, 0))
        game.step()
    assert (hp(game, 1), counts(game)[3:]) == (2, (1, 2))


def test_an_old_timer_does_not_kill_a_reused_bullet():
    fuse = """<bulletml><action label="top"><fire><speed>0</speed>
        <bullet><action><wait>20</wait><vanish/></action></bullet></fire></action></bulletml>"""
    emitter = {"pattern": {"file": "fuse.xml", "bullet": "shot"}}
    game = make_game(emitter, prefabs={"shot": {"pool": {"prewarm": 1}}}, files={"fuse.xml": fuse})
    run(game, 10)
    game.release(2)
    reused = game.spawn("shot", (0, 0))
    run(game, 60)
    assert counts(game)[3:] == (1, 1)
    assert game.ids() == [1, reused]


def test_releasing_an_actor_releases_its_children():
    game = make_game(prefabs={"boss": {"children": [{"name": "arm", "children": [{"at": [1, 0]}]}]}})
    events, boss = heard(game, Released), game.spawn("boss", (2, 0))
    assert at(game, boss + 2) == (3, 0)
    game.release(boss)
    assert [event.reason for event in events] == ["command", "parent", "parent"]
    assert (game.ids(), game.find("arm")) == ([], None)


@pytest.mark.parametrize(("dx", "dy", "edge"), [(1, 0, 9), (-1, 0, 9), (0, 1, 8), (0, -1, 8)])
def test_a_mover_is_released_once_past_the_margin_and_that_is_no_kill(dx, dy, edge):
    game = make_game({"mover": {"velocity": [dx * 15, dy * 15], "despawn_margin": 1}, "health": {}, "score": 5})
    events = heard(game, Released, Damaged, Died)
    run(game, (edge + 1) * 4)
    assert game.ids() == [1]
    game.step()
    assert [(type(event), event.reason) for event in events] == [(Released, "left_screen")]
    assert (game.kills, game.score) == (0, 0)


@pytest.mark.parametrize("velocity", [[0, -3], [0, 0], [1, 0]])
def test_a_mover_outside_is_kept_unless_it_is_heading_away(velocity):
    game = make_game({"at": [0, 30], "mover": {"velocity": velocity}})
    run(game, 60)
    assert game.ids() == [1]
