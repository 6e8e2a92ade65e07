"""Rooms, watchers and their commands, on a real arcade."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import ExitStack
from time import monotonic

import pytest

from benchmarks.arcade.hosting_rig import TITLE, ArcadeClient, new_key, ssh_command
from benchmarks.screen.terminal_pty import PtyTerminal, wait_on_all
from tests.host.helpers import DOWN, TITLE_MENU, at_title, start_run
from tui_shmup import load_replay
from tui_shmup.host.folders import Folders
from tui_shmup.store.sqlite.progress import Progress


@pytest.mark.skipif(shutil.which("ssh") is None, reason="OpenSSH's ssh client is not installed")
def test_two_real_clients_fly_while_a_third_watches(shared_server, tmp_path):
    keys, terminals = {"ana": new_key(), "bo": new_key(), "cy": None}, []

    def ssh(name, *command):
        (tmp_path / name).mkdir(exist_ok=True)
        program, *arguments = ssh_command(shared_server, tmp_path / name, keys[name])
        return [program, "-l", name, *arguments[:-1], *command[:1], arguments[-1], *command[1:]]

    def connect(name, *command):
        terminals.append(stack.enter_context(PtyTerminal(ssh(name, "-t", *command), tmp_path)))
        return terminals[-1]

    def until(terminal, pattern):
        deadline = monotonic() + 60
        while not re.search(pattern, terminal.text()):
            assert monotonic() < deadline, terminal.text()
            wait_on_all(terminals, 0.3)

    def output_of(*command):
        return subprocess.run(ssh("cy", "-T", *command), capture_output=True, timeout=30, check=True).stdout

    # Nobody steers, so the room plays on easy, where the ships last for about a minute.
    Progress(Folders(shared_server.home).player(keys["ana"].get_fingerprint())).save_settings(b'difficulty = "easy"')
    with ExitStack() as stack:
        ana = connect("ana", "coop", "den")
        until(ana, "Waiting for a partner")
        ana.type(b"\r")
        bo = connect("bo", "coop", "den")
        until(bo, "ana.*READY")
        bo.type(b"\x1b[C\r")
        until(ana, "(?s)YOU ana.*P2 bo")
        until(bo, "(?s)P1 ana.*YOU bo")
        watcher = connect("cy", "watch", "ana")
        until(watcher, r"(?s)SCORE +[1-9].*P1 ana.*P2 bo.*LIVE")
        until(ana, "1 WATCHING")
        assert re.search(r"ana +STAGE 1 .* \d", output_of("who").decode())

        terminals.remove(bo)
        bo.process.kill()
        until(watcher, "P2 bo +AWAY")
        bo = connect("bo")
        until(bo, "YOU bo")
        until(watcher, "P2 bo +\n")
        for pilot in (bo, ana):
            pilot.type(b"\x03")
            assert pilot.until_exit() == 0
        until(watcher, "has left")

    (entry,) = [entry for entry in json.loads(output_of("scores", "--json")) if entry["mode"] == "coop"]
    (tmp_path / "run.replay").write_bytes(output_of("replay", str(entry["id"])))
    game = load_replay(tmp_path / "run.replay").play()
    assert (entry["names"], entry["score"]) == (["ana", "bo"], game.score)
    assert [game.inspect(pilot).prefab for pilot in game.pilots] == ["kestrel", "lance"]


async def test_a_room_behind_a_word_is_opened_and_joined_from_the_title(arcade):
    owner, guest = await at_title(arcade, new_key(), "opener"), await at_title(arcade)
    for client in (owner, guest):
        client.type(DOWN * TITLE_MENU.index("Fly together") + b"\r")
        await client.until_shown("Open a room for endless")
    owner.type(DOWN + b"\r")
    await owner.until_shown("keep strangers out")
    owner.type(b"[b]q\tquiet\r")
    await guest.until(lambda: re.search(r"\[b\]q +opener +has a word", guest.text()))
    guest.type(DOWN * 2 + b"\r")
    await guest.until_shown("needs its word")
    guest.type(b"loud\r")
    await guest.until_shown("not the word")
    guest.type(b"quiet\r")
    await guest.until_shown("endless on normal, behind a word")
    await owner.until_shown("P2 guest")

    for client in (owner, guest):
        client.type(b"\r")
    await owner.until_shown("WAVE")
    await guest.until(lambda: "WAVE" in guest.text() and "READY" not in guest.text())
    guest.type(b"q")
    await guest.until_shown("q again leaves")
    guest.type(b"qq")
    await owner.until_shown("guest is gone")
    await guest.until(lambda: "Daily run" in guest.text() or "ROOMS" in guest.text())


async def test_watchers_are_not_players_and_not_idle(open_arcade):
    arcade = await open_arcade("--max-players", "1", "--max-watchers", "1", "--idle-seconds", "4")
    player = await arcade.play(new_key(), "ace", paced=False)
    player_is_busy = asyncio.create_task(keep_pressing(player))
    await player.until_shown(TITLE)
    await start_run(player)
    player.type(b"p")  # left alone, the ship would be shot down
    watcher = await ArcadeClient.open(await arcade.connect(), command="watch nobody")
    watcher_is_busy = asyncio.create_task(keep_pressing(watcher))
    await watcher.until_shown("nobody is not playing")
    await watcher.until_shown(" ace ")
    watcher.type(b"\r")
    await watcher.until_shown("LIVE")
    watcher_is_busy.cancel()
    began = monotonic()
    refused = await ArcadeClient.open(await arcade.connect(), command="watch")
    assert (await refused.until_exit(), "too many people are watching" in refused.text()) == (1, True)
    await watcher.until(lambda: monotonic() > began + 6)
    assert (watcher.closed, "LIVE" in watcher.text()) == (False, True)
    watcher.type(b"q")
    await watcher.until_shown("PLAYING NOW")
    watcher.type(b"q")
    assert await watcher.until_exit() == 0
    assert TITLE.encode() not in watcher.output
    player_is_busy.cancel()


async def test_a_watcher_who_comes_before_the_run_starts_is_taken_into_it(arcade):
    player = await at_title(arcade, new_key(), "latecomer")
    watcher = await ArcadeClient.open(await arcade.connect(), command="watch latecomer")
    await watcher.until_shown("latecomer is not playing")
    await start_run(player)
    await watcher.until_shown("LIVE")
    watcher.type(b"q")
    await watcher.until_shown("PLAYING NOW")
    assert "is not playing" not in watcher.text()


async def keep_pressing(client):
    """Keep a client from being idle, with a key that does nothing."""
    while not client.closed:
        client.type(b"c")
        await asyncio.sleep(0.2)


@pytest.mark.parametrize(
    ("command", "terminal", "words"),
    [
        ("coop", True, "coop ROOM"),
        ("coop den", False, "needs a terminal"),
        ("coop " + "x" * 25, True, "at most 24"),
        ("coop \x1b[2J", True, "only printable"),
        ("replay 999999", False, "No score has that id"),
        ("replay " + "9" * 5000, False, "No score has that id"),
        ("replay ../1", False, "No score has that id"),
        ("replay 1", True, "replay ID > FILE"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_a_command_that_cannot_be_met_says_why(arcade, command, terminal, words):
    result = await (await arcade.connect()).run(command, term_type="xterm" if terminal else None)
    assert result.exit_status == 1
    assert words in (result.stdout if terminal else result.stderr)
