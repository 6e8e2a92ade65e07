"""Compiling BulletML's arithmetic into closures, by recursive descent over this grammar:

sum     = product {("+" | "-") product}
product = factor {("*" | "/" | "%") factor}
factor  = number | variable | "(" sum ")" | ("+" | "-") factor

The tokens are kept in reverse order, so that each rule takes the next one with `pop`.
"""

import math
import operator
import re
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from tui_shmup.content import limits


class Variables(Protocol):
    rank: float

    def rand(self) -> float: ...


Parameters = tuple[float, ...]
# May raise ZeroDivisionError, or give infinity or NaN: the interpreter checks.
Expression = Callable[[Parameters, Variables], float]

_TOKEN = re.compile(r"\$\w*|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z]+|\S")


def _remainder(a: float, b: float) -> float:
    if b == 0:
        raise ZeroDivisionError
    return math.fmod(a, b) if math.isfinite(a) else math.nan


_SUM = {"+": operator.add, "-": operator.sub}
_PRODUCT = {"*": operator.mul, "/": operator.truediv, "%": _remainder}


def expression_tokens(text: str) -> list[str]:
    """Split an expression into tokens, stopping at one past the limit."""
    return [token[0] for token in islice(_TOKEN.finditer(text), limits.EXPRESSION_TOKENS + 1)]


def parse_expression(text: str) -> Expression:
    """Compile an expression. Raises ValueError, with the cause, if it is not valid."""
    tokens = expression_tokens(text)[::-1]
    if len(tokens) > limits.EXPRESSION_TOKENS:
        raise ValueError(f"it may have at most {limits.EXPRESSION_TOKENS} parts")
    if not tokens:
        raise ValueError("it is empty; write a number")
    expression = _sum(tokens, 0)
    if tokens:
        raise ValueError(f"expected an operator, not {tokens[-1]!r}")
    return expression


def _sum(tokens: list[str], depth: int) -> Expression:
    left = _product(tokens, depth)
    while tokens and tokens[-1] in _SUM:
        left = _binary(_SUM[tokens.pop()], left, _product(tokens, depth))
    return left


def _product(tokens: list[str], depth: int) -> Expression:
    left = _factor(tokens, depth)
    while tokens and tokens[-1] in _PRODUCT:
        left = _binary(_PRODUCT[tokens.pop()], left, _factor(tokens, depth))
    return left


def _binary(operation: Callable[[float, float], float], left: Expression, right: Expression) -> Expression:
    return lambda parameters, variables: operation(left(parameters, variables), right(parameters, variables))


def _factor(tokens: list[str], depth: int) -> Expression:
    if not tokens:
        raise ValueError("it ends where a number should be")
    if depth > limits.PATTERN_NESTING:
        raise ValueError(f"it is nested more than {limits.PATTERN_NESTING} deep")
    token = tokens.pop()
    if token == "(":
        inner = _sum(tokens, depth + 1)
        if not tokens or tokens.pop() != ")":
            raise ValueError("a bracket is not closed")
        return inner
    if token in _SUM:
        operand = _factor(tokens, depth + 1)
        return operand if token == "+" else lambda parameters, variables: -operand(parameters, variables)
    if token.startswith("$"):
        return _variable(token)
    if not re.match(r"\.?[0-9]", token):
        raise ValueError(f"expected a number, not {token!r}")
    number = float(token)
    return lambda _parameters, _variables: number


def _variable(token: str) -> Expression:
    if token == "$rank":
        return lambda _, variables: variables.rank
    if token == "$rand":
        return lambda _, variables: variables.rand()
    if not re.fullmatch(r"\$[1-9][0-9]?", token):
        raise ValueError(f"unknown variable {token}; use $rank, $rand or a parameter such as $1")
    index = int(token[1:]) - 1
    return lambda parameters, _: parameters[index] if index < len(parameters) else 1.0
