"""A master and three players who play, undo and restore backups, over an unreliable post."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from app.errors import Refusal
from app.services.check import check
from app.services.corrections.claims import settle_claims
from app.services.exchange import updates
from app.services.roster import adjustments, fighters, gear
from tests.exchange.club import DAY, contents, play, settle
from tests.gangs import crew_of, snapshot

PLAYERS = st.integers(0, 2)
MASTER = 3
ANYONE = st.integers(0, MASTER)
SEEDS = st.integers(0, 999)


def markers(campaign, gang_id):
    """Ledger entries that nothing can conflict with, so that none may be lost or doubled."""
    sql = "SELECT reason FROM ledgerentry WHERE owner = ? AND reason LIKE '%marker%'"
    found = [reason for (reason,) in campaign.file.query(sql, gang_id)]
    assert len(found) == len(set(found))
    return set(found)


def answered(ask, random):
    """Any of the answers on offer, to every conflict."""
    choices = {}
    while waiting := [question for question in ask(choices) if question.answer is None]:
        choices[waiting[0].key] = random.choice(waiting[0].options)
    return choices


def tinker(crew, random):
    # Few names and few things, so that two people often reach for the same one.
    cards = crew.sheet.members[:3]
    card, other = random.choice(cards), random.choice(cards)
    item = random.choice([each.id for each in (*card.gear, *crew.sheet.stash)] or [""])
    act, *arguments = random.choice(
        [
            (gear.buy, "axe", card.id),
            (gear.move, item, random.choice(["", other.id])),
            (gear.refund, item),
            (fighters.rename, card.id, f"Name {random.randrange(99)}"),
            (fighters.hire, "nomad", f"Recruit {random.randrange(99)}"),
            (fighters.dismiss, card.id) if crew.sheet.members[3:] else (gear.buy, "axe", ""),
            (adjustments.adjust_status, card.id, "recovery", "a fall"),
        ]
    )
    crew.do(act, *arguments, waive=True)


class Season(RuleBasedStateMachine):
    def __init__(self, folder, founded):
        super().__init__()
        self.club = founded.twin(folder, 3)
        self.backups = {who: snapshot(self.file(who)) for who in range(4)}
        self.start = founded.master.undoable().seq  # the arbitrator does not undo the founding
        self.post, self.undone, self.serial = [], set(), count()

    def file(self, who):
        return self.club.master if who == MASTER else self.club.copy(who)

    @rule(n=PLAYERS, seed=SEEDS, by_arbitrator=st.booleans())
    def work(self, n, seed, by_arbitrator):
        random = Random(seed)
        for _ in range(3):
            with suppress(Refusal):
                tinker(self.club.in_master(n) if by_arbitrator else self.club.player(n), random)
        reason = f"marker {next(self.serial)}"
        self.club.player(n).do(adjustments.adjust_account, "credits", 1, reason)

    @rule(n=PLAYERS, seed=SEEDS)
    def battle(self, n, seed):
        club, random, m = self.club, Random(seed), (n + 1) % 3
        day = date.fromisoformat(DAY) + timedelta(days=7 * next(self.serial))
        winner, loser = club.ids[n], club.ids[m]
        with suppress(Refusal):
            battle_id = play(club.copy(n), winner, loser, day)
            settle(club.copy(n), winner, battle_id, seed=seed)
            how = random.choice(["slip", "own record", "own version", "arbitrator too"])
            if how == "slip":
                battle_id = club.slip(n, m, battle_id)
            else:
                sides = (loser, winner) if how == "own version" else (winner, loser)
                battle_id = play(club.copy(m), *sides, day)
            settle(club.copy(m), loser, battle_id, {("Pike", "taken-out"): True}, seed)
            if how == "arbitrator too":
                settle(club.master, winner, play(club.master, winner, loser, day), seed=seed + 1)

    @rule(n=PLAYERS, by_arbitrator=st.booleans())
    def claims(self, n, by_arbitrator):
        campaign = self.file(MASTER if by_arbitrator else n)
        with suppress(Refusal):
            crew_of(campaign, self.club.ids[n]).play(settle_claims, random=Random(0))

    @rule(who=ANYONE, back=st.integers(1, 3), forward=st.integers(0, 2))
    def undo(self, who, back, forward):
        campaign, gang_id = self.file(who), self.club.ids[who % 3]
        before = markers(campaign, gang_id)
        with suppress(Refusal):
            for _ in range(back):
                if who != MASTER or campaign.undoable().seq > self.start:
                    campaign.undo()
        if who != MASTER:
            self.undone |= before - markers(campaign, gang_id)
        with suppress(Refusal):
            for _ in range(forward):
                campaign.redo()

    @rule(who=ANYONE, restore=st.booleans())
    def backup(self, who, restore):
        if not restore:
            self.backups[who] = snapshot(self.file(who))
        elif who == MASTER:
            self.club.master = snapshot(self.backups[who])
        else:
            self.club.set_copy(who, snapshot(self.backups[who]))

    @rule(n=PLAYERS, seed=SEEDS, is_report=st.booleans(), delayed=st.booleans())
    def send(self, n, seed, is_report, delayed):
        self.post.append((n, self.club.report(n) if is_report else self.club.hand_out(n)))
        if not delayed:
            self._arrive(*self.post[-1], Random(seed))

    @rule(seed=SEEDS)
    def deliver_any(self, seed):
        """A file stays in the post, so it may come again. One that is never drawn is lost."""
        if self.post:
            self._arrive(*Random(seed).choice(self.post), Random(seed))

    def _arrive(self, n, path, random):
        club = self.club
        if path.suffix == ".ashreport":
            choices = answered(lambda given: club.review(path, given).questions, random)
            club.accept(path, choices=choices)
            once = contents(club.master)
            assert club.accept(path) == ""
            assert contents(club.master) == once
        else:
            copy, hand_out = club.copy(n), updates.read_hand_out(path)
            before = markers(copy, club.ids[n])
            choices = answered(lambda given: updates.questions_of(copy, hand_out, given), random)
            updates.update(copy, hand_out, choices)
            assert before - self.undone <= markers(copy, club.ids[n])
            assert check(copy) == []

    def teardown(self):
        club, random = self.club, Random(0)
        held = [markers(club.copy(n), club.ids[n]) for n in range(3)]
        for make in (club.hand_out, club.report):
            for n in range(3):
                self._arrive(n, make(n), random)
        club.assert_in_step()
        query = club.master.file.query
        for n, gang_id in enumerate(club.ids):
            assert held[n] - self.undone <= markers(club.master, gang_id)
            days = query(
                "SELECT day FROM settlement JOIN battle ON battle.id = battle_id"
                " WHERE settlement.owner = ?",
                gang_id,
            )
            assert len(days) == len(set(days)) == club.master.sheet(gang_id).battles
        assert query("SELECT stake FROM holding GROUP BY stake HAVING count(*) > 1") == []


def test_every_season_ends_in_step_with_the_books_balanced(tmp_path, founded):
    # No shrinking: a failure is reported at once, and not after minutes.
    quick = settings(max_examples=4, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Season(tmp_path, founded), settings=quick)
