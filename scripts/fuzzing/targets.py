"""Each target makes one mutated input and uses it. It returns whether that was accepted, and raises on a finding."""

import warnings
from collections.abc import Callable
from random import Random

from scripts.fuzzing import content, imports, live, recordings, terminal

TARGETS: dict[str, Callable[[Random], bool]] = {
    target.__name__: target
    for target in (
        *(content.level, content.shapes, content.level_text, content.pattern, content.tune, content.pack),
        *(content.settings, imports.tiled_map, imports.picture, recordings.replay, recordings.saved_run),
        *(live.live_feed, terminal.keys, terminal.replies),
    )
}


def run_case(target: str, seed: int) -> bool:
    """The same seed gives the same case. A warning, such as numpy's about an overflow, is a finding too."""
    with warnings.catch_warnings(action="error"):
        return TARGETS[target](Random(seed))
