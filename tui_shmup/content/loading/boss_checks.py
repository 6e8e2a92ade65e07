"""The checks on bosses that need all of a level's blueprints."""

from collections.abc import Callable, Iterator, Mapping

from tui_shmup.content.errors import suggestion
from tui_shmup.content.schema.arcade import Boss
from tui_shmup.content.schema.cues import BossCue
from tui_shmup.content.schema.level import Blueprint
from tui_shmup.content.toml.locations import Location


def check_bosses(locations: Mapping[Blueprint, Location], holds_boss: Callable[[str], bool]) -> None:
    """Refuse a boss that brings in another, which could go on without end, or that destroys an unknown part."""
    bosses = [(one.spec.boss, location / "boss") for one, location in locations.items() if one.spec.boss]
    cues = [cue for boss, location in bosses for cue in _cues(boss, location)]
    parts = {child.name for blueprint in locations for child in blueprint.children} | {cue.name for cue, _ in cues}
    for boss, location in bosses:
        for i, phase in enumerate(boss.phases):
            if holds_boss(phase.attack):
                (location / "phases" / i / "attack").refuse("an attack cannot be or hold a boss")
        if boss.death and boss.death.wreck and holds_boss(boss.death.wreck):
            (location / "death" / "wreck").refuse("a wreck cannot be or hold a boss")
    for cue, location in cues:
        for key, prefab in (("spawn", cue.spawn), ("attach", cue.attach)):
            if prefab and holds_boss(prefab):
                (location / key).refuse("a boss's cue cannot bring in a boss; give that one a wave")
        for name in cue.destroy:
            if name not in parts:
                known = sorted(filter(None, parts))
                (location / "destroy").refuse(f"no part is named {name!r}; {suggestion(name, known)}")


def _cues(boss: Boss, location: Location) -> Iterator[tuple[BossCue, Location]]:
    for i, phase in enumerate(boss.phases):
        for j, cue in enumerate(phase.cues):
            yield cue, location / "phases" / i / "cues" / j
    for j, cue in enumerate(boss.death.cues if boss.death else ()):
        yield cue, location / "death" / "cues" / j
