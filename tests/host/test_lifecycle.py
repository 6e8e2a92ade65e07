"""Starting, stopping, and things that die."""

import operator
import os
import re
import resource
import signal
import socket

import pytest

from benchmarks.arcade.hosting_rig import LOOPBACK, descriptors_of, is_running, new_key, until
from tests.host.helpers import (
    assert_still_playing,
    at_title,
    board,
    is_restored,
    new_game_at_title,
    run_command,
    score_a_point,
    start_run,
    until_notified,
    write_host_levels,
)
from tui_shmup.host.folders import Folders

INJECTED_FAULT = """
import sys

def fail(screen):
    profile = screen.app.profile
    raise RuntimeError(f"injected, with {profile.rewind_bytes} bytes to rewind and {profile.most_replays} replays")

if "tui_shmup.host.worker.fork_server" in sys.orig_argv:
    from tui_shmup.ui.play.screen import PlayScreen

    PlayScreen.action_gizmos = fail
"""


async def test_a_crashed_game_restores_its_terminal_and_affects_nobody_else(arcade):
    neighbour = await at_title(arcade)
    await start_run(neighbour)
    victim, game = await new_game_at_title(arcade)
    os.kill(game, signal.SIGKILL)
    assert await victim.until_exit() == 1
    assert is_restored(victim)
    assert "internal error" in victim.text()
    await assert_still_playing(neighbour)


async def test_an_internal_error_is_shown_to_the_host_and_not_to_the_player(open_arcade, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(INJECTED_FAULT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    faulty = await open_arcade("--rewind-mb", "3", "--max-replays", "7")
    client = await at_title(faulty)
    await start_run(client)
    client.type(b"g")
    assert await client.until_exit() == 1
    assert is_restored(client)
    assert client.output.endswith(b"Sorry, the game stopped on an internal error. Please connect again.\r\n")
    assert not re.search(rb"Traceback|injected|crash.txt", client.output)
    assert "game ended: crashed" in faulty.log
    assert "injected, with 3000000 bytes to rewind and 7 replays" in Folders(faulty.home).crash_report.read_text()


async def test_nothing_is_left_after_a_disconnect_and_a_dead_fork_server_is_replaced(open_arcade):
    arcade = await open_arcade()

    def held():
        return len(arcade.games), descriptors_of(arcade.process.pid), descriptors_of(arcade.fork_server)

    before = held()
    quitter, guest, browser = (
        await at_title(arcade, new_key()),
        await at_title(arcade),
        await at_title(arcade, new_key()),
    )
    await start_run(guest)
    hasty = await arcade.play(new_key())
    quitter.type(b"\x03")
    for client in (guest, browser, hasty):
        client.drop()
    assert await quitter.until_exit() == 0
    # Fewer are possible, since the first count may have caught the gateway in the middle of reading a store.
    await until(lambda: all(map(operator.le, held(), before)), lambda: f"{held()} against {before}")

    fork_server = arcade.fork_server
    os.kill(fork_server, signal.SIGKILL)
    await until(lambda: not is_running(fork_server))
    await at_title(arcade)


async def test_sigterm_tells_players_restores_terminals_and_saves_scores(open_arcade, tmp_path):
    arcade = await open_arcade("--levels", str(write_host_levels(tmp_path)))
    present, dropped = await at_title(arcade, new_key(), "present"), await at_title(arcade, new_key(), "dropped")
    await score_a_point(present)
    await score_a_point(dropped)
    dropped.drop()
    await until(lambda: "the run is kept" in arcade.log)
    processes = {arcade.fork_server, *arcade.games}
    arcade.process.terminate()
    assert await present.until_exit() == 0
    assert is_restored(present)
    assert "The arcade is closing" in present.text()
    await until(lambda: arcade.process.poll() is not None)
    assert arcade.process.returncode == 0
    assert not any(map(is_running, processes))
    assert {entry.name for entry in board(arcade)} == {"present", "dropped"}


async def test_after_sigkill_games_exit_and_scores_names_and_the_host_key_are_kept(open_arcade, tmp_path):
    arcade, key = await open_arcade("--levels", str(write_host_levels(tmp_path))), new_key()
    client = await at_title(arcade, key, "survivor")
    await score_a_point(client)
    client.type(b"r")
    await until(lambda: "result:" in arcade.log)
    recorded, processes = board(arcade), {arcade.fork_server, *arcade.games}
    arcade.process.kill()
    await until(lambda: not any(map(is_running, processes)))

    reopened = await open_arcade()
    assert reopened.banner.splitlines()[2] == arcade.banner.splitlines()[2]
    assert recorded[0] in board(reopened)
    await until_notified(await reopened.play(key, "other"), "Your name here is survivor.")


async def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        status, output = await run_command(tmp_path, "serve", "--port", str(taken.getsockname()[1]))
    assert (status, len(output.splitlines())) == (1, 1)
    assert "already in use" in output


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("--authorized-keys", None, "no such file"),
        ("--authorized-keys", "not a key", "list public keys"),
        ("--levels", None, "no such folder"),
        ("--levels", "format = ", "bad.toml:1: not valid TOML"),
    ],
)
async def test_a_bad_file_stops_the_arcade_from_opening(tmp_path, option, content, cause):
    path = tmp_path / "given" / "bad.toml"
    if content is not None:
        path.parent.mkdir()
        path.write_text(content)
    given = path.parent if option == "--levels" else path
    status, output = await run_command(tmp_path, "serve", "--port", "0", option, str(given))
    assert (status, len(output.splitlines())) == (1, 1)
    assert cause in output


@pytest.mark.parametrize(("mode", "cause"), [(0o600, "not a private key"), (0o644, "chmod it to 600")])
async def test_a_damaged_or_exposed_host_key_is_refused_and_not_replaced(tmp_path, mode, cause):
    path = Folders(tmp_path).host_key
    path.parent.mkdir()
    path.write_text("damaged")
    path.chmod(mode)
    status, output = await run_command(tmp_path, "serve", "--port", "0")
    assert (status, path.read_text()) == (1, "damaged")
    assert cause in output


async def test_a_player_hears_of_a_lost_score_although_the_hosts_log_is_on_the_full_disk(open_arcade, tmp_path):
    arcade = await open_arcade("--levels", str(write_host_levels(tmp_path)))
    client, game = await new_game_at_title(arcade, new_key())
    await score_a_point(client)
    processes = (game, arcade.process.pid)
    try:
        for pid in processes:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        client.type(b"\x03")
        assert await client.until_exit() == 0
    finally:
        resource.prlimit(arcade.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert b"Your score could not be saved." in client.output
