from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import Refusal
from app.rules.dice import parse_dice


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("D6", [4], 4),
        ("2D6x10", [3, 5], 80),
        ("2d6 × 10", [3, 5], 80),
        ("D3+1", [2], 3),
        ("D6-2", [1], -1),
        ("(D3+1)x10", [2], 30),
        ("D6/2", [5], 2),
        ("-D6x10", [3], -30),
        ("D66", [3, 5], 35),
        ("D6!", [6, 6, 2], 14),
        ("30", [], 30),
        ("-5", [], -5),
    ],
)
def test_totals(notation, faces, total):
    dice = parse_dice(notation)
    dice.check(faces)
    assert dice.total(faces) == total


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("", "is not dice notation"),
        ("two dice", "is not dice notation"),
        ("(D6", "is not dice notation"),
        ("D6/0", "is not dice notation"),
        ("D٦", "is not dice notation"),
        ("D3+1x10", "can be read two ways"),
        ("1001D6", "from 1 to 1,000 dice"),
        ("0D6", "from 1 to 1,000 dice"),
        ("D1!", "at least two sides"),
        ("2D66", "rolled alone"),
    ],
)
def test_bad_notation_is_refused_in_words(notation, words):
    with pytest.raises(Refusal, match=words):
        parse_dice(notation)


@pytest.mark.parametrize("typed", ["3 5", "3,5", "3+5", "35", " 3; 5 "])
def test_faces_are_read_as_players_type_them(typed):
    assert parse_dice("2D6").read(typed) == (3, 5)


@pytest.mark.parametrize(
    ("notation", "typed", "words"),
    [
        ("2D6", "8 1", "A D6 cannot show 8"),
        ("2D6", "1", "takes 2 dice"),
        ("2D6", "12", "Type 1 2 for the faces, or =12 for the total"),
        ("2D6", "11", "Type 1 1 for the faces, or =11 for the total"),
        ("2D6", "=13", "no total of 2D6"),
        ("D66", "8", "A D6 cannot show 8"),
        ("D6", "4 4", "takes one die"),
        ("D6!", "6", "another for every 6"),
        ("D6", "four", "as a number"),
    ],
)
def test_impossible_faces_are_refused(notation, typed, words):
    with pytest.raises(Refusal, match=words):
        parse_dice(notation).read(typed)


@pytest.mark.parametrize(
    ("notation", "typed", "read"),
    [
        ("2D6", "8", 8),
        ("2D6", "10", 10),
        ("2D6x10", "=12", 12),
        ("3D6", "12", 12),
        ("2D6", "1 2", (1, 2)),
        ("2D3", "12", (1, 2)),
        ("D66", "12", (1, 2)),
    ],
)
def test_one_number_is_a_total_if_it_cannot_be_faces(notation, typed, read):
    assert parse_dice(notation).read(typed) == read


def test_a_d66_has_36_totals():
    totals = parse_dice("D66").totals()
    assert (len(totals), totals[:7], totals[-1]) == (36, [11, 12, 13, 14, 15, 16, 21], 66)


@settings(max_examples=200)
@given(
    st.integers(1, 20), st.integers(2, 20), st.integers(-9, 9), st.integers(1, 50), st.integers()
)
def test_a_roll_can_be_typed_back_and_totals_as_written(count, sides, plus, times, seed):
    dice = parse_dice(f"({count}D{sides}{plus:+})x{times}")
    faces = dice.roll(Random(seed))
    assert len(faces) == count
    assert dice.read(" ".join(map(str, faces))) == faces
    assert dice.total(faces) == (sum(faces) + plus) * times
    assert dice.total(faces) in dice.totals()
    assert parse_dice(str(dice)) == dice


def test_any_notation_is_rolled_or_refused():
    random, rolled = Random(7), 0
    pieces = [*"DD6623dx×*+-/!() 01", "66", "999", "1000", "9" * 5000, "²", "\0"]
    for _ in range(5000):
        try:
            dice = parse_dice("".join(random.choices(pieces, k=random.randint(0, 6))))
        except Refusal as refusal:
            assert str(refusal).endswith(".") and len(str(refusal)) < 200
            continue
        dice.check(dice.roll(random))
        rolled += 1
    assert rolled > 300


@settings(max_examples=300)
@given(
    st.sampled_from(["D6", "2D6", "D66", "D6!", "D100"]), st.text("0123456789 ,+;x²=", max_size=6)
)
def test_any_typing_is_read_or_refused(notation, typed):
    dice = parse_dice(notation)
    try:
        faces = dice.read(typed)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        if isinstance(faces, int):
            assert dice.can_sum_to(faces)
        else:
            assert faces and all(1 <= face <= dice.sides for face in faces)
