from itertools import count

import pytest

from benchmarks.arcade.lockstep_rig import Network
from tests.small_campaign import small_catalogue
from tui_shmup.play import catch_up
from tui_shmup.play.live import coop_session

TICKS_AT_A_STRETCH = 100


@pytest.fixture(autouse=True)
def steady_catching_up(monkeypatch):
    """The network's clock is moved by hand, so how far a game catches up in a frame must not depend on the machine."""
    for module in (catch_up, coop_session):
        monkeypatch.setattr(module, "monotonic", count(step=catch_up.WORK_SECONDS / TICKS_AT_A_STRETCH).__next__)


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    return small_catalogue(tmp_path_factory.mktemp("small-campaign"))


@pytest.fixture
def network():
    return Network()
