"""Damaging bytes, text and nested data, with no knowledge of what they mean."""

import json
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec

AWKWARD_TEXT = (
    *("", " ", "default", "\x1b[2J\x1b]0;x\x07", "\x9b2J", "[/]", "[red]x", "\u202eab", "e\u0301", "弾", "\0", "a\nb"),
    *("../x", "/", ".", "builtin:", "builtin:lesson.toml", "x" * 300),
)
AWKWARD_NUMBERS = (0, 1, -1, 2, 0.5, -0.0, 1e-6, 1e-300, 1e9, -1e9, 1e300, 2**31, 2**63 - 1, -(2**63), 2**64 - 1)
ODDITIES: tuple[Any, ...] = (*AWKWARD_TEXT, *AWKWARD_NUMBERS, float("nan"), float("inf"), True, [], [[]], [0], {})
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "shift_jis")
_TOKEN = re.compile(r'"[^"\n]*"|[\w.$-]+|\s+|.')


def mutated_bytes(chance: Random, data: bytes) -> bytes:
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(data))
        end = start + chance.choice((0, 1, 1, 1, 4, 40, len(data)))
        source = chance.randint(0, len(data))
        data = data[:start] + chance.choice((b"", chance.randbytes(1), data[source : source + 20])) + data[end:]
    return data


def mutated_text(chance: Random, text: str, words: Sequence[str]) -> bytes:
    """With tokens or lines replaced, by `words` or by others of its own, and now and then saved badly."""
    for _ in range(chance.randint(1, 2)):
        parts = text.splitlines(keepends=True) if chance.random() < 0.3 else _TOKEN.findall(text)
        index = chance.randrange(len(parts))
        new = chance.choice(chance.choice((words, parts)))
        parts[index] = chance.choice((new, new, new + parts[index], " "))
        text = "".join(parts)
    if chance.random() < 0.1:
        text = text.replace("\n", chance.choice(("\r\n", "\r")))
    data = text.encode(chance.choice(_ENCODINGS) if chance.random() < 0.1 else "utf-8", "replace")
    return mutated_bytes(chance, data) if chance.random() < 0.2 else data


def mutated_msgpack(chance: Random, data: bytes) -> bytes:
    """Change one or two of its values, or now and then its bytes."""
    if chance.random() < 0.15:
        return mutated_bytes(chance, data)
    tree = msgspec.msgpack.decode(data)
    for _ in range(chance.randint(1, 2)):
        mutate_tree(chance, tree)
    return msgspec.msgpack.encode(tree)


def mutate_tree(chance: Random, tree: dict[str, Any] | list[Any]) -> None:
    """Remove, repeat or replace one value somewhere in nested dicts and lists."""
    holder, key = chance.choice(list(_slots(tree)) or [({"": 0}, "")])
    value, roll = holder[key], chance.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.3 and isinstance(holder, list):
        holder.append(value)
    elif roll < 0.8 and isinstance(value, bytes):
        holder[key] = mutated_bytes(chance, value)
    elif roll < 0.8 and type(value) in (int, float, str):
        holder[key] = chance.choice(AWKWARD_TEXT if isinstance(value, str) else AWKWARD_NUMBERS)
    else:
        holder[key] = json.loads(json.dumps(chance.choice(ODDITIES)))  # a copy, since it may be mutated in turn


def _slots(holder: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(holder, dict | list):
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            yield from _slots(holder[key])


def toml_of(table: dict[str, Any]) -> bytes:
    return "".join(f"{_spelled(key)} = {_spelled(value)}\n" for key, value in table.items()).encode()


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_spelled(key)} = {_spelled(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_spelled, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value)
