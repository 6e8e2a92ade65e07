"""XML as pattern authors have saved it over twenty years, read into elements that know their line."""

import re
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import evident_encoding

# Files that say Shift_JIS were mostly written on Windows, whose variant has more characters.
_WIDER = {"shift_jis": "cp932", "shift-jis": "cp932", "x-sjis": "cp932", "sjis": "cp932", "windows-31j": "cp932"}


@dataclass
class Element:
    name: str  # without a namespace prefix
    attributes: dict[str, str]
    line: int
    children: "list[Element]" = field(default_factory=list)
    text: str = ""


def _decode(data: bytes, file: str) -> str:
    """Declarations are often missing or out of date, so the usual encodings are tried after the declared one."""
    if evident := evident_encoding(data):
        encodings = [evident]
    else:
        declared = re.match(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", data)
        name = declared[1].decode().lower() if declared else "utf-8"
        encodings = [
            "utf-8" if name.startswith("utf") else _WIDER.get(name, name),
            "utf-8",
            "euc_jp",
            "cp932",
            "cp1252",
        ]
    for encoding in encodings:
        try:
            return data.decode(encoding).encode().decode()  # the round trip refuses lone surrogates
        except (UnicodeError, LookupError):
            continue
    raise ContentError(file, 1, "this is not text in a known encoding; save it as UTF-8")


def parse_xml(data: bytes, file: str) -> Element:
    text = _decode(data, file)
    if not text.strip():
        raise ContentError(file, 1, "the file is empty")
    # XML allows nothing before its declaration, but editors leave blank lines there.
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    parser = expat.ParserCreate("utf-8")  # with no handler for them, external DTDs are never fetched
    parser.buffer_text = True
    unclosed = [Element("", {}, 0)]

    def refuse(problem: str) -> NoReturn:
        raise ContentError(file, parser.CurrentLineNumber + skipped, problem)

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > limits.PATTERN_NESTING:
            refuse(f"elements are nested more than {limits.PATTERN_NESTING} deep")
        element = Element(name.rpartition(":")[2], attributes, parser.CurrentLineNumber + skipped)
        unclosed[-1].children.append(element)
        unclosed.append(element)

    def characters(content: str) -> None:
        if unclosed[-1].text or not content.isspace():
            unclosed[-1].text += content

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: unclosed.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = lambda *_: refuse("entity declarations are not allowed; write the text in place")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"the entity &{name}; is not defined")
    try:
        parser.Parse(text.lstrip().encode(), True)
    except expat.ExpatError as error:
        inside = f" (inside <{unclosed[-1].name}> from line {unclosed[-1].line})" if len(unclosed) > 1 else ""
        problem = f"not valid XML: {expat.ErrorString(error.code)}{inside}"
        raise ContentError(file, error.lineno + skipped, problem) from None
    return unclosed[0].children[0]
