"""Trigonometry from + - * / and sqrt, because the C library's differs between machines.

Angles are degrees, clockwise from up. Multiples of 90 are exact.
"""

import math
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from tui_shmup.geometry.arrays import Floats, operand

Point = tuple[float, float]
_Number = TypeVar("_Number", float, Floats)

_RADIANS = math.pi / 180
# Taylor coefficients, highest power first: enough for the last bit over the reduced ranges used below.
_SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in reversed(range(8)))
_COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in reversed(range(9)))
_ARCTANGENT = tuple((-1) ** n / (2 * n + 1) for n in reversed(range(12)))
_SINE_OPERANDS, _COSINE_OPERANDS = tuple(map(operand, _SINE)), tuple(map(operand, _COSINE))
_FEW_ANGLES = 16  # are quicker one by one
_QUARTER_SINE = np.array([0.0, 1.0, 0.0, -1.0])
_QUARTER_COSINE = np.array([1.0, 0.0, -1.0, 0.0])


def _series(coefficients: tuple[Any, ...], square: _Number) -> _Number:
    total: _Number = square * coefficients[0] + coefficients[1]
    for coefficient in coefficients[2:]:
        total *= square
        total += coefficient
    return total


@lru_cache(maxsize=1024, typed=True)  # most actors keep their angle from tick to tick
def sin_cos(degrees: float) -> Point:
    if degrees == 0:
        return 0.0, 1.0
    quarters = math.floor(degrees / 90 + 0.5)
    radians = (degrees - 90.0 * quarters) * _RADIANS
    square = radians * radians
    sin, cos = radians * _series(_SINE, square), _series(_COSINE, square)
    return ((sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin))[quarters % 4]


def sines_cosines(degrees: Floats) -> tuple[Floats, Floats]:
    """Compute `sin_cos` for an array, with the same results, but that no zero is negative."""
    if degrees.ndim == 1 and 0 < len(degrees) <= _FEW_ANGLES:
        both = np.array(list(map(sin_cos, degrees.tolist()))) + 0.0
        return both[:, 0], both[:, 1]
    if not np.count_nonzero(degrees):
        return np.zeros(degrees.shape), np.ones(degrees.shape)
    quarters = np.floor(degrees / 90 + 0.5)
    radians = (degrees - 90.0 * quarters) * _RADIANS
    square = radians * radians
    sin, cos = radians * _series(_SINE_OPERANDS, square), _series(_COSINE_OPERANDS, square)
    quarter = quarters.astype(np.int64) & 3
    quarter_sin = _QUARTER_SINE[quarter]
    quarter_cos = _QUARTER_COSINE[quarter]
    return sin * quarter_cos + cos * quarter_sin, cos * quarter_cos - sin * quarter_sin


def _small_arctangent(ratio: float) -> float:
    if ratio == 1:
        return 45.0
    for _ in range(2):
        ratio /= 1 + math.sqrt(1 + ratio * ratio)  # halves the angle
    return 4 * ratio * _series(_ARCTANGENT, ratio * ratio) / _RADIANS


def bearing(x: float, y: float) -> float:
    """Return the direction of (x, y), from -180 to 180. The zero vector points up."""
    across = abs(x)
    along = abs(y)
    if across == 0 and along == 0:
        return 0.0
    angle = _small_arctangent(across / along) if across <= along else 90 - _small_arctangent(along / across)
    if y < 0:
        angle = 180 - angle
    return -angle if x < 0 else angle


def bearings(x: Floats, y: Floats) -> Floats:
    """Compute `bearing` for arrays, with the same results."""
    across, along = np.abs(x), np.abs(y)
    larger = np.maximum(across, along)
    ratio = np.minimum(across, along) / np.where(larger == 0, 1.0, larger)
    is_diagonal = ratio == 1
    for _ in range(2):
        ratio /= 1 + np.sqrt(1 + ratio * ratio)
    angle = np.where(is_diagonal, 45.0, 4 * ratio * _series(_ARCTANGENT, ratio * ratio) / _RADIANS)
    angle = np.where(across <= along, angle, 90 - angle)
    angle = np.where(y < 0, 180 - angle, angle)
    return np.where(x < 0, -angle, angle)


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def clamp(value: float, least: float, most: float) -> float:
    """Do `min(max(value, least), most)` in a third of the time."""
    if value < least:
        value = least
    return most if value > most else value


def turned(point: Point, degrees: float, scale: float = 1.0) -> Point:
    sin, cos = sin_cos(degrees)
    x, y = point
    return (x * cos + y * sin) * scale, (y * cos - x * sin) * scale
