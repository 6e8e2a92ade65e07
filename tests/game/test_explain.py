import itertools

import pytest

from tests.scenes import STATIC, ball, heard, hp, layers, make_game, run
from tui_shmup import Damaged, Fired, Game, Input, load_level

RAM = ball(name="ram", layer="a", damage_on_contact={"release_self_on_hit": False})
SHIP = ball(0.5, 0, name="ship", layer="b", health={"max": 3, "remove_on_death": False})


def duel(ram=RAM, ship=SHIP, *others):
    return make_game(ram, ship, *others, layers=layers(("a", "b")))


def without(actor, key):
    return {name: value for name, value in actor.items() if name != key}


def after(game, *changes):
    for change in changes:
        change(game)
    return game


def step(game):
    game.step()


def shield(game):
    game.set_invulnerable(2, True)


FAULTS = {
    "layers": lambda game: game.set_layers_collide("a", "b", False),
    "collider": lambda game: game.set_collider_enabled(1, False),
    "position": lambda game: game.move(2, (3.5, 0)),
    "health": shield,
}
CASES = [
    (lambda: after(duel(), FAULTS["layers"]), "layers", 'Add ["a", "b"] to layers.collide'),
    (lambda: duel(ship=without(SHIP, "collider")), "collider", "the collider of ship: it is missing"),
    (lambda: after(duel(), FAULTS["collider"]), "collider", "the collider of ram: it is disabled"),
    (lambda: duel(ship=SHIP | {"collider": SHIP["collider"] | {"hurtbox": False}}), "collider", "no hurtbox"),
    (lambda: duel(RAM | {"body": STATIC}, SHIP | {"body": STATIC}), "bodies", "ram is solid on a, with a static body"),
    (lambda: after(duel(), FAULTS["position"]), "position", "the gap is 2.5 units"),
    (lambda: duel(without(RAM, "damage_on_contact")), "damage", "the DamageOnContact of ram: it has none"),
    (lambda: duel(RAM | {"damage_on_contact": {"damage": 0}}), "damage", "its damage is 0"),
    (lambda: after(duel(), step), "damage", "already spent on this overlap: it hit"),
    (lambda: after(duel(), step, shield), "damage", "already spent on this overlap: it hit"),
    (lambda: after(duel(), shield, step, lambda game: game.set_invulnerable(2, False)), "damage", "did no harm"),
    (lambda: after(duel(ship=without(SHIP, "health")), step), "health", "the Health of ship: it has none"),
    (lambda: after(duel(), lambda game: game.damage(2, 3)), "health", "it is dead"),
    (lambda: after(duel(), shield, step), "health", "it is invulnerable."),
    (
        lambda: after(duel(ship=SHIP | {"health": {"max": 3, "grace": 2}}), lambda game: game.damage(2, 1)),
        "health",
        "2.00 s more, by grace",
    ),
    (duel, None, "ram takes 1 HP from ship"),
    (
        lambda: duel(RAM, without(SHIP, "health") | {"parent": "hull"}, {"name": "hull", "health": {}}),
        None,
        "from hull",
    ),
]


@pytest.mark.parametrize(("make", "cause", "words"), CASES, ids=[words for _, _, words in CASES])
def test_each_cause_is_named_and_the_next_tick_bears_it_out(make, cause, words):
    game = make()
    before, explanation = game.checksum(), game.explain(1, 2)
    assert (explanation.cause, game.checksum()) == (cause, before)
    assert words in str(explanation)
    hits = heard(game, Damaged)
    game.step()
    assert bool(hits) == (cause is None)


@pytest.mark.parametrize(("first", "second"), list(itertools.combinations(FAULTS, 2)))
def test_the_first_cause_in_order_wins(first, second):
    assert after(duel(), FAULTS[second], FAULTS[first]).explain(1, 2).cause == first


