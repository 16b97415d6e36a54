import pytest

from app.services.post_battle.captives import captives
from app.services.post_battle.claims import pending_claims
from tests.post_battle.settling import (
    answer_claims,
    asked,
    fell,
    fight,
    goliaths,
    hold,
    option,
    paid,
    scavvies,
    settle,
    veterans,
)


def capture_pike(dogs, captor):
    battle = fight(captor, dogs, "won", field="us")
    settle(dogs, fell("Pike", 1, 2), battle)
    settle(captor, {"capture": [6, 6]}, battle)
    answer_claims(dogs)
    return captor


@pytest.fixture
def jailers(dogs):
    return capture_pike(dogs, goliaths(dogs.campaign))


@pytest.mark.parametrize(
    ("dice", "threshold", "held"),
    [([4, 5], 13, []), ([5, 5], 13, ["Moth"]), ([4, 4], 11, ["Moth"])],
)
def test_the_capture_roll_spares_the_dead_and_dying(dogs, dice, threshold, held):
    option(dogs.campaign, "capture-threshold", threshold)
    captor = goliaths(dogs.campaign)
    battle = fight(captor, dogs, "won", field="us")
    settle(captor, {("Brick", "takedowns"): 3, "capture": dice}, battle)
    assert pending_claims(dogs.campaign, dogs.id) == []  # it waits for the gang's own sequence
    settle(dogs, fell("Pike", 6, 6) | fell("Sable", 6, 1) | fell("Moth", 3, 1), battle)
    assert [each.name for each in captives(dogs.campaign)] == held


def test_a_late_claim_is_applied_once(dogs, jailers):
    (captive,) = captives(dogs.campaign)
    assert (captive.name, captive.captor_name, captive.value, captive.passed) == (
        "Pike",
        "Iron Jaws",
        65,
        False,
    )
    assert (dogs["Pike"].seat, pending_claims(dogs.campaign, dogs.id)) == ("", [])
    assert paid(settle(dogs), "Starvation") == -25


def test_a_captive_is_sold_only_after_the_chance_of_rescue(dogs, jailers):
    run = settle(jailers)
    assert [each.label for each in asked(run, "action")[0].options] == ["Nothing", "Trade"]
    run = settle(jailers, {"waived": True, "action": "Sell"})
    assert (paid(run, "Sell to the Guilders"), captives(dogs.campaign)) == (35, [])
    assert pending_claims(dogs.campaign, dogs.id) == ["Pike was sold by Iron Jaws"]
    settle(dogs)
    assert (dogs["Pike"].status, dogs.sheet.stash) == ("sold", [])


def test_venators_sell_at_full_value(dogs):
    gang = capture_pike(dogs, veterans(dogs.campaign, "Venators", "Long Arm", Quill="hunt-leader"))
    assert paid(settle(gang, {"waived": True, "action": "Sell"}), "Sell to the Guilders") == 65


def test_a_ransom_moves_credits_both_ways(dogs, jailers):
    before = dogs.sheet.credits
    assert paid(settle(jailers, {"captive": "Release", "ransom": 40}), "Captives") == 40
    answer_claims(dogs)
    assert (dogs["Pike"].status, bool(dogs["Pike"].seat), before - dogs.sheet.credits) == (
        "active",
        True,
        40,
    )


@pytest.mark.parametrize(
    ("outcome", "status", "passed"), [("won", "active", []), ("lost", "captured", [True])]
)
def test_a_rescue(dogs, jailers, outcome, status, passed):
    battle = fight(
        dogs,
        jailers,
        outcome,
        "rescue-mission",
        role="attacker",
        stake_kind="rescue",
        stake=dogs["Pike"].id,
    )
    settle(jailers, {}, battle)
    settle(dogs, {}, battle)
    assert (dogs["Pike"].status, dogs["Pike"].xp) == (status, int(outcome == "won"))
    assert [each.passed for each in captives(dogs.campaign)] == passed


def test_a_captive_works_the_mine_and_cannot_then_be_sold(jailers):
    hold(jailers, "mine-workings")
    settle(jailers, {"waived": True, "captive": "Put to work"})
    run = settle(jailers)
    assert paid(run, "Mine Workings") == 60
    assert "Sell to the Guilders" not in [each.label for each in asked(run, "action")[0].options]


def test_scavvies_eat_a_captive(dogs):
    gang = capture_pike(dogs, scavvies(dogs.campaign))
    assert len(asked(settle(gang, {"waived": True, "pot": ["Pike"]}), "eater")) == 7
    answer_claims(dogs)
    assert (dogs["Pike"].status, dogs.sheet.stash) == ("dead", [])


def test_captives_taken_from_and_lost_to_a_stranger(dogs):
    told = {
        ("Vesna", "takedowns"): 1,
        "capture": [6, 6],
        "captive-name": "Rook",
        "captive-value": 95,
    }
    settle(dogs, told, fight(dogs, outcome="won", field="us"))
    lost = fell("Moth", 1, 2) | {"captured": "Moth", ("Orrin", "action"): "Sell"}
    assert (
        paid(settle(dogs, lost, fight(dogs, outcome="lost", field="them")), "Sell to the Guilders")
        == 50
    )
    assert [(each.name, each.captor_name) for each in captives(dogs.campaign)] == [
        ("Moth", "Strangers")
    ]
    settle(dogs, {"news": "Back", "ransom": 10})
    assert (dogs["Moth"].status, captives(dogs.campaign)) == ("active", [])


def test_what_a_player_tells_beforehand_is_not_applied_again(dogs):
    campaign, captor = dogs.campaign, goliaths(dogs.campaign)
    battle = fight(captor, dogs, "won", field="us")
    campaign.me = dogs.id  # the opponent is on another laptop
    settle(dogs, fell("Pike", 1, 2) | fell("Moth", 1, 2) | {"captured": "Moth"}, battle)
    campaign.me = ""
    settle(captor, {"capture": [6, 6]}, battle)
    assert ([each.name for each in captives(campaign)], pending_claims(campaign, dogs.id)) == (
        ["Moth"],
        [],
    )


def test_a_captive_stops_work_when_the_mine_is_lost(jailers):
    hold(jailers, "mine-workings")
    settle(jailers, {"waived": True, "captive": "Put to work"})
    stake = jailers.campaign.roster(jailers.id).holdings[-1].stake
    battle = fight(jailers, outcome="lost", stake_kind="territory", stake=stake)
    run = settle(jailers, {"waived": True, "action": "Sell"}, battle)
    assert paid(run, "Sell to the Guilders") == 35
