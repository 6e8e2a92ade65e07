"""Each limit holds, and says so."""

import asyncio
import os
import re
import termios
from contextlib import suppress
from pathlib import Path
from time import monotonic

import asyncssh
import pytest

from benchmarks.arcade.hosting_rig import LOOPBACK, TITLE, ArcadeClient, Server, new_key, pss_megabytes, until
from tests.host.helpers import (
    assert_still_playing,
    at_title,
    new_game_at_title,
    open_debugger,
    start_run,
    until_notified,
)
from tui_shmup.host.folders import Folders
from tui_shmup.host.rate_limit import InputLimiter, TokenBucket
from tui_shmup.store.sqlite.roster import Roster

SECOND_LOOPBACK = ("127.0.0.2", 0)
THIRD_LOOPBACK = ("127.0.0.3", 0)


@pytest.fixture(scope="module")
def short_timeout_server(tmp_path_factory):
    options = ["--login-seconds", "3", "--idle-seconds", "6", "--resume-seconds", "1"]
    with Server(tmp_path_factory.mktemp("short-timeouts"), *options) as server:
        yield server


@pytest.fixture
async def short_timeouts(short_timeout_server):
    yield short_timeout_server
    await short_timeout_server.drop_all_connections()


async def test_a_full_arcade_says_so_keeps_a_dropped_players_place_and_takes_further_keys_as_guests(open_arcade):
    arcade, key = await open_arcade("--max-players", "1", "--max-identities", "1"), new_key()
    first = await at_title(arcade, key, "first")
    await start_run(first)
    first.drop()
    await until(lambda: "the run is kept" in arcade.log)
    second = await arcade.play()
    assert await second.until_exit() == 1
    assert "Sorry, the arcade is full" in second.text()
    assert (await (await arcade.connect()).run("scores")).exit_status == 0
    first = await arcade.play(key)
    await first.until_shown("PAUSED")
    first.type(b"\x03")
    await first.until_exit()
    await until_notified(await arcade.play(new_key(), "second"), "This arcade cannot")
    assert [player.name for player in Roster(Folders(arcade.home).roster).players()] == ["first"]


async def test_connections_channels_and_kept_runs_are_counted_for_each_address(open_arcade):
    arcade = await open_arcade(
        "--connections-per-address", "2", "--channels-per-address", "1", "--max-connections", "3"
    )
    player, spare = await at_title(arcade, new_key(), "kept"), await arcade.connect()
    with pytest.raises(asyncssh.DisconnectError, match="too many connections from your address"):
        await arcade.connect()
    with pytest.raises(asyncssh.ChannelOpenError, match="too many channels"):
        await spare.run("scores")
    neighbour = await arcade.connect(local_addr=SECOND_LOOPBACK)
    assert (await neighbour.run("scores")).exit_status == 0
    with pytest.raises(asyncssh.DisconnectError, match="the arcade is full"):
        await arcade.connect(local_addr=THIRD_LOOPBACK)

    await start_run(player)
    player.drop()
    await until(lambda: "the run is kept" in arcade.log)
    await (await ArcadeClient.open(spare)).until_shown(TITLE)
    await until(lambda: "kept: game ended: dropped" in arcade.log)


async def test_a_connection_that_starts_no_game_is_closed(short_timeouts):
    player = await at_title(short_timeouts)
    silent, writer = await asyncio.open_connection(LOOPBACK, short_timeouts.port)
    logged_in = await short_timeouts.connect()

    def keep_playing():
        player.type(b"c")
        return logged_in.is_closed()

    await until(keep_playing)
    assert (await asyncio.wait_for(silent.read(), 30)).startswith(b"SSH-2.0-")
    writer.close()
    assert not player.closed


async def test_an_idle_game_ends_although_its_terminal_answers_and_reports_the_mouse_and_the_focus(short_timeouts):
    idler = await short_timeouts.play()

    def answer_until_closed():
        idler.type(b"\x1b[0n\x1b[<35;10;10M\x1b[<35;11;10M\x1b[O\x1b[I")
        return idler.closed

    await until(answer_until_closed)
    assert "idle for too long" in idler.text()


async def test_a_run_that_nobody_comes_back_to_ends(short_timeouts):
    client, game = await new_game_at_title(short_timeouts, new_key())
    await start_run(client)
    client.drop()
    await until(lambda: game not in short_timeouts.games and "tester: game ended" in short_timeouts.log)
    assert re.search(r"(?s)tester: dropped, and the run is kept.*tester: game ended: dropped", short_timeouts.log)


