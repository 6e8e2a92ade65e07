"""Real gateways on one PostgreSQL, behind the manual's HAProxy."""

import asyncio
import http.client
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from time import monotonic

import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.arcade.cluster_rig import find_program, haproxy
from benchmarks.arcade.hosting_rig import LOOPBACK, TIMEOUT_SECONDS, TITLE, ArcadeClient, Server, new_key, until
from tests.host.helpers import (
    PIGEON_SCORE,
    assert_still_playing,
    open_debugger,
    score_a_point,
    start_run,
    tick,
    write_host_levels,
)
from tui_shmup.cli import main

PLAYERS_ADDRESS = "127.0.0.9"  # on loopback, but not the address from which HAProxy connects


def get(server, path):
    with closing(http.client.HTTPConnection(LOOPBACK, server.metrics_port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def metric(server, name):
    families = text_string_to_metric_families(get(server, "/metrics")[1])
    return sum(sample.value for family in families for sample in family.samples if sample.name == f"tui_shmup_{name}")


class Cluster:
    """Three hosts of a private arcade, which take two players each."""

    def __init__(self, database, folder):
        self.database = database
        self.folder = folder
        self.keys = {name: new_key() for name in ("ace", "scorer", "fan")}
        lines = [f'from="{PLAYERS_ADDRESS}" {key.export_public_key().decode()}' for key in self.keys.values()]
        (folder / "keys").write_text("".join(lines))
        self._options = ["--proxy-protocol", "--metrics-port", "0", "--max-players", "2"]
        self._options += ["--authorized-keys", str(folder / "keys"), "--levels", str(write_host_levels(folder))]

    def open(self, stack):
        variables = {"TUI_SHMUP_DATABASE": self.database.url, "PGPASSWORD": self.database.password}

        def start(number):
            return stack.enter_context(Server(self.folder / f"host{number}", *self._options, variables=variables))

        with ThreadPoolExecutor(3) as pool:  # together, on a database that has no tables yet
            self.hosts = list(pool.map(start, range(3)))
        self.port = stack.enter_context(haproxy(self.folder, [(host.port, host.metrics_port) for host in self.hosts]))

    async def connect(self, name):
        return await self.hosts[0].connect(self.keys[name], name, port=self.port, local_addr=(PLAYERS_ADDRESS, 0))

    async def play(self, name):
        """Return a client at the title screen, and the host that HAProxy has chosen."""
        logins = f"{PLAYERS_ADDRESS} connected: {self.keys[name].get_fingerprint()}"
        before = {host: host.log.count(logins) for host in self.hosts}
        client = await ArcadeClient.open(await self.connect(name))
        await client.until_shown(TITLE)
        (host,) = [host for host in self.hosts if host.log.count(logins) > before[host]]
        return client, host

    def command(self, host, *arguments):
        variables = {"TUI_SHMUP_HOME": str(host.home), "TUI_SHMUP_DATABASE": self.database.url}
        result = CliRunner().invoke(main, arguments, env=variables)
        assert result.exit_code == 0, result.output
        return result.stdout


@pytest.fixture
async def cluster(database, tmp_path):
    if not find_program("haproxy"):
        pytest.skip("HAProxy is not installed (Debian's haproxy)")
    cluster = Cluster(database, tmp_path)
    with ExitStack() as stack:
        cluster.open(stack)
        yield cluster
        await cluster.hosts[0].drop_all_connections()
    assert [host for host in cluster.hosts if database.password in host.log or "Traceback" in host.log] == []


async def continue_run(client, from_tick):
    await client.until_shown("Continue campaign")
    await start_run(client)
    reached = await open_debugger(client)
    assert reached >= from_tick
    return reached


@pytest.mark.slow
async def test_a_run_and_its_results_outlast_a_killed_host_a_crashed_database_and_a_drain(cluster):
    import psycopg

    database = cluster.database
    ace, first_host = await cluster.play("ace")
    scorer, scorers_host = await cluster.play("scorer")
    assert first_host is not scorers_host
    assert database.password.encode() not in Path(f"/proc/{first_host.newest_game}/environ").read_bytes()
    await start_run(ace)
    await open_debugger(ace)
    await until(lambda: database.query("SELECT FROM runs WHERE score > 0"))
    ace.type(b"p")  # left alone, the ship would be shot down
    await score_a_point(scorer)

    # A third host lists and shows the others' players.
    fan = await cluster.connect("fan")
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while "ace" not in (await fan.run("who")).stdout:
            await asyncio.sleep(0.2)
    watcher = await ArcadeClient.open(fan, command="watch ace")
    await watcher.until_shown("LIVE")
    assert (first_host.games, metric(first_host, "watchers")) == ({first_host.newest_game}, 0)
    watcher.drop()
    await until(lambda: any("fan: game ended" in host.log for host in cluster.hosts))
    ace.type(b"p")
    await assert_still_playing(ace)
    ((seconds_saved,),) = database.query("SELECT length - 1 FROM runs")
    assert min(metric(first_host, name) for name in ("players", "frames_total", "sent_bytes_total")) > 0

    # One host is killed in a run, and the database crashes while another's transaction has half written a score.
    with closing(psycopg.connect(database.url)) as blocker:
        blocker.execute("LOCK replays")
        scorer.type(b"r")
        await until(lambda: database.query("SELECT FROM pg_locks WHERE NOT granted AND locktype = 'relation'"))
        first_host.process.kill()
        with database.away():
            await assert_still_playing(scorer)
            assert metric(scorers_host, "outbox_changes") > 0
            unchecked = await ArcadeClient.open(await cluster.connect("fan"))
            assert await unchecked.until_exit() == 1
            assert "cannot serve you just now" in unchecked.text()
    living = [host for host in cluster.hosts if host is not first_host]
    await until(lambda: all(metric(host, "store_up") and not metric(host, "outbox_changes") for host in living))
    scorer.type(b"\x03")
    await scorer.until_exit()

    ace, second_host = await cluster.play("ace")
    reached = await continue_run(ace, 60 * (seconds_saved - 1))
    await ace.until(lambda: (tick(ace) or 0) > reached + 30)

    # A draining host keeps its game. When that drops, the run moves to the last host, and the drained one stops.
    second_host.process.send_signal(signal.SIGUSR1)
    await until(lambda: get(second_host, "/ready") == (503, "draining\n"))
    await assert_still_playing(ace)
    reached = tick(ace)
    ace.drop()
    (last_host,) = set(living) - {second_host}
    await until(lambda: "the run is kept" in second_host.log)
    ace = await until_admitted(cluster, "ace")
    await continue_run(ace, reached)
    await until(lambda: second_host.process.poll() == 0)

    # A game whose run was taken over elsewhere, while its host was taken for dead, ends.
    database.query("INSERT INTO former_writers SELECT id, writer, 0 FROM runs; DELETE FROM hosts")
    assert await ace.until_exit() == 0
    assert "continued from another connection" in " ".join(ace.text().split())

    scores = json.loads(cluster.command(first_host, "scores", "--json"))  # which delivers the dead host's outbox
    assert sorted(entry["name"] for entry in scores) == ["ace", "scorer", "scorer"]  # the scorer retried once
    assert {entry["score"] for entry in scores if entry["name"] == "scorer"} == {PIGEON_SCORE}

    fan, _ = await cluster.play("fan")
    await cluster.play("scorer")
    assert get(last_host, "/ready") == (503, "full\n")
    turned_away = await ArcadeClient.open(await cluster.connect("ace"))
    await turned_away.until_shown("the arcade is full")
    cluster.command(first_host, "host", "ban", "fan")
    await fan.until_shown("banned")


async def until_admitted(cluster, name):
    """Connect again until HAProxy has noticed that a host is draining, as its message tells a player to."""
    deadline = monotonic() + TIMEOUT_SECONDS
    while True:
        client = await ArcadeClient.open(await cluster.connect(name))
        await client.until(lambda client=client: client.closed or TITLE in client.text())
        if not client.closed:
            return client
        assert "connect again" in client.text()
        assert monotonic() < deadline
        client.drop()
