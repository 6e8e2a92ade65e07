"""It is a game and nothing else."""

import asyncio
import os
import socket
import stat
from pathlib import Path

import asyncssh
import pytest

from benchmarks.arcade.hosting_rig import LOOPBACK, TITLE, ArcadeClient, new_key, until
from tests.host.helpers import assert_still_playing, at_title, start_run
from tui_shmup.host.folders import Folders


def files_in(folder):
    """Unlike `rglob`, this survives a folder that is deleted meanwhile."""
    return {Path(parent, name) for parent, _, names in os.walk(folder) for name in names}


async def test_it_listens_only_on_loopback_unless_told_otherwise(arcade):
    sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    listening = [row[1] for row in sockets if row[1].endswith(f":{arcade.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{arcade.port:04X}"]


async def test_the_printed_fingerprint_is_that_of_an_ed25519_key_that_only_the_host_can_read(arcade):
    key = (await arcade.connect()).get_server_host_key()
    assert key.get_algorithm() == "ssh-ed25519"
    assert key.get_fingerprint() in arcade.banner
    assert f"ssh -p {arcade.port} " in arcade.banner
    assert stat.S_IMODE(Folders(arcade.home).host_key.stat().st_mode) == 0o600


@pytest.mark.parametrize("command", ["touch {}", "scores; touch {}", "scores > {}", "scp -t {}", ""])
async def test_no_other_command_is_run(arcade, tmp_path, command):
    result = await (await arcade.connect()).run(command.format(tmp_path / "made"))
    assert (result.exit_status, result.stdout) == (1, "")
    assert "scores" in result.stderr
    assert not (tmp_path / "made").exists()


async def test_a_session_with_no_terminal_is_told_to_ask_for_one(arcade):
    result = await (await arcade.connect()).run()
    assert result.exit_status == 1
    assert "ssh -t" in result.stderr


async def test_there_is_no_sftp(arcade):
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await arcade.connect(new_key())).start_sftp_client()


async def test_nothing_is_forwarded_in_either_direction(arcade, tmp_path):
    connection = await arcade.connect(new_key())
    with socket.create_server((LOOPBACK, 0)) as port, socket.socket(socket.AF_UNIX) as path:
        path.bind(str(tmp_path / "s"))
        path.listen()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*port.getsockname())
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(path.getsockname())
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port(LOOPBACK, 0, *port.getsockname())
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_path(str(tmp_path / "r"), path.getsockname())
        for listener in (port, path):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


async def test_x11_and_agent_forwarding_are_refused(arcade):
    channel = (await at_title(arcade)).channel
    # asyncssh's own calls for these would first look for a local display and agent, and hide the agent's answer.
    x11 = [asyncssh.packet.Boolean(False), *map(asyncssh.packet.String, ("MIT-MAGIC-COOKIE-1", "00")), bytes(4)]
    assert await channel._make_request(b"x11-req", *x11) is False
    assert await channel._make_request(b"auth-agent-req@openssh.com") is False


async def test_variables_off_the_list_do_nothing(arcade, tmp_path):
    env = {"TUI_SHMUP_HOME": str(tmp_path), "TEXTUAL_LOG": str(tmp_path / "log"), "TEXTUAL_DRIVER": "no:such"}
    client = await at_title(arcade, new_key(), env=env)
    await start_run(client)
    client.type(b"t\x03")  # changes a setting, and leaves a replay
    assert await client.until_exit() == 0
    assert files_in(tmp_path) == set()


async def test_no_key_or_signal_suspends_the_game_or_takes_a_screenshot(arcade):
    client = await arcade.play()
    client.type(b"\x1a\x1c")  # before the game has taken over the pty
    await client.until_shown(TITLE)
    await start_run(client)
    client.type(b"\x1a\x1c\x10\x13")
    for signal in ("TSTP", "KILL"):
        client.channel.send_signal(signal)
    await assert_still_playing(client)
    assert b"\x1b[?1049l" not in client.output
    assert "creenshot" not in client.text()


async def test_a_guest_leaves_no_file_of_their_own_behind(arcade):
    guests = Folders(arcade.home).guests
    before = files_in(guests)
    client = await at_title(arcade)
    await start_run(client)
    client.type(b"t")
    await until(lambda: files_in(guests) - before)
    client.drop()
    await until(lambda: not files_in(guests) - before)


async def test_a_hostile_name_or_command_never_reaches_the_log(arcade):
    connection = await arcade.connect(new_key(), "[blink]mal[/] lory")
    await (await ArcadeClient.open(connection)).until_shown(TITLE)
    await connection.run("\x1b]0;owned\x07\nforged line \u202e")
    _, writer = await asyncio.open_connection(LOOPBACK, arcade.port)
    writer.write(b"SSH-2.0-x\r\n" + plain_disconnect("goodbye\x1b[2J\nforged \u202e"))
    await until(lambda: "goodbye" in arcade.log, lambda: arcade.log)
    writer.close()
    assert "blinkmallory" in arcade.log
    assert "[blink]" not in arcade.log
    assert all(line.isprintable() and line[:4].isdigit() for line in arcade.log.splitlines())


def plain_disconnect(reason):
    payload = b"\x01" + asyncssh.packet.UInt32(2) + asyncssh.packet.String(reason) + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    return asyncssh.packet.String(bytes([padding]) + payload + bytes(padding))
