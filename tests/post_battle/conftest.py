import pytest

from tests.post_battle.settling import purse


@pytest.fixture
def dogs(gang):
    """The six Nomads after their first battle, with 200 credits. They eat 30."""
    gang.end_founding()
    purse(gang, 200)
    return gang
