import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from tui_shmup.content.limits import HELD_KEYS, PASTE_BYTES
from tui_shmup.terminal.input.decoder import Decoder
from tui_shmup.terminal.input.layouts import KeyPlaces
from tui_shmup.terminal.input.splitter import ESCAPE_WAIT, Splitter
from tui_shmup.terminal.keys import HeldKey

KITTY_FLAGS_REPLY = b"\x1b[?31u"


def decode(*chunks: bytes | None) -> list:
    """The events for these reads. None stands for a silence long enough to give up."""
    splitter, decoder = Splitter(), Decoder()
    tokens = []
    for second, chunk in enumerate(chunks):
        tokens += splitter.give_up() if chunk is None else splitter.feed(chunk, second)
    return [event for token in tokens if (event := decoder.decode(token)) is not None]


def keys(*chunks: bytes | None) -> list[str]:
    return [event.key for event in decode(*chunks) if isinstance(event, events.Key)]


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"a", "a"),
        (b" ", "space"),
        (b"\r", "enter"),
        (b"\x03", "ctrl+c"),
        (b"\x1b[D", "left"),
        (b"\x1bOD", "left"),
        (b"\x1b[1;2A", "shift+up"),
        (b"\x1b[5~", "pageup"),
        (b"\x1b[Z", "shift+tab"),
        (b"\x1b[[A", "f1"),
        ("é".encode(), "é"),
        (b"\x1b[97;1:1u", "a"),
        (b"\x1b[47:63;2;63u", "question_mark"),
        (b"\x1b[99;69u", "ctrl+c"),
        (b"\x1b[57441;2u", "left_shift"),
    ],
)
def test_a_key_is_the_same_wherever_the_reads_cut_it(data, key):
    for cut in range(len(data)):
        assert keys(data[:cut], data[cut:]) == [key]


def test_a_lone_escape_is_the_escape_key_after_a_short_wait():
    splitter = Splitter()
    assert splitter.feed(b"\x1b", 0) == []
    assert splitter.timeout == ESCAPE_WAIT
    assert keys(b"\x1b", None) == ["escape"]


def test_the_late_tail_of_a_reply_is_not_typing():
    assert keys(b"\x1b", None, b"[0n") == ["escape"]


@pytest.mark.parametrize(
    "reply", [b"\x1bP>|kitty(0.42.0)\x1b\\", b"\x1bP1$r0;48:2::1:2:3m\x1b\\", b"\x1b[12;2R", b"\x1b[?31u", b"\x1b[0n"]
)
def test_a_reply_cut_by_a_long_silence_is_not_typing(reply):
    for cut in range(1, len(reply)):
        assert keys(reply[:cut], None, reply[cut:], b"x") == (["escape", "x"] if cut == 1 else ["x"])


def test_an_endless_reply_is_not_typing_and_does_not_swallow_later_keys():
    assert keys(b"\x1bP>|", *[b"quit\r" * 800] * 20, None, b"pr", None, b"x") == ["x"]


@pytest.mark.parametrize(
    "noise",
    [
        b"\x1b[0n",
        b"\x1b[?62;22c",
        b"\x1b[12;40R",
        b"\x1b[?2026;2$y",
        b"\x1b[48;0;0;0;0t",
        b"\x1b]11;rgb:ffff/ffff/ffff\x07",
        b"\x1bP>|tmux 3.3\x1b\\",
        b"\x1bP>|a\r\x07q\x1b[2Jq\x1b\\",
        b"\x1b[9999999u",
        b"\x1b[97;;9999999u",
        b"\x1b[55296u",
        b"\x1b[97;;55296u",
        b"\x1b[g",
        b"\x1b[" + b"9" * 5000 + b"u",
        b"\x1b[M \xff\xff",
        b"\x1b[97;1:3u",
        b"\xff\xfe\x80",
    ],
    ids=lambda noise: repr(noise[:16]),
)
def test_replies_and_garbage_are_dropped_and_the_next_key_is_decoded(noise):
    assert [event.key for event in decode(noise, b"x")] == ["x"]


@pytest.mark.parametrize("unfinished", [b"\x1b[1;", b"\x1b]0;title", b"\x1bO", b"\xe2\x96"])
def test_an_unfinished_sequence_does_not_swallow_ctrl_c(unfinished):
    assert keys(unfinished, b"\x03") == ["ctrl+c"]


def test_a_large_paste_is_one_bounded_event_and_presses_no_keys():
    (paste,) = decode(b"\x1b[200~", *[b"q\x03\x1b[A" * 800] * 100, b"\x1b[2", b"01~")
    assert isinstance(paste, events.Paste)
    assert len(paste.text) <= PASTE_BYTES
    assert paste.text.isprintable()


def test_a_paste_without_brackets_presses_no_keys():
    assert keys(b"quite a long line of text, pasted by mistake\n") == []


def test_a_paste_that_never_ends_is_given_up():
    assert keys(b"\x1b[200~text", None, b"p") == ["p"]


