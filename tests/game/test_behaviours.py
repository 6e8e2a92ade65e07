"""Behaviours are rules: they act in play, and give the same run through copies, rewinds and replays."""

import runpy
import threading
from pathlib import Path

import pytest

from tests.scenes import ball, heard, hp, make_level, prefab, run
from tui_shmup import (
    Behaviour,
    Collected,
    CollisionEnter,
    ContentError,
    Damaged,
    DesyncError,
    Game,
    HealthChanged,
    Input,
    load_level,
    load_replay,
)
from tui_shmup.game.mods import load_mods
from tui_shmup.game.rewind.timeline import Timeline

EXAMPLES = Path(__file__).parents[2] / "examples"
LEVEL = make_level(
    ball(name="shield", health={"max": 50}),
    ball(0, 3, name="shot", velocity=[0, -6]),
    prefabs={"dot": prefab(ball())},
)


class Mirror(Behaviour):
    listens = (CollisionEnter,)

    def on_event(self, game, event):
        if event.name == "shield":
            vx, vy = game.inspect(event.actor).velocity
            game.set_velocity(event.actor, (vx, -vy))


class Counter(Behaviour):
    """Scores more in each tick than in the last, so that any lost state shows in the checksum."""

    def __init__(self):
        self.seen = []

    def on_tick(self, game):
        self.seen.append(game.tick)
        game.add_score(len(self.seen))


class Doubler(Behaviour):
    listens = (Damaged,)

    def on_event(self, game, event):
        game.add_score(game.score + event.amount)


def test_a_behaviours_commands_act_and_mark_nothing():
    game = Game(LEVEL, behaviours=[Mirror()])
    run(game, 60)
    assert game.inspect(2).velocity == (0, 6)
    assert (game.replay().modified, game.replay().stages[0].record.commands) == (False, ())


def test_events_come_before_on_tick():
    class Order(Behaviour):
        listens = (CollisionEnter,)
        calls = ()

        def on_event(self, game, event):
            self.calls += ("event",)

        def on_tick(self, game):
            self.calls += ("tick",)

    game = Game(make_level(ball(), ball()), behaviours=[Order()])
    game.on(CollisionEnter, print)()  # a listener that leaves takes no events with it
    game.step()
    assert game.behaviours[0].calls == ("event", "event", "tick")


def test_each_game_and_each_copy_has_its_own_state():
    counter = Counter()
    game = Game(LEVEL, behaviours=[counter])
    run(game, 2)
    twin = game.copy()
    twin.step()
    assert (counter.seen, game.behaviours[0].seen, twin.behaviours[0].seen) == ([], [1, 2], [1, 2, 3])


def test_rewinding_takes_a_behaviours_state_back():
    timeline = Timeline(Game(LEVEL, behaviours=[Counter()]))
    for _ in range(130):
        timeline.step()
    for tick in (70, 0, 125):
        timeline.seek(tick)
        assert (timeline.game.score, timeline.desync) == (sum(range(tick + 1)), None)


def test_a_replay_needs_its_behaviours_in_any_order_and_names_those_that_are_missing(tmp_path):
    game = Game(LEVEL, behaviours=[Counter(), Mirror()])
    run(game, 130)
    game.replay().save(tmp_path / "a.replay")
    for replay in (game.replay(), load_replay(tmp_path / "a.replay")):
        assert replay.behaviours == ("Counter", "Mirror")
        assert replay.play(behaviours=[Mirror(), Counter()]).checksum() == game.checksum()
        with pytest.raises(DesyncError, match=r"not given: Mirror$"):
            replay.play(behaviours=[Counter()])


def test_a_listeners_commands_replay_in_the_same_order_among_a_behaviours():
    def wound_twice(event):
        if event.name == "shield":
            game.damage(1, 1)
            game.add_score(100)
            game.damage(1, 2)

    game = Game(LEVEL, behaviours=[Doubler(), Counter()])
    game.on(CollisionEnter, wound_twice)
    run(game, 70)
    assert (hp(game, 1), game.replay().marks) == (47, {"edited"})
    assert game.replay().play(behaviours=[Doubler(), Counter()]).score == game.score


def test_behaviours_that_answer_their_own_events_for_ever_are_stopped():
    class Echo(Behaviour):
        listens = (HealthChanged,)

        def on_event(self, game, event):
            game.heal(event.target, 1)

    with pytest.raises(RuntimeError, match="commands of Echo keep causing"):
        Game(LEVEL, behaviours=[Echo()]).damage(1, 1)


