"""Which line of a TOML text holds which key. `tomllib` does not say, and errors need it."""

import re
import tomllib

KeyPath = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\[\]{}=,\n]|[^\s\[\]{}=,#"']+''',
    re.DOTALL,
)


def line_of(text: str, path: KeyPath) -> int:
    """The line of a key or array item in valid TOML, or else of the nearest thing that holds it."""
    lines = _Scanner(text).lines
    return next((lines[path[:size]] for size in range(len(path), 0, -1) if path[:size] in lines), 1)


def show_path(path: KeyPath) -> str:
    """`actors[2].health.max`. Items count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._array_sizes: dict[KeyPath, int] = {}
        self._tokens: list[tuple[str, int]] = []  # last first
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()
        table: KeyPath = ()
        while self._tokens:
            if self._skip("["):
                table = self._header()
            elif not self._skip("\n"):
                self._value(self._key(table, "="))

    def _skip(self, *tokens: str) -> bool:
        found = self._tokens[-1][0] in tokens
        if found:
            self._tokens.pop()
        return found

    def _key(self, path: KeyPath, end: str) -> KeyPath:
        line, source = self._tokens[-1][1], ""
        while not self._skip(end):
            source += self._tokens.pop()[0]
        nested = tomllib.loads(f"{source} = 0")
        while isinstance(nested, dict):
            if path in self._array_sizes:
                path += (self._array_sizes[path] - 1,)
            [(name, nested)] = nested.items()
            path += (name,)
            self.lines.setdefault(path, line)
        return path

    def _header(self) -> KeyPath:
        line, is_array = self._tokens[-1][1], self._skip("[")
        path = self._key((), "]")
        if is_array:
            self._skip("]")
            self._array_sizes[path] = self._array_sizes.get(path, 0) + 1
            path += (self._array_sizes[path] - 1,)
        self.lines[path] = line
        return path

    def _value(self, path: KeyPath) -> None:
        self.lines.setdefault(path, self._tokens[-1][1])
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                if not self._skip(",", "\n"):
                    self._value((*path, index))
                    index += 1
        elif self._skip("{"):
            while not self._skip("}"):
                if not self._skip(",", "\n"):
                    self._value(self._key(path, "="))
        else:
            while self._tokens[-1][0] not in ",]}\n":
                self._tokens.pop()
