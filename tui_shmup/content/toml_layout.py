"""Where each key, value and table of a valid TOML text is. `tomllib` does not say; errors and the editor need it."""

import re
import tomllib
from dataclasses import dataclass, field

KeyPath = tuple[str | int, ...]

LINE_END = re.compile(r"\r\n|\r|\n")
_STRING = "|".join((r'"""(?:\\.|[^\\])*?"{3,5}', r"'''.*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'"))
_DATE_AND_TIME = r"\d{4}-\d\d-\d\d \d\d:[\w:.+-]+"  # the only bare value with a space in it
_TOKEN = re.compile(rf"""#[^\r\n]*|{_STRING}|{_DATE_AND_TIME}|[\[\]{{}}=,]|[^\s\[\]{{}}=,#"']+""", re.DOTALL)
_BARE_KEY = re.compile(r"[\w.-]+")


@dataclass(eq=False)
class Section:
    """A `[header]` and the keys under it, in whole lines. The first has no header."""

    path: KeyPath
    start: int
    end: int
    entries: "list[Entry]" = field(default_factory=list)


@dataclass(eq=False)
class Entry:
    """A key with its value, or an item of a list."""

    path: KeyPath
    holder: "Section | Entry"
    start: int
    value_start: int
    end: int = 0
    comma: int | None = None  # the one after it
    entries: "list[Entry]" = field(default_factory=list)


def show_path(path: KeyPath) -> str:
    """`actors[2].health.max`. Items count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def line_of(text: str, path: KeyPath) -> int:
    """The line of a key or an item, or else of the nearest thing that holds it."""
    layout = Layout(text)
    for size in range(len(path), 0, -1):
        parts: list[Section | Entry] = [*layout.sections_under(path[:size]), *layout.entries_under(path[:size])]
        if parts:
            return len(LINE_END.findall(text, 0, min(part.start for part in parts))) + 1
    return 1


def is_under(path: KeyPath, prefix: KeyPath) -> bool:
    return path[: len(prefix)] == prefix


def line_start(text: str, position: int) -> int:
    return max(text.rfind("\n", 0, position), text.rfind("\r", 0, position)) + 1


def next_line_start(text: str, position: int) -> int:
    found = LINE_END.search(text, position)
    return found.end() if found else len(text)


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sections = [Section((), 0, 0)]
        self.entries: dict[KeyPath, Entry] = {}
        self._lengths: dict[KeyPath, int] = {}  # of each array of tables, so far
        self._tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]
        self._next = 0
        while self._next < len(self._tokens):
            if self._peek() == "[":
                self._read_header()
            else:
                self._read_entry(self.sections[-1])
            self.sections[-1].end = next_line_start(text, self._tokens[self._next - 1].end())

    def sections_under(self, path: KeyPath) -> list[Section]:
        return [section for section in self.sections if is_under(section.path, path)]

    def entries_under(self, path: KeyPath) -> list[Entry]:
        """The entry at `path`, or the dotted keys that make up the table there."""
        inside = (entry for entry in self.entries.values() if is_under(entry.path, path))
        return [entry for entry in inside if not is_under(entry.holder.path, path)]

    def _peek(self) -> str:
        return self._tokens[self._next][0]

    def _take(self) -> re.Match[str]:
        self._next += 1
        return self._tokens[self._next - 1]

    def _read_key(self, end: str) -> list[str]:
        source = ""
        while (token := self._take()[0]) != end:
            source += token
        if _BARE_KEY.fullmatch(source):
            return source.split(".")
        names, nested = [], tomllib.loads(f"{source} = 0")
        while isinstance(nested, dict):
            [(name, nested)] = nested.items()
            names.append(name)
        return names

    def _read_header(self) -> None:
        start = line_start(self.text, self._take().start())
        is_array = self._peek() == "["
        if is_array:
            self._take()
        path: KeyPath = ()
        for name in self._read_key("]"):
            if path in self._lengths:
                path += (self._lengths[path] - 1,)
            path += (name,)
        if is_array:
            self._take()
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path += (self._lengths[path] - 1,)
        self.sections.append(Section(path, start, start))

    def _read_entry(self, holder: Section | Entry, *, in_list: bool = False) -> None:
        start = self._tokens[self._next].start()
        path = (*holder.path, len(holder.entries)) if in_list else (*holder.path, *self._read_key("="))
        token = self._take()
        entry = self.entries[path] = Entry(path, holder, start, token.start())
        holder.entries.append(entry)
        if token[0] in ("[", "{"):
            while self._peek() not in ("]", "}"):
                if self._peek() == ",":
                    entry.entries[-1].comma = self._take().start()
                else:
                    self._read_entry(entry, in_list=token[0] == "[")
            token = self._take()
        entry.end = token.end()
