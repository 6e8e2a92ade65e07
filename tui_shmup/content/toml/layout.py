"""Finding where each table, key and value is in a TOML text. Errors and the editor need it, and `tomli` does not say.

One regular expression splits the text into strings, bare words and punctuation. `Layout` reads those tokens by
recursive descent and records offsets into the text. It assumes that `tomli` has accepted the text, so it checks
nothing, and it leaves quoted keys to `tomli`.
"""

import re
from collections.abc import Iterator

import tomli
from msgspec import Struct, field

from tui_shmup.content.files import to_nfc

KeyPath = tuple[str | int, ...]

LINE_END = re.compile(r"\r\n|\r|\n")
# A string that is never closed matches too, so that no text is searched twice.
_STRING = "|".join((r'""".*?(?:"{3,5}|\Z)', r"'{3}.*?(?:'{3,5}|\Z)", r'"[^"\n]*"?', r"'[^'\n]*'?"))
_DATE_AND_TIME = r"\d{4}-\d\d-\d\d \d\d:[\w:.+-]+"  # the only bare value with a space in it
_NUMBER = r"-?\d{1,20}(?:\.\d{1,20})?"
_POINT = rf"\[(?P<x>{_NUMBER})(?P<comma>,) ?(?P<y>{_NUMBER})\]"  # one token, since an outline has thousands
_TOKEN = re.compile(rf"""{_POINT}|[\[\]{{}}=,]|#[^\r\n]*|{_STRING}|{_DATE_AND_TIME}|[^\s\[\]{{}}=,#"']+""", re.DOTALL)
_DEPTH_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_BARE_KEY = re.compile(r"[\w.-]+")


class Section(Struct, eq=False):
    """A `[header]` and the keys under it, in whole lines. The first has no header."""

    path: KeyPath
    start: int
    end: int
    entries: "list[KeyValue]" = field(default_factory=list)


class KeyValue(Struct, eq=False):
    """The offsets of one `key = value`, or of one list item, whose key is its index."""

    path: KeyPath
    holder: "Section | KeyValue"
    start: int
    value_start: int
    end: int = 0
    comma: int | None = None  # the one after it
    entries: "list[KeyValue]" = field(default_factory=list)


def tokenize(text: str) -> Iterator[re.Match[str]]:
    """Split any text into strings, bare words, points and punctuation. Escaped quotes and backslashes become `__`."""
    blanked = text.replace("\\\\", "__").replace('\\"', "__")
    return (token for token in _TOKEN.finditer(blanked) if token[0][0] != "#")


def _is_under(path: KeyPath, prefix: KeyPath) -> bool:
    return path[: len(prefix)] == prefix


def line_start(text: str, position: int) -> int:
    after_newline = text.rfind("\n", 0, position) + 1
    return max(after_newline, text.rfind("\r", after_newline, position) + 1)


def next_line_start(text: str, position: int) -> int:
    found = LINE_END.search(text, position)
    return found.end() if found else len(text)


class Layout:
    """The sections and entries of a valid TOML text."""

    def __init__(self, text: str, toward: KeyPath = ()) -> None:
        """Scan `text`. To save time, entries are skipped unless they hold `toward` or are inside it."""
        self.text = text
        self._toward = toward
        self.sections = [Section((), 0, 0)]
        self.entries: dict[KeyPath, KeyValue] = {}
        self._lengths: dict[KeyPath, int] = {}  # of each array of tables, so far
        self._tokens = tokenize(text)
        self._next = next(self._tokens, None)
        self._taken_to = 0
        while self._next:
            if self._peek() == "[":
                self._read_header()
            else:
                self._read_entry(self.sections[-1])
            self.sections[-1].end = next_line_start(text, self._taken_to)

    def sections_under(self, path: KeyPath) -> list[Section]:
        return [section for section in self.sections if _is_under(section.path, path)]

    def entries_under(self, path: KeyPath) -> list[KeyValue]:
        """Return the entry at `path`, or the dotted keys that make up the table there."""
        inside = (entry for entry in self.entries.values() if _is_under(entry.path, path))
        return [entry for entry in inside if not _is_under(entry.holder.path, path)]

    def _is_wanted(self, path: KeyPath) -> bool:
        return path[: len(self._toward)] == self._toward[: len(path)]

    def _peek(self) -> str:
        return self._next[0] if self._next else ""

    def _next_start(self) -> int:
        return self._next.start() if self._next else len(self.text)

    def _take(self) -> re.Match[str]:
        token = self._next
        self._next = next(self._tokens, None)
        assert token  # since the text is valid
        self._taken_to = token.end()
        return token

    def _read_key(self, end: str) -> list[str]:
        start = self._next_start()
        while (token := self._take())[0] != end:
            pass
        source = self.text[start : token.start()].strip()
        if _BARE_KEY.fullmatch(source):
            return source.split(".")
        names = []
        nested = tomli.loads(f"{to_nfc(source)} = 0")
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

    def _read_entry(self, holder: Section | KeyValue, index: int | None = None) -> None:
        """Read one `key = value`, or the list item at `index`, with all that it holds."""
        start = self._next_start()
        path = (*holder.path, *self._read_key("=")) if index is None else (*holder.path, index)
        token = self._take()
        if not self._is_wanted(path):
            self._skip_contents(token[0])
            return
        entry = self.entries[path] = KeyValue(path, holder, start, token.start())
        holder.entries.append(entry)
        if token.lastgroup:
            self._add_coordinates(entry, token)
        elif token[0] in ("[", "{"):
            commas = 0
            while self._peek() not in ("]", "}"):
                if self._peek() != ",":
                    self._read_entry(entry, commas if token[0] == "[" else None)
                    continue
                commas += 1
                comma = self._take().start()
                if entry.entries and entry.entries[-1].comma is None:  # or the comma is a skipped entry's
                    entry.entries[-1].comma = comma
            self._take()
        entry.end = self._taken_to

    def _add_coordinates(self, point: KeyValue, token: re.Match[str]) -> None:
        for index, group, comma in ((0, "x", token.start("comma")), (1, "y", None)):
            if self._is_wanted(path := (*point.path, index)):
                start, end = token.span(group)
                self.entries[path] = KeyValue(path, point, start, start, end, comma)
                point.entries.append(self.entries[path])

    def _skip_contents(self, opening: str) -> None:
        if opening not in "[{":
            return
        depth = 1
        while self._next:
            depth += _DEPTH_STEPS.get(self._next[0], 0)
            if depth == 0:
                break
            self._next = next(self._tokens, None)
        self._take()
