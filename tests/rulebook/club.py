"""Shorthand for making house rules in tests, as their forms would."""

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