def test_a_repeating_hit_is_never_spent():
    game = after(duel(RAM | {"damage_on_contact": {"release_self_on_hit": False, "interval": 0.05}}), step, step)
    assert "again in 2 ticks" in str(game.explain(1, 2))
    assert hp(after(game, step, step), 2) == 1


def test_an_actor_that_is_gone_or_asked_about_itself_has_an_answer():
    game = make_game(ball(), ball())
    game.release(2)
    assert (game.explain(1, 2).cause, game.explain(1, 1).cause) == ("collider", "collider")
    assert "gone" in str(game.explain(1, 2))


def test_every_failing_check_is_listed_in_order():
    game = after(duel(), lambda game: game.set_damage(1, 0), *reversed(FAULTS.values()))
    explanation = game.explain(1, 2)
    assert explanation.causes == ("layers", "collider", "position", "damage", "health")
    assert str(explanation).count("because of") == 5


# Each way to break the hit in the lesson, with its causes.
LESSON_FAULTS = {
    "nothing": (lambda game, laser, insect: None, ()),
    "layers": (lambda game, laser, insect: game.set_layers_collide("PlayerProjectile", "Enemy", False), ("layers",)),
    "wrong layer": (lambda game, laser, insect: game.set_layer(laser, "default"), ("layers",)),
    "collider": (lambda game, laser, insect: game.set_collider_enabled(insect, False), ("collider",)),
    "no damage": (lambda game, laser, insect: game.set_damage(laser, 0), ("damage",)),
    "invulnerable": (lambda game, laser, insect: game.set_invulnerable(insect, True), ("health",)),
}


@pytest.mark.parametrize("fault", LESSON_FAULTS)
def test_each_way_to_break_the_lessons_hit_is_named_as_the_laser_flies_and_when_it_arrives(fault):
    change, causes = LESSON_FAULTS[fault]
    game = Game(load_level("lesson"))
    shots = heard(game, Fired)
    game.step(Input(fire=True))
    laser, insect = shots[0].projectiles[0], game.find("middle")
    change(game, laser, insect)
    while "position" in (found := game.explain(laser, insect).causes):
        assert set(found) == {"position", *causes}
        game.step()
    assert (found, hp(game, insect)) == (causes, 2 if causes else 1)


def shoot(target, *others, damage=1, **effect):
    """Play until a shot, with the id 1, has been consumed by the actor with the id 2."""
    shot = ball(0, -4, 0.2, name="shot", velocity=[0, 10], damage_on_contact={"damage": damage} | effect)
    game = make_game(shot, target, *others)
    run(game, 40)
    assert game.inspect(1) is None
    return game


def test_a_shot_spent_without_damage_is_explained_by_its_contact_in_copies_too():
    explanation = shoot(ball(name="foe", health={"max": 2}), damage=0).copy().explain(1, 2)
    assert explanation.causes == ("damage",)
    assert "its damage is 0" in str(explanation)
    assert "shot touched foe at tick 20" in str(explanation)


def test_a_shot_that_killed_is_explained_though_both_are_gone():
    explanation = shoot(ball(name="foe", health={})).explain(1, 2)
    assert (explanation.cause, "It took 1 HP from foe" in str(explanation)) == (None, True)


def test_a_spent_shot_is_explained_for_the_hurtbox_and_for_its_owner_alone():
    game = shoot(ball(parent="hull"), {"name": "hull", "health": {}}, ball(5, 5), damage=0)
    assert [game.explain(1, target).causes for target in (2, 3, 4)] == [("damage",), ("damage",), ("collider",)]


def test_a_shot_stopped_by_a_wall_says_that_the_wall_has_no_health():
    assert shoot(ball(body=STATIC), stops_at_walls=True).explain(1, 2).causes == ("health",)


def test_a_fast_attacker_that_passed_through_is_not_said_to_have_missed():
    ram = RAM | {"at": [0.5, -5], "mover": {"velocity": [0, 600]}}
    assert after(duel(ram), shield, step).explain(1, 2).causes == ("health",)
