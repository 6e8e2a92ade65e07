"""Identities, terminals, boards and coming back."""

import asyncio
import re

import asyncssh
import pytest
from asyncssh.public_key import SSHLocalKeyPair

from benchmarks.arcade.hosting_rig import LOOPBACK, TITLE, ArcadeClient, new_key, until
from tests.host.helpers import (
    PIGEON_SCORE,
    assert_still_playing,
    at_title,
    choose,
    new_game_at_title,
    open_debugger,
    score_a_point,
    start_run,
    tick,
    until_notified,
)
from tui_shmup.host.folders import Folders
from tui_shmup.store.sqlite.progress import Progress

RIGHT = b"\x1b[C"


class PublicKeyOnly(SSHLocalKeyPair):
    """Offers somebody else's key, and can only sign with a key of its own."""

    def __init__(self, victim):
        super().__init__(new_key(), None, None, None)
        self.public_data = self.key_public_data = victim.public_data
        self.signed = []  # a list, since asyncssh signs with a shallow copy of this object

    def sign(self, data):
        self.signed.append(data)
        return super().sign(data)


async def ship(client, other_than=None):
    """Return the ship chosen on the title screen."""

    def shown():
        return set(re.findall(r"Ship +◀ (\w+)", client.text())) - {other_than}

    await client.until(shown)
    return shown().pop()


async def leave(client):
    client.type(b"\x03")
    assert await client.until_exit() == 0


async def test_name_settings_and_progress_come_back_with_the_key_and_with_no_other(arcade):
    key = new_key()
    client = await at_title(arcade, key, "regular")
    usual = await ship(client)
    client.type(RIGHT)
    chosen = await ship(client, other_than=usual)
    await start_run(client)
    await assert_still_playing(client)
    await leave(client)

    back, rival = await asyncio.gather(at_title(arcade, key, "other"), at_title(arcade, new_key(), "regular"))
    await until_notified(back, "Your name here is regular.")
    await until_notified(rival, "Your name here is regular2.")
    assert (await ship(back), await ship(rival)) == (chosen, usual)
    assert Progress(Folders(arcade.home).player(key.get_fingerprint())).reached()


async def test_a_public_key_without_its_private_key_gets_neither_its_name_nor_its_run(arcade):
    key = new_key()
    owner = await at_title(arcade, key, "owner")
    await start_run(owner)
    owner.drop()
    await until(lambda: "owner: dropped, and the run is kept" in arcade.log)

    stolen = PublicKeyOnly(key)
    thief = await at_title(arcade, stolen, "owner")
    await score_a_point(thief)
    await leave(thief)
    assert stolen.signed
    assert "connected: guest, user owner" in arcade.log
    scores = (await (await arcade.connect()).run("scores")).stdout
    assert re.search(rf"guest +{PIGEON_SCORE}", scores)
    assert not re.search(rf"owner +{PIGEON_SCORE}", scores)
    await (await arcade.play(key)).until_shown("PAUSED")


async def test_a_private_arcade_admits_only_the_keys_now_on_its_list(open_arcade, tmp_path):
    member, stranger, listing = new_key(), new_key(), tmp_path / "keys"
    listing.write_bytes(member.export_public_key())
    arcade = await open_arcade("--authorized-keys", str(listing))
    await at_title(arcade, member)
    for key in (stranger, PublicKeyOnly(member), None):
        with pytest.raises(asyncssh.PermissionDenied):
            await arcade.connect(key)
    listing.write_bytes(stranger.export_public_key() + b'from="192.0.2.1" ' + member.export_public_key())
    await arcade.connect(stranger)
    with pytest.raises(asyncssh.PermissionDenied):
        await arcade.connect(member)
    listing.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await arcade.connect(stranger)


async def test_a_score_is_logged_printed_and_shown_to_others_who_can_watch_it(arcade):
    player = await at_title(arcade, new_key(), "[b]marksman")
    await score_a_point(player)
    assert "host-levels" not in player.output.decode()
    await leave(player)
    assert f"bmarksman: result: {PIGEON_SCORE} in custom: Clay Pigeon" in arcade.log
    printed = await (await arcade.connect()).run("scores")
    assert re.search(rf"bmarksman +{PIGEON_SCORE}", printed.stdout)

    watcher = await at_title(arcade)
    await choose(watcher, "High scores")
    await watcher.until_shown("enter watches")
    while "bmarksman" not in (shown := watcher.text()):
        watcher.type(RIGHT)
        await watcher.until(lambda: board_number(watcher.text()) != board_number(shown))
    watcher.type(b"\r")
    await watcher.until(lambda: re.search(rf"SCORE.*{PIGEON_SCORE}", watcher.text()))
    assert "Clay Pigeon" in watcher.text()


