"""Cuts the bytes from a terminal into tokens: whole characters, escape sequences and pastes.

A token must be the same wherever the reads cut it, a paste must never press keys, and no input may swallow the keys
after it or use unbounded memory. Text is assumed to be UTF-8; other bytes are dropped.

`feed` takes tokens from the front of the input, and keeps an unfinished one for the next call. Only time can tell the
Escape key from the start of a sequence, so the caller waits `timeout` seconds for more and then calls `give_up`. The
next read is still joined to what was given up, if together they look like a terminal's reply. A run of
text that is too long to have been typed counts as a paste.

Each `_take_` method appends what it finds to `tokens`, and returns the bytes that are left.
"""

import re

from msgspec import Struct

from tui_shmup.content import limits

ESCAPE = b"\x1b"
ESCAPE_WAIT = 0.03  # seconds until a lone ESC is the Escape key
SEQUENCE_WAIT = 0.5  # seconds until an unfinished sequence or paste is given up

# Nobody types this much at once, so it is a paste that the terminal did not bracket.
LONGEST_TYPED_RUN = 32
UNBRACKETED_PASTE_GAP = 0.05  # seconds within which more text belongs to the same paste

_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_TEXT = re.compile(rb"[\t\r\n\x20-\x7e\x80-\xff]+")
_UNFINISHED_CHARACTER = re.compile(rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z")
_UNFINISHED_SEQUENCE = re.compile(
    rb"""\x1b (?: \[M[\x20-\xff]{0,2} | \[\[ | \[[0-?]*[ -/]* | O[\d;]* | [\]PX^_][\x20-\xff]*\x1b?
                | P(?:>\||[01]\$r)[^\x03\x07\x1b]*\x1b?
              )? \Z""",
    re.VERBOSE,
)
_SEQUENCE = re.compile(
    rb"""\x1b (?: \[M[\x20-\xff]{3}                      # a mouse report of the oldest kind
                | \[\[[A-E]                              # a function key of the Linux console
                | \[[0-?]*[ -/]*[@-~]?                   # CSI; a control character may cut it short
                | O[\d;]*[@-~]?                          # SS3
                | P(?:>\||[01]\$r)                       # a reply to our queries, whatever is inside it
                  (?: (?:(?!\x1bP)[^\x03])*?\x1b\\ | [^\x03\x07\x1b]*\x07? )
                | [\]PX^_][\x20-\xff]*(?:\x07|\x1b\\)?   # a string, such as a colour report
                | [\x20-\x7e]                            # Alt and a key
              )?""",
    re.VERBOSE,
)
_SEQUENCE_TAIL = re.compile(rb"\[[0-?]*[ -/]*[@-~]")
_STRING_REPLY_START = re.compile(rb"\x1bP(?:>\||[01]\$r)")
_NUMERIC_REPLY = re.compile(rb"\x1b\[[?\d][\d;]*(?:[Rcnu]|\Z)")  # whole, or still unfinished


class PastedText(Struct, frozen=True):
    text: str


# One typed character, one escape sequence, or a paste.
Token = str | bytes | PastedText


class Splitter:
    """Splits one stream of input. It does no I/O and has no clock."""

    def __init__(self) -> None:
        self._pending = b""
        self._paste: bytes | None = None  # the text so far, while inside a bracketed paste
        self._unbracketed_paste_until = 0.0
        self._given_up = b""

    @property
    def timeout(self) -> float | None:
        """Seconds to wait for the rest of what is unfinished, or None if nothing is."""
        if self._paste is None and self._pending == ESCAPE:
            return ESCAPE_WAIT
        return SEQUENCE_WAIT if self._pending or self._paste is not None else None

    def feed(self, data: bytes, now: float) -> list[Token]:
        """Return the tokens that these bytes complete. `now` is the time in seconds."""
        if self._given_up and _continues(self._given_up, data):
            data = self._given_up + data
        self._given_up = b""
        data = self._pending + data
        self._pending = b""
        tokens: list[Token] = []
        while data:
            if self._paste is not None:
                data = self._take_paste(self._paste, data, tokens)
            elif data.startswith(ESCAPE):
                data = self._take_sequence(data, tokens)
            else:
                data = self._take_text(data, tokens, now)
        return tokens

    def give_up(self) -> list[Token]:
        """Drop what is unfinished, and return the Escape key if that was a lone ESC."""
        self._given_up = self._pending if self._paste is None else b""
        self._pending = b""
        self._paste = None
        return ["\x1b"] if self._given_up == ESCAPE else []

    def _take_paste(self, so_far: bytes, data: bytes, tokens: list[Token]) -> bytes:
        body, end, rest = data.partition(_PASTE_END)
        if end:
            tokens.append(PastedText((so_far + body)[: limits.PASTE_BYTES].decode(errors="ignore")))
            self._paste = None
            return rest
        # The last few bytes may be the start of the closing bracket.
        self._paste = (so_far + data[: -len(_PASTE_END)])[: limits.PASTE_BYTES]
        self._pending = data[-len(_PASTE_END) :]
        return b""

    def _take_sequence(self, data: bytes, tokens: list[Token]) -> bytes:
        if _UNFINISHED_SEQUENCE.match(data):
            # The last byte may be the first half of a string's terminator.
            self._pending = data[:-1][: limits.SEQUENCE_BYTES - 1] + data[-1:]
            return b""
        match = _SEQUENCE.match(data)
        assert match is not None  # ESC alone matches
        if match[0] == _PASTE_START:
            self._paste = b""
        else:
            tokens.append("\x1b" if match[0] == ESCAPE else match[0])
        return data[match.end() :]

    def _take_text(self, data: bytes, tokens: list[Token], now: float) -> bytes:
        match = _TEXT.match(data)
        if match is None:
            tokens.append(chr(data[0]))
            return data[1:]
        run, rest = match[0], data[match.end() :]
        if not rest and (unfinished := _UNFINISHED_CHARACTER.search(run[-3:])):
            self._pending = unfinished[0]
        text = run.decode(errors="ignore")
        if len(run) > LONGEST_TYPED_RUN or now < self._unbracketed_paste_until:
            self._unbracketed_paste_until = now + UNBRACKETED_PASTE_GAP
            tokens.append(PastedText(text))
        else:
            tokens.extend(text)
        return rest


def _continues(start: bytes, data: bytes) -> bool:
    """Return whether `data` is the late rest of the sequence that began with `start`, and not typing."""
    if start == ESCAPE and _SEQUENCE_TAIL.match(data):
        return True
    if not _STRING_REPLY_START.match(start + data):
        return _NUMERIC_REPLY.match(start + data) is not None
    if start != ESCAPE and start.endswith(ESCAPE):
        return data.startswith(b"\\")
    return len(data) > 1  # typing comes a byte at a time
