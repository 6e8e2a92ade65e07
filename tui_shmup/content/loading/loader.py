"""Finding a level and putting it together."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TypeVar

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import check_size, is_zip, read_start, replace_undecodable, to_nfc
from tui_shmup.content.loading.blueprints import BlueprintBuilder
from tui_shmup.content.loading.documents import read_documents
from tui_shmup.content.loading.placements import starting_actors, wave_arrivals
from tui_shmup.content.schema.art import Backdrop, build_sprite
from tui_shmup.content.schema.components import Pool
from tui_shmup.content.schema.level import Level
from tui_shmup.content.schema.level_file import FORMAT, LevelFile
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER, RESERVED_NAME, Sources
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.toml.locations import LocatedTable
from tui_shmup.content.toml.validation import to_struct
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.shapes import Circle, figure_of

_Built = TypeVar("_Built")
_SETTINGS = set(LevelFile.__struct_fields__) - {"layers", "prefabs", "sprites", "backdrops", "actors", "waves"}
# Files that may be given in the place of a level, by their suffixes.
_OTHER_KINDS = {
    **dict.fromkeys((".tmx", ".tmj"), "make one of a Tiled map with `tui-shmup import`"),
    ".replay": "watch a replay with `tui-shmup replay`, or take out its level with `tui-shmup pack`",
    ".py": "give a mod with --mod",
}


def built_in_ids() -> list[str]:
    return sorted(path.stem for path in BUILT_IN_FOLDER.glob("*.toml"))


def load_level(level: str | os.PathLike[str]) -> Level:
    """Load a built-in level by its id, or a level file or a pack by its path. Bad content raises ContentError."""
    if isinstance(level, str) and level in built_in_ids():
        return _assemble(f"{BUILT_IN}{level}.toml", Sources(None, {}, is_trusted=True))
    path = Path(level)
    if not path.suffix and len(path.parts) == 1 and not os.path.exists(path):  # noqa: PTH110 - this one never raises
        raise ContentError(str(level), None, f"no such level or file; {suggestion(str(level), built_in_ids())}")
    return level_from_bytes(read_start(path, limits.PACK_BYTES + 1), path)


def level_from_bytes(data: bytes, path: Path, log: ErrorLog | None = None) -> Level:
    """Load the level file or the pack that was read from `path`."""
    if not is_zip(data, path):
        if path.name.startswith(BUILT_IN):
            raise ContentError(str(path), None, RESERVED_NAME)
        try:
            check_size(data, str(path))
            return level_from_files(path.name, {path.name: data}, path.parent, log=log)
        except ContentError:
            if other_kind := _OTHER_KINDS.get(path.suffix.lower()):
                raise ContentError(str(path), None, f"this is not a level: {other_kind}") from None
            raise
    from tui_shmup.content.packs import decode_pack  # late, since zipfile is slow to import

    main, files = decode_pack(data, str(path))
    return replace(_assemble(main, Sources(None, files, log=log, shown_in=path)), paths=(path,))


def level_id(main_file: str) -> str:
    """Return the id of the level in this file: the file's name without its folder and ending."""
    return to_nfc(replace_undecodable(PurePosixPath(main_file.removeprefix(BUILT_IN)).stem))


def level_from_files(
    main: str,
    files: Mapping[str, bytes],
    folder: Path | None = None,
    budget: Budget | None = None,
    log: ErrorLog | None = None,
) -> Level:
    """Load the level in `files[main]`. What it names comes from `files` too, or else from `folder`."""
    return _assemble(main, Sources(folder, files, budget, log))


