"""Reading XML into elements that know their line.

A file is read in the encoding that it declares, or else as Unicode. Many old patterns have Japanese comments and no
declaration, so a byte that does not decode is kept as an escape such as `\\xe8`, and the file still loads.
"""

import codecs
import re
from itertools import count
from typing import NoReturn
from xml.parsers import expat

from msgspec import Struct, field

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.bulletml.expression import expression_tokens
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode, to_nfc

ENCODING_ADVICE = 'declare its encoding, as in <?xml version="1.0" encoding="Shift_JIS"?>, or save it as UTF-8'

# Files that say Shift_JIS were mostly written on Windows, whose variant has more characters.
_CODEC_ALIASES = dict.fromkeys(("shift_jis", "shift-jis", "x-sjis", "sjis", "windows-31j"), "cp932")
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


def declared_encoding(data: bytes) -> str | None:
    """Return the codec that the XML declaration names, if it is a character set other than Unicode's."""
    declaration = re.match(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", data[:1024])
    if not declaration:
        return None
    name = declaration[1].decode().lower()
    try:
        codec = codecs.lookup(_CODEC_ALIASES.get(name, name)).name
    except LookupError:
        return None
    return codec if _CHARACTER_SET.match(codec) else None


def decode_xml(data: bytes) -> str:
    """Turn an XML file into text, with an escape for each byte that does not decode."""
    return to_nfc(decode(data, "backslashreplace", declared_encoding(data)))


def has_undecodable_bytes(data: bytes) -> bool:
    """Tell whether `decode_xml` has to write any escape."""
    try:
        decode(data, declared=declared_encoding(data))
    except UnicodeError:
        return True
    return False


def parse_xml(data: bytes, file: str, budget: Budget) -> Element:
    """Parse a file and return its root element. Raises ContentError."""
    text = decode_xml(data)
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
        budget.spend(TotalLimit.PATTERN_PARTS, 1, refuse)
        element = Element(name.rpartition(":")[2], attributes, parser.CurrentLineNumber + skipped)
        unclosed[-1].children.append(element)
        unclosed.append(element)

    def end(_name: str) -> None:
        if content := unclosed.pop().text:
            budget.spend(TotalLimit.PATTERN_PARTS, len(expression_tokens(content)), refuse)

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
