"""Turning a file into text and back without changing a byte."""

import codecs
from typing import NamedTuple

from tui_shmup.content.files import decode_text, evident_encoding

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Encoding(NamedTuple):
    mark: bytes = b""
    codec: str = "utf-8"

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.codec)


def decoded(content: bytes, file: str) -> tuple[str, Encoding]:
    """The text with its own line ends. Raises ContentError if it is not text."""
    decode_text(content, file)
    mark = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    codec = _MARKS.get(mark) or evident_encoding(content) or "utf-8"
    return content.removeprefix(mark).decode(codec), Encoding(mark, codec)
