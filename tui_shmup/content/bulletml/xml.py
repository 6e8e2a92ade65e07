"""XML as pattern authors have saved it over twenty years, read into elements that know their line."""

import codecs
import re
from itertools import count
from typing import NoReturn
from xml.parsers import expat

from msgspec import Struct, field

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, Total
from tui_shmup.content.bulletml.expression import expression_tokens
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import composed, evident_encoding

# Files that say Shift_JIS were mostly written on Windows, whose variant has more characters.
_WIDER = {"shift_jis": "cp932", "shift-jis": "cp932", "x-sjis": "cp932", "sjis": "cp932", "windows-31j": "cp932"}
_FALLBACKS = ("utf-8", "euc_jp", "cp932", "cp1252")
# Python has codecs that are no character sets, and some of them take quadratic time.
_CHARACTER_SET = re.compile("cp|iso|euc|gb|big5|koi8|mac|shift")


class Element(Struct):
    name: str  # without a namespace prefix
    attributes: dict[str, str]
    line: int
    children: "list[Element]" = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)  # of its text, between comments and children

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def _declared_encoding(data: bytes) -> str:
    """UTF-8, unless another is declared that Python knows."""
    declared = re.match(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", data[:1024])
    name = declared[1].decode().lower() if declared else "utf-8"
    try:
        codec = codecs.lookup(_WIDER.get(name, name)).name
    except LookupError:
        return "utf-8"
    return codec if _CHARACTER_SET.match(codec) else "utf-8"


def _decode(data: bytes, file: str) -> str:
    """Declarations are often missing or out of date, so the usual encodings are tried after the declared one."""
    evident = evident_encoding(data)
    for encoding in [evident] if evident else [_declared_encoding(data), *_FALLBACKS]:
        try:
            return composed(data.decode(encoding))
        except UnicodeError:
            continue
    raise ContentError(file, 1, "this is not text in a known encoding; save it as UTF-8")


def parse_xml(data: bytes, file: str, budget: Budget) -> Element:
    text = _decode(data, file)
    if "\0" in text:
        raise ContentError(file, 1, "this is a binary file, not text")
    if not text.strip():
        raise ContentError(file, 1, "the file is empty")
    # XML allows nothing before its declaration, but editors leave blank lines there.
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    parser = expat.ParserCreate("utf-8")  # with no handler for them, external DTDs are never fetched
    parser.buffer_text = True
    parser.specified_attributes = True  # or a DOCTYPE's defaults are copied into every element
    declarations = count(1)
    unclosed = [Element("", {}, 0)]

    def refuse(problem: str) -> NoReturn:
        raise ContentError(file, parser.CurrentLineNumber + skipped, problem)

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > limits.PATTERN_NESTING:
            refuse(f"elements are nested more than {limits.PATTERN_NESTING} deep")
        budget.spend(Total.PATTERN_PARTS, 1, refuse)
        element = Element(name.rpartition(":")[2], attributes, parser.CurrentLineNumber + skipped)
        unclosed[-1].children.append(element)
        unclosed.append(element)

    def end(_name: str) -> None:
        if content := unclosed.pop().text:
            budget.spend(Total.PATTERN_PARTS, len(expression_tokens(content)), refuse)

    def declare(*_: object) -> None:
        if next(declarations) > limits.PATTERN_DECLARATIONS:
            refuse(f"a DOCTYPE may declare at most {limits.PATTERN_DECLARATIONS} attributes; remove it")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: unclosed[-1].pieces.append(piece)
    parser.AttlistDeclHandler = declare
    parser.EntityDeclHandler = lambda *_: refuse("entity declarations are not allowed; write the text in place")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"the entity &{name}; is not defined")
    try:
        parser.Parse(text.lstrip().encode(), True)
    except expat.ExpatError as error:
        inside = f" (inside <{unclosed[-1].name}> from line {unclosed[-1].line})" if len(unclosed) > 1 else ""
        problem = f"not valid XML: {expat.ErrorString(error.code)}{inside}"
        raise ContentError(file, error.lineno + skipped, problem) from None
    return unclosed[0].children[0]
