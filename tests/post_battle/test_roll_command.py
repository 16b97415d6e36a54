import json

import pytest
from click.testing import CliRunner

from app.cli.main import main


def roll(*words):
    return CliRunner().invoke(main, ["roll", *words, "--rules", "road-war"])


@pytest.mark.parametrize(
    ("words", "results", "dice", "credits"),
    [
        (["territory", "--dice", "5,3"], ["Crash Site"], [5, 3], 0),
        (["INJURY", "--dice", "6,6"], ["Memorable Death"], [6, 6], 0),
        (["income", "--territory", "chem pit", "--dice", "4,4"], ["Chem Pit"], [4, 4], 20),
        (
            ["income", "--territory", "Wastelands", "--gangers", "2", "--dice", "6,1,4"],
            ["Wastelands", "Caravan raid"],
            [6, 1, 4],
            50,
        ),
        (
            ["income", "--territory", "Shanty", "--gang-type", "Escher", "--dice", "1,1"],
            ["Shanty", "A Juve"],
            [1, 1],
            30,
        ),
    ],
)
def test_given_dice(words, results, dice, credits):
    answer = json.loads(roll(*words, "--json").stdout)
    assert (answer["results"], answer["dice"], answer["credits"]) == (results, dice, credits)


@pytest.mark.parametrize("table", ["territory", "income"])
def test_a_table_that_the_rules_lack_is_refused_with_those_they_have(table):
    result = CliRunner().invoke(main, ["roll", table, "--rules", "outcasts"])
    lack, _, have = result.stderr.partition("They have: ")
    assert (result.exit_code, f"no table called “{table}”" in lack) == (1, True)
    assert "injury" in have.split(", ")


def test_a_seed_repeats_and_further_dice_are_rolled():
    first, second = (roll("territory", "--dice", "2", "--seed", "7").stdout for _ in range(2))
    assert first == second
    assert first.splitlines()[1].startswith("Dice: 2 ")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["territory", "--dice", "7,1"], "A D6 cannot show 7."),
        (["territory", "--dice", "x"], "single faces"),
        (["weather-or-not"], "no table called"),
        (["income"], "--territory"),
        (["income", "--territory", "Moon"], "no territory called “Moon”"),
    ],
)
def test_bad_input(words, message):
    result = roll(*words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
