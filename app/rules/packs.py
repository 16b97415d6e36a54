"""Reading packs and stacking them into a rule set.

A pack is a folder of TOML files with a `pack.toml`. Each file holds `[section.id]` tables, and
may give `source` and `basis` once at its top. A later layer changes an entry field by field.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, get_args

from pydantic import ValidationError

from app.errors import Refusal
from app.rules.base import Known
from app.rules.gangs import Rank
from app.rules.gear import tag_of
from app.rules.ruleset import HEADER, SECTIONS, Rules
from app.rules.tags import STATE_TAGS

Raw = dict[str, Any]
REMOVE = "(remove)"  # as a value, it takes away what an earlier layer gave
TAGGED_BY_ID = ("gangs", "fighters", "categories", "traits", "skills", "injuries", "items")
# tomllib takes time and memory by the square of a key's length, as in a.b.c.d…
_ENDLESS_KEY = re.compile(r"""(\.[ \t]*+([\w-]++|"([^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_PLAIN_FAULTS = {
    "missing": "this must be given",
    "extra_forbidden": "there is no such field",
    "tuple_type": "this must be a list, in [ ]",
    "int_parsing": "this must be a whole number",
}


class PackFault(Refusal):
    def __init__(self, file: str, path: Iterable[object], problem: str) -> None:
        steps = [str(step) for step in path]
        where = [file, f"entry {'.'.join(steps[:2])}" if steps else ""]
        where.append(f"field {'.'.join(steps[2:])}" if steps[2:] else "")
        self.path, self.problem = steps, f"{problem.rstrip('.')}."
        super().__init__(f"{', '.join(filter(None, where))}: {self.problem}")


@dataclass(frozen=True)
class Layer:
    """One file's worth of additions and changes."""

    file: str
    data: Raw


@dataclass(frozen=True)
class RuleSetInfo:
    id: str
    name: str
    summary: str
    credits: str


def read_layer(file: str, text: str) -> Layer:
    if _ENDLESS_KEY.search(text):
        raise PackFault(file, (), "a key has over 50 parts")
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise PackFault(file, (), f"this is not valid TOML: {error}") from error
    return Layer(file, data)


def _folder() -> Traversable:
    return files("ashledger_resources") / "packs"


def _header(pack: str) -> Raw:
    text = (_folder() / pack / "pack.toml").read_text("utf-8")
    return read_layer(f"{pack}/pack.toml", text).data


def rule_sets() -> list[RuleSetInfo]:
    """The packs that a campaign can be played with."""
    headers = {
        pack.name: _header(pack.name)
        for pack in _folder().iterdir()
        if (pack / "pack.toml").is_file()
    }
    playable = sorted((head["order"], key) for key, head in headers.items() if "order" in head)
    return [
        RuleSetInfo(key, headers[key]["name"], headers[key]["summary"], headers[key]["credits"])
        for _, key in playable
    ]


def built_in_layers(rule_set: str) -> list[Layer]:
    known = [info.id for info in rule_sets()]
    if rule_set.lower() not in known:
        raise Refusal(f"There is no rule set “{rule_set}”. There are: {', '.join(known)}.")
    rule_set = rule_set.lower()
    header = _header(rule_set) | {"id": rule_set}
    layers = [Layer(f"{rule_set}/pack.toml", {key: header[key] for key in HEADER})]
    for pack in (*header.get("extends", ()), rule_set):
        for file in sorted((_folder() / pack).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml") and file.name != "pack.toml":
                layers.append(read_layer(f"{pack}/{file.name}", file.read_text("utf-8")))
    return layers


@cache
def built_in(rule_set: str) -> Rules:
    return resolve(built_in_layers(rule_set))


def _merged(old: Any, new: Any) -> Any:
    """Tables merge key by key; anything else, a list included, is replaced."""
    if not isinstance(new, dict):
        return new
    old = old if isinstance(old, dict) else {}
    merged = old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return {key: value for key, value in merged.items() if value != REMOVE}


def stack(layers: Iterable[Layer]) -> Raw:
    """The layers as one, not yet validated. A campaign file keeps this."""
    raw: Raw = {section: {} for section in SECTIONS}
    for layer in layers:
        defaults = {key: layer.data[key] for key in ("source", "basis") if key in layer.data}
        for section, entries in layer.data.items():
            if section in HEADER:
                raw[section] = entries
            elif section in defaults:
                continue
            elif section not in SECTIONS or not isinstance(entries, dict):
                raise PackFault(layer.file, (), f"“{section}” is not a section of a pack")
            else:
                for key, entry in entries.items():
                    if not isinstance(entry, dict):
                        raise PackFault(layer.file, (section, key), "an entry must be a table")
                    raw[section][key] = _merged(raw[section].get(key, defaults), entry)
                    raw[section][key]["id"] = key
    return raw


def _declared(value: Any) -> Iterator[str]:
    """Every tag that a piece of a pack hands out."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key in ("tags", "grants", "traits") and isinstance(inner, list):
                yield from (tag_of(tag) for tag in inner if isinstance(tag, str))
            elif isinstance(inner, dict | list):
                yield from _declared(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _declared(inner)


def _known(raw: Raw) -> Known:
    ids = {section: set(raw[section]) for section in SECTIONS}
    ids["characteristics"] = {
        str(column.get("id"))
        for line in raw["stat_lines"].values()
        if isinstance(line.get("columns"), list)
        for column in line["columns"]
        if isinstance(column, dict)
    }
    tags = {*STATE_TAGS, *get_args(Rank), *_declared(raw)}
    return Known(ids, tags.union(*(ids[section] for section in TAGGED_BY_ID)))


def _profiles(rules: Rules) -> Iterator[tuple[tuple[str, str, str], str, str]]:
    for key, fighter in rules.fighters.items():
        for profile in fighter.profiles:
            yield ("fighters", key, "profiles"), "fighter", profile
    for key, item in rules.items.items():
        for weapon in item.profiles:
            yield ("items", key, "profiles"), "weapon", weapon.stats
        if item.part:
            yield ("items", key, "part"), item.part_line, item.part
    for key, category in rules.categories.items():
        if category.mounted:
            yield ("categories", key, "mounted"), "part", category.mounted


def _author(layers: list[Layer], path: tuple[Any, ...]) -> str:
    """The file that last wrote the field, or else the entry."""
    for depth in (3, 2):
        for layer in reversed(layers):
            place: Any = layer.data
            for step in path[:depth]:
                place = place.get(step) if isinstance(place, dict) else None
            if place is not None:
                return layer.file
    return layers[-1].file


def resolve(layers: list[Layer]) -> Rules:
    """Stack and check the layers. The first fault is reported with its file, entry and field."""
    try:
        raw = stack(layers)
        rules = Rules.model_validate(raw, context=_known(raw))
    except RecursionError as error:
        raise PackFault(layers[-1].file, (), "its tables are nested too deeply") from error
    except ValidationError as error:
        fault = error.errors()[0]
        problem = _PLAIN_FAULTS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
        raise PackFault(_author(layers, fault["loc"]), fault["loc"], problem) from error
    for path, line, profile in _profiles(rules):
        try:
            rules.profile(line, profile)
        except (KeyError, ValueError) as error:
            problem = str(error) if line in rules.stat_lines else f"there is no {line} stat line"
            raise PackFault(_author(layers, path), path, problem) from error
    return rules
