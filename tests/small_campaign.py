"""A campaign that takes seconds and owes nothing to the real one's art or tuning.

Firing without moving wins each stage. Flying left is death, after a gift has been shot.
"""

from tests.scenes import level_text
from tui_shmup import Game, Input
from tui_shmup.play.modes.catalogue import Catalogue

FIRE, LEFT, BOMB = Input(fire=True), Input(dx=-1), Input(bomb=True)
GIFT_SHOT = 40  # ticks
WARNED = 140
BOSS_FIGHTS = 185
WON = 360

_SHIP = {
    "pilot": {"speed": 9, "max_power": 3},
    "collider": {"layer": "Player", "circle": 0.5},
    "health": {"max": 3, "remove_on_death": False},
    "bomb": {"blast": "blast", "count": 2},
    "weapon": {"projectile": "shot", "shots_per_second": 6},
    "children": [{"graze": {"score": 0}, "collider": {"layer": "Player", "circle": 0.7, "hurtbox": False}}],
}
_PHASES = [{"name": "Glance", "attack": "blast"}, {"name": "Stare", "attack": "blast"}]
_PREFABS = {
    "kestrel": _SHIP,
    "lance": _SHIP | {"health": {"max": 2, "remove_on_death": False}},
    "blast": {"lifetime": 0.1},
    "shot": {
        "collider": {"layer": "Shot", "circle": 0.2},
        "mover": {"velocity": [0, 30]},
        "damage_on_contact": {},
    },
    "gift": {"collider": {"layer": "Enemy", "circle": 0.6}, "health": {}, "score": 100},
    "eye": {
        "collider": {"layer": "Enemy", "circle": 1.5},
        "health": {"max": 8},
        "score": 500,
        "boss": {"title": "The Eye", "phases": _PHASES, "warning": 1, "entrance": 0.1, "pause": 0.1},
    },
}
_SPIKE = {
    "at": [-3, -6],
    "collider": {"layer": "Spike", "box": [1, 1]},
    "damage_on_contact": {"damage": 9, "release_self_on_hit": False},
}


def small_level(name, **tables):
    common = {
        "name": name,
        "description": f"All about {name}.",
        "layers": {"names": ["Player", "Shot", "Enemy", "Spike"], "collide": [["Shot", "Enemy"], ["Player", "Spike"]]},
        "prefabs": _PREFABS,
        "ships": ["kestrel", "lance"],
        "chain": {},
        "tally": {"clear": 1000, "hp": 10, "bombs": 5, "no_hit": 200},
        "goal": {"defeat": "eye"},
        "waves": [{"time": 0.1, "prefab": "gift", "at": [0, 0]}, {"time": 3, "prefab": "eye", "at": [0, 5]}],
    }
    return level_text({"name": "player", "prefab": "kestrel", "at": [0, -6]}, _SPIKE, **common | tables)


def small_catalogue(folder):
    gift = {"time": 0.1, "prefab": "gift", "at": [0, 0]}
    levels = {
        "one": small_level("Shallows", campaign=True),
        "two": small_level("The Deep", campaign=True),
        "endless": small_level("Forever", endless={}, waves=[gift, gift | {"group": "gifts"}]),
        "side": small_level("Side show"),
    }
    folder.mkdir(exist_ok=True)
    for level_id, text in levels.items():
        (folder / f"{level_id}.toml").write_text(text)
    return Catalogue(folder)


def scoring_replay(level, ticks=GIFT_SHOT):
    game = Game(level, ships=["kestrel"])
    for _ in range(ticks):
        game.step(FIRE)
    return game.replay()
