"""Where two rules meet."""

import pytest

from app.errors import Refusal
from app.services.roster import choices
from tests.outcasts.mob import choose, settle, with_buggy
from tests.post_battle.settling import asked, fell, option

HUNTED_DOWN = {"hunt:meat": [1], "hunt:who": [2], ("Rat", "injury"): ([6, 1],)}


@pytest.mark.parametrize(
    ("gear", "save"),
    [
        (("scaly-skin", "armoured-undersuit"), "4+"),
        (("armoured-undersuit", "scaly-skin"), "4+"),
        (("mesh-armour", "armoured-undersuit"), "4+"),
        (("armoured-undersuit",), "6+"),
    ],
)
def test_an_undersuit_does_not_better_scaly_skin(rats, gear, save):
    rats.buy("Rat", *gear)
    assert rats["Rat"].save == save


def test_nor_does_it_better_a_mutants_own(rats):
    rats.hire("outcast-champion", "Newt", "armoured-undersuit")
    choose(rats, "archetype", "mutant", "Newt")
    rats.do(choices.learn_starting_skill, rats["Newt"].id, "scaly-skin")
    assert rats["Newt"].save == "4+"


def test_a_rogue_doc_who_has_had_a_patient_sees_no_hunter(rats):
    rats.hire("rogue-doc", "Saw")
    rats.hire("outcast-champion", "Newt")
    answers = fell("Sump") | {("Sump", "injury"): ([6, 1],)} | HUNTED_DOWN
    run = settle(rats, answers, Mora="Hunt", Krell="See the Rogue Doc", Newt=("", ""))
    assert [each.label for each in asked(run, "action")[-1].options] == [
        "Nothing",
        "Medical Escort",
    ]


@pytest.mark.parametrize(("busy", "status"), [(False, "recovery"), (True, "dead")])
def test_a_doc_who_takes_no_action_treats_a_hunter_if_free(rats, busy, status):
    option(rats.campaign, "rogue-doc-free")
    rats.hire("rogue-doc", "Saw")
    earlier = fell("Sump") | {("Sump", "injury"): ([6, 1],)} if busy else {}
    settle(rats, earlier | HUNTED_DOWN, Mora="Hunt", Krell=("", ""))
    assert rats["Rat"].status == status


@pytest.mark.parametrize(("key", "price"), [("fire-point", 15), ("small-transport-cage", 20)])
def test_cages_and_fire_points_are_common_but_not_for_founding(rats, key, price):
    with_buggy(rats)
    with pytest.raises(Refusal):
        rats.buy("Buggy", key)
    settle(rats)
    rats.buy("Buggy", key)
    assert rats.sheet.credits == 520 - price
