"""How well a name answers what was typed in a search box."""

import re
from enum import IntEnum

_WORD = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"[:()]")  # sets off a heading or a price: "Shooting: Fast Shot", "Axe (10)"


class Closeness(IntEnum):
    """The closest first."""

    EXACT = 0
    EXACT_PART = 1
    BEGINS = 2
    HAS_PHRASE = 3
    HAS_WORDS = 4
    ELSEWHERE = 5  # found by something other than its name


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def closeness(name: str, typed: str) -> Closeness:
    whole, wanted = _plain(name), _plain(typed)
    if not wanted or not all(word in whole for word in wanted.split()):
        return Closeness.ELSEWHERE
    if whole == wanted:
        return Closeness.EXACT
    if wanted in map(_plain, _ASIDE.split(name)):
        return Closeness.EXACT_PART
    if whole.startswith(wanted):
        return Closeness.BEGINS
    if f" {wanted}" in whole:
        return Closeness.HAS_PHRASE
    return Closeness.HAS_WORDS
