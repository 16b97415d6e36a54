from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import Refusal
from app.rules.ruleset import offered
from app.services.books import Campaign
from app.services.check import check
from app.services.post_battle.amend import amend_settlement, void_battle
from app.services.post_battle.claims import pending_claims, settle_claims
from app.services.post_battle.receipt import receipt
from app.services.post_battle.sequence import post_battle
from app.services.procedure.autoplay import autoplay
from app.services.procedure.questions import Number, Pick, PickMany, Tick
from app.services.procedure.run import Run
from tests.gangs import nomads
from tests.post_battle.settling import (
    answer_claims,
    enforcers,
    fell,
    fight,
    goliaths,
    hold,
    lands,
    purse,
    scavvies,
    settle,
    state,
)


def test_voiding_the_first_battle_puts_everything_back(gang):
    before, battle = (
        state(gang),
        fight(gang, outcome="won", scenario="road-war", stake_kind="unclaimed"),
    )
    settle(gang, fell("Vesna", 6, 6) | fell("Pike", 5, 4) | {"territory": [5, 2]}, battle)
    void_battle(gang.campaign, battle, "wrong gang")
    assert (state(gang), gang.sheet.founding, gang.sheet.breaches) == (before, True, [])
    assert "voided" in receipt(gang.campaign, battle, gang.id).warning
    with pytest.raises(Refusal, match="was voided"):
        settle(gang, {}, battle)


def test_amending_weeks_later_leaves_what_came_after(dogs):
    campaign, battle = dogs.campaign, fight(dogs)
    first = fell("Pike", 6, 6) | fell("Moth", 5, 4) | {"credits-won": 80, ("Sable", "xp-won"): 2}
    settle(dogs, first, battle, saves=True)
    settle(dogs)
    settle(dogs, fell("Moth", 5, 5) | {("Sable", "xp-won"): 3})
    dogs.buy("Sable", "axe")
    assert dogs.sheet.credits == 200 + 80 - 3 * 25 - 10

    amend_settlement(campaign, battle, dogs.id, "Pike rolled 26")
    assert (dogs["Pike"].status, dogs["Pike"].value.amount, dogs["Sable"].xp) == ("active", 65, 3)
    assert ([i.name for i in dogs["Moth"].injuries], dogs["Moth"].status) == (
        ["Spinal Injury"],
        "recovery",
    )

    run = Run(campaign, post_battle, dogs.id, battle_id=battle)
    run.next()
    assert not run.open_questions  # the dice are still there
    run.type_dice(next(a.key for a in run.leaf.asked if a.question.about.name == "Pike"), "2 6")
    autoplay(run)
    run.finish()
    assert (dogs.sheet.credits, dogs.sheet.battles, dogs["Sable"].xp) == (195, 4, 5)
    assert (len(dogs["Moth"].injuries), dogs["Moth"].status, dogs["Pike"].status) == (
        2,
        "recovery",
        "active",
    )
    assert check(campaign) == []


def test_voiding_an_old_battle_spares_a_territory_defended_since(dogs):
    old = fight(dogs, outcome="won", stake_kind="unclaimed")
    settle(dogs, {"territory": [3, 1], "credits-won": 40}, old)
    stake = dogs.campaign.roster(dogs.id).holdings[-1].stake
    settle(
        dogs, fell("Pike", 3, 1), fight(dogs, outcome="won", stake_kind="territory", stake=stake)
    )
    dogs.hire("nomad", "Wren")
    void_battle(dogs.campaign, old, "entered twice")
    assert (dogs.sheet.credits, dogs.sheet.battles, lands(dogs)) == (150, 2, ["Wastelands", "Farm"])
    assert (dogs["Pike"].status, "fresh" in dogs["Wren"].tags) == ("recovery", True)


def test_purchases_stand_when_a_battle_is_amended(dogs):
    battle = fight(dogs)
    axe = {"id": "1", "act": "buy", "args": ["axe"], "kwargs": {}, "waive": False}
    settle(dogs, {"errands": [axe]}, battle, saves=True)
    amend_settlement(dogs.campaign, battle, dogs.id, "slip")
    settle(dogs, {}, battle)
    assert (len(dogs.sheet.stash), dogs.sheet.credits) == (1, 160)


def test_voiding_a_battle_whose_rewards_were_spent_leaves_debts_on_the_checklist(dogs):
    battle = fight(dogs)
    spent = {("Orrin", "xp-won"): 3, ("Orrin", "advancement"): ("+1 Willpower",)}
    settle(dogs, spent | {"credits-won": 80}, battle)
    purse(dogs, 20)
    void_battle(dogs.campaign, battle, "never played")
    assert (dogs.sheet.credits, dogs["Orrin"].xp, len(dogs["Orrin"].advancements)) == (0, -3, 1)
    assert [each.message for each in dogs.sheet.breaches] == [
        "The gang owes 30 credits, which come out of the next that it gains.",
        "Orrin has spent 3 XP more than was earned, and cannot advance until that is made up.",
    ]
    settle(dogs, {("Orrin", "xp-won"): 4, "credits-won": 80})
    assert (dogs.sheet.credits, dogs["Orrin"].xp, dogs.sheet.breaches) == (20, 1, [])