def test_a_hold_lasts_through_repeats_until_its_own_release():
    left, again, letter = decode(KITTY_FLAGS_REPLY, b"\x1b[D\x1b[1;1:2D\x1b[97;;97u\x1b[97:65;2:3u")
    assert again.hold is left.hold
    assert (left.repeat, again.repeat) == (False, True)
    assert (left.hold.released, letter.hold.released) == (False, True)


def test_presses_that_are_never_released_do_not_pile_up():
    presses = decode(KITTY_FLAGS_REPLY, *(b"\x1b[%du" % (0x4E00 + i) for i in range(HELD_KEYS + 1)))
    assert [press.hold.released for press in presses] == [True] + [False] * HELD_KEYS


def test_an_arrow_is_not_held_unless_the_terminal_agreed_to_report_releases():
    (left,) = decode(b"\x1b[?1u\x1b[D")
    assert not isinstance(left, HeldKey)


def test_focus_loss_releases_every_key():
    left, blur = decode(KITTY_FLAGS_REPLY, b"\x1b[D\x1b[O")
    assert left.hold.released
    assert isinstance(blur, events.AppBlur)


def named_by_place(data: bytes) -> list[str]:
    places = KeyPlaces()
    return [places.us_name(event) or event.key for event in decode(data)]


@pytest.mark.parametrize(
    ("data", "names"),
    [
        (b"\x1b[1092::97;;1092u\x1b[1089::99;5u\x1b[1093:1061:91;2;1061u", ["a", "ctrl+c", "left_curly_bracket"]),
        (b"\x1b[39::119;;39u\x1b[47::113;5u", ["w", "ctrl+q"]),
        (b"\x1b[59::113;;59u", ["q"]),
        (b"\x1b[1091::119u\x1b[44::113u", ["w", "q"]),
        ("цФσשไ".encode(), ["w", "A", "s", "a", "w"]),
        ("'ש'a'".encode(), ["apostrophe", "a", "w", "a", "apostrophe"]),
        ("طیط".encode(), ["apostrophe", "d", "x"]),
        (b"\x1b[39::113;;39u\x1b[111::115;;111u", ["apostrophe", "o"]),
        (b"\x1b[44:63:109;2;63u", ["question_mark"]),
    ],
    ids=["Russian", "Hebrew", "Greek", "Bulgarian", "no places", "Hebrew, no places", "Persian", "Dvorak", "AZERTY"],
)
def test_keys_are_named_by_their_place_unless_the_layout_is_latin(data, names):
    assert named_by_place(data) == names


@pytest.mark.parametrize(
    ("data", "key", "character"),
    [
        (b"\x1b[47:63;2u", "question_mark", "?"),
        (b"\x1b[91:123;2u", "left_curly_bracket", "{"),
        (b"\x1b[97;2u", "A", "A"),
        (b"\x1b[32u", "space", " "),
        (b"\x1b[13;129u", "enter", "\r"),
        (b"\x1b[9;2u", "shift+tab", None),
        (b"\x1b[122:90;6u", "ctrl+shift+z", None),
        (b"\x1b[57413u", "plus", "+"),
        (b"\x1b[57412;129;45u", "minus", "-"),
        (b"\x1b[57409;129;44u", "full_stop", ","),
        (b"\x1b[0;;229u", "å", "å"),
    ],
)
def test_a_reported_key_has_the_name_and_character_of_a_typed_one(data, key, character):
    (event,) = decode(data)
    assert (event.key, event.character) == (key, character)


def test_a_repeat_need_not_be_marked():
    presses = decode(KITTY_FLAGS_REPLY, b"\x1b[112u\x1b[112u\x1b[112;1:3u\x1b[112u")
    assert [press.repeat for press in presses] == [False, True, False]


def test_letters_with_no_release_are_let_go_and_then_typed_until_a_release_comes():
    decoder = Decoder()
    decoder.decode(KITTY_FLAGS_REPLY)
    arrow, letter = decoder.decode(b"\x1b[1;1:1D"), decoder.decode(b"\x1b[97u")
    assert decoder.holds.timeout is not None
    decoder.holds.give_up()
    assert (arrow.hold.released, letter.hold.released) == (False, True)
    assert not isinstance(decoder.decode(b"\x1b[97u"), HeldKey)
    assert not decoder.reports_releases
    decoder.decode(b"\x1b[97;1:3u")
    assert isinstance(decoder.decode(b"\x1b[97u"), HeldKey)
    assert decoder.holds.timeout is None


def test_the_pointer_is_reported_in_cells_from_zero():
    (move,) = decode(b"\x1b[<35;10;5M")
    assert isinstance(move, events.MouseMove)
    assert (move.x, move.y) == (9, 4)


FRAGMENTS = [b"\x1b", b"\x1b[", b"<", b"?", b";", b":", b"1", b"55296", b"u", b"~", b"M", b"O", b"]", b"\x1b[200~"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=4), max_size=30))
def test_no_bytes_stop_the_next_key_from_being_decoded(chunks):
    assert keys(*chunks, None, b"\x03")[-1] == "ctrl+c"
