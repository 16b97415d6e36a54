"""docs/packs.md is held to the program."""

import re
from pathlib import Path

from app.rules.effects import COUNTS, FACTS, MOMENTS
from app.rules.ruleset import SECTIONS
from app.rules.tags import STATE_TAGS
from app.services.rulebook import shapes
from app.services.rulebook.house import HouseRules
from app.services.rulebook.sharing import import_pack
from tests.post_battle.settling import settle
from tests.rulebook.club import schema_fields

PAGE = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")


def test_the_worked_example_does_what_the_page_says(campaign, gang, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1], "utf-8")
    import_pack(HouseRules(campaign), path).enact()
    rules = campaign.rules
    assert (rules.items["lasgun"].price, rules.number("rating-cap")) == (20, 2500)
    assert rules.items["plasma-cannon"].banned
    assert rules.lists["goliath"].prices["rad-lance"] == 40
    assert "stub-cannon" not in rules.lists["goliath"].prices
    gang.buy("Vesna", "rad-lance")
    assert gang["Vesna"].weapons[-1].lines[0].stats["Rng L"] == '12"'
    settle(gang)  # every die shows 3
    assert gang.sheet.resources["Scrap"] == 3


def test_the_page_names_every_section_field_and_fact():
    fields = schema_fields()
    kinds = {do for f in fields if f.name == "do" for do in f.shape.values}
    names = {*SECTIONS, *(f.name for f in fields), *kinds, *FACTS, *MOMENTS, *COUNTS, *STATE_TAGS}
    assert names - set(re.findall(r"`([\w-]+)`", PAGE)) == set()


def test_toml_can_say_none_for_every_field():
    """It has no null, so none is said by leaving the field out."""
    optional = [field for field in schema_fields() if isinstance(field.shape, shapes.Maybe)]
    assert optional and [f for f in optional if f.required or f.default is not None] == []
