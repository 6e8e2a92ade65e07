import pytest

from tests.scenes import STATIC, ball, block, make_game, prefab
from tui_shmup import CollisionStay, Damaged
from tui_shmup.game import commands
from tui_shmup.game.debug.actor_tree import MOST_UNGROUPED, actor_tree
from tui_shmup.game.debug.breakpoints import Breakpoint
from tui_shmup.game.debug.debugger import Debugger
from tui_shmup.game.debug.event_log import MOST_EVENTS
from tui_shmup.game.debug.inspection import actor_at
from tui_shmup.game.game import run_command, world_of
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.sessions.playback import Playback
from tui_shmup.play.sessions.session import Session
from tui_shmup.ui.debugger.state import DebuggerState

BULLET = ball(-3, 0, velocity=[6, 0], name="bullet", damage_on_contact={})
VICTIM = ball(name="victim", health={})


def debugger_for(*actors, **tables):
    return Debugger(Timeline(make_game(*actors, **tables)))


def play(debugger, ticks):
    for _ in range(ticks):
        debugger.timeline.step()


def test_an_ending_names_the_killer_the_victim_or_the_screens_edge():
    debugger = debugger_for(BULLET, VICTIM, {"at": [0, 9], "mover": {"velocity": [0, 6]}})
    assert debugger.absence(1) is None
    play(debugger, 30)
    assert [debugger.absence(actor).rpartition(" at tick")[0] for actor in (1, 2, 3)] == [
        "consumed, taking 1 HP from victim",
        "killed by bullet",
        "left the screen",
    ]


def test_an_ending_is_replaced_when_the_past_is_changed():
    debugger = debugger_for(BULLET, VICTIM)
    play(debugger, 30)
    debugger.timeline.seek(5)
    run_command(debugger.game, commands.SetInvulnerable(2, True))
    play(debugger, 30)
    assert debugger.absence(1).startswith("consumed without doing harm")
    assert debugger.absence(2) is None


def test_the_selections_ending_outlasts_any_number_of_others():
    debugger = debugger_for(VICTIM, prefabs={"dot": {}})
    debugger.choose("selection", 1)
    run_command(debugger.game, commands.Damage(1, 1))
    for _ in range(1500):
        debugger.game.release(debugger.game.spawn("dot", (0, 0)))
    assert debugger.absence(1).startswith("killed by a command")
    assert debugger.endings.ending(2) is None


def test_a_selection_from_a_dropped_future_does_not_pass_to_the_next_owner_of_its_id():
    debugger = debugger_for(prefabs={"dot": {}})
    play(debugger, 10)
    debugger.choose("selection", debugger.game.spawn("dot", (0, 0)))
    debugger.timeline.seek(5)
    assert debugger.absence(1) == "not spawned yet"
    play(debugger, 1)
    assert debugger.selected is None


def test_the_log_is_bounded_and_a_tick_played_twice_is_in_it_once():
    debugger = debugger_for(ball(), ball())
    debugger.listen([CollisionStay])
    play(debugger, MOST_EVENTS)
    debugger.timeline.seek(MOST_EVENTS - 3)
    ticks = [event.tick for event in debugger.log.newest_first(debugger.game.tick)]
    assert ticks[:5] == [MOST_EVENTS - back for back in (3, 3, 4, 4, 5)]
    assert len(debugger.log) == MOST_EVENTS


def test_seeking_over_a_breakpoint_does_not_trip_it_but_watching_does():
    session = Session(lambda: make_game(BULLET, VICTIM), [])
    state = DebuggerState(session, is_open=False)
    state.debugger.breakpoints.toggle(Breakpoint(Damaged, 2))
    session.pass_time(30)
    hit = state.broke_on
    session.resume()
    session.pass_time(10)
    state.is_open = False
    for tick in (hit.tick, hit.tick - 1):
        session.go_to(tick)
        session.continue_seek(seconds=60)
        assert (session.game.tick, state.is_open, state.debugger.breakpoints.take()) == (tick, False, None)
    session.watch_recording()
    session.pass_time(10)
    assert (state.broke_on, state.is_open) == (hit, True)


def test_a_long_jump_is_made_in_pieces_and_the_picture_stays_until_it_ends():
    debugger = Debugger(Timeline(make_game(BULLET), budget=0))
    play(debugger, 200)
    playback, on_show = Playback(debugger.timeline), []
    playback.go_to(100)
    while playback.destination is not None:
        on_show.append(debugger.game.tick)
        playback.continue_seek(seconds=-1)
    assert (len(on_show) > 10, set(on_show), debugger.game.tick) == (True, {200}, 100)


def test_the_tree_puts_children_after_parents_and_groups_crowds():
    game = make_game(
        {"name": "a"}, {"name": "b"}, {"name": "arm", "parent": "a"}, {"parent": "arm"}, prefabs={"dot": prefab(ball())}
    )
    dots = [game.spawn("dot", (0, 0)) for _ in range(MOST_UNGROUPED + 1)]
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
    assert [game.touching(actor) for actor in (1, 2, 3)] == [[2], [1, 3], [2]]
