import asyncio
import sys
from contextlib import ExitStack

import pytest

# The rig reads processes from /proc.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


def pytest_itemcollected(item):
    if "open_arcade" in item.fixturenames:  # an arcade takes seconds to start
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    from benchmarks.arcade.hosting_rig import Server
    from tests.host.helpers import write_host_levels

    folder = tmp_path_factory.mktemp("arcade")
    with Server(folder / "home", "--levels", str(write_host_levels(folder))) as server:
        yield server


@pytest.fixture
async def arcade(shared_server):
    """With the usual limits. Tests share it, so each brings its own keys and names."""
    yield shared_server
    await shared_server.drop_all_connections()


@pytest.fixture
async def open_arcade(tmp_path):
    """Starts an arcade for this test alone, with the options given."""
    from benchmarks.arcade.hosting_rig import Server

    servers = []
    with ExitStack() as stack:

        async def start(*options):
            servers.append(stack.enter_context(await asyncio.to_thread(Server, tmp_path / "home", *options)))
            return servers[-1]

        yield start
        for server in servers:
            await server.drop_all_connections()
