"""What only the PostgreSQL back end has to do: many hosts, and a server that may go away."""

import asyncio
import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.small_campaign import scoring_replay, small_catalogue
from tests.store.submissions import BOARD, enter, submission
from tui_shmup.cli import main
from tui_shmup.game.results import PracticePoint, RunResult, SavedRun, ScoredReplay
from tui_shmup.host.folders import Folders
from tui_shmup.host.identities import Identities, Login
from tui_shmup.host.stores import arcade_service
from tui_shmup.store.changes import AddAttempt, AppendPiece, DiscardRun, EnterScore
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.records import Records
from tui_shmup.store.service import PlayerStores, StoreService

RUN = SavedRun("run", BOARD, 1, 0)
PHASE = PracticePoint("one", "The Eye", 1)
FEED = "tui_shmup.store.postgres.feed"
PRESENCE = "tui_shmup.store.postgres.presence"


def command(home, *arguments, url=None):
    return CliRunner().invoke(main, arguments, env={"TUI_SHMUP_HOME": str(home), "TUI_SHMUP_DATABASE": url})


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def make_silent(database, back_end):
    database.query("UPDATE hosts SET seen = seen - interval '9 s' WHERE id = %s", [back_end.presence.host])


def beat(back_end):
    return back_end.database.call(back_end.presence.beat)


def test_hosts_that_start_together_migrate_once_and_an_older_one_refuses(database, open_back_end, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: open_back_end(), range(4)))
    assert database.query("SELECT version FROM schema_migrations") == [(1,)]
    database.query("INSERT INTO schema_migrations VALUES (99)")
    result = command(tmp_path, "serve", "--port", "0", url=database.url)
    assert result.exit_code == 1
    assert "schema version 99 is newer than this release reads (1); upgrade tui-shmup" in result.output


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://arcade:hunter2@{address}/postgres", "password authentication failed"),
        ("postgresql://{address}/postgres?user=arcade&password=hunter2", "password authentication failed"),
        ("postgresql://arcade:{password}@{address}/nothing", '"nothing" does not exist'),
        ("postgresql://arcade:a@hunter2@{address}/postgres", "write @ as %40"),
        ("postgresql://arcade:12/hunter2@{address}/postgres", "not of the form"),
        ("postgresql://arcade:%hunter2@{address}/postgres", "not of the form"),
        ("postgresql://arcade:hunter2/postgres", "not of the form"),
        ("postgresql://arcade:hunter2@{address}/postgres?colour=red", "not of the form"),
        ("mysql://arcade:hunter2@{address}/postgres", "not of the form"),
        ("", "not of the form"),
    ],
)
def test_a_bad_url_is_a_clear_error_without_the_password(postgres_server, tmp_path, url, cause):
    url = url.format(address=f"127.0.0.1:{postgres_server.port}", password=postgres_server.password)
    for before, after in ((["serve"], ["--port", "0"]), (["host"], ["players"]), (["scores"], [])):
        result = command(tmp_path, *before, "--database", url, *after)
        assert (result.exit_code, cause in result.output) == (1, True), result.output
        assert "hunter2" not in result.output
        assert postgres_server.password not in result.output


def test_a_closed_connection_is_replaced_unnoticed(database, open_back_end):
    connections = open_back_end().database
    ((pid,),) = connections.query("SELECT pg_backend_pid()")
    database.query("SELECT pg_terminate_backend(%s, 30000)", [pid])
    assert connections.query("SELECT 1") == [(1,)]


def test_a_silent_connection_is_given_up(open_back_end):
    connections = open_back_end(call_seconds=1.0).database

    def answers():
        with suppress(StoreError):  # on a busy machine, a new connection may take longer than so short a call
            return connections.query("SELECT 1")

    def query_a_stopped_server(connection):
        stopped.append(connection.info.backend_pid)
        os.kill(stopped[0], signal.SIGSTOP)
        connection.execute("SELECT 1")

    stopped = []
    wait_until(answers)
    try:
        with pytest.raises(StoreError, match="cannot be used"):
            connections.call(query_a_stopped_server)
    finally:
        os.kill(stopped[0], signal.SIGCONT)
    wait_until(answers)


async def test_while_the_database_is_away_changes_wait_and_known_bans_hold(database, open_back_end, tmp_path):
    here, elsewhere = open_back_end(), open_back_end()
    service = StoreService(here.stores, Outbox(tmp_path))
    game, identities = PlayerStores(service, "a"), Identities(here.stores.identities, 9)
    game.put(AppendPiece("a", RUN, 0, b"0"))
    here.stores.identities.set_banned("pest", banned=True)
    await identities.banned()
    await identities.log_in("a", "ace")
    with database.away():
        game.put(AppendPiece("a", RUN, 1, b"1"))
        game.put(EnterScore(submission()))
        game.close()
        assert (service.outbox.count("runs"), service.outbox.count("scores")) == (1, 1)
        assert database.password not in str(service.problems)
        assert await identities.is_banned("pest", must_be_sure=True)
        assert not await identities.is_banned("a")
        with pytest.raises(StoreError, match="cannot be reached"):
            await identities.is_banned("a", must_be_sure=True)
        assert await identities.log_in("a", "ace") == Login("ace", None)
    other_game = PlayerStores(StoreService(elsewhere.stores, Outbox(tmp_path / "elsewhere")), "a")
    assert other_game.claim("run") == []  # its last piece is still in the first host's outbox
    wait_until(lambda: not (service.deliver("runs") or service.deliver("scores")))
    assert (other_game.claim("run"), other_game.best(BOARD)) == ([b"0", b"1"], 100)


