import pytest

from app.services.books import Campaign
from tests.gangs import crew_of, snapshot
from tests.outcasts.mob import outcasts


@pytest.fixture
def campaign():
    with Campaign.in_memory("outcasts") as opened:
        yield opened


@pytest.fixture(scope="session")
def first_rats():
    with Campaign.in_memory("outcasts") as campaign:
        yield outcasts(campaign)


@pytest.fixture
def rats(first_rats):
    """Still founding."""
    with snapshot(first_rats.campaign) as campaign:
        yield crew_of(campaign, first_rats.id)
