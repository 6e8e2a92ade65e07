import pytest

from tests.scenes import STATIC, ball, block, heard, hp, kinds_of, layers, make_game, run
from tui_shmup import CollisionEnter, Damaged, Died, HealthChanged, Released, Spawned

HEALTH_EVENTS = (HealthChanged, Damaged, Died, Released)
LAYERS = layers(("shot", "default"))


def target(x=0, y=0, most=2, *, stays=False, **components):
    return ball(x, y, health={"max": most, "remove_on_death": not stays}, **components)


def bullet(x=0, y=0, *, velocity=None, **effect):
    return ball(x, y, 0.1, layer="shot", velocity=velocity, damage_on_contact=effect)


def range_with(*actors):
    return make_game(*actors, layers=LAYERS)


def test_every_spawn_is_full_and_vulnerable_and_reports_its_health():
    game = make_game(prefabs={"foe": {"health": {"max": 4}}})
    events = heard(game, Spawned, HealthChanged)
    health = game.inspect(game.spawn("foe", (0, 0))).health
    assert (health.current, health.max, health.dead, health.invulnerable, health.remove_on_death) == (
        4,
        4,
        False,
        False,
        True,
    )
    assert kinds_of(events) == ["Spawned", "HealthChanged"]
    assert (events[1].current, events[1].max) == (4, 4)


def test_a_fatal_hit_reports_change_damage_death_and_release_in_that_order():
    game = range_with(target())
    events = heard(game, *HEALTH_EVENTS)
    game.damage(1, 5)
    assert kinds_of(events) == ["HealthChanged", "Damaged", "Died", "Released"]
    assert (events[1].amount, events[1].current, events[3].reason) == (5, 0, "died")
    assert game.inspect(1) is None


@pytest.mark.parametrize(
    ("prepare", "amount"),
    [
        (lambda g: g.damage(1, 2), 1),
        (lambda g: g.set_invulnerable(1, True), 1),
        (lambda g: None, 0),
        (lambda g: None, -3),
    ],
    ids=["dead", "invulnerable", "zero", "negative"],
)
def test_damage_does_nothing(prepare, amount):
    game = range_with(target(stays=True))
    prepare(game)
    before, events = game.inspect(1), heard(game, *HEALTH_EVENTS)
    game.damage(1, amount)
    assert (game.inspect(1), events) == (before, [])


def test_healing_stops_at_max():
    game = range_with(target(most=5))
    game.damage(1, 2)
    events = heard(game, HealthChanged)
    game.heal(1, 1)
    game.heal(1, 9)
    assert [event.current for event in events] == [4, 5]


def test_healing_does_nothing_to_the_dead_or_when_not_positive():
    game = range_with(target(stays=True), target(5, 0))
    game.damage(1, 2)
    game.damage(2, 1)
    events = heard(game, HealthChanged)
    for actor, amount in ((1, 1), (2, 0), (2, -1)):
        game.heal(actor, amount)
    assert (hp(game, 1), hp(game, 2), events) == (0, 1, [])


@pytest.mark.parametrize(("asked", "got"), [(7, 7), (0, 1), (-4, 1)])
def test_setting_the_maximum_clamps_it_and_refills_the_dead_too(asked, got):
    game = range_with(target(stays=True))
    game.damage(1, 2)
    events = heard(game, HealthChanged)
    game.set_max_health(1, asked)
    assert [(event.current, event.max) for event in events] == [(got, got)]
    assert not game.inspect(1).health.dead


def test_a_ram_costs_once_and_again_only_after_parting():
    game = range_with(target(most=3), bullet(release_self_on_hit=False))
    run(game, 30)
    assert hp(game, 1) == 2
    for place in ((5, 0), (0, 0)):
        game.move(2, place)
        game.step()
    assert hp(game, 1) == 1


def test_a_hit_lands_on_the_nearest_health_up_the_hierarchy():
    hull, wing = {"name": "hull", "health": {"max": 9}}, {"name": "wing", "parent": "hull", "health": {"max": 9}}
    game = range_with(hull, wing, ball(parent="wing"), bullet(damage=2))
    events = heard(game, Damaged)
    game.step()
    assert (hp(game, 1), hp(game, 2), events[0].source) == (9, 7, 4)


