"""Who gets into a room, and what the others are told."""

import asyncio

import pytest

from benchmarks.arcade.lockstep_rig import Network
from tui_shmup.host.limits import Limits
from tui_shmup.play.live.messages import EnterRoom
from tui_shmup.play.live.room_client import RoomClient


async def enter(network, player, name="den", host="a", address="192.0.2.1", **request):
    room = RoomClient(network.connect(player, host, address=address), EnterRoom(name=name, **request), "", network.now)
    network.frames.append(room.poll)
    await network.run(3)
    return room


def names(room):
    return [seat.name for seat in room.view.seats]


@pytest.mark.parametrize("host", "ab")
@pytest.mark.parametrize("typed", ["Café [b]", "cafe\u0301 [B] ", "\uff43afé [b]"])
async def test_a_room_is_found_from_any_host_however_its_name_is_typed(network, host, typed):
    first = await enter(network, "ana", "Café [b]")
    second = await enter(network, "bo", typed, host)
    assert names(first) == names(second) == ["ana", "bo"]
    assert (second.view.name, second.view.own_seat) == ("Café [b]", 1)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"intent": "join"}, "no room called den"),
        ({"name": " "}, "needs a name"),
        ({"name": "x" * 25}, "at most 24"),
        ({"name": "a\x1b[2J"}, "only printable"),
        ({"name": "a\u202eb"}, "only printable"),
        ({"word": "x" * 33}, "at most 32"),
        ({"difficulty": "gentle"}, "no such difficulty"),
    ],
)
async def test_a_request_that_cannot_be_met_says_why_and_claims_nothing(network, request_, words):
    assert words in (await enter(network, "ana", **request_)).refusal.reason
    assert network.rooms == {}


async def test_a_taken_full_started_or_different_room_says_so(network):
    first = await enter(network, "ana")
    assert "already a room" in (await enter(network, "cy", intent="open")).refusal.reason
    assert "another version" in (await enter(network, "cy", version="newer")).refusal.reason
    second = await enter(network, "bo")
    assert "is full" in (await enter(network, "cy", host="b")).refusal.reason
    first.update(ready=True)
    second.update(ready=True)
    assert "already started" in (await enter(network, "cy")).refusal.reason


async def test_the_number_of_rooms_is_limited_and_an_empty_one_closes():
    network = Network(Limits(max_rooms=1))
    first = await enter(network, "ana")
    assert "every room is taken" in (await enter(network, "bo", "other")).refusal.reason
    first.leave()
    await network.run(1)
    assert (await enter(network, "bo", "other")).view
    assert list(network.rooms) == ["other"]


async def test_wrong_words_are_limited_for_each_address_whatever_its_keys(network):
    await enter(network, "ana", word="Owl")
    assert (await enter(network, "bo")).refusal.needs_word
    reasons = [(await enter(network, f"key {n}", word=f"guess {n}")).refusal.reason for n in range(6)]
    assert ["not the word" in reason for reason in reasons] == [True] * 5 + [False]
    guesser = await enter(network, "bo", word="owl")
    assert "Too many" in guesser.refusal.reason
    (await enter(network, "cy", word="owl", address="192.0.2.2")).leave()
    await network.run(3610)
    guesser.try_word("owl")
    await network.run(3)
    assert names(guesser) == ["ana", "bo"]


async def test_the_lobby_lists_the_rooms_of_every_host_and_never_a_word(network):
    await enter(network, "ana", word="secret")
    await enter(network, "bo", "yard", "b", mode="endless")
    await network.run(61)
    lobby = await network.hubs["b"].lobby()
    assert [(room.name, room.mode, room.has_word) for room in lobby.rooms] == [
        ("den", "campaign", True),
        ("yard", "endless", False),
    ]
    assert b"secret" not in network.feeds["a"].listing


@pytest.mark.parametrize("gives_up", [False, True])
async def test_a_lost_request_to_enter_is_repeated_until_the_pilot_gives_up(network, gives_up):
    first = await enter(network, "ana")
    network.loses_message = lambda: True
    second = await enter(network, "bo", host="b")
    network.loses_message = lambda: False
    if gives_up:
        second.leave()
    await network.run(3 * 60)
    assert (names(first), second.refusal) == (["ana"] if gives_up else ["ana", "bo"], None)


async def test_a_slow_look_up_lets_a_pilot_in_though_the_request_is_repeated(network, monkeypatch):
    async def claim_slowly(_key):
        answered_at = network.seconds + 3
        while network.seconds < answered_at:
            await asyncio.sleep(0)
        return "a"

    first = await enter(network, "ana")
    monkeypatch.setattr(network.feeds["b"], "claim_room", claim_slowly)
    second = await enter(network, "bo", host="b")
    await network.run(9 * 60)
    assert (names(first), names(second)) == (["ana", "bo"], ["ana", "bo"])


async def test_a_pilot_whose_host_has_died_loses_the_seat_and_is_told(network):
    first = await enter(network, "ana")
    second = await enter(network, "bo", host="b")
    network.loses_message = lambda: True
    await network.run(11 * 60)
    assert names(first) == ["ana"]
    assert "stopped answering" in second.refusal.reason


@pytest.mark.parametrize("payload", [b"", b"\xc1", b"\x91\xa8_ForGame", b"\x91" * 5000])
async def test_an_unreadable_message_from_another_host_is_logged_and_ignored(network, caplog, payload):
    network.feeds["a"].receive(payload)
    assert "cannot be read" in caplog.text
    assert (await enter(network, "ana")).view