def test_voiding_the_battle_that_repaid_a_debt_brings_the_debt_back(dogs):
    first, second = fight(dogs), fight(dogs)
    settle(dogs, {"credits-won": 80}, first)
    purse(dogs, 20)
    void_battle(dogs.campaign, first, "never played")
    settle(dogs, {"credits-won": 80}, second)
    void_battle(dogs.campaign, second, "nor that")
    assert (dogs.sheet.credits, dogs.sheet.debt, check(dogs.campaign)) == (0, 30, [])


def test_a_withdrawn_claim_is_taken_back_by_its_target(dogs):
    campaign, captor = dogs.campaign, goliaths(dogs.campaign)
    battle = fight(captor, dogs, "won", field="us")
    settle(captor, {("Brick", "takedowns"): 1, "capture": [6, 6]}, battle)
    settle(dogs, fell("Pike", 3, 1), battle)
    amend_settlement(campaign, battle, captor.id, "misread")
    assert pending_claims(campaign, dogs.id) == ["Withdrawn: Iron Jaws captured one of the fallen"]
    answer_claims(dogs)
    assert (dogs["Pike"].status, pending_claims(campaign, dogs.id)) == ("recovery", [])
    settle(captor, {("Brick", "takedowns"): 1, "capture": [6, 6]}, battle)
    answer_claims(dogs)
    assert dogs["Pike"].status == "captured"


def test_a_battle_voided_on_one_laptop_is_a_claim_on_the_other(dogs):
    campaign, enemy = dogs.campaign, goliaths(dogs.campaign)
    before, battle = state(enemy), fight(dogs, enemy)
    settle(enemy, {"credits-won": 50}, battle)
    campaign.me = dogs.id
    void_battle(campaign, battle, "never played")
    campaign.me = ""
    answer_claims(enemy)
    assert (state(enemy), pending_claims(campaign, enemy.id)) == (before, [])


def test_amending_needs_a_reason_and_a_settlement(dogs):
    battle = fight(dogs)
    with pytest.raises(Refusal, match="Give a reason"):
        void_battle(dogs.campaign, battle, " ")
    with pytest.raises(Refusal, match="nothing to amend"):
        amend_settlement(dogs.campaign, battle, dogs.id, "slip")


def test_the_receipt_has_totals_rules_and_dice(dogs):
    battle = fight(dogs, outcome="won", scenario="the-race")
    settle(dogs, {"the-race:credits": [1, 2, 3]}, battle)
    text = str(receipt(dogs.campaign, battle, dogs.id))
    assert "Cinder Dogs v Strangers · 1 Jan 2027 · The Race · Cinder Dogs won" in text
    assert "Reputation: 1 → 5" in text
    assert "- +30 credits (The Race)" in text
    assert "- Credits, 3D6×5: 1 2 3 (typed)" in text


def wild(random):
    """Answers anything in any allowed way, but spends nothing: spending outlasts a void."""

    def player(asked):
        question = asked.question
        if question.purpose in ("sell", "advancement"):
            return None
        if isinstance(question, Tick):
            return question.default != (random.random() < 0.35)
        if isinstance(question, Number):
            return random.randint(max(question.least, 0), min(question.most, 2))
        if isinstance(question, Pick | PickMany):
            keys = [each.key for each in question.options if not each.obstacle]
            if isinstance(question, Pick):
                return random.choice(keys)
            most = len(keys) if question.most is None else min(question.most, len(keys))
            return random.sample(keys, random.randint(question.least, most))
        return None

    return player


def play_wildly(gang, procedure, random, **arguments):
    run = Run(gang.campaign, procedure, gang.id, random=random, saves=False, **arguments)
    autoplay(run, wild(random))
    lines = list(run.work.lines)
    run.replay()
    assert run.work.lines == lines
    run.finish()


def wild_campaign(seed, battles):
    random = Random(seed)
    with Campaign.in_memory("road-war") as campaign:
        gangs = [
            make(campaign) for make in random.sample([nomads, goliaths, scavvies, enforcers], 2)
        ]
        for gang in gangs:
            hold(gang, *random.sample(sorted(campaign.rules.territories), 4))
        starts, fought = [state(gang) for gang in gangs], []
        for _ in range(battles):
            random.shuffle(order := list(gangs))
            scenario = random.choice(offered(campaign.rules.scenarios)).id
            field, role = random.choice(["us", "them", None]), "attacker"
            fought.append(
                fight(*order, "won", scenario, role=role, field=field, stake_kind="unclaimed")
            )
            random.shuffle(order)
            for gang in order:
                play_wildly(gang, post_battle, random, battle_id=fought[-1])
            for gang in order:
                if pending_claims(campaign, gang.id):
                    play_wildly(gang, settle_claims, random)
                assert pending_claims(campaign, gang.id) == []
        assert check(campaign) == []
        ends = [state(gang) for gang in gangs]
        amend_settlement(campaign, fought[0], gangs[0].id, "test")
        play_wildly(gangs[0], post_battle, random, battle_id=fought[0])
        assert check(campaign) == []
        campaign.undo()
        campaign.undo()
        assert [state(gang) for gang in gangs] == ends
        for battle in reversed(fought):
            void_battle(campaign, battle, "test")
        assert check(campaign) == []
        for gang, start in zip(gangs, starts, strict=True):
            assert (gang.sheet.credits, *state(gang)[1:4]) == (start[0][0], *start[1:4])


@settings(max_examples=4)
@given(st.integers(0, 10_000))
def test_any_answers_keep_the_books_and_voiding_returns_credits_and_land(seed):
    wild_campaign(seed, battles=2)
