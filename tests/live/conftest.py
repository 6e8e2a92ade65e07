import pytest

from benchmarks.arcade.lockstep_rig import Network
from tests.small_campaign import small_catalogue


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    return small_catalogue(tmp_path_factory.mktemp("small-campaign"))


@pytest.fixture
def network():
    return Network()
