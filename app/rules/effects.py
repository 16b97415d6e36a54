"""One-off effects: what a table result, territory, scenario or skill does when it happens.

An effect's `when` and `who` are matches (see `tags.py`) over facts. A fact is one of `FACTS`, a tag
of the gang or the fighter, a setting that is on, a tally above zero, or whatever a scenario or a
`note` grants. With "enemy-" before it, it is about the opponent. "loot:2" is two or more loot.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from app.rules.base import (
    FighterId,
    InjuryId,
    Match,
    Notation,
    Part,
    SettingId,
    StatId,
    TableId,
    TerritoryId,
)
from app.rules.tags import alternatives

FACTS = {
    "won": "The gang won",
    "lost": "The gang lost",
    "draw": "The battle was a draw",
    "attacker": "The gang attacked",
    "defender": "The gang defended",
    "bottled": "The gang bottled out",
    "held-field": "The gang had fighters on the field at the end",
    "first-meeting": "The two gangs had never fought each other",
    "side-battle": "A side battle, which earns no credits or reputation",
    "unknown": "After “enemy-”: the opponent is known only by name",
    "has-patients": "A fighter of the gang is critically injured",
    "has-damage": "A vehicle of the gang has Lasting Damage",
    "no-captors": "The fighter was hurt away from any enemy, so cannot be captured",
    "has-captives": "The gang holds a captive",
    "fed": "The gang, or the fighter, has eaten",
    "free-repairs": "Repairs cost nothing in this sequence",
    "member": "The fighter is with the gang: no captive and no hired gun",
    "ready": "The fighter is a member, and fit",
    "recovery": "The fighter is in Recovery",
    "convalescence": "The fighter is in Convalescence",
    "critical": "The fighter is critically injured",
    "captured": "The fighter is a captive",
    "newcomer": "The fighter joined after the battle",
    "fought": "The fighter took part",
    "taken-out": "The fighter went out of action",
    "seriously-injured": "The fighter ended the battle Seriously Injured",
    "busy": "The fighter has been sent to work",
    "party": "The fighter is among those sent",
    "rescued": "The fighter was freed in this battle",
    "grifter": "The fighter is a territory's hired gun",
    "restless": "The hired gun must roll to stay",
    "doc-busy": "Every Rogue Doc has had a patient",
    "grifter-hurt": "The Grifter is in Recovery",
    "stays": "The hired gun stays for another battle",
    "gear-dies": "A setting: the dead take all their gear with them",
    "memorable": "The death was a Memorable Death",
    "policed": "The territory is policed",
    "passed": "The roll just made reached what it needed",
    "double": "Two dice of the roll just made are alike",
    "any-1": "The roll just made shows a 1",
    "any-6": "The roll just made shows a 6",
}

# When an entry's triggers fire. "before-hand-injury", and the like for any table result's name,
# fires just before that result applies to a fighter.
MOMENTS = {
    "wrap-up": "After lasting injuries",
    "rewards": "With the scenario's rewards",
    "income": "When income is collected; a territory's own is its `income`",
    "healing": "After the doctor, when every injury of the sequence is known",
    "took-territory": "When the gang takes a territory",
    "defended-territory": "When the gang wins with its own territory at stake",
    "gained": "When this territory comes into the gang's hands",
    "lost": "When this territory leaves them",
    "stormed": "For the gang that beats this territory in an assault",
    "took-captive": "When the gang captures an enemy",
    "enemy-died": "For each enemy who dies of the battle; `value` counts their value",
    "died": "When the fighter dies; `value` and `advancements` count theirs",
    "walked-out": "When a Hanger-on leaves the gang over an injury",
    "job-done": "When a hired gun's battle is over",
    "advanced": "After advancements",
}

# One-of-a-kind rules. `services/post_battle/registry.py` has the code for each.
Function = Literal[
    "actions",
    "advancements",
    "auction",
    "buy-seats",
    "cannibal-stew",
    "captives",
    "capture",
    "claims",
    "clear-recovery",
    "collect-income",
    "cooking-pot",
    "dark-ritual",
    "escape",
    "for-next-battle",
    "forfeit-credits",
    "free-escorts",
    "grifter",
    "grifter-returns",
    "healer",
    "hired-guns",
    "hunger",
    "kill-captives",
    "lapse",
    "lasting-damage",
    "loot",
    "maintenance",
    "medical-escort",
    "recruit-rolls",
    "refound",
    "regenerate",
    "repair",
    "repairs",
    "replacements",
    "report",
    "rescue",
    "restrain",
    "revenge",
    "scenario-rewards",
    "scouting",
    "scrap",
    "seats",
    "sell-captives",
    "sell-stash",
    "shopping",
    "stake",
    "starvation",
    "stash-uncrewed",
    "steal",
    "succession",
    "supplies",
    "surcharge",
    "table-notes",
    "trade",
    "typed-income",
    "underdog-xp",
    "vehicle-damage",
    "warp",
    "wrecks",
]
Params = dict[str, int | str | tuple[str, ...]]


def _known_facts(match: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    if known := info.context:
        homes = (FACTS, known.tags, known.ids["settings"], known.ids["tallies"])
        for needed, barred in alternatives(match):
            for fact in sorted(needed | barred):
                name = fact.partition(":")[0]
                if not any(name in home or name.removeprefix("enemy-") in home for home in homes):
                    raise ValueError(f"“{fact}” is not a fact, tag, setting or tally")
    return match


def _known_account(account: str, info: ValidationInfo) -> str:
    if info.context and account != "xp" and account not in info.context.ids["resources"]:
        raise ValueError(f"there is no “{account}” among the resources")
    return account


def _known_count(name: str, info: ValidationInfo) -> str:
    if info.context and name not in COUNTS and name not in info.context.ids["tallies"]:
        raise ValueError(f"“{name}” is not a tally, nor one of: {', '.join(COUNTS)}")
    return name


def _known_moment(moment: str) -> str:
    if moment not in MOMENTS and not moment.startswith("before-"):
        raise ValueError(f"“{moment}” is not a moment. There are: {', '.join(MOMENTS)}")
    return moment


COUNTS = ("roll", "party", "helpers", "members", "value", "advancements", "loot-value", "workers")
Facts = Annotated[tuple[str, ...], AfterValidator(_known_facts)]
Count = Annotated[str, AfterValidator(_known_count)]
Moment = Annotated[str, AfterValidator(_known_moment)]


class BaseEffect(Part):
    when: Facts = ()
    # Whom it happens to: whoever the rule is about already, or fighters who match `who`.
    on: Literal["subject", "each", "random", "chosen"] = "subject"
    who: Facts = ("member",)
    up_to: int = Field(default=1, ge=1)  # how many are chosen
    once: bool = False  # in a sequence, however many things have it
    label: str = ""  # of its question and in the ledger; by default the rule's name


class Gain(BaseEffect):
    """Credits, reputation, XP or any other resource. A negative amount is a loss."""

    do: Literal["gain"]
    amount: Notation
    account: Annotated[str, AfterValidator(_known_account)] = "credits"
    per: Count | None = None  # the dice are rolled that many times over
    short_of: int | None = None  # or rather once for each point that `per` is short of this
    percent_of: Count | None = None  # the amount is a percentage of this, rounded up to 5
    halved: Facts | None = None  # when these hold, the roll's own facts included
    cap: SettingId | None = None  # a setting above zero that limits it
    then: tuple["Effect", ...] = ()  # these see the roll's facts

    def times(self, count: int) -> int:
        """How many times over it is paid, given the count of `per`."""
        if self.per is None:
            return 1
        return count if self.short_of is None else max(self.short_of - count, 0)


class Check(BaseEffect):
    """A roll that pays nothing itself. What follows sees its facts, and its total as `roll`."""

    do: Literal["roll"]
    dice: Notation
    need: int | None = None  # passed on this or more
    stat: StatId | None = None  # or on the fighter's characteristic or more
    under: bool = False  # or less, rather than or more
    then: tuple["Effect", ...]


class RollTable(BaseEffect):
    do: Literal["table"]
    table: TableId
    dice: Notation | None = None  # in place of the table's own
    times: Notation = "1"
    per: Count | None = None  # it is rolled that many times over
    reroll: tuple[str, ...] = ()  # names of results that are rolled again


class SetStatus(BaseEffect):
    """A milder state never replaces a worse one, but `active` ends Recovery and Convalescence."""

    do: Literal["status"]
    status: Literal["active", "convalescence", "recovery", "critical", "captured", "dead", "left"]
    battles: Notation = "1"  # to miss
    # What reaches the stash. `field` is all but armour if the gang held the field, else nothing.
    salvage: Literal["field", "all", "all-but-armour", "nothing"] = "field"
    memorable: bool = False


class Injure(BaseEffect):
    do: Literal["injury"]
    injury: InjuryId


class Recruit(BaseEffect):
    """A free fighter: of one type, or of the gang's own type of that rank."""

    do: Literal["recruit"]
    fighter: FighterId | None = None
    rank: Literal["juve", "ganger"] = "juve"
    gear: Match = ()  # items that it comes with, beside its type's
    optional: bool = True
    tied: bool = False  # stays only while the territory is held, outside hiring limits
    otherwise: tuple["Effect", ...] = ()  # if the gang can have no such fighter


