"""`tui-shmup host`, beside a running arcade."""

import re

import pytest
from click.testing import CliRunner

from benchmarks.arcade.hosting_rig import new_key, until
from tests.host.helpers import at_title, is_restored, score_a_point
from tui_shmup.cli import main
from tui_shmup.host.folders import Folders


def host(home, *arguments):
    return CliRunner().invoke(main, ["host", *arguments], env={"TUI_SHMUP_HOME": str(home)})


async def scores(arcade):
    return (await (await arcade.connect()).run("scores")).stdout


async def test_a_ban_ends_a_keys_game_and_refuses_it_until_it_is_lifted(arcade):
    key = new_key()
    client = await at_title(arcade, key, "pest")
    assert host(arcade.home, "ban", "pest").exit_code == 0
    assert await client.until_exit() == 1
    assert "banned" in client.text()
    assert is_restored(client)
    assert re.search(rf"pest +{re.escape(key.get_fingerprint())} .* banned", host(arcade.home, "players").output)
    again = await arcade.play(key, "innocent")
    assert await again.until_exit() == 1
    assert again.text().strip() == "This key is banned from this arcade."
    assert host(arcade.home, "unban", key.get_fingerprint()).exit_code == 0
    await at_title(arcade, key)


async def test_the_host_can_remove_a_name_then_the_player_then_the_score(arcade):
    key = new_key()
    client = await at_title(arcade, key, "rude")
    await score_a_point(client)
    client.type(b"r")
    await until(lambda: "rude: result" in arcade.log)
    score_id = re.search(r"(\d+) +\d+ rude ", host(arcade.home, "scores").output)[1]

    neutral = re.fullmatch(r"rude is now (pilot\d*)\.\n", host(arcade.home, "remove-name", "rude").output)[1]
    await client.until_exit()
    assert "removed your name" in client.text()
    assert "rude" not in await scores(arcade)  # nor in the score that the game saved as it closed
    assert neutral in await scores(arcade)

    assert host(arcade.home, "forget", neutral).exit_code == 0
    assert neutral not in await scores(arcade)
    assert not Folders(arcade.home).player(key.get_fingerprint()).exists()

    assert host(arcade.home, "remove-score", score_id).exit_code == 0
    assert not re.search(rf"(?m)^ *{score_id} +\d+ ", host(arcade.home, "scores").output)


async def test_a_player_who_is_forgotten_during_a_run_leaves_no_file(arcade):
    key = new_key()
    client = await at_title(arcade, key, "fleeting")
    await score_a_point(client)
    assert host(arcade.home, "forget", "fleeting").exit_code == 0
    await client.until_exit()
    assert "fleeting: result" in arcade.log
    await until(lambda: not Folders(arcade.home).player(key.get_fingerprint()).exists())
    assert "fleeting" not in await scores(arcade)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ban", "\x1b[2J"], "no player is"),
        (["unban", "SHA256:" + "A" * 43], "is not banned"),
        (["remove-name", "nobody"], "no player is 'nobody'"),
        (["remove-score", "7"], "no score has the id 7"),
    ],
)
def test_a_command_that_matches_nothing_says_so(tmp_path, arguments, cause):
    result = host(tmp_path, *arguments)
    assert result.exit_code == 1
    assert cause in result.output
    assert result.output.strip().isprintable()
