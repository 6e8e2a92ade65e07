import pytest

from tests.scenes import STATIC, ball, block, make_game, prefab
from tui_shmup import CollisionStay, Damaged
from tui_shmup.game import commands
from tui_shmup.game.actor_tree import CROWD, actor_tree
from tui_shmup.game.breakpoints import Breakpoint
from tui_shmup.game.event_log import MOST_EVENTS
from tui_shmup.game.game import world_of
from tui_shmup.game.inspection import actor_at, touched_by
from tui_shmup.game.investigation import Investigation
from tui_shmup.game.timeline import Timeline
from tui_shmup.game.transport import Transport

BULLET = ball(-3, 0, velocity=[6, 0], name="bullet", damage_on_contact={})
VICTIM = ball(name="victim", health={})


def investigate(*actors, **tables):
    return Investigation(Timeline(make_game(*actors, **tables)))


def play(investigation, ticks):
    for _ in range(ticks):
        investigation.timeline.step()


def test_an_ending_names_the_killer_the_victim_or_the_screens_edge():
    investigation = investigate(BULLET, VICTIM, {"at": [0, 9], "mover": {"velocity": [0, 6]}})
    assert investigation.absence(1) is None
    play(investigation, 30)
    assert [investigation.absence(actor).rpartition(" at tick")[0] for actor in (1, 2, 3)] == [
        "consumed, taking 1 HP from victim",
        "killed by bullet",
        "left the screen",
    ]


def test_an_ending_is_replaced_when_the_past_is_changed():
    investigation = investigate(BULLET, VICTIM)
    play(investigation, 30)
    investigation.timeline.seek(5)
    investigation.edit(commands.SetInvulnerable(2, True))
    play(investigation, 30)
    assert investigation.absence(1).startswith("consumed without doing harm")
    assert investigation.absence(2) is None


def test_the_selections_ending_outlasts_any_number_of_others():
    investigation = investigate(VICTIM, prefabs={"dot": {}})
    investigation.choose("selection", 1)
    investigation.edit(commands.Damage(1, 1))
    for _ in range(1500):
        investigation.game.release(investigation.game.spawn("dot", (0, 0)))
    assert investigation.absence(1).startswith("killed by a command")
    assert investigation.fates.ending(2) is None


def test_a_selection_from_a_dropped_future_does_not_pass_to_the_next_owner_of_its_id():
    investigation = investigate(prefabs={"dot": {}})
    play(investigation, 10)
    investigation.choose("selection", investigation.game.spawn("dot", (0, 0)))
    investigation.timeline.seek(5)
    assert investigation.absence(1) == "not spawned yet"
    play(investigation, 1)
    assert investigation.selected is None


def test_the_log_is_bounded_and_a_tick_played_twice_is_in_it_once():
    investigation = investigate(ball(), ball())
    investigation.listen([CollisionStay])
    play(investigation, MOST_EVENTS)
    investigation.timeline.seek(MOST_EVENTS - 3)
    ticks = [event.tick for event in investigation.log.newest_first(investigation.game.tick)]
    assert ticks[:5] == [MOST_EVENTS - back for back in (3, 3, 4, 4, 5)]
    assert len(investigation.log) == MOST_EVENTS


def test_seeking_over_a_breakpoint_does_not_trip_it_but_watching_does():
    investigation = investigate(BULLET, VICTIM)
    investigation.breakpoints.toggle(Breakpoint(Damaged, 2))
    play(investigation, 30)
    hit = investigation.breakpoints.take()
    transport = Transport(investigation)
    for tick in (hit.tick, hit.tick - 1):
        transport.go_to(tick)
        transport.travel(seconds=60)
        assert (investigation.game.tick, investigation.breakpoints.take()) == (tick, None)
    investigation.timeline.advance()
    assert investigation.breakpoints.take() == hit


def test_a_long_jump_is_made_in_pieces_and_the_picture_stays_until_it_ends():
    investigation = Investigation(Timeline(make_game(BULLET), budget=0))
    play(investigation, 200)
    transport, on_show = Transport(investigation), []
    transport.go_to(100)
    while transport.destination is not None:
        on_show.append(investigation.game.tick)
        transport.travel(seconds=-1)
    assert (len(on_show) > 10, set(on_show), investigation.game.tick) == (True, {200}, 100)


def test_the_tree_puts_children_after_parents_and_groups_crowds():
    game = make_game(
        {"name": "a"}, {"name": "b"}, {"name": "arm", "parent": "a"}, {"parent": "arm"}, prefabs={"dot": prefab(ball())}
    )
    dots = [game.spawn("dot", (0, 0)) for _ in range(CROWD + 1)]
    tree = actor_tree(world_of(game))
    assert tree.ids.tolist() == [game.find("a"), game.find("arm"), 4, game.find("b")]
    assert [(group.prefab, group.ids.tolist()) for group in tree.groups] == [("dot", dots)]


@pytest.mark.parametrize(("wanted", "ids"), [("ARM", [2]), ("default", [1]), ("#2", [2]), ("#x", []), ("", [1, 2])])
def test_the_tree_is_filtered_by_name_layer_or_id(wanted, ids):
    game = make_game(ball(name="body"), {"name": "arm", "parent": "body"})
    assert actor_tree(world_of(game), wanted).ids.tolist() == ids


def test_picking_goes_by_shape_and_prefers_a_small_actor_to_the_large_one_behind_it():
    world = world_of(make_game(block(0, 0, 16, 2, body=STATIC), ball(3, 0, 0.1), {"at": [0, 5]}))
    points = [(-7, 0.5), (3.2, 0), (0.2, 5), (5, 4)]
    assert [actor_at(world, point) for point in points] == [1, 2, 3, None]


def test_an_actors_contacts_are_found_whichever_has_the_lower_id():
    game = make_game(ball(-0.8), ball(), ball(0.8))
    game.step()
    assert [touched_by(world_of(game), actor).tolist() for actor in (1, 2, 3)] == [[2], [1, 3], [2]]