def test_a_dead_hosts_claims_and_listing_go_but_not_straight_after_an_outage(database, open_back_end, monkeypatch):
    dead, living = open_back_end(), open_back_end()
    dead.presence.listing = b"players"
    for kind in ("run", "room"):
        dead.presence.claim(kind, "x")
    assert living.presence.other_listings() == [b"players"]
    make_silent(database, dead)
    beat(living)
    assert (living.presence.other_listings(), living.stores.runs.claim("x")) == ([], False)
    monkeypatch.setattr(f"{PRESENCE}.GRACE_SECONDS", 0)
    beat(living)
    assert (living.stores.runs.claim("x"), living.presence.holder("room", "x")) == (True, None)
    beat(dead)  # it was only cut off, and takes back what is still free
    assert [living.presence.holder(kind, "x") for kind in ("run", "room")] == [living.feed.host, dead.feed.host]


@pytest.fixture
def cut_off_game(database, open_back_end, tmp_path):
    """A game in a run, on a host that the others have taken for dead; that host; and a game on another."""
    hosts = open_back_end(), open_back_end()
    old, new = (PlayerStores(StoreService(host.stores, Outbox(tmp_path)), "a") for host in hosts)
    old.put(AppendPiece("a", RUN, 0, b"0", "old"))
    database.query("DELETE FROM hosts")
    return old, hosts[0], new


@pytest.mark.parametrize("elsewhere", ["is played", "was left", "has ended"])
def test_a_cut_off_host_learns_with_one_heartbeat_that_its_run_went_on_elsewhere(cut_off_game, elsewhere):
    _, host, new = cut_off_game
    assert new.claim("run", "new") == [b"0"]
    if elsewhere == "has ended":
        new.put(DiscardRun("a", "run", "new"))
    if elsewhere != "is played":
        new.close()
    beat(host)
    assert host.stores.runs.displaced_writers() == {"old"}


def test_a_cut_off_host_keeps_a_run_that_nobody_took_over(cut_off_game):
    old, host, new = cut_off_game
    beat(host)
    old.put(AppendPiece("a", RUN, 1, b"1", "old"))
    assert (host.stores.runs.displaced_writers(), new.claim("run", "new")) == (set(), [])
    assert host.stores.runs.pieces("a", "run") == [b"0", b"1"]


def test_a_game_stores_nothing_of_a_run_from_after_it_was_taken_over(cut_off_game):
    old, host, new = cut_off_game
    before = int(time.time()) - 1
    new.claim("run", "new")
    after = int(time.time())
    old.put(AppendPiece("a", RUN, 1, b"stale", "old"))
    old.put(EnterScore(submission(900, run_id="run", writer="old", saved=after)))
    old.put(AddAttempt("a", PHASE, "run", True, "old", after))
    old.put(DiscardRun("a", "run", "old"))
    new.put(AppendPiece("a", RUN, 1, b"1", "new"))
    assert (host.stores.runs.pieces("a", "run"), new.boards(), new.captures()) == ([b"0", b"1"], {}, {})

    old.put(EnterScore(submission(200, run_id="run", writer="old", saved=before)))  # it only arrives late
    old.put(EnterScore(submission(100, run_id="its next run", writer="old", saved=after)))
    assert [entry.score for entry in new.boards()[BOARD]] == [200, 100]


def test_a_games_own_results_say_who_made_them_and_when(cut_off_game, tmp_path):
    old, _, new = cut_off_game
    records = Records(tmp_path, Profile(player="a"), print, background=False, access=old)
    old.put(AppendPiece("a", replace(RUN, id="taken"), 0, b"0", records._game_id))
    old.release("taken")
    new.claim("taken", "new")
    scored = ScoredReplay(scoring_replay(small_catalogue(tmp_path).stages[0]), 0)
    for run_id, place in (("taken", None), ("kept", 1)):
        assert records.keep(RunResult(run_id, BOARD, scored, scored)).result() == place
        records.add_attempt(PHASE, run_id, captured=False)
    assert new.captures()[PHASE].attempts == 1


def test_a_game_that_takes_its_run_back_can_store_it_again(cut_off_game):
    old, _, new = cut_off_game
    new.claim("run", "new")
    for game in (old, new):
        game.close()
    assert old.claim("run", "old") == [b"0"]
    old.put(EnterScore(submission(900, run_id="run", writer="old", saved=int(time.time()))))
    assert old.best(BOARD) == 900


