"""Each BulletML element and rule, on patterns written for the purpose. Positions are pixels, y down."""

import math

import pytest
from pytest import approx

from tests.scenes import at, ball, heard, hp, layers, make_level, run
from tui_shmup import Game, Spawned
from tui_shmup.game.game import world_of

TARGET = {"at": [1, 0], "pilot": {}}  # at a bearing of 90 from the emitter
PREFABS = {"dot": {"mover": {"despawn_margin": 1e9}}, "big": {}}


def tag(name, *content, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(map(str, content))}</{name}>"


def direction(amount, kind="absolute"):
    return tag("direction", amount, type=kind)


def speed(amount, kind="absolute"):
    return tag("speed", amount, type=kind)


def fire(*content, bullet=""):
    return tag("fire", *content, tag("bullet", bullet))


def action(*content, **attributes):
    return tag("action", *content, **attributes)


def wait(frames):
    return tag("wait", frames)


def repeat(times, *content):
    return tag("repeat", tag("times", times), action(*content))


def ref(kind, label, *parameters):
    return tag(f"{kind}Ref", *(tag("param", parameter) for parameter in parameters), label=label)


def change(what, value, term):
    return tag(f"change{what}", value, tag("term", term))


def accel(term, kind="absolute", **axes):
    return tag("accel", *(tag(axis, amount, type=kind) for axis, amount in axes.items()), tag("term", term))


def level_of(*top, others="", orientation="vertical", actor=None, **settings):
    """The emitter has the id 2, and its bullets 3 and up."""
    xml = tag("bulletml", action(*top, label="top"), others, type=orientation)
    emitter = {"pattern": {"file": "p.xml", "bullet": "dot", "pixels_per_unit": 32} | settings} | (actor or {})
    return make_level(TARGET, emitter, prefabs=PREFABS, files={"p.xml": xml})


def game_of(*top, **options):
    return Game(level_of(*top, **options))


def pixels_a_frame(game, actor):
    vx, vy = game.inspect(actor).velocity
    return vx * 32 / 60, -vy * 32 / 60


def course(game, actor):
    x, y = pixels_a_frame(game, actor)
    return round(math.degrees(math.atan2(x, -y)), 6) % 360, round(math.hypot(x, y), 6)


def fired(*top, frames=2, **options):
    """The direction and speed of each bullet."""
    game = game_of(*top, **options)
    run(game, frames)
    return [course(game, actor) for actor in game.ids() if actor > 2]


def firing_frames(*top, frames=40, **options):
    game = game_of(*top, **options)
    events = heard(game, Spawned)
    run(game, frames)
    return [event.tick for event in events]


def history(*script, start=(0, 2), frames=5, measure=course, **options):
    """Of one bullet that runs this script, from its first frame."""
    game = game_of(fire(direction(start[0]), speed(start[1]), bullet=action(*script)), **options)
    game.step()
    return [game.step() or measure(game, 3) for _ in range(frames)]


def test_a_bare_fire_aims_at_the_target_with_speed_one_and_those_become_previous():
    assert fired(fire(), fire(direction(5, "sequence"), speed(1, "sequence"))) == [(90, 1), (95, 2)]


def test_direction_types():
    kinds = [
        direction(10, "aim"),
        tag("direction", 20),
        direction(-30),
        direction(400, "relative"),
        direction(5, "sequence"),
    ]
    assert [d for d, _ in fired(*map(fire, kinds), actor={"angle": 100})] == [100, 110, 330, 140, 145]


def test_speed_types():
    inner = action(fire(speed(1, "relative")), fire(speed(0.5, "sequence")), fire(tag("speed", 7)))
    assert [s for _, s in fired(fire(speed(2), bullet=inner), frames=3)] == [2, 3, 3.5, 7]


def test_a_sequence_with_no_previous_value_ignores_its_number():
    inner = action(fire(direction(50, "sequence"), speed(9, "sequence")))
    assert fired(fire(direction(7), speed(0), bullet=inner), frames=3)[1] == (90, 1)


def test_the_bullets_values_win_and_follow_on_from_the_fires():
    assert fired(fire(direction(10), speed(2), bullet=direction(5, "sequence") + speed(3))) == [(15, 3)]


def test_a_new_bullet_counts_at_once_and_first_moves_in_the_next_frame():
    game = game_of(fire(direction(180), speed(8)))
    assert [game.step() or at(game, 3) for _ in range(3)] == [(0, 0), (0, -0.25), (0, -0.5)]


def test_a_bullet_starts_at_its_parents_place_before_the_parent_moves():
    game = game_of(fire(direction(90), speed(32), bullet=action(wait(2), fire())))
    run(game, 4)
    assert (at(game, 3), at(game, 4)) == ((3, 0), (2, 0))


@pytest.mark.parametrize(("frames", "expected"), [(3, [1, 4]), (2.9, [1, 3]), (0.9, [1, 1]), (-4, [1, 1])])
def test_wait_truncates_and_does_nothing_unless_positive(frames, expected):
    assert firing_frames(fire(), wait(frames), fire()) == expected


