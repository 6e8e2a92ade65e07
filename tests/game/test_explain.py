import itertools

import pytest

from tests.scenes import STATIC, ball, heard, hp, layers, make_game
from tui_shmup import Damaged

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
