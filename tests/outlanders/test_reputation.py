"""The edition has no reputation, so nothing shows one."""

from app.services.campaign.overview import overview
from app.services.transfer.chat import as_text
from tests.post_battle.settling import house_rule


def test_no_figure_is_shown(campaign, horde):
    assert horde.sheet.figures == {"Credits": 720, "Rating": 402, "Wealth": 1000}
    assert as_text(horde.sheet).splitlines()[1] == "Rating 402, Credits 720, Wealth 1000"
    assert not overview(campaign).has_reputation


def test_a_club_can_bring_it_in(campaign, horde):
    house_rule(campaign, "resources", "reputation", banned=False)
    horde.grant("reputation", 2)
    assert horde.sheet.figures["Reputation"] == 2