def _assemble(main: str, sources: Sources) -> Level:
    log = sources.log
    documents = read_documents(main, sources)
    location = documents[-1].location
    settings = _settings(documents[-1], log)
    layers = _layers(documents, log)
    prefab_entries = _definitions(documents, "prefabs", log)
    builder = BlueprintBuilder(prefab_entries, layers, sources)
    prefabs = _build_each(prefab_entries, lambda name, _: builder.prefab(name), log)
    with log.catching():
        _check_pools(builder.pools, prefab_entries)
    for i, ship in enumerate(settings.ships):
        if ship in prefabs and prefabs[ship].spec.pilot is None:
            log.add((location / "ships" / i).error(f"the prefab {ship!r} is not a ship; give it a pilot"))
    actors = starting_actors(documents[-1], builder)
    groups = wave_arrivals(documents[-1], builder, sources.budget, settings.endless is not None)
    arrivals = groups.pop(None, ())
    if settings.endless and not groups:
        log.add((location / "endless").error("endless play needs waves that have a group"))
    sprites = _build_each(_definitions(documents, "sprites", log), lambda _, entry: build_sprite(entry, log), log)
    backdrops = _build_each(
        _definitions(documents, "backdrops", log),
        lambda _, entry: to_struct(entry.data, Backdrop, entry.location, log),
        log,
    )
    blueprints = builder.finish()
    log.raise_first()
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
        music=settings.music,
        tunes=tuple(sources.tunes),
        effect_tunes=tuple(name for name, is_effect in sources.tunes.items() if is_effect),
        blueprints=blueprints,
        atlas=Atlas([blueprint.figure or placeholder for blueprint in blueprints] or [placeholder]),
        main_file=main,
        files=sources.used,
        paths=tuple(path for name in sources.used if (path := sources.path(name))),
    )


def _settings(document: LocatedTable, log: ErrorLog) -> LevelFile:
    """Build the level's top-level keys one at a time, so that a faulty one hides no other."""
    data, location = document
    values = {}
    for key in filter(_SETTINGS.__contains__, data):
        with log.catching():
            values[key] = getattr(to_struct({"format": FORMAT, key: data[key]}, LevelFile, location, log), key)
    return LevelFile(**values)


def _build_each(
    entries: Mapping[str, LocatedTable], build: Callable[[str, LocatedTable], _Built], log: ErrorLog
) -> dict[str, _Built]:
    built = {}
    for name, entry in entries.items():
        try:
            built[name] = build(name, entry)
        except ContentError as error:
            log.add(error)
    return built


def _layers(documents: list[LocatedTable], log: ErrorLog) -> tuple[str, ...]:
    layers = {"default": None}
    for data, location in documents:
        names = data.get("layers", {}).get("names", [])
        for i, name in enumerate(names):
            if name in names[:i]:
                log.add((location / "layers" / "names" / i).error(f"the layer {name!r} is listed twice"))
            layers[name] = None
            if len(layers) > limits.LAYERS:
                (location / "layers" / "names" / i).refuse(f"a level may have at most {limits.LAYERS} layers")
    return tuple(layers)


def _definitions(documents: list[LocatedTable], section: str, log: ErrorLog) -> dict[str, LocatedTable]:
    """Collect a section of every file. A level's own name replaces a built-in one, so built-in files can gain names."""
    entries: dict[str, LocatedTable] = {}
    for data, location in documents:
        is_built_in = location.file.startswith(BUILT_IN)
        for name, table in data.get(section, {}).items():
            if name in entries and entries[name].location.file.startswith(BUILT_IN) != is_built_in:
                if is_built_in:
                    continue
            elif name in entries:
                problem = f"already defined in {entries[name].location.file}; rename one of them"
                log.add((location / section / name).error(problem))
            entries[name] = LocatedTable(table, location / section / name)
    return entries


def _check_pools(pools: Mapping[str, Pool], prefabs: Mapping[str, LocatedTable]) -> None:
    slots = 0
    for name, pool in pools.items():
        slots += pool.prewarm
        if slots > limits.POOL_SLOTS:
            problem = f"the pools together may prewarm at most {limits.POOL_SLOTS:,} slots"
            (prefabs[name].location / "pool" / "prewarm").refuse(problem)
