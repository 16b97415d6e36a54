"""What is listed in order stays in the order of making, whatever the clock said."""

from datetime import date

from app.services.campaign import challenges, challenging
from app.services.campaign.trends import trends
from app.services.exchange.notices import notices, post_notice
from app.services.history import ledger
from tests.campaign.club import jan, set_day
from tests.exchange.club import Club
from tests.gangs import nomads

NEXT_YEAR = date(2028, 1, 5)


def test_the_ledger(club, dogs):
    for day, amount in ((NEXT_YEAR, 100), (jan(5), -800)):
        set_day(club, day)
        dogs.grant("credits", amount)
    assert [line.balance for line in ledger(club, dogs.id)[:2]] == [45, 845]


def test_notices(club):
    for day, text in ((NEXT_YEAR, "First"), (jan(5), "Second")):
        set_day(club, day)
        post_notice(club, text)
    assert [notice.text for notice in notices(club)] == ["Second", "First"]


def test_the_first_challenge_binds(club, dogs, rats):
    kings = nomads(club, "Salt Kings")
    for day, gang in ((jan(6), dogs), (jan(5), kings)):
        set_day(club, day)
        challenging.issue(club, gang.id, rats.id, anyway=True)
    lines = challenges.pending(club)
    assert [(line.challenger, challenges.is_free_to_refuse(club, line)) for line in lines] == [
        ("Cinder Dogs", False),
        ("Salt Kings", True),
    ]


def test_a_copys_chart_has_the_masters_history_and_then_its_own(club, dogs, tmp_path):
    players = Club(tmp_path, master=club)
    dogs.end_founding()
    set_day(club, NEXT_YEAR)
    dogs.grant("credits", 100)
    players.player(0).grant("credits", 10)
    players.update(0)
    wealth = trends(players.copy(0)).wealth[dogs.id]
    assert list(dict.fromkeys(wealth)) == [1500, 1600, 1610]
