"""How a run starts."""

from msgspec import Struct

from tui_shmup.content.errors import suggestion
from tui_shmup.content.level import Level
from tui_shmup.sim import camera
from tui_shmup.sim.staging import place_actors
from tui_shmup.sim.world import World

RANKS = {"easy": 0.1, "normal": 0.4, "hard": 0.7, "insane": 1.0}  # BulletML's $rank at each difficulty


class Carry(Struct, frozen=True, kw_only=True):
    """What one stage leaves for the next."""

    score: int = 0
    kills: int = 0
    hp: tuple[int, ...] = ()  # for each pilot; 0 starts it afresh


class Setup(Struct, frozen=True, kw_only=True):
    seed: int
    difficulty: str
    ships: tuple[str, ...]
    carry: Carry | None


def new_world(level: Level, setup: Setup) -> World:
    """Raises ValueError for a difficulty or a ship that the level does not have."""
    if setup.difficulty not in RANKS:
        raise ValueError(f"unknown difficulty {setup.difficulty!r}; {suggestion(str(setup.difficulty), RANKS)}")
    for ship in setup.ships:
        if ship not in level.ships:
            raise ValueError(f"the level {level.id!r} has no ship {ship!r}; {suggestion(str(ship), level.ships)}")
    world = World(level, setup.seed, RANKS[setup.difficulty])
    place_actors(world, [level.prefabs[ship] for ship in setup.ships])
    camera.follow(world, at_once=True)
    if setup.carry:
        world.score, world.kills = setup.carry.score, setup.carry.kills
        for pilot, hp in zip(world.pilots, setup.carry.hp, strict=False):
            if hp > 0:
                slot = world.slot_of[pilot]
                world.table.hp[slot] = min(hp, world.table.max_hp.item(slot))
    return world


def carry_from(world: World) -> Carry:
    hp = tuple(world.table.hp.item(world.slot_of[pilot]) if pilot in world.slot_of else 0 for pilot in world.pilots)
    return Carry(score=world.score, kills=world.kills, hp=hp)