@pytest.mark.parametrize(
    ("attributes", "error", "words"),
    [
        ({"listens": Damaged}, TypeError, "Wrong.listens must be a tuple"),
        ({"__init__": lambda self: setattr(self, "lock", threading.Lock())}, TypeError, "possible to copy"),
        ({"on_tick": lambda self: None}, TypeError, r"Wrong.on_tick must take \(self, game\)"),
        ({"on_event": lambda self, event: None}, TypeError, r"must take \(self, game, event\)"),
        ({"on_tick": lambda self, game: (yield)}, TypeError, "no async or yield"),
        ({"on_tick": lambda self, game: game.step()}, RuntimeError, "cannot step"),
        ({"on_tick": lambda self, game: game.on(Damaged, print)}, RuntimeError, "use its `listens`"),
    ],
)
def test_a_mistake_in_a_behaviour_is_named(attributes, error, words):
    with pytest.raises(error, match=words):
        Game(LEVEL, behaviours=[type("Wrong", (Behaviour,), attributes)()]).step()


def test_a_behaviour_that_can_hear_nothing_gets_a_warning():
    with pytest.warns(UserWarning, match="Deaf.on_event is never called"):
        Game(LEVEL, behaviours=[type("Deaf", (Behaviour,), {"on_event": lambda self, game, event: None})()])


def test_a_view_given_for_an_id_gets_a_warning():
    game = Game(LEVEL)
    with pytest.warns(UserWarning, match="an id is needed, not this ActorView"):
        game.release(game.inspect(1))


def test_a_mod_gives_the_classes_that_it_defines_however_it_was_saved(tmp_path):
    source = """from dataclasses import dataclass
from tui_shmup import Behaviour
class _Base(Behaviour): pass
@dataclass
class Second(_Base):
    word: str = "é"
class First(Behaviour): pass
Alias = First
"""
    (tmp_path / "my mod.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [type(behaviour).__name__ for behaviour in load_mods([tmp_path / "my mod.py"])] == ["Second", "First"]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("class A(Behaviour)", 2, "SyntaxError"),
        ("import json\njson.loads('{')", 3, "JSONDecodeError"),
        ("x = 1", None, "defines no subclass"),
        ("class A(Behaviour):\n  def __init__(self, n): pass", 2, "A.__init__() missing 1"),
    ],
)
def test_a_mod_that_cannot_load_names_its_file_and_line(tmp_path, source, line, words):
    (tmp_path / "a.py").write_text(f"from tui_shmup import Behaviour\n{source}\n")
    with pytest.raises(ContentError) as refusal:
        load_mods([tmp_path / "a.py"])
    assert (refusal.value.file, refusal.value.line) == (str(tmp_path / "a.py"), line)
    assert words in refusal.value.problem


@pytest.fixture(scope="module")
def stage():
    return load_level("stage1")


def test_the_mirror_shield_sends_a_shot_back_to_hurt_an_enemy(stage):
    game = Game(stage, behaviours=load_mods([EXAMPLES / "mirror_shield.py"]))
    x, y = game.inspect(game.pilots[0]).at
    shot = game.spawn("pellet", (x, y + 3), (0, -6))
    run(game, 40)
    view = game.inspect(shot)
    assert (view.velocity, view.layer, view.damage) == ((0, 6), "PlayerShot", 5)
    hits = heard(game, Damaged)
    game.spawn("dreadwake_turret", (x, view.at[1] + 1))
    run(game, 15)
    assert [(hit.source, hit.amount) for hit in hits] == [(shot, 5)]


@pytest.mark.parametrize(("mods", "count"), [([], 0), ([EXAMPLES / "magnet.py"], 1)])
def test_the_magnet_brings_in_a_pickup_that_would_pass_by(stage, mods, count):
    game = Game(stage, behaviours=load_mods(mods))
    x, y = game.inspect(game.pilots[0]).at
    game.spawn("gem", (x + 6, y))
    collected = heard(game, Collected)
    run(game, 45)
    assert len(collected) == count


@pytest.mark.parametrize("dodges", [False, True])
def test_the_bot_dodges_shots_that_are_aimed_at_it(stage, dodges):
    choose_input = runpy.run_path(str(EXAMPLES / "dodging_bot.py"))["choose_input"]
    game = Game(stage)
    hits = heard(game, Damaged, actor=game.pilots[0])
    while game.tick < 150:
        if game.tick % 30 == 0:
            x, y = game.inspect(game.pilots[0]).at
            game.spawn("pellet", (x, y + 4), (0, -6))
        game.step(choose_input(game) if dodges else Input())
    assert bool(hits) != dodges
