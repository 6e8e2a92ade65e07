"""Small levels for tests, written as Python data and loaded through the real loader."""

import json

from hypothesis import HealthCheck, settings

from tui_shmup import CollisionEnter, CollisionLeave, CollisionStay, Game
from tui_shmup.content.loading.loader import level_from_files

COLLISIONS = (CollisionEnter, CollisionStay, CollisionLeave)
STATIC, KINEMATIC = {"kind": "static"}, {"kind": "kinematic"}


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value)


def level_text(*actors, **tables):
    """Unless `layers` is given, everything is on `default`, which meets itself."""
    tables = {"format": 1, "layers": {"collide": [["default", "default"]]}, "actors": actors} | tables
    return "".join(f"{key} = {inline(value)}\n" for key, value in tables.items())


def make_level(*actors, files=None, **tables):
    given = {name: text.encode() for name, text in (files or {}).items()}
    return level_from_files("test.toml", {"test.toml": level_text(*actors, **tables).encode(), **given})


def make_game(*actors, **tables):
    """The actors get the ids 1, 2, 3..."""
    return Game(make_level(*actors, **tables))


def layers(*pairs):
    names = dict.fromkeys(name for pair in pairs for name in pair if name != "default")
    return {"names": list(names), "collide": pairs}


def ball(x=0, y=0, radius=0.5, *, layer="default", velocity=None, **components):
    mover = {"mover": {"velocity": velocity, "despawn_margin": 1000}} if velocity else {}
    return {"at": [x, y], "collider": {"circle": radius, "layer": layer}} | mover | components


def block(x, y, width, height, *, layer="default", **components):
    return {"at": [x, y], "collider": {"box": [width, height], "layer": layer}} | components


def prefab(actor):
    return {key: value for key, value in actor.items() if key != "at"}


def heard(game, *kinds, actor=None):
    """A list that fills with these events as they are delivered."""
    events = []
    for kind in kinds:
        game.on(kind, events.append, actor=actor)
    return events


def kinds_of(events):
    return [type(event).__name__.removeprefix("Collision") for event in events]


def run(game, ticks, *inputs):
    for _ in range(ticks):
        game.step(*inputs)


def hp(game, actor):
    return game.inspect(actor).health.current


def at(game, actor):
    return game.inspect(actor).at
