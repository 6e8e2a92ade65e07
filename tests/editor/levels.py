"""Levels for the editor's tests. The three styles hold the same data."""

from pathlib import Path

import tomli

from tui_shmup.editor.document.document import Document
from tui_shmup.editor.selection import Selection

INLINE = """\
# A cave.
format = 1
name = "Cave"   # spaces kept

[layers]
names = ["Player", "Rock", "Enemy"]  # in this order
collide = [
  ["Player", "Rock"],  # so that it stops
  ["Enemy", "Player"],
]

[prefabs.bat]
collider = { layer = "Enemy", circle = 0.5 }
mover = { velocity = [0, -2] }

[[actors]]
name = "player"
at = [0, -6]
pilot = { speed = 8 }
health = { max = 3 }
body = { kind = "dynamic" }
collider = { layer = "Player", circle = 0.3 }

[[waves]]  # between two actors
time = 1
prefab = "bat"
at = [2, 9]

# The wall.
[[actors]]
name = "wall"
at = [-5, 0]
body = { kind = "static" }
collider = { layer = "Rock", polygon = [[-2.0, 4.0], [2.0, 4.00], [ 3, 0 ], [2, -4], [-2, -4.123456]] }
"""

TABLES = """\
format = 1
name = 'Cave'
[layers]
    names = [
        'Player', 'Rock',
        "Enemy"
    ]
    collide = [["Player", "Rock"], ["Enemy", "Player"],]
[[actors]]
    name = "player"
    at = [0,-6]
    [actors.pilot]
        speed = 8
    [actors.health]
        max = 3
    [actors.body]
        kind = "dynamic"
    [actors.collider]
        layer = "Player"
        circle = 3e-1
[prefabs."bat".collider]
    layer = "Enemy"
    circle = 0.5
[[actors]]
    name = "wall"
    at = [-5,0]
    [actors.body]
        kind = "static"
    [ actors . collider ]
        layer = "Rock"
        polygon = [ # clockwise ] }
            [-2.0, 4.0],  # top left
            [2.0, 4.00],
            # the nose
            [3, 0],
            [2, -4],
            [-2, -4.123456]  # no comma
        ]
[prefabs.bat.mover]
    velocity = [0, -2]
[[waves]]
    time = 1
    prefab = "bat"
    at = [2, 9]"""

DOTTED = '''\
format = 1
name = """
Cave"""
layers.names = ["Player", "Rock", "Enemy"]
prefabs.bat.collider.layer = "Enemy"
layers.collide = [ ["Player", "Rock"]
                 , ["Enemy", "Player"]
                 ]
prefabs.bat.collider.circle = 0.5
"prefabs".bat.mover = {velocity=[0,-2]}
waves = [{ time = 1, prefab = "bat", at = [2, 9] }]
actors = [
  # Ours.
  { name = "player", at = [0, -6], pilot.speed = 8, health.max = 3, body.kind = "dynamic", collider.layer = "Player", collider.circle = 0.3 },
  { name = "wall", at = [-5, 0], body.kind = "static", collider.layer = "Rock", collider.polygon = [
    [-2.0, 4.0], [2.0, 4.00], [3, 0],
    [2, -4], [-2, -4.123456],
  ] },
]
'''  # noqa: E501 - an inline table cannot be wrapped

STYLES = {"inline": INLINE, "tables": TABLES, "dotted": DOTTED, "crlf": TABLES.replace("\n", "\r\n") + "\r\n"}
WALL = ("actors", 1)


def document_of(text=INLINE):
    return Document(Path("cave.toml"), text)


def selection_of(text=INLINE, subject="outlines"):
    selection = Selection(document_of(text))
    selection.subject = subject
    return selection


def written(document):
    """What the text says, as any other reader would find it."""
    return tomli.loads(document.text)


def changed_lines(before, after):
    return [(old, new) for old, new in zip(before.splitlines(True), after.splitlines(True), strict=True) if old != new]
