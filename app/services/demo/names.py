"""Invented names for the example campaign."""

from collections.abc import Collection, Sequence
from itertools import count
from random import Random


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_GANG_FIRST = _words(
    """Cinder, Rust, Slag, Sump, Ashfall, Dust, Flint, Tallow, Brine, Soot, Copper, Gallows,
    Furnace, Glass, Hollow, Ember, Salt, Tar, Rivet, Smog, Pale, Midnight, Dead End, Low Road,
    Last Mile, Red Mesa, Black Lung, Sour Well, Dry Gulch, Ninth Gate, Broken Axle, Long Shadow,
    Cold Forge, Bitter Creek, Scrapline, Acid Rain"""
)
_GANG_LAST = _words(
    """Dogs, Saints, Jackals, Kings, Vipers, Widows, Drifters, Reavers, Crows, Pilgrims, Hounds,
    Wolves, Rats, Ghosts, Riders, Hammers, Knives, Vultures, Runners, Prophets, Outriders, Barons,
    Scorpions, Orphans, Haulers, Lanterns, Wreckers, Irregulars, Company, Covenant"""
)
_GIVEN = _words(
    """Ansa, Arlo, Bask, Bex, Brannoc, Briga, Cade, Calla, Corvin, Dace, Dagny, Dorrek, Edda, Emmet,
    Esk, Fenna, Fitch, Garrow, Greta, Gundry, Hask, Hesper, Hob, Ilka, Isk, Ivo, Jarra, Jethro,
    Juno, Kessa, Korr, Kray, Lazlo, Lenka, Lorn, Mabry, Mags, Mordy, Nadja, Nix, Noll, Odile, Orrin,
    Oska, Petra, Pike, Quill, Rafe, Renna, Rook, Sable, Sefa, Silas, Skarn, Tace, Tamsin, Torvald,
    Ulla, Ulric, Vash, Vesna, Vik, Wick, Wren, Xan, Yara, Yorrick, Zeke, Zofia, Zorn"""
)
_FAMILY = _words(
    """Ashby, Blackdamp, Brack, Calloway, Clinker, Crake, Dray, Dunnock, Farrow, Flue, Gantry,
    Grist, Halyard, Harrow, Ironside, Kiln, Kovac, Lathe, Marl, Mordaunt, Nettle, Pitch, Quarrel,
    Radek, Scoria, Shale, Sluice, Stroud, Tannic, Thrale, Vane, Voss, Winch, Yarrow"""
)
_BYNAMES = _words(
    """Two-Teeth, the Lucky, Longshot, Half-Ear, the Quiet, Nine Lives, Red-Eye, the Younger,
    Tin-Jaw, Six-Toes, the Rake, Dry-Throat, Gearbox, the Unwashed, Short-Fuse, No-Brakes"""
)
_VEHICLES = _words(
    """Mule, Flea, Old Faithful, Bad Penny, Dust Devil, Rattletrap, Widowmaker, Tin Lizard,
    Last Rites, Second Wind, Boneshaker, Gnat, Iron Sow, Road Tax, Hearse, Slow Burn, Tick,
    Long Haul, Loose Change, Grudge, Scuttler, Big Sister, Spare Part, No Refunds"""
)


def _unused(candidates: Sequence[str], taken: Collection[str]) -> str:
    numbered = (f"{candidates[0]} {number}" for number in count(2))
    return next(name for names in (candidates, numbered) for name in names if name not in taken)


def gang_names(random: Random, wanted: int) -> list[str]:
    """All different. In a small campaign no two share a word."""
    first, last = (random.sample(words, len(words)) for words in (_GANG_FIRST, _GANG_LAST))
    # Each lap of the last words starts one further along the first.
    places = (divmod(place, len(last)) for place in range(wanted))
    return [f"{first[(lap + step) % len(first)]} {last[step]}" for lap, step in places]


def fighter_name(random: Random, taken: Collection[str], *, grand: bool) -> str:
    """Those of rank have two names. No two in a gang answer to the same first one."""
    given = _unused(random.sample(_GIVEN, len(_GIVEN)), {name.split()[0] for name in taken})
    if grand:
        given = f"{given} {random.choice(_FAMILY)}"
    elif random.random() < 0.2:
        given = f"{given} {random.choice(_BYNAMES)}"
    return _unused([given], taken)


def vehicle_name(random: Random, taken: Collection[str]) -> str:
    return _unused(random.sample(_VEHICLES, len(_VEHICLES)), taken)
