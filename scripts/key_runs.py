"""Keyboard inputs as short text. `UR:24 Lf:8 -:12` is up and right for 24 ticks, left with focus for 8, no key for 12.

The fire key is always held.
"""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from tui_shmup import Input


def _keys(pilot_input: Input) -> str:
    keys = {1: "U", 0: "", -1: "D"}[int(pilot_input.dy)] + {1: "R", 0: "", -1: "L"}[int(pilot_input.dx)]
    return (keys or "-") + "f" * pilot_input.focus


def encode(inputs: Iterable[Input]) -> str:
    runs = " ".join(f"{keys}:{len(list(ticks))}" for keys, ticks in groupby(map(_keys, inputs)))
    return textwrap.fill(runs, 120, break_on_hyphens=False) + "\n"


def decode(text: str) -> list[Input]:
    inputs = []
    for keys, ticks in (run.split(":") for run in text.split()):
        dx, dy = ("R" in keys) - ("L" in keys), ("U" in keys) - ("D" in keys)
        inputs += [Input(dx, dy, fire=True, focus="f" in keys)] * int(ticks)
    return inputs
