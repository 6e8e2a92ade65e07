"""Finding a level and putting it together."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from tui_shmup.content import limits
from tui_shmup.content.art import Backdrop, sprite_of
from tui_shmup.content.blueprints import BlueprintMaker
from tui_shmup.content.budget import Budget, Total
from tui_shmup.content.components import Pool
from tui_shmup.content.documents import read_documents
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import composed, encodable, read_bytes
from tui_shmup.content.level import Arrival, Level, Placement
from tui_shmup.content.places import Entry, Place
from tui_shmup.content.schema import TICKS_PER_SECOND, Components, LevelFile, Wave
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER, Sources
from tui_shmup.content.validation import built
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.shapes import Circle, figure_of

_SETTINGS = set(LevelFile.__struct_fields__) - {"layers", "prefabs", "sprites", "backdrops", "actors", "waves"}
_WAVE_KEYS = set(Wave.__struct_fields__) - set(Components.__struct_fields__)


def built_in_ids() -> list[str]:
    return sorted(path.stem for path in BUILT_IN_FOLDER.glob("*.toml"))


def load_level(level: str | os.PathLike[str]) -> Level:
    """Load a built-in level by its id, or a level file by its path. Bad content raises ContentError."""
    if isinstance(level, str) and level in built_in_ids():
        return level_from_files(f"{BUILT_IN}{level}.toml", {})
    path = Path(level)
    if not path.suffix and len(path.parts) == 1 and not os.path.exists(path):  # noqa: PTH110 - this one never raises
        raise ContentError(str(level), None, f"no such level or file; {suggestion(str(level), built_in_ids())}")
    return level_from_files(path.name, {path.name: read_bytes(path)}, path.parent)


def level_id(main_file: str) -> str:
    return composed(encodable(PurePosixPath(main_file.removeprefix(BUILT_IN)).stem))


def level_from_files(
    main: str, files: Mapping[str, bytes], folder: Path | None = None, budget: Budget | None = None
) -> Level:
    """Load the level in `files[main]`. What it names comes from `files` too, or else from `folder`."""
    sources = Sources(folder, files, budget)
    documents = read_documents(main, sources)
    data, place = documents[-1]
    settings = built({key: data[key] for key in data if key in _SETTINGS}, LevelFile, place)
    layers = _layers(documents)
    prefab_entries = _definitions(documents, "prefabs")
    maker = BlueprintMaker(prefab_entries, layers, sources)
    prefabs = {name: maker.prefab(name) for name in prefab_entries}
    _check_pools(maker.pools, prefab_entries)
    for i, ship in enumerate(settings.ships):
        if prefabs[ship].spec.pilot is None:
            (place / "ships" / i).refuse(f"the prefab {ship!r} is not a ship; give it a pilot")
    actors = _actors(documents[-1], maker)
    groups = _arrivals(documents[-1], maker, sources.budget, settings.endless is not None)
    arrivals = groups.pop(None, ())
    if settings.endless and not groups:
        (place / "endless").refuse("endless play needs waves that have a group")
    sprites = {name: sprite_of(entry) for name, entry in _definitions(documents, "sprites").items()}
    backdrops = {name: built(d, Backdrop, at) for name, (d, at) in _definitions(documents, "backdrops").items()}
    blueprints = maker.finish()
    unused = figure_of(Circle(1))
    return Level(
        id=level_id(main),
        name=settings.name or level_id(main),
        description=settings.description,
        campaign=settings.campaign,
        layers=layers,
        collide=tuple((a, b) for data, _ in documents for a, b in data.get("layers", {}).get("collide", [])),
        prefabs=prefabs,
        pools={name: maker.pools[name] for name in prefabs if name in maker.pools},
        ships=settings.ships,
        actors=actors,
        arrivals=arrivals,
        groups=tuple(groups.values()),
        endless=settings.endless,
        power=settings.power,
        chain=settings.chain,
        tally=settings.tally,
        has_grazing=any(blueprint.spec.graze for blueprint in blueprints),
        camera=settings.camera,
        goal=settings.goal,
        areas=settings.areas,
        hints=settings.hints,
        sprites=sprites,
        backdrops=backdrops,
        backdrop=settings.backdrop,
        blueprints=blueprints,
        atlas=Atlas([blueprint.figure or unused for blueprint in blueprints] or [unused]),
        main_file=main,
        files=sources.used,
        paths=tuple(path for name in sources.used if (path := sources.path(name))),
    )


def _layers(documents: list[Entry]) -> tuple[str, ...]:
    layers = {"default": None}
    for data, place in documents:
        names = data.get("layers", {}).get("names", [])
        for i, name in enumerate(names):
            if name in names[:i]:
                (place / "layers" / "names" / i).refuse(f"the layer {name!r} is listed twice")
            layers[name] = None
            if len(layers) > limits.LAYERS:
                (place / "layers" / "names" / i).refuse(f"a level may have at most {limits.LAYERS} layers")
    return tuple(layers)


def _definitions(documents: list[Entry], section: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for data, place in documents:
        for name, table in data.get(section, {}).items():
            if name in entries:
                (place / section / name).refuse(f"already defined in {entries[name].place.file}; rename one of them")
            entries[name] = Entry(table, place / section / name)
    return entries


def _check_pools(pools: Mapping[str, Pool], prefabs: Mapping[str, Entry]) -> None:
    slots = 0
    for name, pool in pools.items():
        slots += pool.prewarm
        if slots > limits.POOL_SLOTS:
            problem = f"the pools together may prewarm at most {limits.POOL_SLOTS:,} slots"
            (prefabs[name].place / "pool" / "prewarm").refuse(problem)


def _entries(document: Entry, section: str) -> list[Entry]:
    return [Entry(data, document.place / section / i) for i, data in enumerate(document.data.get(section, []))]


def _actors(document: Entry, maker: BlueprintMaker) -> tuple[Placement, ...]:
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


def _arrivals(
    document: Entry, maker: BlueprintMaker, budget: Budget, endless: bool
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


def _wave(entry: Entry, budget: Budget, endless: bool) -> Wave:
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
