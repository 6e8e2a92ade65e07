"""Turning BulletML elements into a program.

A first pass collects the labelled elements, so that a reference may come before its target. A second builds the
instructions. References stay as labels, which the interpreter looks up, so a pattern may be recursive.
"""

from collections.abc import Iterator
from typing import NoReturn, TypeVar

from tui_shmup.content.budget import Budget
from tui_shmup.content.bulletml import program as p
from tui_shmup.content.bulletml.expression import Expression, parse_expression
from tui_shmup.content.bulletml.xml import ENCODING_ADVICE, Element, has_undecodable_bytes, parse_xml
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.toml.error_log import ErrorLog

_Reference = TypeVar("_Reference", bound=p.LabelRef)

_ELEMENTS = (
    *("bulletml", "bullet", "action", "fire", "changeDirection", "changeSpeed", "accel", "wait", "vanish", "repeat"),
    *("direction", "speed", "horizontal", "vertical", "term", "times", "bulletRef", "actionRef", "fireRef", "param"),
)
_AMOUNT_TYPES = ("absolute", "relative", "sequence")  # the default is first
_ZERO = parse_expression("0")


def parse_pattern(data: bytes, file: str, budget: Budget | None = None, log: ErrorLog | None = None) -> p.Program:
    """Parse a BulletML file. Raises ContentError with the file, the line and the cause.

    With a log that gathers errors, faulty elements are left out of the program instead.
    """
    root = parse_xml(data, file, budget or Budget())
    return _Parser(root, file, has_undecodable_bytes(data), log or ErrorLog()).program()


def _descendants(element: Element) -> Iterator[Element]:
    unvisited = element.children[::-1]
    while unvisited:
        element = unvisited.pop()
        yield element
        unvisited += element.children[::-1]


def _child(element: Element, *names: str) -> Element | None:
    return next((child for name in names for child in element.children if child.name == name), None)