@pytest.mark.parametrize(("times", "expected"), [(3, [1, 3, 5]), (2.9, [1, 3]), (0, [1]), (-1, [1])])
def test_repeat_truncates_and_always_runs_at_least_once(times, expected):
    assert firing_frames(repeat(times, fire(), wait(2))) == expected


def test_a_repeats_body_is_all_but_its_times():
    assert firing_frames(tag("repeat", action(fire()), tag("times", 2), wait(3))) == [1, 4]


def test_vanish_removes_the_bullet_but_it_fires_until_its_next_wait():
    game = game_of(fire(bullet=action("<vanish/>", fire(), wait(1), fire())))
    run(game, 9)
    assert game.ids() == [1, 2, 4]


def test_a_finished_script_leaves_its_bullet_flying():
    assert history(wait(1)) == [(0, 2)] * 5


def test_a_bullets_actions_run_one_after_another_inline_ones_first():
    bullet = ref("action", "last") + action(fire(speed(1))) + action(fire(speed(2)))
    top = fire(speed(9), bullet=bullet)
    others = action(fire(speed(3)), label="last")
    assert firing_frames(top, others=others) == [1, 2, 3, 4]
    assert [s for _, s in fired(top, others=others, frames=5)] == [9, 1, 2, 3]


def test_the_delay_between_a_bullets_actions_does_not_advance_its_clock():
    assert firing_frames(fire(bullet=action(fire()) + action(wait(5), fire()))) == [1, 2, 7]


def test_references_pass_parameters_evaluated_in_the_callers_scope():
    others = (
        action(ref("fire", "x", "$1 * 2", "$2"), label="x")
        + tag("fire", direction("$1"), ref("bullet", "x", "$2 + 1"), label="x")
        + tag("bullet", speed("$1 + $2"), action(action(fire(direction("$1")))), label="x")
    )
    assert fired(ref("action", "x", 20, 3), others=others, frames=3) == [(40, 5), (4, 1)]


def test_an_action_can_call_itself_for_ever():
    game = game_of(ref("action", "again"), others=action(wait(1), ref("action", "again"), label="again"))
    run(game, 1500)
    assert (world_of(game).problems, world_of(game).emitters[2].threads[0].finished) == ((), False)


def test_every_top_action_is_a_thread_with_its_own_clock_and_previous_values():
    second = action(fire(direction(200)), wait(1), fire(direction(1, "sequence")), label="top2")
    top = fire(direction(10)), wait(2), fire(direction(1, "sequence"))
    assert [d for d, _ in fired(*top, others=second + action(fire(), label="stop"), frames=4)] == [10, 200, 201, 11]


@pytest.mark.parametrize(
    ("value", "term", "expected"),
    [
        (speed(5), 3, [2, 3, 4, 5, 5]),
        (speed(5), 0, [2, 5, 5, 5, 5]),
        (speed(2, "relative"), 2.9, [2, 3, 4, 4, 4]),
        (speed(0.5, "sequence"), 2, [2, 2.5, 3, 3, 3]),
    ],
)
def test_change_speed_is_linear_and_starts_in_the_next_frame(value, term, expected):
    assert [s for _, s in history(change("Speed", value, term))] == expected


@pytest.mark.parametrize(
    ("start", "value", "expected"),
    [
        (10, direction(350), [10, 0, 350]),
        (350, direction(10), [350, 0, 10]),
        (0, direction(180), [0, 270, 180]),
        (180, direction(0), [180, 270, 0]),
        (10, direction(40, "relative"), [10, 30, 50]),
        (10, direction(0, "aim"), [10, 50, 90]),
        (0, direction(100, "sequence"), [0, 100, 200]),
    ],
)
def test_change_direction_takes_the_shorter_way_unless_it_is_a_sequence(start, value, expected):
    assert [d for d, _ in history(change("Direction", value, 2), start=(start, 2), frames=3)] == expected


def test_a_change_does_not_block_and_a_new_one_replaces_it():
    script = change("Speed", speed(12), 10), wait(2), change("Speed", speed(3), 1)
    assert [s for _, s in history(*script)] == [2, 3, 4, 3, 3]


def test_a_change_overwrites_the_previous_direction_and_speed():
    changes = change("Direction", direction(30), 99), change("Speed", speed(4), 99)
    assert fired(*changes, fire(direction(1, "sequence"), speed(1, "sequence"))) == [(31, 5)]


@pytest.mark.parametrize(("kind", "end"), [("absolute", 3), ("relative", 4), ("sequence", 7)])
def test_accel_ramps_a_lasting_extra_velocity_and_leaves_an_omitted_axis_alone(kind, end):
    script = accel(1, horizontal=1, vertical=2), wait(1), accel(2, kind, horizontal=3)
    expected = [(0, 0), (1, 2), ((1 + end) / 2, 2), (end, 2), (end, 2)]
    assert history(*script, start=(0, 0), measure=pixels_a_frame) == [approx(step) for step in expected]


