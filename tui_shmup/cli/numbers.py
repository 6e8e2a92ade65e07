"""Options whose values are numbers."""

import math
from typing import Any

import click

from tui_shmup.content.limits import SECONDS
from tui_shmup.content.units import TICKS_PER_SECOND


class NumberRange(click.FloatRange):
    """A range that also refuses `nan`, which is neither below nor above any bound."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            bounds = "" if self.min is None or self.max is None else f" from {self.min:g} to {self.max:g}"
            unit = " of seconds" if param and param.metavar == "SECONDS" else ""
            self.fail(f"give a number{unit}{bounds}", param, ctx)
        return number


def seconds_to_tick(_context: click.Context, _parameter: click.Parameter, seconds: float | None) -> int | None:
    return None if seconds is None else round(min(seconds, SECONDS) * TICKS_PER_SECOND)
