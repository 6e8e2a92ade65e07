"""What a level places: the actors that it starts with, and those of its waves."""

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.loading.blueprints import BlueprintBuilder
from tui_shmup.content.schema.level import Arrival, Placement
from tui_shmup.content.schema.level_file import Components, Wave
from tui_shmup.content.toml.locations import LocatedTable, Location
from tui_shmup.content.toml.validation import to_struct
from tui_shmup.content.units import TICKS_PER_SECOND

_WAVE_KEYS = set(Wave.__struct_fields__) - set(Components.__struct_fields__)


def starting_actors(document: LocatedTable, builder: BlueprintBuilder) -> tuple[Placement, ...]:
    """Return the level's `[[actors]]`, with each parent's name resolved to an index."""
    entries = _entries(document, "actors")
    index_of: dict[str, int] = {}
    for i, (data, location) in enumerate(entries):
        if "name" in data and index_of.setdefault(data["name"], i) != i:
            problem = f"another actor is already named {data['name']!r}; rename one of them"
            builder.log.add((location / "name").error(problem))
    actors = tuple(builder.placement(entry, index_of.get(entry.data.get("parent", ""))) for entry in entries)
    with builder.log.catching():  # once, since every actor in a cycle would report it
        for i, entry in enumerate(entries):
            _check_ancestry(actors, i, entry.location)
    if sum(actor.blueprint.subtree_size for actor in actors) > limits.LIVE_ACTORS:
        (document.location / "actors").refuse(f"a level may start with at most {limits.LIVE_ACTORS:,} actors")
    return actors


def _check_ancestry(actors: tuple[Placement, ...], index: int, location: Location) -> None:
    chain = [index]
    while (parent := actors[chain[-1]].parent) is not None:
        if parent in chain:
            cycle = " -> ".join(str(actors[i].name) for i in [*chain[chain.index(parent) :], parent])
            (location / "parent").refuse(f"the parents form a cycle: {cycle}")
        if len(chain) > limits.NESTING:
            (location / "parent").refuse(f"parents may be nested at most {limits.NESTING} deep")
        chain.append(parent)


def wave_arrivals(
    document: LocatedTable, builder: BlueprintBuilder, budget: Budget, endless: bool
) -> dict[str | None, tuple[Arrival, ...]]:
    """Expand the waves into single arrivals, by group, each group in order of time."""
    waves = []
    for entry in _entries(document, "waves"):
        first = builder.placement(entry)
        with builder.log.catching():
            waves.append((_wave(entry, budget, endless), first))
    groups: dict[str | None, list[Arrival]] = {}
    for wave, first in waves:
        for i in range(wave.count):
            x = first.at[0] + i * wave.spacing[0]
            y = first.at[1] + i * wave.spacing[1]
            tick = round((wave.time + i * wave.every) * TICKS_PER_SECOND)
            placement = Placement(first.blueprint, first.name, (-x if wave.mirror else x, y))
            groups.setdefault(wave.group, []).append(Arrival(tick, placement, wave.mirror, wave.min_rank))
    return {name: tuple(sorted(group, key=lambda arrival: arrival.tick)) for name, group in groups.items()}


def _wave(entry: LocatedTable, budget: Budget, endless: bool) -> Wave:
    data, location = entry
    wave = to_struct({key: data[key] for key in data if key in _WAVE_KEYS}, Wave, location)
    budget.spend(TotalLimit.WAVE_SPAWNS, wave.count, (location / "count").refuse)
    if wave.group and not endless:
        (location / "group").refuse("groups are for endless play; add endless = {} to the level")
    if max(abs(wave.at[axis] + (wave.count - 1) * wave.spacing[axis]) for axis in (0, 1)) > limits.COORDINATE:
        (location / "spacing").refuse(f"the wave's last actor would be past the limit of ±{limits.COORDINATE:,.0f}")
    if wave.time + (wave.count - 1) * wave.every > limits.SECONDS:
        (location / "every").refuse(f"the wave's last actor would come after the limit of {limits.SECONDS:,} seconds")
    return wave


def _entries(document: LocatedTable, section: str) -> list[LocatedTable]:
    return [
        LocatedTable(data, document.location / section / i) for i, data in enumerate(document.data.get(section, []))
    ]
