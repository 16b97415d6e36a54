import pytest

from app.services.books import Campaign
from tests.printing import examples


@pytest.fixture(scope="session")
def overloaded():
    """Shared: print it, and do not change it."""
    with Campaign.in_memory("road-war") as campaign:
        yield examples.overloaded(campaign)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Shared: print it, and do not change it."""
    with Campaign.in_memory("road-war") as campaign:
        yield examples.awkward(campaign, tmp_path_factory.mktemp("pictures"))