def test_a_target_with_no_health_is_ignored():
    game = range_with(ball(), bullet())
    game.step()
    assert game.ids() == [1, 2]


def test_a_bullet_is_consumed_before_the_damage_is_dealt():
    game = range_with(target(), bullet())
    events = heard(game, *HEALTH_EVENTS)
    game.step()
    assert kinds_of(events) == ["Released", "HealthChanged", "Damaged"]
    assert (events[0].target, events[0].reason) == (2, "consumed")


def test_bullet_over_two_enemies_hurts_the_one_with_the_lowest_id():
    game = range_with(target(0.3, 0), target(-0.3, 0), bullet(0, -2, velocity=[0, 12]))
    events = heard(game, Released)
    run(game, 20)
    assert (hp(game, 1), hp(game, 2), len(events)) == (1, 2, 1)


def test_bullet_through_two_enemies_hurts_the_first_struck():
    game = range_with(target(0, 3), target(0, 0), bullet(0, -2, velocity=[0, 300]))
    game.step()
    assert (hp(game, 1), hp(game, 2)) == (2, 1)


def test_an_invulnerable_target_consumes_a_bullet():
    game = range_with(target(), bullet())
    game.set_invulnerable(1, True)
    game.step()
    assert (game.ids(), hp(game, 1)) == ([1], 2)


@pytest.mark.parametrize("stays", [True, False])
def test_a_dead_target_consumes_no_bullet(stays):
    game = range_with(target(most=1, stays=stays), bullet(), bullet())
    game.step()
    assert (game.inspect(2), game.inspect(3) is not None) == (None, True)


def test_two_rams_that_kill_each_other_both_die():
    ram = target(most=1, score=5, damage_on_contact={"release_self_on_hit": False})
    game = make_game(ram, ram)
    game.step()
    assert (game.ids(), game.kills, game.score) == ([], 2, 10)


def test_a_collider_that_is_no_hurtbox_reports_contacts_and_nothing_else():
    ring = {"parent": "ship", "collider": {"circle": 2, "hurtbox": False}}
    game = range_with({"name": "ship", "health": {"max": 2}}, ring, bullet(1, 0))
    events = heard(game, CollisionEnter, actor=1)
    game.step()
    assert (len(events), hp(game, 1), game.ids()) == (1, 2, [1, 2, 3])


def test_only_the_death_of_an_actor_with_a_score_is_a_kill():
    game = range_with(target(), target(3, 0, score=0), target(6, 0, score=25), target(-3, 0, score=100))
    for actor in (1, 2, 3):
        game.damage(actor, 2)
    game.release(4)
    assert (game.kills, game.score) == (2, 25)


def test_there_is_no_grace_unless_a_level_asks():
    game = range_with(target(most=3), bullet(), bullet())
    game.step()
    assert hp(game, 1) == 1


def test_grace_protects_for_its_time_after_a_hit():
    game = range_with(ball(health={"max": 3, "grace": 0.5}), bullet(), bullet())
    run(game, 30)
    assert (hp(game, 1), game.inspect(1).health.invulnerable) == (2, True)
    game.step()
    game.damage(1, 1)
    assert hp(game, 1) == 1


@pytest.mark.parametrize(("stops", "left"), [(False, 1), (True, 2)])
def test_bullets_stop_at_walls_only_if_a_level_asks(stops, left):
    game = range_with(
        target(0, 2), block(0, 0, 4, 0.05, body=STATIC), bullet(0, -2, velocity=[0, 300], stops_at_walls=stops)
    )
    events = heard(game, Released)
    game.step()
    assert (hp(game, 1), events[0].reason) == (left, "hit_wall" if stops else "consumed")


def test_a_trigger_is_no_wall():
    game = range_with(block(0, 0, 4, 1), bullet(stops_at_walls=True))
    game.step()
    assert game.ids() == [1, 2]