def test_the_revision_changes_with_moderation_and_not_with_logins(open_back_end):
    host = open_back_end()
    identities = host.stores.identities
    revisions = [beat(host)]
    for change in (
        lambda: [identities.check_in("key", "ace", 9) for _ in range(2)],
        lambda: identities.set_banned("key", banned=True),
        lambda: identities.set_banned("key", banned=False),
        lambda: identities.remove_name(identities.players()[0]),
        lambda: identities.forget(identities.players()[0]),
    ):
        change()
        revisions.append(beat(host))
    assert revisions == [0, 0, 1, 2, 3, 4]


async def test_a_ban_reaches_a_host_without_waiting_for_its_next_heartbeat(open_back_end, monkeypatch):
    monkeypatch.setattr(f"{FEED}.HEARTBEAT_SECONDS", 3600)
    feed = open_back_end().feed
    await feed.open()
    open_back_end().stores.identities.set_banned("key", banned=True)
    wait_until(lambda: feed.moderation_revision == 1)
    await feed.close()


async def test_the_feed_carries_any_length_in_order_and_outlasts_its_connections(database, open_back_end, monkeypatch):
    monkeypatch.setattr(f"{FEED}._LOOK_UP_SECONDS", 30)
    first, second = open_back_end().feed, open_back_end().feed
    received = asyncio.Queue()
    second.listen(received.put_nowait)
    first.announce(b"first")
    await first.open()
    await second.open()
    async with asyncio.timeout(30):
        payloads = [b"", b"same", b"same", bytes(50_000), random.Random(1).randbytes(1_000_000), b"last"]
        database.query("SELECT pg_notify(%s, 'junk')", [f"host_{second.host}"])
        first.send("x" * 99, b"for nobody")
        for payload in payloads:
            first.send(second.host, payload)
        assert [await received.get() for _ in payloads] == payloads
        assert (await first.listings(), await second.listings()) == ([], [b"first"])
        assert [await feed.claim_room("den") for feed in (first, second)] == [first.host] * 2

        database.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'tui-shmup'")
        while received.empty():
            first.send(second.host, b"again")
            await asyncio.sleep(0.05)
    assert await second.find_room("den") == first.host
    await first.close()
    assert await second.find_room("den") is None
    await second.close()


def test_an_import_copies_everything_and_a_repeat_undoes_nothing(database, open_back_end, tmp_path):
    old = arcade_service(Folders(tmp_path)).stores
    for key, name in (("a", "ace"), ("b", "rude"), ("c", "gone")):
        old.identities.check_in(key, name, 9)
    old.identities.remove_name(next(player for player in old.identities.players() if player.name == "rude"))
    old.identities.set_banned("b", banned=True)
    old.scores.remove(enter(old.scores, run_id="removed").id)
    entries = [enter(old.scores, 5, name="ace"), enter(old.scores, 5, player="c", name="gone")]
    for number in range(3):
        old.runs.append("a", RUN, number, bytes([number]))
    progress = old.progress("a")
    progress.reach(PHASE)
    progress.add_attempt(PHASE, "run", captured=True)
    progress.save_settings(b"calm = true")

    def contents(stores):
        own = stores.progress("a")
        return (
            *(stores.identities.players(), stores.identities.banned()),
            *(stores.scores.all_entries(), stores.scores.replay_data(entries[0].id)),
            *(stores.runs.saved("a"), stores.runs.pieces("a", "run")),
            *(own.reached(), own.captures(), own.settings()),
        )

    def host(*arguments):
        result = command(tmp_path, "host", *arguments, url=database.url)
        assert result.exit_code == 0, result.output
        return result.output

    assert "Players: 3 of 3" in host("import-sqlite")
    new = open_back_end().stores
    assert contents(new) == contents(old)
    assert (new.identities.check_in("d", "rude", 9), enter(new.scores, run_id="removed")) == ("rude2", None)
    assert "ace" in command(tmp_path / "elsewhere", "scores", url=database.url).output

    host("unban", "pilot")
    host("forget", "gone")
    host("remove-score", str(entries[0].id))
    new.runs.discard("a", "run")
    new.progress("a").save_settings(b"calm = false")
    before = contents(new)
    assert "copied already" in host("import-sqlite")
    assert contents(new) == before
    assert (new.identities.take_forgotten(), new.identities.take_forgotten()) == (["c"], [])

    enter(old.scores, 7, name="ace")
    host("import-sqlite")
    assert [(entry.name, entry.score) for entry in new.scores.all_entries()[BOARD]] == [("ace", 7), ("", 5)]


def test_an_import_needs_a_target_and_an_arcade(postgres_server, tmp_path):
    assert "--database URL" in command(tmp_path, "host", "import-sqlite").output
    assert "no SQLite arcade" in command(tmp_path, "host", "import-sqlite", url=postgres_server.url).output
