"""Finding the rules' entry for a typed name. A near miss is suggested, never taken."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from rapidfuzz import fuzz, process

from app.errors import Refusal
from app.rules.base import Entry
from app.services.words import either

E = TypeVar("E", bound=Entry)
What = Literal["gang type", "fighter type", "item", "skill", "injury", "territory"]
KEEP = "custom"  # the match that keeps a name as a custom entry
MOST_UNKNOWN = 300
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]")


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def tidy(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(printable(text).split())


def fold(name: str) -> str:
    """Letters and digits only: case, accents, spaces and punctuation tell no two names apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@dataclass
class Unknown:
    """A name that the rules lack."""

    what: What
    name: str
    suggestions: list[str]
    names: list[str]  # all that it could be
    specials: Sequence[str]  # matches that name no entry: KEEP, or a rank
    match: str  # what the player said that it is, if anything
    places: list[str] = field(default_factory=list)  # rows, or fighters

    @property
    def key(self) -> str:
        """For a match that is meant for this alone."""
        return f"{self.what} {self.name}"

    @property
    def where(self) -> str:
        more = f" and {len(self.places) - 4} more" if self.places[4:] else ""
        return ", ".join(self.places[:4]) + more

    @property
    def at(self) -> str:
        return f" ({self.where})" if self.places else ""

    @property
    def nearest(self) -> str:
        return f" Nearest: {either(self.suggestions)}." if self.suggestions else ""


class Matcher:
    """Holds the player's matches, and collects what is unknown."""

    def __init__(self, matches: Mapping[str, str]) -> None:
        self.matches = {fold(name): match for name, match in matches.items()}
        self.unknown: dict[tuple[What, str], Unknown] = {}

    def match_for(self, what: What, name: str) -> str:
        unknown = self.unknown.get((what, fold(name)))
        return unknown.match if unknown else ""


class Index(Generic[E]):
    def __init__(
        self, matcher: Matcher, what: What, entries: Iterable[E], specials: Sequence[str] = (KEEP,)
    ) -> None:
        self.specials = specials
        self.matcher, self.what, self.entries = matcher, what, list(entries)
        self._named: dict[str, list[E]] = defaultdict(list)
        # An entry's own name comes before another's alias.
        names = [(entry.name, entry) for entry in self.entries]
        names += [(alias, entry) for entry in self.entries for alias in (*entry.aliases, entry.id)]
        for name, entry in names:
            known = self._named[fold(name) or name]
            if not any(each is entry for each in known):
                known.append(entry)

    def exact(self, name: str) -> list[E]:
        """Names repeat, so there may be several."""
        return self._named.get(fold(name) or name, [])

    def find(self, name: str, place: str, first: Sequence[E] = ()) -> list[E]:
        """The entries of this name, or those that the player matched it to. Notes a miss."""
        return self.exact(name) or self.miss(name, place, first)

    def miss(self, name: str, place: str, first: Sequence[E] = ()) -> list[E]:
        """`first` is suggested if nothing is near."""
        unknown, key = self.matcher.unknown, (self.what, fold(name))
        if key not in unknown:
            if len(unknown) >= MOST_UNKNOWN:
                raise Refusal(f"Over {MOST_UNKNOWN} names are unknown, so this cannot be a gang.")
            near = self._nearest(name) or list(dict.fromkeys(entry.name for entry in first))
            names = sorted({entry.name for entry in self.entries}, key=str.casefold)
            unknown[key] = Unknown(self.what, name, near, names, self.specials, self._match(name))
        if place and place not in unknown[key].places:
            unknown[key].places.append(place)
        return [] if unknown[key].match in self.specials else self.exact(unknown[key].match)

    def _match(self, name: str) -> str:
        """One name can be both an item and a fighter type, so a match may not be meant here."""
        matches = self.matcher.matches
        match = matches.get(fold(f"{self.what} {name}")) or matches.get(fold(name), "")
        if match.casefold() in self.specials:
            return match.casefold()
        return next((entry.name for entry in self.exact(match)), "")

    def _nearest(self, name: str) -> list[str]:
        spellings = [(each, e.name) for e in self.entries for each in (e.name, *e.aliases)]
        texts = [text.casefold() for text, _ in spellings]
        found = process.extract(name.casefold(), texts, scorer=_likeness, score_cutoff=66, limit=12)
        close = (spellings[place][1] for _, score, place in found if score >= found[0][1] - 12)
        return list(dict.fromkeys(close))[:3]


def _likeness(one: str, other: str, **_: object) -> float:
    """A slip of the pen, words in another order, or a word more or less."""
    return max(
        fuzz.ratio(one, other),
        fuzz.token_sort_ratio(one, other),
        fuzz.token_set_ratio(one, other) * 0.75,
    )
