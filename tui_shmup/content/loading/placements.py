"""What a level places: the actors that it starts with, and those of its waves."""

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, Total
from tui_shmup.content.loading.blueprints import BlueprintMaker
from tui_shmup.content.schema.level import Arrival, Placement
from tui_shmup.content.schema.level_file import Components, Wave
from tui_shmup.content.toml.places import Located, Place
from tui_shmup.content.toml.validation import built
from tui_shmup.content.units import TICKS_PER_SECOND

_WAVE_KEYS = set(Wave.__struct_fields__) - set(Components.__struct_fields__)


def starting_actors(document: Located, maker: BlueprintMaker) -> tuple[Placement, ...]:
    entries = _entries(document, "actors")
    index_of: dict[str, int] = {}
    for i, (data, place) in enumerate(entries):
        if "name" in data and index_of.setdefault(data["name"], i) != i:
            (place / "name").refuse(f"another actor is already named {data['name']!r}; rename one of them")
    actors = tuple(maker.placement(entry, index_of.get(entry.data.get("parent", ""))) for entry in entries)
    for i, entry in enumerate(entries):
        _check_ancestry(actors, i, entry.place)
    if sum(actor.blueprint.family_size for actor in actors) > limits.LIVE_ACTORS:
        (document.place / "actors").refuse(f"a level may start with at most {limits.LIVE_ACTORS:,} actors")
    return actors


def _check_ancestry(actors: tuple[Placement, ...], index: int, place: Place) -> None:
    chain = [index]
    while (parent := actors[chain[-1]].parent) is not None:
        if parent in chain:
            circle = " -> ".join(str(actors[i].name) for i in [*chain[chain.index(parent) :], parent])
            (place / "parent").refuse(f"the parents form a cycle: {circle}")
        if len(chain) > limits.NESTING:
            (place / "parent").refuse(f"parents may be nested at most {limits.NESTING} deep")
        chain.append(parent)


def wave_arrivals(
    document: Located, maker: BlueprintMaker, budget: Budget, endless: bool
) -> dict[str | None, tuple[Arrival, ...]]:
    """By group, each in order of time."""
    waves = [(_wave(entry, budget, endless), maker.placement(entry)) for entry in _entries(document, "waves")]
    groups: dict[str | None, list[Arrival]] = {}
    for wave, first in waves:
        for i in range(wave.count):
            x, y = first.at[0] + i * wave.spacing[0], first.at[1] + i * wave.spacing[1]
            tick = round((wave.time + i * wave.every) * TICKS_PER_SECOND)
            placement = Placement(first.blueprint, first.name, (-x if wave.mirror else x, y))
            groups.setdefault(wave.group, []).append(Arrival(tick, placement, wave.mirror, wave.min_rank))
    return {name: tuple(sorted(group, key=lambda arrival: arrival.tick)) for name, group in groups.items()}


def _wave(entry: Located, budget: Budget, endless: bool) -> Wave:
    data, place = entry
    wave = built({key: data[key] for key in data if key in _WAVE_KEYS}, Wave, place)
    budget.spend(Total.WAVE_SPAWNS, wave.count, (place / "count").refuse)
    if wave.group and not endless:
        (place / "group").refuse("groups are for endless play; add endless = {} to the level")
    if max(abs(wave.at[axis] + (wave.count - 1) * wave.spacing[axis]) for axis in (0, 1)) > limits.COORDINATE:
        (place / "spacing").refuse(f"the wave's last actor would be past the limit of ±{limits.COORDINATE:,.0f}")
    if wave.time + (wave.count - 1) * wave.every > limits.SECONDS:
        (place / "every").refuse(f"the wave's last actor would come after the limit of {limits.SECONDS:,} seconds")
    return wave


def _entries(document: Located, section: str) -> list[Located]:
    return [Located(data, document.place / section / i) for i, data in enumerate(document.data.get(section, []))]
