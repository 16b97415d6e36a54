"""Tags are how packs say whom and what a rule is about.

A match is a list of alternatives. "a+b" needs both tags and "!a" needs its absence, so
["leader", "ganger+!mutant"] is a Leader, or a Ganger who is no mutant. An empty list is anything.
"""

from collections.abc import Set
from functools import cache

# Tags that the program gives out, beside those that packs declare.
STATE_TAGS = frozenset(
    {
        "founding",  # a gang, and all in it, before its first battle
        "fresh",  # a fighter hired since the gang's last battle
        "advanced",  # a fighter with an advancement
        "driver",
        "vehicle",
        "weapon",  # an item with a weapon profile, ammunition aside
        "bought",  # an item that was not granted by a rule
        "illegal",
        "imported",  # a fighter brought in whole from another tool
        "free",  # a fighter granted by a territory, outside hiring limits
    }
)


@cache
def alternatives(match: tuple[str, ...]) -> tuple[tuple[frozenset[str], frozenset[str]], ...]:
    """Each alternative as the tags it needs and the tags it bars."""
    split = [alternative.split("+") for alternative in match]
    return tuple(
        (
            frozenset(tag for tag in tags if not tag.startswith("!")),
            frozenset(tag[1:] for tag in tags if tag.startswith("!")),
        )
        for tags in split
    )


def matches(match: tuple[str, ...], tags: Set[str]) -> bool:
    if not match:
        return True
    for needed, barred in alternatives(match):  # noqa: SIM110 - any() takes twice as long
        if needed <= tags and barred.isdisjoint(tags):
            return True
    return False