async def until_window_is(game, rows, columns):
    terminal = os.open(f"/proc/{game}/fd/1", os.O_RDONLY | os.O_NOCTTY)
    try:
        await until(lambda: termios.tcgetwinsize(terminal) == (rows, columns))
    finally:
        os.close(terminal)


async def test_a_huge_window_is_used_only_up_to_the_limit(arcade):
    client, game = await new_game_at_title(arcade)
    client.channel.change_terminal_size(2**32 - 1, 70_000)
    await until_window_is(game, rows=72, columns=240)


async def test_a_dimension_of_zero_leaves_the_window_as_it_was(arcade):
    client, game = await new_game_at_title(arcade, size=(100, 30))
    client.channel.change_terminal_size(0, 0)
    client.channel.change_terminal_size(0, 31)
    await until_window_is(game, rows=31, columns=100)


async def test_a_client_that_goes_silent_is_dropped_and_one_that_only_answers_is_not(open_arcade):
    arcade = await open_arcade("--stall-seconds", "3")
    quiet = await arcade.connect()
    silent = await at_title(arcade, new_key(), "silent")
    silent.connection._transport.pause_reading()  # its socket stays open, as when a laptop's lid is closed
    await until(lambda: "silent: game ended: dropped" in arcade.log)
    assert (await quiet.run("scores")).exit_status == 0


async def test_a_game_may_take_only_so_much_memory(arcade):
    _, game = await new_game_at_title(arcade)
    assert re.search(r"Max data size +512000000 +512000000 ", Path(f"/proc/{game}/limits").read_text())


def test_a_token_bucket_holds_one_second_of_tokens_and_delays_an_overdraft():
    bucket = TokenBucket(10)
    assert bucket.take(1000) == 10
    assert bucket.take(1000) < 10
    assert 90 < bucket.borrow(1000) <= 100


def test_input_over_the_limit_never_leaves_a_piece_of_a_sequence():
    limiter, key = InputLimiter(512), b"\x1b[97;1:3u"
    flood = key * 20_000
    passed = b"".join(limiter.filter(flood[start : start + 1001]) for start in range(0, len(flood), 1001))
    assert 0 < len(passed) < len(flood) / 10
    assert passed.replace(key, b"") == b""


async def test_a_flood_of_input_is_read_slowly_and_mostly_dropped(arcade):
    client, game = await new_game_at_title(arcade)
    await start_run(client)
    await open_debugger(client)  # now, since a key sent just after the flood may be dropped with it

    def bytes_read():
        return int(re.search(r"rchar: (\d+)", Path(f"/proc/{game}/io").read_text())[1])

    before, began = bytes_read(), monotonic()
    client.type(b"\x1b[99~" * 60_000)
    await until(lambda: client.channel.get_write_buffer_size() == 0)
    await client.connection.run("scores")  # its answer shows that all before it has been read
    await assert_still_playing(client)
    took = monotonic() - began
    assert took > 1
    assert bytes_read() - before < 4096 * (took + 1) + 50_000  # the game also reads its own pipes


@pytest.mark.parametrize(("count", "length"), [(300, 100), (8, 10_000)], ids=["many", "long"])
async def test_an_oversized_environment_aborts_the_connection(arcade, count, length):
    logged = len(arcade.log)
    connection = await arcade.connect()
    with suppress(asyncssh.Error, ConnectionError):  # the abort can come at any point, and may reset the socket
        await ArcadeClient.open(connection, env={f"V{number}": "x" * length for number in range(count)})
    await until(connection.is_closed)
    await until(lambda: "too large an environment" in arcade.log[logged:])


async def test_a_client_that_stops_reading_holds_bounded_memory_hurts_nobody_and_is_dropped(open_arcade):
    arcade = await open_arcade("--stall-seconds", "4")
    neighbour = await at_title(arcade)
    stuck, game = await new_game_at_title(arcade, window=4096, size=(240, 72))
    await start_run(stuck)
    before = pss_megabytes(arcade.process.pid)
    stuck.channel.pause_reading()
    sizes = iter([(240, 72), (239, 71)] * 1000)

    def ask_for_more_until_dropped():
        if not stuck.channel.is_closing():
            stuck.channel.change_terminal_size(*next(sizes))  # each is a full repaint
        return stuck.connection.is_closed()

    await start_run(neighbour)
    await assert_still_playing(neighbour)
    await until(ask_for_more_until_dropped)
    assert pss_megabytes(arcade.process.pid) - before < 5
    await until(lambda: "it stopped reading" in arcade.log and game not in arcade.games)
    await assert_still_playing(neighbour)