def test_a_horizontal_file_turns_absolute_directions_and_accel():
    assert fired(fire(direction(0)), fire(direction(0, "aim")), orientation="horizontal") == [(270, 1), (90, 1)]
    script = accel(1, horizontal=1, vertical=2)
    assert history(script, start=(0, 0), measure=pixels_a_frame, orientation="horizontal")[-1] == approx((2, -1))


def test_the_emitter_can_move_and_vanish():
    game = game_of(change("Direction", direction(90), 0), change("Speed", speed(16), 0), wait(3), "<vanish/>")
    run(game, 3)
    assert at(game, 2) == (1, 0)
    game.step()
    assert game.ids() == [1]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("9 - 3 - 2", 4),
        ("7 / 2 / 2", 1.75),
        ("10 + -7 % 4", 7),
        ("5.5 % -2", 1.5),
        ("2 * - - .5 +\n\t1.", 2),
        ("$rank * 4 + $rand", 3.25),
        ("$9", 1),
    ],
)
def test_expressions(expression, value):
    assert fired(fire(speed(expression)), rank=0.75, rand=0.25) == [(90, value)]


def test_rand_is_drawn_on_each_execution_from_the_games_seed():
    def speeds(seed):
        game = Game(level_of(repeat(20, fire(speed("$rand")))), seed=seed)
        run(game, 2)
        return [course(game, actor)[1] for actor in game.ids()[2:]]

    assert speeds(1) == speeds(1) != speeds(2)
    assert len(set(speeds(1))) == 20
    assert 0 <= min(speeds(1)) < 0.3 and 0.7 < max(speeds(1)) < 1


@pytest.mark.parametrize(("difficulty", "rank"), [("easy", 0.1), ("normal", 0.4), ("hard", 0.7), ("insane", 1)])
def test_difficulty_sets_rank(difficulty, rank):
    game = Game(level_of(fire(speed("$rank"))), difficulty=difficulty)
    run(game, 2)
    assert course(game, 3)[1] == rank


def test_labels_choose_prefabs():
    game = game_of(fire(), tag("fire", tag("bullet", label="heavy")), bullets={"heavy": "big"})
    game.step()
    assert [game.inspect(actor).prefab for actor in (3, 4)] == ["dot", "big"]


def test_a_pattern_can_be_delayed_and_repeated():
    assert firing_frames(fire(), wait(4), delay=0.1, repeat_after=0.1) == [7, 17, 27, 37]


def test_an_emitter_holds_its_fire_while_off_the_screen_or_dead():
    entering = {"at": [0, 9], "mover": {"velocity": [0, -15]}}
    assert firing_frames(fire(), actor=entering) == [5]
    assert firing_frames(fire(), actor=entering, offscreen=True) == [1]
    game = game_of(fire(), actor={"health": {"remove_on_death": False}})
    game.damage(2, 1)
    game.step()
    assert game.ids() == [1, 2]


def test_a_mirrored_wave_mirrors_its_pattern_and_still_aims_true():
    xml = tag("bulletml", action(fire(direction(100)), fire(), label="top"))
    wave = {"mirror": True, "pattern": {"file": "p.xml", "bullet": "dot", "pixels_per_unit": 32}}
    game = Game(make_level(TARGET, waves=[wave], prefabs=PREFABS, files={"p.xml": xml}))
    run(game, 2)
    assert [course(game, actor)[0] for actor in (3, 4)] == [260, 90]


def test_bullets_are_ordinary_pooled_actors_at_thirty_pixels_to_a_unit():
    shot = {"collider": {"circle": 0.1, "layer": "shot"}, "damage_on_contact": {}, "pool": {"prewarm": 1}}
    level = make_level(
        ball(0, -3, pilot={}, health={"max": 9}),
        {"pattern": {"file": "p.xml", "bullet": "shot"}},
        prefabs={"shot": shot},
        layers=layers(("shot", "default")),
        files={"p.xml": tag("bulletml", action(repeat(3, fire(speed(3)), wait(40)), label="top"))},
    )
    game = Game(level)
    run(game, 11)
    assert at(game, 3) == approx((0, -1))
    run(game, 120)
    assert (hp(game, 1), game.pools()["shot"].created, game.pools()["shot"].reused) == (6, 1, 2)


def test_a_copy_runs_its_scripts_exactly_and_separately():
    bullet = action(repeat(9, change("Direction", direction("$rand * 360"), 7), wait(5), fire(speed("$rand"))))
    game = game_of(repeat(9, change("Speed", speed("$rand"), 9), fire(bullet=bullet), wait(4)))
    run(game, 22)
    twin = game.copy()
    run(game, 40)
    run(twin, 40)
    assert twin.checksum() == game.checksum()
    assert len(game.ids()) > 50
