from copy import copy

import pytest

from app.services.books import Campaign
from tests.battle.fights import Fight, rename
from tests.gangs import nomads


@pytest.fixture(scope="package")
def founded():
    """Two gangs, founded once. Each test gets a copy of the campaign."""
    with Campaign.in_memory("road-war") as first:
        yield first, nomads(first), rename(nomads(first, "Rust Saints"), "x")


@pytest.fixture
def campaign(campaign, founded):
    founded[0].file.connection.backup(campaign.file.connection)
    return campaign


def _in(campaign, crew):
    crew = copy(crew)
    crew.campaign = campaign
    return crew


@pytest.fixture
def gang(campaign, founded):
    return _in(campaign, founded[1])


@pytest.fixture
def rivals(campaign, founded):
    """As `gang`, with an x before each name."""
    return _in(campaign, founded[2])


@pytest.fixture
def fight(campaign, gang, rivals):
    """Schedules a scenario: Cinder Dogs challenge Rust Saints."""
    return lambda scenario="", **stake: Fight(campaign, [gang, rivals], scenario, **stake)
