"""Shorthand for making house rules in tests, as their forms would."""

from app.rules.ruleset import SECTIONS
from app.services.rulebook import shapes
from app.services.rulebook.house import HouseRules


def proposal(campaign, section, key, **fields):
    house = HouseRules(campaign)
    return house.save(section, key, house.form(section, key) | fields)


def change(campaign, section, key, **fields):
    proposal(campaign, section, key, **fields).enact()


def add(campaign, section, name, like="", **fields):
    house = HouseRules(campaign)
    house.save(section, "", house.new_form(section, like) | fields | {"name": name}).enact()
    return next(key for key, entry in campaign.rules.section(section).items() if entry.name == name)


def schema_fields():
    """Every field of every record that a pack can hold."""
    waiting, fields = [shapes.Record(shapes.model_of(section)) for section in SECTIONS], {}
    while waiting:
        shape = waiting.pop()
        if isinstance(shape, shapes.Record):
            if shape not in fields:
                fields[shape] = shapes.fields_of(shape.model)
                waiting += [field.shape for field in fields[shape]]
        elif isinstance(shape, tuple | shapes.Shape):
            waiting += shape if isinstance(shape, tuple) else vars(shape).values()
    return [field for each in fields.values() for field in each]
