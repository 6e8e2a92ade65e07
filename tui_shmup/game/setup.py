"""How a run starts."""

from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from tui_shmup.content import limits
from tui_shmup.content.errors import suggestion
from tui_shmup.content.schema.level import Level
from tui_shmup.game.modes import RANKS
from tui_shmup.sim.movement import camera
from tui_shmup.sim.rules.extra_hp import most_hp
from tui_shmup.sim.rules.waves import place_actors, skip_to
from tui_shmup.sim.state.actors import spawn
from tui_shmup.sim.state.records import TeamState
from tui_shmup.sim.state.versions import RulesVersion
from tui_shmup.sim.state.world import World

_PILOT_SPACING = 2.0  # units
_Total = Annotated[int, Meta(ge=-(2**62), le=2**62)]  # leaves room to add to it and store it again
_EachPilot = Annotated[tuple[int, ...], Meta(max_length=limits.PILOTS)]


class Carry(Struct, frozen=True, kw_only=True):
    """What one stage leaves for the next."""

    score: _Total = 0
    kills: _Total = 0
    hp: _EachPilot = ()  # for each pilot; 0 starts it afresh
    power: _EachPilot = ()
    bombs: _EachPilot = ()  # it gets at least its usual number
    continues: _Total = 0
    best_chain: _Total = 1  # the highest multiplier so far


class Start(Struct, frozen=True, kw_only=True):
    """Where in a stage to begin, for practice."""

    tick: Annotated[int, Meta(ge=0, le=limits.REPLAY_TICKS)] = 0  # on the stage's clock
    phase: Annotated[int, Meta(ge=0)] = 0  # of the first boss to come
    power: Annotated[int, Meta(ge=1, le=limits.WHOLE_NUMBER)] | None = None  # even if the level gives more


class Setup(Struct, frozen=True, kw_only=True):
    seed: int
    difficulty: str
    ships: Annotated[tuple[str, ...], Meta(max_length=limits.PILOTS)]
    carry: Carry | None
    start: Start | None = None


def check_setup(level: Level, setup: Setup) -> None:
    """Raise ValueError for a difficulty or a ship that the level does not have, or what no replay could hold."""
    if setup.carry is not None or setup.start is not None:
        try:
            convert(to_builtins(setup), Setup)
        except ValidationError as error:
            raise ValueError(f"carry or start cannot be used: {error}") from None
    if setup.difficulty not in RANKS:
        raise ValueError(f"unknown difficulty {setup.difficulty!r}; {suggestion(str(setup.difficulty), RANKS)}")
    for ship in setup.ships:
        if ship not in level.ships:
            raise ValueError(f"the level {level.id!r} has no ship {ship!r}; {suggestion(str(ship), level.ships)}")


def new_world(level: Level, setup: Setup, rules: RulesVersion) -> World:
    check_setup(level, setup)
    world = World(level, setup.seed, RANKS[setup.difficulty], rules)
    if rules.has_teams and _is_for_two(level, setup):
        world.team = TeamState()
    place_actors(world, [level.prefabs[ship] for ship in setup.ships])
    if rules.has_teams and len(setup.ships) > 1 and len(world.pilots) == 1:
        _add_second_pilot(world, setup.ships[1])
    if setup.start:
        skip_to(world, setup.start.tick)
        world.first_phase = setup.start.phase
    camera.follow(world, at_once=True)
    if setup.carry:
        _take_over(world, setup.carry)
    if setup.start and setup.start.power:
        _set_power(world, setup.start.power)
    return world


def _is_for_two(level: Level, setup: Setup) -> bool:
    """Tell whether two pilots fly as a team. On a level with no ships and no continues, each is just an actor."""
    placed = sum(actor.blueprint.spec.pilot is not None for actor in level.actors)
    if placed == 1:
        return len(setup.ships) > 1
    return placed == 2 and bool(level.ships or (setup.carry and setup.carry.continues > 0))


def _add_second_pilot(world: World, ship: str) -> None:
    """Spawn a ship beside the level's only pilot, named after it: `player` is joined by `player2`."""
    first = world.slot_of[world.pilots[0]]
    name = world.table.info(first).name
    x, y = world.table.position(first)
    spawn(world, world.level.prefabs[ship], (x + _PILOT_SPACING, y), name=name and f"{name}2")


def _take_over(world: World, carry: Carry) -> None:
    table = world.table
    world.scoring.score, world.scoring.kills, world.continues = carry.score, carry.kills, max(carry.continues, 0)
    world.scoring.peak = carry.score
    world.scoring.best_multiplier = max(carry.best_chain, 1)
    slots = [world.slot_of[pilot] for pilot in world.pilots]
    for slot, hp in zip(slots, carry.hp, strict=False):
        if hp > 0:
            table.hp[slot] = min(hp, most_hp(world, slot))
            table.max_hp[slot] = max(table.max_hp.item(slot), table.hp.item(slot))
    if not world.rules.carries_power_and_bombs_separately:
        slots = slots[: min(len(carry.power), len(carry.bombs))]
    for slot, power in zip(slots, carry.power, strict=False):
        pilot = table.info(slot).blueprint.spec.pilot
        assert pilot
        table.power[slot] = max(min(power, pilot.max_power), table.power.item(slot))
    for slot, bombs in zip(slots, carry.bombs, strict=False):
        if bomb := table.info(slot).blueprint.spec.bomb:
            table.bombs[slot] = max(min(bombs, bomb.max), table.bombs.item(slot))


def _set_power(world: World, power: int) -> None:
    for slot in world.living_pilots():
        pilot = world.table.info(slot).blueprint.spec.pilot
        assert pilot
        world.table.power[slot] = min(power, pilot.max_power)


def carry_from(world: World) -> Carry:
    slots = [world.slot_of.get(pilot) for pilot in world.pilots]
    hp, power, bombs = (
        tuple(0 if slot is None else column.item(slot) for slot in slots)
        for column in (world.table.hp, world.table.power, world.table.bombs)
    )
    if world.team and world.outcome == "won":  # a pilot who is down gets only the repair, so a rescue is always better
        repair = world.level.tally.repair if world.level.tally else 0
        hp = tuple(left if left > 0 else max(repair, 1) for left in hp)
    return Carry(
        score=world.scoring.score,
        kills=world.scoring.kills,
        hp=hp,
        power=power,
        bombs=bombs,
        continues=world.continues,
        best_chain=world.scoring.best_multiplier,
    )