def board_number(text):
    return re.findall(r"▶  (\d+) of", text)


async def test_the_daily_run_has_one_board_for_everyone(arcade):
    async def play_daily(name):
        client = await at_title(arcade, new_key(), name)
        await choose(client, "Daily run")
        await client.until_shown("DAILY")
        await assert_still_playing(client)
        await leave(client)
        return re.search(rf"{name}: result: \d+ in (daily · [\d-]+ · normal)", arcade.log)[1]

    first, second = await asyncio.gather(play_daily("early"), play_daily("late"))
    assert first == second


@pytest.mark.parametrize(
    ("terminal", "truecolor", "indexed"),
    [
        ({"env": {"COLORTERM": "truecolor"}}, True, False),
        ({"env": {}, "term": "xterm-kitty"}, True, False),
        ({"env": {}}, False, True),
        ({"env": {"NO_COLOR": "1"}}, False, False),
    ],
)
async def test_each_player_gets_the_colours_of_their_own_terminal(arcade, terminal, truecolor, indexed):
    client = await at_title(arcade, **terminal)
    assert (b"38;2;" in client.output, b"38;5;" in client.output) == (truecolor, indexed)


async def test_window_changes_and_key_releases_reach_the_game(arcade):
    client = await at_title(arcade, kitty=True, paced=False)
    await start_run(client)
    client.type(b"\x1b[102;1:1u")  # f goes down
    await client.until_shown("FOCUS")
    client.type(b"\x1b[102;1:3u")
    await client.until(lambda: "FOCUS" not in client.text())
    client.resize(50, 15)
    await client.until_shown("Needs 64x20")
    client.resize(120, 40)
    await client.until(lambda: "SCORE" in client.text() and client.text().splitlines()[-1].strip())


async def test_a_dropped_run_stands_still_and_resumes_on_a_different_terminal(arcade):
    key = new_key()
    first, game = await new_game_at_title(arcade, key, name="commuter", kitty=True)
    await start_run(first)
    await assert_still_playing(first)
    first.type(b"i")
    dropped_at = tick(first)
    await first.until(lambda: tick(first) is None)
    first.drop()
    await until(lambda: "commuter: dropped, and the run is kept" in arcade.log)

    games = arcade.games
    second = await arcade.play(key, size=(100, 30), env={})
    await second.until(lambda: "PAUSED" in second.text() and second.text().splitlines()[-1].strip())
    assert game in arcade.games <= games
    assert second.output.index(b"\x1b[?1049h") < 10
    assert b"38;2;" not in second.output
    assert await open_debugger(second) >= dropped_at
    second.type(b"p")
    await assert_still_playing(second)
    await leave(second)


async def test_a_key_resumes_its_run_before_the_old_connection_is_known_to_be_dead(arcade):
    async def relay(reader, writer):
        while data := await reader.read(1 << 16):
            if link_is_up:
                writer.write(data)

    async def carry(reader, writer):
        arcade_reader, arcade_writer = await asyncio.open_connection(LOOPBACK, arcade.port)
        try:
            await asyncio.gather(relay(reader, arcade_writer), relay(arcade_reader, writer), return_exceptions=True)
        finally:
            writer.close()
            arcade_writer.close()

    key, link_is_up = new_key(), True
    link = await asyncio.start_server(carry, LOOPBACK, 0)
    first = await ArcadeClient.open(await arcade.connect(key, "tunneller", port=link.sockets[0].getsockname()[1]))
    link.close()
    await first.until_shown(TITLE)
    await start_run(first)
    link_is_up = False
    await (await arcade.play(key)).until_shown("PAUSED")
    assert "tunneller: resumed" in arcade.log


async def test_a_second_window_with_the_same_key_leaves_the_first_its_run(arcade):
    key = new_key()
    first = await at_title(arcade, key, "twice")
    await start_run(first)
    await at_title(arcade, key, "twice")
    await assert_still_playing(first)
