"""A pack, a tune, settings, and an arcade in each back end, in their second formats. Never regenerate these files."""

import json
import math
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.scenes import run
from tui_shmup import Game, Input, load_level
from tui_shmup.audio.notes import notes_of
from tui_shmup.cli import main
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.game.recordings.stream import RunStream
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.results import PracticePoint
from tui_shmup.host.folders import Folders
from tui_shmup.host.ssh.commands import run_command
from tui_shmup.host.stores import open_stores
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.live.messages import Lobby
from tui_shmup.play.resuming import restore_run
from tui_shmup.store.changes import QUEUES
from tui_shmup.store.protocols import CaptureRecord
from tui_shmup.store.settings import SettingsFile

FORMAT_2 = Path(__file__).with_name("format2")
ACE, BEE, BANNED = (f"SHA256:{letter * 43}" for letter in "ABC")
EYE = PracticePoint("one", "The Eye", 1)


@pytest.fixture(params=["arcade", "postgres"])
def stores(request, tmp_path):
    """The same arcade in SQLite and in PostgreSQL, once its outbox has been delivered."""
    home, url = shutil.copytree(FORMAT_2 / request.param, tmp_path / "home"), None
    if request.param == "postgres":
        database = request.getfixturevalue("database")
        database.query((home / "dump.sql").read_text(encoding="utf-8"))
        url = database.url
    with open_stores(Folders(home), url, patient=True) as (service, _):
        assert [service.deliver(queue) for queue in QUEUES] == [None] * len(QUEUES)
        yield service.stores
        assert service.take_notices() == []


def test_a_pack_plays_with_its_own_copy_of_a_built_in_file(no_built_in_levels):
    game = Game(load_level(FORMAT_2 / "cave.zip"), seed=1)
    run(game, 60, Input(fire=True))
    assert (game.level.name, "Terrain" in game.level.layers, game.score, game.kills) == ("Café", True, 50, 5)


def test_a_tune_has_the_same_notes():
    tune = parse_tune(load_level(FORMAT_2 / "cave.zip").files["music.tune"], "music.tune")
    pitches = {voice: [note.pitches for note in notes_of(tune, voice)] for voice in tune.voices}
    assert (tune.seconds, pitches["drum"]) == (4, [(96,), (96,)])
    assert pitches["lead"] == [(69,), (72, 76), (79,), (66,), (70,), (59, 62), (78,), (55, 59), (76,)]
    assert pitches["pad"][:2] == [(60, 64, 69), (60, 65, 69)]
    assert pitches["bass"][:8] == [(45,), (52,), (57,), (60,), (41,), (48,), (55,), (59,)]


def test_the_later_settings_open(tmp_path):
    shutil.copy(FORMAT_2 / "settings.toml", tmp_path)
    file = SettingsFile(tmp_path)
    settings = file.load()
    assert file.problem is None
    assert (settings.glyphs, settings.mouse, settings.name, settings.watchable) == ("octants", "always", "Zoë", False)
    assert (settings.music_volume, settings.effects_volume, settings.muted, settings.bell) == (3, 0, True, True)
    assert settings.keys == {"mute": ("m",), "steering": ("f2",)}


def test_an_arcade_opens_whole(stores, no_built_in_levels):
    assert (stores.identities.names_of([ACE, BEE]), stores.identities.banned()) == ({ACE: "ace", BEE: "bee"}, {BANNED})

    entries = {board.mode: entry for board, [entry] in stores.scores.all_entries().items()}
    assert {mode: entry.names for mode, entry in entries.items()} == {"coop": ("ace", "bee"), "endless": ("ace",)}
    for entry in entries.values():
        assert unpack_replay(stores.scores.replay_data(entry.id), "a.replay").play().score == entry.score == 100

    progress = stores.progress(ACE)
    assert (progress.reached(), progress.settings()) == ({EYE}, b"calm = true\n")
    assert progress.captures() == {EYE: CaptureRecord(attempts=2, captures=1)}

    [saved] = stores.runs.saved(ACE)
    catch_up = CatchUp(restore_run(RunStream(stores.runs.pieces(ACE, saved.id)))[1])
    catch_up.work(math.inf)
    assert (catch_up.game.tick, catch_up.game.score) == (150, saved.score)


@pytest.mark.parametrize("stores", ["arcade"], indirect=True)
async def test_the_ssh_commands_answer_with_the_same_keys(stores):
    async def scores():
        return stores.scores

    async def lobby():
        return Lobby()

    async def ssh(command, *, has_terminal=False):
        arcade = SimpleNamespace(scores=scores, hub=SimpleNamespace(lobby=lobby))
        return await run_command(arcade, command, has_terminal=has_terminal)

    first, _ = json.loads((await ssh("scores --json")).output)
    assert first.items() >= {"id": 1, "mode": "coop", "edition": 2, "level": None, "names": ["ace", "bee"]}.items()
    assert (await ssh("replay 1")).output == stores.scores.replay_data(1)
    assert "ace" in (await ssh("scores")).output
    assert "Nobody" in (await ssh("who")).output
    games = [await ssh(command, has_terminal=True) for command in ("coop den", "watch ace", "watch")]
    assert [game.kind for game in games] == ["coop", "watch", "watch"]


def test_sim_prints_the_same_keys():
    result = json.loads(CliRunner().invoke(main, "sim lesson --ticks 1 --json").stdout)
    assert result.keys() >= {"tick", "outcome", "score", "kills", "hp", "checksum", "hits"}
