"""Settings for every test, and one PostgreSQL server for all that need one."""

import gc
import importlib.util
import os
import sys

import pytest

os.environ.pop("TUI_SHMUP_DATABASE", None)  # no test may reach a real arcade
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each process that a test starts


def pytest_collection_finish():
    """Spare the garbage collector the imported modules, and run it less often. The suite then takes less time."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish():
    """Collect once, where pytest would five times. A parallel worker is interrupted if it takes 5 s to exit."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def postgres_server():
    from benchmarks.arcade.cluster_rig import PostgresServer, find_program

    if sys.platform == "win32" or not find_program("initdb"):
        pytest.skip("PostgreSQL's server is not installed (Debian's postgresql)")
    if not importlib.util.find_spec("psycopg"):
        pytest.skip("psycopg is not installed (the postgres extra)")
    with PostgresServer(fsync="off", shared_buffers="16MB") as server:
        yield server


@pytest.fixture
def database(postgres_server):
    """The server, with no tables."""
    postgres_server.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return postgres_server


@pytest.fixture
def open_back_end(database):
    """Each call opens the database as another host would."""
    from tui_shmup.store.postgres.back_end import PostgresBackEnd

    opened = []

    def open_one(call_seconds=20.0):
        back_end = PostgresBackEnd(database.url, call_seconds)
        opened.append(back_end)
        return back_end

    yield open_one
    for back_end in opened:
        back_end.database.close()
