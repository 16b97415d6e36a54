import pytest

from app.errors import Refusal
from app.services.books import Campaign
from app.services.check import check
from app.services.roster import gear
from app.services.roster.notes import note_on
from tests.transfer.files import books, bring, card, ganger, yaktribe

BOSS = ganger("Rook", "Leader", 215, "Mesh Armor", "Shotgun - Solid/Scatter", bs=2, xp="7")


def test_stated_values_characteristics_xp_and_state_are_kept(campaign):
    text = yaktribe(
        BOSS,
        ganger("Noll", "Ganger", 70, "Autogun", status="Recovery", injuries=["Eye Injury"], bs=5),
        ganger("Esk", "Juve", 40, "Stub Gun", status="Dead", bs=0),
        gang_rating="285",
        reputation="6",
    )
    arrival = bring(campaign, text)
    sheet = campaign.sheet(arrival.sheet.id)
    assert (sheet.name, sheet.type_name, sheet.reputation) == ("Sump Kings", "Orlock", 6)
    assert (books(sheet), sheet.founding, arrival.findings) == ((45, 285, 330), False, [])
    assert [(c.type, c.status, c.xp, c.stat("BS"), c.value.amount) for c in sheet.fighters] == [
        ("orlock-leader", "active", 7, "2+", 215),
        ("orlock-ganger", "recovery", 0, "5+", 70),
        ("orlock-juve", "dead", 0, "-", 40),
    ]
    assert (sheet.todos, check(campaign)) == ([], [])
    campaign.undo()
    assert campaign.gangs() == []


def test_gear_does_not_change_a_stated_characteristic_again(campaign):
    sheet = bring(
        campaign, yaktribe(ganger("Rook", "Leader", 400, "Servo Harness - Full", s=5))
    ).sheet
    rook = card(sheet, "Rook")
    assert (rook.stat("S"), rook.stat("T")) == ("5", "3")
    campaign.do(sheet.id, gear.discard, rook.gear[0].id)
    assert card(campaign.sheet(sheet.id), "Rook").stat("S") == "3"


def test_gear_never_counts_for_more_than_the_stated_total(campaign):
    sheet = bring(campaign, yaktribe(ganger("Rook", "Leader", 20, "Heavy Bolter*", "Axe"))).sheet
    assert [each.value for each in sheet.fighters[0].gear] == [20, 0]
    assert sheet.rating.amount == 20


def test_what_the_rules_lack_is_kept_and_listed(campaign):
    alpha = ganger("Ja &amp; Ru ", "Alpha", 150, "Lasgunn", skills=["Stare"], injuries=["Out Cold"])
    arrival = bring(campaign, yaktribe(alpha, gang_type="Star Cult", territories=["Moon"]))
    sheet, (fighter,) = arrival.sheet, arrival.sheet.fighters
    assert (sheet.type_name, fighter.name, fighter.type_name) == ("Star Cult", "Ja & Ru", "Alpha")
    assert [(each.what, each.name) for each in arrival.unknown] == [
        ("gang type", "Star Cult"),
        ("fighter type", "Alpha"),
        ("skill", "Stare"),
        ("injury", "Out Cold"),
        ("item", "Lasgunn"),
        ("territory", "Moon"),
    ]
    assert arrival.unknown[4].suggestions[0] == "Lasgun"
    assert (fighter.gear[0].key, fighter.gear[0].name) == ("", "Lasgunn")
    assert note_on(campaign, sheet.id, sheet.id) == "Territories: Moon"
    assert check(campaign) == []


def test_the_player_can_match_a_name_to_the_rules_or_a_type_to_a_rank(campaign):
    text = yaktribe(ganger("Rook", "Boss", 150, "Lasgunn"), ganger("Noll", "Gunner", 50))
    sheet = bring(campaign, text, Boss="leader", Lasgunn="lasgun", Gunner="champion").sheet
    assert [each.rank for each in sheet.fighters] == ["leader", "champion"]
    assert sheet.fighters[0].gear[0].key == "lasgun"


def test_ammunition_finds_its_weapon_and_a_beast_its_keeper(campaign):
    kit = ("Grenade Launcher-Smoke", "Cyber-mastiff", "Grenade Launcher w/Frag+Krak", "Imp")
    text = yaktribe(
        ganger("Rook", "Leader", 400, *kit),
        ganger("Old Fang", "Cyber-mastiff", 0, status="Dead"),
        ganger("Fang", "Cyber-mastiff", 0),
        ganger("Nib", "Imp", 0),
    )
    sheet = bring(campaign, text).sheet
    assert [f.short_name for f in card(sheet, "Rook").weapons[0].fittings] == ["smoke grenades"]
    assert [(each.name, each.rank, each.keeper) for each in sheet.members[1:]] == [
        ("Fang", "beast", "Rook"),
        ("Nib", "beast", "Rook"),
    ]
    assert sheet.rating.amount == 400


def test_a_gap_in_the_rating_is_reported(campaign):
    arrival = bring(campaign, yaktribe(BOSS, gang_rating="230"))
    assert arrival.remarks == ["The file gives a rating of 230; its living fighters make 215."]


def test_an_export_may_be_pasted_from_a_chat(campaign):
    assert bring(campaign, f"```json\n{yaktribe(BOSS)}\n```").sheet.rating.amount == 215


def test_a_stash_may_be_names_or_objects(campaign):
    stash = ["Axe", {"name": "Stub Gun", "qty": "2"}]
    sheet = bring(campaign, yaktribe(BOSS, stash=stash)).sheet
    assert [each.key for each in sheet.stash] == ["axe", "stub-gun", "stub-gun"]
    assert books(sheet) == (45, 215, 280)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (yaktribe(BOSS)[:-30], "damaged or cut short"),
        ("[" * 100_000, "damaged or cut short"),
        ('{"fighters": []}', "not a YakTribe gang"),
        (yaktribe(BOSS, ganger("Noll", "Ganger", "many")), "gangers, no. 2, cost"),
        (yaktribe(*[BOSS] * 501), "at most 500"),
    ],
    ids=["cut", "deep", "other", "cost", "large"],
)
def test_a_bad_export_is_refused_in_words(campaign, text, words):
    with pytest.raises(Refusal, match=words):
        bring(campaign, text)


def test_rules_with_another_stat_line_refuse_an_export():
    with Campaign.in_memory("outlanders") as campaign, pytest.raises(Refusal, match="other char"):
        bring(campaign, yaktribe(BOSS))


@pytest.mark.parametrize(("gang_type", "judged"), [("Star Cult", False), ("Orlock", True)])
def test_limits_by_rank_leave_a_gang_of_an_unknown_type_alone(campaign, gang_type, judged):
    text = yaktribe(ganger("Ja", "Alpha", 400, "Heavy stubber", "Meltagun"), gang_type=gang_type)
    broken = {each.rule for each in bring(campaign, text).sheet.breaches}
    by_rank = {"one-leader", "ganger-heavy-weapons", "ganger-special-weapons"}
    assert broken & by_rank == (by_rank if judged else set())
