import pytest

from tests.exchange.club import Club, snapshot


@pytest.fixture(scope="session")
def _founded(tmp_path_factory):
    return Club(
        tmp_path_factory.mktemp("club"), ("Cinder Dogs", "Rust Saints", "Salt Kings")
    ).master


@pytest.fixture
def club(tmp_path, _founded):
    """Three Nomad gangs, each with 745 credits and a rating of 755."""
    made = Club(tmp_path, master=snapshot(_founded))
    for n in range(2):
        made.copy(n)
    return made
