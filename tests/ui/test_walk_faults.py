"""Faults that a random walk found, each by its shortest way."""

from tests.ui.walk_audits import WIDTH


def test_the_list_of_gangs_fits_before_any_gang_has_been_shown(window, user, campaign, gang):
    window.show_campaign(campaign)
    user.click("Gangs")
    user.find("Search gangs")
    assert window.minimumWidth() <= WIDTH
