"""What an enemy leaves behind, and which of two pilots gets it."""

from bisect import bisect_left
from itertools import accumulate

from tui_shmup.content.schema.arcade import Drop
from tui_shmup.content.schema.components import Pickup
from tui_shmup.sim.combat.scoring import limiting_fight
from tui_shmup.sim.state.actors import spawn_beside
from tui_shmup.sim.state.records import TeamState
from tui_shmup.sim.state.world import World

_SPACING = 1.0  # units


def drop_items(world: World, slot: int, drops: tuple[Drop, ...]) -> None:
    """Spawn one of the drops, chosen by weight. For a team, whatever helps only its taker comes in pairs."""
    weights = list(accumulate(drop.weight for drop in drops))
    drop = drops[bisect_left(weights, world.random() * weights[-1])]
    if not drop.prefab:
        return
    pickup = world.level.prefabs[drop.prefab].spec.pickup
    if pickup and limiting_fight(world, world.table.id.item(slot)) is not None:
        return
    team = world.team if pickup and _is_personal(pickup) else None
    count = 2 * drop.count if team else drop.count
    items = []
    for i in range(count):
        items.append(world.next_id)
        spawn_beside(world, slot, drop.prefab, (i - (count - 1) / 2) * _SPACING)
    if team:
        _pair_up(world, team, [item for item in dict.fromkeys(items) if item in world.slot_of])


def recipient(world: World, item: int, taker: int) -> int:
    """Return the slot of the pilot who gets an item. One who takes both of a pair hands the second to the partner."""
    team = world.team
    if team is None:
        return taker
    if (twin := team.twin_drops.pop(item, None)) is not None:
        team.twin_drops.pop(twin, None)
        team.owed_drops[twin] = next(pilot for pilot in world.pilots if pilot != world.table.id.item(taker))
    owner = team.owed_drops.pop(item, None)
    return taker if owner is None else world.slot_of.get(owner, taker)


def _is_personal(pickup: Pickup) -> bool:
    return bool(pickup.heal or pickup.power or pickup.bombs or pickup.shield or pickup.rapid_fire)


def _pair_up(world: World, team: TeamState, items: list[int]) -> None:
    """Note these items as twins, two by two, and forget those that have left the screen."""
    team.twin_drops = {item: twin for item, twin in team.twin_drops.items() if item in world.slot_of}
    team.owed_drops = {item: pilot for item, pilot in team.owed_drops.items() if item in world.slot_of}
    for one, other in zip(items[::2], items[1::2], strict=False):
        team.twin_drops |= {one: other, other: one}
