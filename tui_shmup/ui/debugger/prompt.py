"""A question that is answered by typing a line."""

import re
from collections.abc import Callable
from string import digits

from msgspec import Struct

from tui_shmup.game.commands import RefusedError
from tui_shmup.geometry.shapes import finite_point
from tui_shmup.geometry.trig import Point

LONGEST_ANSWER = 40
NUMBER_KEYPAD = f"{digits}-.,"


class Prompt(Struct):
    question: str
    accept: Callable[[str], None]  # raises RefusedError to refuse the answer
    text: str = ""
    takes_place: bool = False  # a click on the field answers it
    live: bool = False  # each key is accepted at once
    keypad: str = digits  # the characters that the mouse can type
    choices: tuple[str, ...] = ()  # whole answers that the mouse can give

    def type(self, text: str) -> None:
        self.change(self.text + text)

    def erase(self) -> None:
        self.change(self.text[:-1])

    def change(self, text: str) -> None:
        self.text = text[:LONGEST_ANSWER]
        if self.live:
            self.accept(self.text)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,10}", text.strip()):
        raise RefusedError(f"{text!r} is not a whole number of up to ten digits")
    return int(text)


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise RefusedError(f"{text!r} is not a number") from None


def vector(text: str) -> Point:
    try:
        x, y = map(float, text.replace(",", " ").split())
    except ValueError:
        raise RefusedError(f"{text!r} is not two numbers; type x and y, such as 2 -3.5") from None
    try:
        return finite_point("x and y", (x, y))
    except ValueError as error:
        raise RefusedError(str(error)) from None
