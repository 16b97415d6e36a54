"""The doctor, a gang's own Rogue Docs, and the Healer."""

from app.models.gang import Fighter
from app.rules.dice import parse_dice
from app.services.post_battle import fates
from app.services.post_battle.effects import kill, roll_on
from app.services.post_battle.odds import (
    chance_of,
    credits_words,
    mean,
    percent,
    repeated,
    table_words,
)
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Option,
    Pick,
    PickMany,
    Steps,
    Tick,
    ask,
    roll,
    together,
)
from app.services.roster.roster import CREDITS

_SEEN = "seen-by-doc"


def _patients(
    scope: Scope, most: int, hint: str, who: str = "critical+member"
) -> Steps[list[Fighter]]:
    """By default the most valuable."""
    patients = scope.scene.fighters(who)
    if not patients or not most:
        return []
    patients.sort(key=lambda fighter: -scope.scene.card(fighter).value.amount)
    question = PickMany(
        f"{scope.rule.id}:patients",
        scope.rule.name,
        options=[Option(fighter.id, fighter.name) for fighter in patients],
        default=[fighter.id for fighter in patients[:most]],
        most=most,
        hint=hint,
    )
    keys = yield from ask(question)
    return [fighter for fighter in patients if fighter.id in keys]


def _treat(scope: Scope, patient: Fighter) -> Steps[None]:
    patient.status = "active"  # out of danger, unless the table says otherwise
    sick_for = patient.out_for
    yield from roll_on(scope.but(fighter=patient), scope.rules.tables[scope.text("table")])
    if sick_for and patient.status in ("active", "convalescence"):
        fates.lay_up(scope, patient, "recovery", sick_for)


def doctor_odds(scope: Scope) -> str:
    odds = table_words(scope.rules.tables[scope.text("table")])
    if "fee" not in scope.params:
        return f"{odds}."
    return f"The fee is {credits_words(mean(parse_dice(scope.text('fee'))))} on average. {odds}."


def free_escorts(scope: Scope) -> Steps[None]:
    """One treatment on `table` in the whole sequence for each point of the bonus `free-escorts`.

    It may have a `fee`. As an action, each treatment takes one of the party too.
    """
    if scope.scene.fighters("critical"):
        docs = sum(scope.scene.card(f).bonus("free-escorts") for f in scope.scene.fighters("ready"))
        free = max(docs - sum(_SEEN in facts for facts in scope.scene.facts_of.values()), 0)
        most, who = min(free, len(scope.party) or free), f"critical+member+!{_SEEN}"
        patients, treated = (yield from _patients(scope, most, doctor_odds(scope), who)), []
        if len(patients) == free:
            scope.scene.facts.add("doc-busy")
        for patient in patients:
            scope.scene.facts_of[patient.id].add(_SEEN)
            fee = yield from roll(str(scope.params.get("fee", 0)), "doc-fee", "Fee", patient)
            if not fee.total or (yield from _pay(scope, patient, fee.total)):
                treated.append(patient)
        yield from together([_treat(scope, patient) for patient in treated])


def _pay(scope: Scope, patient: Fighter, fee: int) -> Steps[bool]:
    hint = f"Unpaid, the patient dies. {doctor_odds(scope)}"
    if fee > scope.roster.credits:
        scope.say(f"The gang cannot pay {fee} credits for {patient.name}")
    elif (yield from ask(Tick("pay", "Pay", patient, default=True, hint=hint))):
        scope.gain(CREDITS, -fee, f"doctor for {patient.name}")
        return True
    return False


def _fee(scope: Scope, escort: Fighter, patient: Fighter) -> Steps[int]:
    fee = yield from roll(scope.text("fee"), "fee", "Doctor's fee", patient)
    if scope.scene.card(escort).bonus("fee-rerolls"):
        again = Tick("fee-again", "Roll the fee again", patient, hint="The second roll stands.")
        if (yield from ask(again)):
            fee = yield from roll(scope.text("fee"), "second-fee", "Second fee", patient)
    helpers = scope.scene.helpers[scope.rule.id, escort.id]
    if not helpers or "discount" not in scope.params:
        return fee.total
    dice = repeated(parse_dice(scope.rules.text(scope.text("discount"))), len(helpers))
    off = yield from roll(dice.notation, "discount", "Off the fee", patient)
    return max(fee.total - off.total, 0)


def medical_escort(scope: Scope) -> Steps[None]:
    """Each escort takes one patient. The `fee` is rolled before deciding to pay it.

    Each helper takes off a roll of the dice in the setting `discount`.
    """
    patients = yield from _patients(scope, len(scope.party), doctor_odds(scope))
    pairs = zip(scope.party, patients, strict=False)
    fees = yield from together([_fee(scope, escort, patient) for escort, patient in pairs])
    treated = []
    for patient, fee in zip(patients, fees, strict=True):
        if (yield from _pay(scope, patient, fee)):
            treated.append(patient)
        else:
            yield from kill(scope, patient, "all-but-armour")
    yield from together([_treat(scope, patient) for patient in treated])


def healer(scope: Scope) -> Steps[None]:
    """For `price` credits, one lasting injury heals on `need` or more."""
    roster, price, need = scope.roster, scope.number("price"), scope.number("need")
    names = {fighter.id: fighter.name for fighter in scope.scene.fighters("member")}
    injuries = (m for m in roster.marks if m.kind == "injury" and m.fighter_id in names)
    marks = {f"{m.fighter_id}:{m.key or m.name}": m for m in injuries}
    if not marks:
        return
    short = f"The gang has less than {price} credits." if roster.credits < price else ""
    options = [Option("", "Nobody")]
    options += [
        Option(k, f"{names[m.fighter_id]}: {m.name}", obstacle=short) for k, m in marks.items()
    ]
    chance = chance_of(parse_dice("D6"), need)
    hint = f"{price} credits for a {percent(chance)} chance"
    hint += f": {credits_words(price / chance)} for each cure, on average." if chance else "."
    key = yield from ask(
        Pick("patient", "Patient", scope.about, options=options, default="", hint=hint)
    )
    if key:
        scope.gain(CREDITS, -price, f"{scope.rule.name} for {names[marks[key].fighter_id]}")
        outcomes = [(1, "No cure"), (need, "Healed")]
        throw = yield from roll("D6", "cure", "Cure", scope.about, outcomes=outcomes)
        if throw.total >= need and marks[key] in roster.marks:
            fates.heal(scope, marks[key])
        else:
            scope.say(f"{marks[key].name} is not healed")