class _Parser:
    """Builds one program. Like libbulletml, it finds children by name and skips misplaced BulletML elements."""

    def __init__(self, root: Element, file: str, undecodable: bool, log: ErrorLog) -> None:
        self._log = log
        self._root = root
        self._file = file
        self._undecodable = undecodable
        self._labelled: dict[str, dict[str, Element]] = {"action": {}, "fire": {}, "bullet": {}}
        self._actions: dict[int, p.Action] = {}  # by the element's identity, as nested labels reach them again

    def program(self) -> p.Program:
        root = self._root
        if root.name != "bulletml":
            self._refuse(root, f"the root element is <{root.name}>; a pattern starts with <bulletml>")
        tops = []
        for element in _descendants(root):
            if element.name not in _ELEMENTS:
                with self._log.catching():
                    self._refuse(element, f"unknown element <{element.name}>; {suggestion(element.name, _ELEMENTS)}")
            if element.name in self._labelled and "label" in element.attributes:
                self._labelled[element.name][element.attributes["label"]] = element
                if element.name == "action" and element.attributes["label"].startswith("top"):
                    tops.append(element)
        if not tops:
            self._refuse(root, 'there is no top action, so nothing would run; add <action label="top">')
        return p.Program(
            file=self._file,
            has_undecodable_bytes=self._undecodable,
            horizontal=self._type(root, ("none", "vertical", "horizontal")) == "horizontal",
            tops=tuple(self._action(element) for element in tops),
            actions={label: self._action(element) for label, element in self._labelled["action"].items()},
            fires={label: self._fire(element) for label, element in self._labelled["fire"].items()},
            bullets={label: self._bullet(element) for label, element in self._labelled["bullet"].items()},
        )

    def _error(self, element: Element, problem: str) -> ContentError:
        if self._undecodable and "\\x" in problem:
            problem += f" (the file has bytes that do not decode; {ENCODING_ADVICE})"
        return ContentError(self._file, element.line, problem)

    def _refuse(self, element: Element, problem: str) -> NoReturn:
        raise self._error(element, problem)

    def _required(self, element: Element, *names: str) -> Element:
        child = _child(element, *names)
        if child is None:
            self._refuse(element, f"<{element.name}> needs a {' or '.join(f'<{name}>' for name in names)}")
        return child

    def _type(self, element: Element, choices: tuple[str, ...]) -> str:
        chosen = element.attributes.get("type", choices[0])
        if chosen not in choices:
            self._refuse(element, f"<{element.name}> has the unknown type {chosen!r}; {suggestion(chosen, choices)}")
        return chosen

    def _expression(self, element: Element) -> Expression:
        may_be_empty = element.name == "direction" or "type" in element.attributes  # as in <direction type="aim"/>
        if may_be_empty and not element.text.strip():
            return _ZERO
        try:
            return parse_expression(element.text)
        except ValueError as error:
            written = " ".join(element.text.split(maxsplit=60))[:60]
            self._log.add(self._error(element, f"bad expression {written!r} in <{element.name}>: {error}"))
            return _ZERO

    def _value(self, element: Element) -> p.Value:
        choices = ("aim", *_AMOUNT_TYPES) if element.name == "direction" else _AMOUNT_TYPES
        return p.Value(self._type(element, choices), self._expression(element))

    def _optional_value(self, element: Element, name: str) -> p.Value | None:
        child = _child(element, name)
        return self._value(child) if child else None

    def _term(self, element: Element) -> Expression:
        return self._expression(self._required(element, "term"))

    def _reference(self, element: Element, kind: type[_Reference]) -> _Reference:
        target = element.name.removesuffix("Ref")
        label = element.attributes.get("label")
        known = self._labelled[target]
        if label is None:
            self._refuse(element, f"<{element.name}> needs a label")
        if label not in known:
            self._refuse(element, f"no <{target}> has the label {label!r}; {suggestion(label, known)}")
        parameters = tuple(self._expression(child) for child in element.children if child.name == "param")
        return kind(element.line, label, parameters)

    def _action(self, element: Element) -> p.Action:
        if id(element) not in self._actions:
            self._actions[id(element)] = p.Action(element.line, self._body(element))
        return self._actions[id(element)]

    def _body(self, element: Element) -> tuple[p.Instruction, ...]:
        body = []
        for child in element.children:
            try:
                body.append(self._instruction(child))
            except ContentError as error:
                self._log.add(error)
        return tuple(filter(None, body))

    def _instruction(self, element: Element) -> p.Instruction | None:
        line = element.line
        match element.name:
            case "action":
                return self._action(element)
            case "actionRef":
                return self._reference(element, p.ActionRef)
            case "repeat":
                return p.Repeat(line, self._expression(self._required(element, "times")), self._body(element))
            case "fire":
                return self._fire(element)
            case "fireRef":
                return self._reference(element, p.FireRef)
            case "bullet" | "bulletRef":
                return p.Fire(line, None, None, self._bullet_or_reference(element))
            case "changeDirection":
                return p.ChangeDirection(line, self._value(self._required(element, "direction")), self._term(element))
            case "changeSpeed":
                return p.ChangeSpeed(line, self._value(self._required(element, "speed")), self._term(element))
            case "accel":
                horizontal = self._optional_value(element, "horizontal")
                vertical = self._optional_value(element, "vertical")
                return p.Accel(line, horizontal, vertical, self._term(element))
            case "wait":
                return p.Wait(line, self._expression(element))
            case "vanish":
                return p.Vanish(line)
        return None

    def _fire(self, element: Element) -> p.Fire:
        bullet = self._bullet_or_reference(self._required(element, "bullet", "bulletRef"))
        direction = self._optional_value(element, "direction")
        speed = self._optional_value(element, "speed")
        return p.Fire(element.line, direction, speed, bullet)

    def _bullet_or_reference(self, element: Element) -> p.Bullet | p.BulletRef:
        return self._bullet(element) if element.name == "bullet" else self._reference(element, p.BulletRef)

    def _bullet(self, element: Element) -> p.Bullet:
        inline = [self._action(child) for child in element.children if child.name == "action"]
        references = [self._reference(child, p.ActionRef) for child in element.children if child.name == "actionRef"]
        direction = self._optional_value(element, "direction")
        speed = self._optional_value(element, "speed")
        return p.Bullet(element.attributes.get("label"), direction, speed, (*inline, *references))
