"""Compares the steering schemes for terminals that report no key releases.

Run with `python -m benchmarks.screen.terminal_steering`. It counts ticks, so every machine gives the same figures.
"""

import math
from itertools import pairwise
from typing import get_args

from tui_shmup.store.settings import Scheme
from tui_shmup.ui.controls.controls import Controls, Handling
from tui_shmup.ui.controls.schemes import NUDGE_THEN_CREEP, PIXEL, Glide, TapMotion, capped

Keys = list[tuple[int, str]]  # the tick at which each byte arrives, and its action
REPEAT_GAP = 2  # ticks, or 30 repeats a second
X11_DELAY = 40  # ticks, or 660 ms
# What `glide` might do until a key repeats. The last is the one in use.
TAP_DESIGNS = {
    "full speed": TapMotion(total=math.inf),
    "even creep": TapMotion(nudge=1.17 * PIXEL),
    "nudge only": TapMotion(total=2.8 * PIXEL, second_nudge=2.8 * PIXEL),
    "nudge, creep": NUDGE_THEN_CREEP,
}


def held(action: str, start: int, end: int, delay: int = X11_DELAY) -> Keys:
    """The bytes of a key that is down from `start` until `end`, or until another key silences it then."""
    return [(tick, action) for tick in (start, *range(start + delay, end + 1, REPEAT_GAP))]


def fly(
    scheme: Scheme, keys: Keys, ticks: int, speed: float = 8, tap: TapMotion | None = None
) -> list[tuple[float, float]]:
    """Where a ship in open space is, in pixels, at the start and after each tick."""
    controls = Controls(scheme)
    if tap is not None:
        controls.steering = Glide(tap)
    handling = Handling(reach=speed / 60, focused_reach=speed / 120)
    path = [(0.0, 0.0)]
    for tick in range(ticks):
        for action in (action for at, action in keys if at == tick):
            controls.type(action)
        pushed = controls.next_input(handling)
        reach = (handling.focused_reach if pushed.focus else handling.reach) / PIXEL
        dx, dy = capped(pushed.dx, pushed.dy)
        path.append((path[-1][0] + dx * reach, path[-1][1] + dy * reach))
    return path


def moving(path: list[tuple[float, float]]) -> list[bool]:
    """For each tick, whether the ship moved."""
    return [before != after for before, after in pairwise(path)]


def _milliseconds(ticks: int) -> str:
    return f"{ticks * 1000 / 60:.0f} ms"


def _travel(path: list[tuple[float, float]], start: int = 0) -> str:
    return "never stops" if moving(path)[-1] else f"{math.dist(path[start], path[-1]):.1f} px"


def measure(scheme: Scheme) -> dict[str, str]:
    hold = moving(fly(scheme, held("left", 0, 90), 200))
    bombed = moving(fly(scheme, [*held("left", 0, 60), (61, "bomb")], 121))
    practice = [key for start in (0, 100, 200) for key in held("left", start, start + 40, delay=15)]
    return {
        "Stall in a 1.5 s hold": _milliseconds(hold[:90].count(False)),
        "Coast after the last repeat": "never stops" if hold[-1] else _milliseconds(hold[90:].count(True)),
        "Stall in the second after a bomb": _milliseconds(bombed[61:].count(False)),
        "One tap": _travel(fly(scheme, [(0, "left")], 200)),
        "One tap, a 250 ms delay learnt": _travel(fly(scheme, [*practice, (300, "left")], 500), 300),
        "Tap, then stop after 100 ms": _travel(fly(scheme, [(0, "left"), (6, "stop")], 200)),
        "One tap in focus": _travel(fly(scheme, [(0, "focus"), (10, "left")], 200)),
    }


def measure_tap_design(tap: TapMotion) -> dict[str, str]:
    hold = fly("glide", held("left", 0, 90), 90, tap=tap)
    return {
        "One tap": _travel(fly("glide", [(0, "left")], 200, tap=tap)),
        "Three taps, 300 ms apart": _travel(fly("glide", [(0, "left"), (18, "left"), (36, "left")], 200, tap=tap)),
        "The first 100 ms of a hold": f"{math.hypot(*hold[6]):.1f} px",
        "Stall in a 1.5 s hold": _milliseconds(moving(hold).count(False)),
        "A 1.5 s hold": f"{math.hypot(*hold[-1]):.1f} px",
    }


def _print_table(results: dict[str, dict[str, str]]) -> None:
    print(f"{'At 8 units a second':34}" + "".join(f"{scheme:>13}" for scheme in results))
    for row in next(iter(results.values())):
        print(f"{row:34}" + "".join(f"{figures[row]:>13}" for figures in results.values()))


def main() -> None:
    _print_table({scheme: measure(scheme) for scheme in get_args(Scheme)})
    print("\nDesigns for glide (target: a tap of 8 px or less, and no stall)")
    _print_table({name: measure_tap_design(tap) for name, tap in TAP_DESIGNS.items()})


if __name__ == "__main__":
    main()
