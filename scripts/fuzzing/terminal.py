"""Targets for the bytes that a terminal sends: keys, and its replies to the game's queries."""

from collections.abc import Sequence
from random import Random

from textual import events

from scripts.fuzzing.mutators import mutated_bytes
from tui_shmup.store.settings import Settings
from tui_shmup.terminal.detect import choose_look, plan_queries
from tui_shmup.terminal.input.decoder import Decoder
from tui_shmup.terminal.input.splitter import Splitter, Token
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.terminal.output.link import Link

_KEY_BYTES = (
    *(b"\x1b", b"\x1b[", b"\x1bO", b"\x1b]", b"\x1b[200~", b"\x1b[201~", b"\x1b[?31u", b"\x1b[<35;10;5M", b"\x1b[I"),
    *(b"\x1b[O", b"\x1bOP", b"\x1b[E", b"\x1b[97:65:97;2:3;65u", b"\x1b[1;5:2D", b"\x1b[57441u", b"\x1b[5~", b"\x1b[M"),
    *(b"\x07", b"a", b"<", b"?", b";", b":", b"0", b"1", b"55296", b"1114112", b"u", b"~", b"M", "é弾«".encode()),
)
_REPLIES = (
    *(b"\x1bP>|kitty(0.42.0)\x1b\\", b"\x1bP>|VTE(7800)\x07", b"\x1bP>|tmux 3.3a\x1b\\", b"\x1bP0$r\x1b\\"),
    *(b"\x1bP1$r0;48:2::1:2:3m\x1b\\", b"\x1bP1$r48;5;16m\x1b\\", b"\x1b[1;2R", b"\x1b[24;3R", b"\x1b[9;1R"),
    *(b"\x1b[?31u", b"\x1b[?62;22c", b"\x1b[0n"),
)
_REPLY_PARTS = (b"\x1bP>|", b"\x1bP1$r", b"\x1b\\", b"\x1b[", b"foot(", b"1.", b"9" * 60, b"9" * 5000, b";0R", b"\x9b")
_ENVIRONMENT = {"TERM": "xterm-256color"}


def keys(chance: Random) -> bool:
    """No bytes, however they are cut up, stop the next key from being heard."""
    data = b"".join(chance.choices(_KEY_BYTES, k=chance.randint(1, 12)))
    heard = _heard_before_ctrl_c(_split(chance, mutated_bytes(chance, data) if chance.random() < 0.5 else data))
    for event in heard:
        assert (event.key + (event.character or "")).encode()
        assert key_problem(event.key) is None, "the settings could not keep this key"
    return bool(heard)


def replies(chance: Random) -> bool:
    """Whole replies are the same wherever the reads cut them. Damaged ones still give a look, and a working link."""
    whole = chance.choices(_REPLIES, k=chance.randint(1, 8))
    assert _split(chance, b"".join(whole), gives_up=False) == [*whole, "\x03"]
    data = b"".join(chance.choice(_REPLY_PARTS) if chance.random() < 0.3 else reply for reply in whole)
    tokens = _split(chance, mutated_bytes(chance, data) if chance.random() < 0.5 else data)
    _heard_before_ctrl_c(tokens)
    batch, link, now = plan_queries(_ENVIRONMENT), Link(), 0.0
    for token in tokens:
        now += chance.choice((0, 0.001, 0.5, 3))
        link.send(bytes(chance.choice((0, 1000))), now)
        if isinstance(token, bytes):
            batch.receive(token)
            link.receive(token, now)
        link.fence(now)
        assert link.has_room(now) or not link.idle
    assert batch.info.name.isprintable()
    choose_look(Settings(), _ENVIRONMENT, batch.info)
    return bool(batch.info.name or batch.info.colours)


def _split(chance: Random, data: bytes, *, gives_up: bool = True) -> list[Token]:
    """Feed bytes in reads of any size, and then Ctrl-C after a pause."""
    splitter, now = Splitter(), 0.0
    tokens: list[Token] = []
    while data:
        size = chance.randint(1, max(40, len(data) // 4))
        now += chance.choice((0.001, 1))
        tokens += splitter.feed(data[:size], now)
        if gives_up and chance.random() < 0.1:
            tokens += splitter.give_up()
        data = data[size:]
    return tokens + splitter.give_up() + splitter.feed(b"\x03", now + 1)


def _heard_before_ctrl_c(tokens: Sequence[Token]) -> list[events.Key]:
    decoder = Decoder()
    *heard, last = [event for token in tokens if (event := decoder.decode(token))]
    assert isinstance(last, events.Key) and last.key == "ctrl+c"
    return [event for event in heard if isinstance(event, events.Key)]