class GiveItem(BaseEffect):
    """A free item of the player's choice, for the stash."""

    do: Literal["item"]
    items: Match = ()
    rarity: tuple[int, int] = (0, 99)  # lowest and highest
    lapses: bool = False  # the fighter carries it instead, for the next battle only
    unsellable: bool = False


class ChangeTerritory(BaseEffect):
    """Changes the territory that the rule is about, or with `new` adds one from that table."""

    do: Literal["territory"]
    becomes: TerritoryId | None = None
    policed: bool = False
    new: TableId | None = None


class Branch(Part):
    name: str
    when: Facts = ()
    effects: tuple["Effect", ...] = ()


class Choose(BaseEffect):
    do: Literal["choice"]
    options: tuple[Branch, ...] = Field(min_length=1)  # the plain one first


class Send(BaseEffect):
    """The player picks a party from those who match `who`. What follows counts it as `party`."""

    do: Literal["send"]
    then: tuple["Effect", ...]


class Note(BaseEffect):
    """Says something, and makes facts true for the rest of the sequence."""

    do: Literal["note"]
    text: str = ""
    grants: tuple[str, ...] = ()  # of the fighter, if the rule is about one
    to_gang: bool = False
    lasting: bool = False  # the fighter keeps them as tags


class Avert(BaseEffect):
    """In a "before-…" trigger: that result does not happen."""

    do: Literal["avert"]


class Fire(BaseEffect):
    """Sets off the triggers of everything that the gang has."""

    do: Literal["triggers"]
    moment: Moment


class Special(BaseEffect):
    do: Literal["special"]
    function: Function
    params: Params = Field(default_factory=dict)


Effect = Annotated[
    Gain
    | Check
    | RollTable
    | SetStatus
    | Injure
    | Recruit
    | GiveItem
    | ChangeTerritory
    | Choose
    | Send
    | Note
    | Avert
    | Fire
    | Special,
    Field(discriminator="do"),
]
Effects = tuple[Effect, ...]
Triggers = dict[Moment, Effects]
