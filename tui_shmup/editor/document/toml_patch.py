"""Changing a TOML text by touching only the characters that must change.

Comments, order, spacing and line ends must survive an edit. tomlkit cannot do this job: it gathers the tables of an
array together when others stand between them. It is used only to format single keys and values.

The text must be valid TOML. `Layout` scans it for the position of every section, key and list item, and each change
becomes a few splices, which replace one range of characters each:

- A new value is compared with the old one, and only the innermost parts that differ are replaced.
- A new key or item follows its neighbours' style: under a header, inline or dotted; on its own line or on theirs.
- A removal takes the entry's line or its comma with it, and leaves the comments on other lines.

Splices are applied from the end backwards, so that their positions stay true, and the text is then scanned again.
The result is parsed and compared with the intended data, so that a mistake here can never reach a file.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

import tomlkit

from tui_shmup.content.files import to_nfc
from tui_shmup.content.toml.layout import LINE_END, KeyPath, KeyValue, Layout, Section, line_start, next_line_start
from tui_shmup.content.toml.parsing import read_toml
from tui_shmup.editor.document.changes import (
    Data,
    DataChange,
    EditError,
    Insert,
    Put,
    Remove,
    Rename,
    changed,
    value_at,
)

_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(#[^\r\n]*)?[\r\n]")
_SPACES = re.compile(r"[ \t]*")
_KEY_PART = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|[\w-]+""")
_LONGEST_LIST = 80  # characters; a longer list of lists gets a line for each item


class _Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def patched(text: str, data: Data, changes: Iterable[DataChange]) -> str:
    """Return the text with the changes made. `data` is what `text` parses to.

    Raises EditError if the new text would not say what was intended.
    """
    patcher = _Patcher(text)
    for change in changes:
        after = changed(data, change)
        match change:
            case Put(path, value):
                patcher.put(path, value_at(data, path), value)
            case Insert(path, index, value):
                patcher.insert(path, index, value)
            case Remove(path):
                patcher.remove(path)
                if value_at(after, path[:-1]) == {} and not patcher.has(path[:-1]):
                    patcher.add(path[:-1], {})  # it was made of dotted keys, and an empty component still counts
            case Rename(path, name):
                patcher.rename(path, name)
        data = after
    if not _reads_as(result := patcher.result(), data):
        raise EditError("The editor cannot make that change without harming the file; make it in a text editor")
    return result


def _reads_as(text: str, data: Data) -> bool:
    try:
        written = read_toml(LINE_END.sub("\n", text))
    except (ValueError, RecursionError):
        return False
    return written == data or _comparable(written) == _comparable(data)


def _comparable(value: Any) -> Any:
    """Even out what a text cannot keep: the form of accents, NaN's inequality, and an empty array of tables."""
    if isinstance(value, dict):
        return {to_nfc(key): _comparable(item) for key, item in value.items() if item != []}
    if isinstance(value, list):
        return list(map(_comparable, value))
    return to_nfc(value) if isinstance(value, str) else value if value == value else None


def format_value(value: Any, newline: str | None = None) -> str:
    """Format a value as inline TOML, on one line unless `newline` is given."""
    if isinstance(value, dict):
        pairs = ", ".join(_format_pair((key,), item, newline) for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [format_value(item, newline) for item in value]
        if newline and sum(map(len, items)) > _LONGEST_LIST and isinstance(value[0], list | dict):
            return "[" + "".join(f"{newline}  {item}," for item in items) + f"{newline}]"
        return f"[{', '.join(items)}]"
    return str(tomlkit.item(value).as_string())


def format_key(path: KeyPath) -> str:
    return ".".join(tomlkit.key(name).as_string() for name in path if isinstance(name, str))


def _format_pair(key: KeyPath, value: Any, newline: str | None) -> str:
    return f"{format_key(key)} = {format_value(value, newline)}"


def _format_section(path: KeyPath, table: Data, newline: str) -> str:
    """Format a header and its keys. A path that ends in an index is an item of an array of tables."""
    header = f"[[{format_key(path)}]]" if isinstance(path[-1], int) else f"[{format_key(path)}]"
    lines = [header, *(_format_pair((key,), value, newline) for key, value in table.items())]
    return "".join(line + newline for line in lines)


def _needs_headers(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict))


