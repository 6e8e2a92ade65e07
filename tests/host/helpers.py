"""The steps that a player or the host takes in these tests."""

import asyncio
import os
import re

from benchmarks.arcade.hosting_rig import COMMAND, ROOT, TITLE
from tui_shmup.store.sqlite.scores import Scores

DOWN, END = b"\x1b[B", b"\x1b[F"
TITLE_MENU = (
    "Campaign",
    "Practice",
    "Endless",
    "Daily run",
    "Levels",
    "Boss rush",
    "Fly together",
    "Watch",
    "High scores",
)
PIGEON_SCORE = 731  # as the level says
HOST_LEVEL = """
format = 1
name = "Clay Pigeon"

[layers]
names = ["Shot", "Target"]
collide = [["Shot", "Target"]]

[[actors]]
name = "player"
at = [0, -6]
collider = { circle = 0.5 }
health = { max = 3 }
pilot = { speed = 8 }

[[actors]]
name = "pigeon"
at = [0, 2]
collider = { layer = "Target", circle = 1 }
health = { max = 1 }
score = 731

[[actors]]
name = "shot"
at = [0, 0]
collider = { layer = "Shot", circle = 0.2 }
mover = { velocity = [0, 10] }
damage_on_contact = { damage = 1 }
"""


def write_host_levels(parent):
    folder = parent / "host-levels"
    folder.mkdir()
    (folder / "pigeon.toml").write_text(HOST_LEVEL)
    return folder


async def at_title(server, key=None, name="tester", **terminal):
    client = await server.play(key, name, **terminal)
    await client.until_shown(TITLE)
    return client


async def new_game_at_title(server, key=None, **options):
    """Start a game, and return its client and the id of its process."""
    return await at_title(server, key, **options), server.newest_game


async def until_notified(client, words):
    """Wait for a toast in the raw output, since on the screen it is soon painted over."""
    await client.until(lambda: words.encode() in re.sub(rb"\x1b\[[\d;]*[mH]", b"", client.output))


async def start_run(client):
    client.type(b"\r")
    await client.until(lambda: re.search(r"(?s)STAGE 1.*SCORE", client.text()))  # the title may list another's stage


def tick(client):
    found = re.search(r"tick (\d+)", client.text())
    return int(found[1]) if found else None


async def open_debugger(client):
    """Open the debugger, and return the tick that it shows."""
    if tick(client) is None:
        client.type(b"i")
    await client.until(lambda: tick(client) is not None)
    return tick(client)


async def assert_still_playing(client):
    start = await open_debugger(client)
    await client.until(lambda: (tick(client) or 0) >= start + 12)


async def score_a_point(client):
    """Score in the host's level, which then goes on for ever."""
    await choose(client, "Levels")
    await client.until_shown("Clay Pigeon")
    client.type(END + b"\r")
    await client.until(lambda: re.search(rf"SCORE.*{PIGEON_SCORE}", client.text()))


async def choose(client, item):
    """Choose an item of the title's menu, whose cursor must be at the top."""
    client.type(DOWN * TITLE_MENU.index(item) + b"\r")


def is_restored(client):
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(client.output)))
    switched_on = {mode for mode, state in modes.items() if state == b"h"}
    return switched_on == {b"7", b"25"} and client.output.count(b"\x1b[>31u") == client.output.count(b"\x1b[<u")


async def run_command(home, *arguments):
    """Run `tui-shmup`, and return its exit status and all its output."""
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        *arguments,
        cwd=ROOT,
        env=os.environ | {"TUI_SHMUP_HOME": str(home)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 60)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, output.decode()


def board(server):
    scores = Scores(server.home)
    return [entry for board in scores.boards() for entry in scores.entries(board)]
