"""Finding a level and putting it together."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import read_bytes, replace_undecodable, to_nfc
from tui_shmup.content.loading.blueprints import BlueprintBuilder
from tui_shmup.content.loading.documents import read_documents
from tui_shmup.content.loading.placements import starting_actors, wave_arrivals
from tui_shmup.content.schema.art import Backdrop, build_sprite
from tui_shmup.content.schema.components import Pool
from tui_shmup.content.schema.level import Level
from tui_shmup.content.schema.level_file import LevelFile
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER, Sources
from tui_shmup.content.toml.locations import LocatedTable
from tui_shmup.content.toml.validation import to_struct
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.shapes import Circle, figure_of

_SETTINGS = set(LevelFile.__struct_fields__) - {"layers", "prefabs", "sprites", "backdrops", "actors", "waves"}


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
    """Return the id of the level in this file: the file's name without its folder and ending."""
    return to_nfc(replace_undecodable(PurePosixPath(main_file.removeprefix(BUILT_IN)).stem))


def level_from_files(
    main: str, files: Mapping[str, bytes], folder: Path | None = None, budget: Budget | None = None
) -> Level:
    """Load the level in `files[main]`. What it names comes from `files` too, or else from `folder`."""
    sources = Sources(folder, files, budget)
    documents = read_documents(main, sources)
    data, location = documents[-1]
    settings = to_struct({key: data[key] for key in data if key in _SETTINGS}, LevelFile, location)
    layers = _layers(documents)
    prefab_entries = _definitions(documents, "prefabs")
    builder = BlueprintBuilder(prefab_entries, layers, sources)
    prefabs = {name: builder.prefab(name) for name in prefab_entries}
    _check_pools(builder.pools, prefab_entries)
    for i, ship in enumerate(settings.ships):
        if prefabs[ship].spec.pilot is None:
            (location / "ships" / i).refuse(f"the prefab {ship!r} is not a ship; give it a pilot")
    actors = starting_actors(documents[-1], builder)
    groups = wave_arrivals(documents[-1], builder, sources.budget, settings.endless is not None)
    arrivals = groups.pop(None, ())
    if settings.endless and not groups:
        (location / "endless").refuse("endless play needs waves that have a group")
    sprites = {name: build_sprite(entry) for name, entry in _definitions(documents, "sprites").items()}
    backdrops = {
        name: to_struct(entry.data, Backdrop, entry.location)
        for name, entry in _definitions(documents, "backdrops").items()
    }
    blueprints = builder.finish()
    placeholder = figure_of(Circle(1))
    return Level(
        id=level_id(main),
        name=settings.name or level_id(main),
        description=settings.description,
        campaign=settings.campaign,
        layers=layers,
        collide=tuple((a, b) for data, _ in documents for a, b in data.get("layers", {}).get("collide", [])),
        prefabs=prefabs,
        pools={name: builder.pools[name] for name in prefabs if name in builder.pools},
        ships=settings.ships,
        actors=actors,
        arrivals=arrivals,
        groups=tuple(groups.values()),
        endless=settings.endless,
        power=settings.power,
        chain=settings.chain,
        gems=settings.gems,
        extra_hp=settings.extra_hp,
        tally=settings.tally,
        cues=settings.cues,
        has_grazing=any(blueprint.spec.graze for blueprint in blueprints),
        camera=settings.camera,
        goal=settings.goal,
        areas=settings.areas,
        hints=settings.hints,
        sprites=sprites,
        backdrops=backdrops,
        backdrop=settings.backdrop,
        blueprints=blueprints,
        atlas=Atlas([blueprint.figure or placeholder for blueprint in blueprints] or [placeholder]),
        main_file=main,
        files=sources.used,
        paths=tuple(path for name in sources.used if (path := sources.path(name))),
    )


def _layers(documents: list[LocatedTable]) -> tuple[str, ...]:
    layers = {"default": None}
    for data, location in documents:
        names = data.get("layers", {}).get("names", [])
        for i, name in enumerate(names):
            if name in names[:i]:
                (location / "layers" / "names" / i).refuse(f"the layer {name!r} is listed twice")
            layers[name] = None
            if len(layers) > limits.LAYERS:
                (location / "layers" / "names" / i).refuse(f"a level may have at most {limits.LAYERS} layers")
    return tuple(layers)


def _definitions(documents: list[LocatedTable], section: str) -> dict[str, LocatedTable]:
    entries: dict[str, LocatedTable] = {}
    for data, location in documents:
        for name, table in data.get(section, {}).items():
            if name in entries:
                (location / section / name).refuse(
                    f"already defined in {entries[name].location.file}; rename one of them"
                )
            entries[name] = LocatedTable(table, location / section / name)
    return entries


def _check_pools(pools: Mapping[str, Pool], prefabs: Mapping[str, LocatedTable]) -> None:
    slots = 0
    for name, pool in pools.items():
        slots += pool.prewarm
        if slots > limits.POOL_SLOTS:
            problem = f"the pools together may prewarm at most {limits.POOL_SLOTS:,} slots"
            (prefabs[name].location / "pool" / "prewarm").refuse(problem)