def _differences(path: KeyPath, old: Any, new: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the smallest parts that differ, each with its new value, or None if it is gone."""
    if isinstance(old, dict) and isinstance(new, dict) and new:
        for key in new | old:
            yield from _differences((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and not _needs_headers(old):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _differences((*path, index), before, after)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield path, new


def _common_start(paths: Iterable[KeyPath]) -> KeyPath:
    shared = takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False))
    return tuple(keys[0] for keys in shared)


class _Patcher:
    def __init__(self, text: str) -> None:
        first_end = LINE_END.search(text)
        self._newline = first_end[0] if first_end else "\n"
        self._ends_open = not text.endswith(("\n", "\r"))
        self._text = text + self._newline * self._ends_open
        self._scanned: Layout | None = None

    def result(self) -> str:
        return self._text.rstrip("\r\n") if self._ends_open else self._text

    def has(self, path: KeyPath) -> bool:
        return bool(self._layout.entries_under(path) or self._layout.sections_under(path))

    def put(self, path: KeyPath, old: Any, new: Any) -> None:
        replacements = []
        others = []
        differences = dict(_differences(path, old, new))
        layout = Layout(self._text, toward=_common_start(differences))
        for part, value in differences.items():
            entry = layout.entries.get(part)
            if entry and value is not None:
                replacements.append(_Splice(entry.value_start, entry.end, format_value(value, self._newline)))
            else:
                others.append((part, value))
        self._splice(*replacements)
        for part, value in others:
            self.remove(part)
            if value is not None:
                self.add(part, value)

    def add(self, path: KeyPath, value: Any) -> None:
        """Write a missing key in the style of the table that gets it."""
        layout = self._layout
        table = path[:-1]
        section = next((section for section in layout.sections if section.path == table), None)
        if not table and _needs_headers(value):
            self._add_sections(len(self._text), path, value)
        elif holder := section or layout.entries.get(table):
            self._add_entry(holder, len(holder.entries), _format_pair(path[-1:], value, self._newline))
        elif dotted := layout.entries_under(table):
            holder = dotted[-1].holder
            pair = _format_pair(path[len(holder.path) :], value, self._newline)
            self._add_entry(holder, holder.entries.index(dotted[-1]) + 1, pair)
        elif below := layout.sections_under(table):
            if _needs_headers(value):
                self._add_sections(below[-1].end, path, value)
            else:
                self._add_sections(below[-1].end, table, {str(path[-1]): value})
        elif len(table) == 1 and isinstance(value, dict):
            self._add_sections(len(self._text), path, value)
        else:
            self.add(table, {path[-1]: value})

    def insert(self, path: KeyPath, index: int, value: Any) -> None:
        layout = Layout(self._text, toward=(*path, max(index - 1, 0)))  # of a list, only the new item's neighbour
        if holder := layout.entries.get(path):
            self._add_entry(holder, min(index, 1), format_value(value, self._newline))
        elif before := layout.sections_under((*path, index - 1)):
            self._add_sections(before[-1].end, (*path, index), value)
        elif after := layout.sections_under(path):
            previous = layout.sections[layout.sections.index(after[0]) - 1]
            self._add_sections(previous.end, (*path, index), value)
        else:
            self.add(path, [value])

    def remove(self, path: KeyPath) -> None:
        """Remove a key or item. Comments on the lines around it stay."""
        written = [entry.path for entry in self._layout.entries_under(path)]
        self._splice(*map(self._cut_section, self._layout.sections_under(path)))
        for key in written:
            self._splice(*self._cut_entry(self._layout.entries[key]))

    def rename(self, path: KeyPath, name: str) -> None:
        """Replace the last part of `path` in every header and dotted key that spells it."""
        depth = len(path) - 1
        keys = [(section.start, depth) for section in self._layout.sections_under(path)]
        keys += [(entry.start, depth - len(entry.holder.path)) for entry in self._layout.entries_under(path)]
        parts = [next(islice(_KEY_PART.finditer(self._text, start), index, None)) for start, index in keys]
        self._splice(*(_Splice(part.start(), part.end(), format_key((name,))) for part in parts))

    @property
    def _layout(self) -> Layout:
        if self._scanned is None or self._scanned.text is not self._text:
            self._scanned = Layout(self._text)
        return self._scanned

    def _splice(self, *splices: _Splice) -> None:
        for start, end, text in sorted(splices, reverse=True):
            self._text = self._text[:start] + text + self._text[end:]

    def _add_sections(self, position: int, path: KeyPath, value: Data | list[Data]) -> None:
        tables = {path: value} if isinstance(value, dict) else {(*path, i): table for i, table in enumerate(value)}
        text = "".join(self._newline + _format_section(*table, self._newline) for table in tables.items())
        self._splice(_Splice(position, position, text))

    def _add_entry(self, holder: Section | KeyValue, index: int, text: str) -> None:
        if not holder.entries:
            self._splice(self._first_entry(holder, text))
            return
        neighbour = holder.entries[max(index - 1, 0)]
        if isinstance(holder, Section):
            self._splice(self._line_beside(neighbour, text, after=True))
        elif not self._has_own_lines(neighbour):
            position = neighbour.end if index else neighbour.start
            self._splice(_Splice(position, position, f", {text}" if index else f"{text}, "))
        elif index and neighbour.comma is None:
            self._splice(self._line_beside(neighbour, text, after=True), _Splice(neighbour.end, neighbour.end, ","))
        else:
            self._splice(self._line_beside(neighbour, f"{text},", after=index > 0))

    def _first_entry(self, holder: Section | KeyValue, text: str) -> _Splice:
        if isinstance(holder, Section):
            return _Splice(holder.end, holder.end, text + self._newline)
        if self._text[holder.value_start] == "{":
            return _Splice(holder.value_start, holder.end, f"{{ {text} }}")
        return _Splice(holder.value_start + 1, holder.value_start + 1, text)

    def _line_beside(self, neighbour: KeyValue, text: str, *, after: bool) -> _Splice:
        start = line_start(self._text, neighbour.start)
        position = next_line_start(self._text, neighbour.end) if after else start
        return _Splice(position, position, self._text[start : neighbour.start] + text + self._newline)

    def _has_own_lines(self, entry: KeyValue) -> bool:
        before = self._text[line_start(self._text, entry.start) : entry.start]
        rest = _REST_OF_LINE.match(self._text, entry.end)
        return not before.strip() and rest is not None and (entry.comma or 0) < rest.end()

    def _cut_section(self, section: Section) -> _Splice:
        """Return the splice that removes a section and the blank line above it."""
        above = self._text[: section.start]
        has_gap = above.endswith(self._newline * 2)
        return _Splice(section.start - len(self._newline) * has_gap, section.end)

    def _cut_entry(self, entry: KeyValue) -> list[_Splice]:
        text = self._text
        holder = entry.holder
        if isinstance(holder, Section) or self._has_own_lines(entry):
            return [_Splice(line_start(text, entry.start), next_line_start(text, entry.end))]
        index = holder.entries.index(entry)
        if index and text[holder.entries[index - 1].end : entry.start].strip(" \t") == ",":
            return [_Splice(holder.entries[index - 1].end, entry.end)]
        if entry.comma is not None:
            spaces = _SPACES.match(text, entry.comma + 1)
            return [_Splice(entry.start, entry.end), _Splice(entry.comma, spaces.end() if spaces else entry.comma)]
        if text[holder.value_start] == "{" and len(holder.entries) == 1:
            return [_Splice(holder.value_start, holder.end, "{}")]
        return [_Splice(entry.start, entry.end)]
