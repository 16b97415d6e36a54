"""Trades that need dice: selling from the stash, and the few things with a rolled price."""

from app.models.gang import Item
from app.rules.dice import parse_dice
from app.services.procedure.questions import Page, Steps, roll
from app.services.procedure.work import Work, procedure
from app.services.roster.acts import perform
from app.services.roster.gear import buy, check_saleable, item_type, sale_value, sell
from app.services.roster.roster import Roster
from app.services.roster.sheet import gang_sheet
from app.services.roster.unsettled import guarded


def sale_terms(roster: Roster) -> str:
    rules = roster.rules
    share, deduction = rules.number("sale-percent"), rules.text("sale-deduction")
    terms = "its value" if share == 100 else f"{share}% of its value"
    terms += f" less {parse_dice(deduction)}" if deduction not in ("", "0") else ""
    least = rules.number("sale-minimum")
    return f"An item fetches {terms}{f', and at least {least} credits' if least else ''}."


def haggle(roster: Roster, item: Item) -> Steps[str]:
    check_saleable(roster, item)
    rules = roster.rules
    value = sale_value(roster, item) * rules.number("sale-percent") // 100
    throw = yield from roll(rules.text("sale-deduction") or "0", "sale", f"Off {value}", item)
    return sell(roster, item.id, max(rules.number("sale-minimum"), value - throw.total))


@procedure("Sale")
def sell_item(work: Work, item_id: str) -> Steps[str]:
    item = work.roster.item(item_id)
    yield Page("sell", f"Sell {item.name}", sale_terms(work.roster))
    return (yield from haggle(work.roster, item))


@procedure("Purchase")
def buy_at_rolled_price(work: Work, key: str, holder_id: str, waive: bool = False) -> Steps[str]:
    roster, kind = work.roster, item_type(work.roster, key)
    yield Page("buy", f"Buy {kind.name}", "Its price is rolled.")
    price = (yield from roll(kind.price_dice or "0", "price", "Price")).total
    text, _ = perform(
        roster,
        gang_sheet(roster),
        guarded(work.campaign, lambda r: buy(r, key, holder_id, rolled_price=price)),
        waive=waive,
    )
    return text
