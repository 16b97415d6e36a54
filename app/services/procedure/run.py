"""A run of a procedure is nothing but its answers. Everything else is a replay of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from json import dumps
from random import Random, SystemRandom
from typing import Any

from app.errors import Refusal
from app.models.entity import MASTER, derived_id, new_id
from app.models.history import Draft
from app.services.books import Campaign
from app.services.procedure.asking import Asked, Keys
from app.services.procedure.questions import Page, Question, Roll, Unfinished
from app.services.procedure.record import DieRecord, die_record, used_die
from app.services.procedure.work import PROCEDURES, Procedure, Work
from app.services.roster.roster import Line


@dataclass
class Leaf:
    """A page, with what has been asked on it so far."""

    page: Page
    first_line: int
    asked: list[Asked] = field(default_factory=list)

    @property
    def is_shown(self) -> bool:
        return self.page.summary or not all(asked.quiet for asked in self.asked)


def revision(campaign: Campaign, gang_id: str) -> int:
    sql = "SELECT coalesce(max(seq), 0) FROM totals WHERE owner = ?"
    return int(campaign.file.query(sql, gang_id)[0][0])


class Run:
    """Starting a procedure that has a draft, with the same arguments, resumes the draft."""

    def __init__(
        self,
        campaign: Campaign,
        procedure: Procedure,
        gang_id: str = MASTER,
        *,
        random: Random | None = None,
        saves: bool = True,
        **arguments: Any,
    ) -> None:
        if gang_id != MASTER and not campaign.may_edit(gang_id):
            raise Refusal("This is a player's copy: it can change only the player's own gang.")
        name = procedure.__name__
        key = derived_id("draft", name, gang_id, dumps(arguments, sort_keys=True))
        self.campaign, self.procedure, self.saves = campaign, procedure, saves
        self.random = random or SystemRandom()
        self.figures: dict[str, dict[str, tuple[int, int]]] = {}  # as each page last showed them
        self._kept: dict[Any, Any] = {}
        self.draft = campaign.file.get(Draft, key) or Draft(
            id=key,
            owner=gang_id,
            procedure=name,
            title=PROCEDURES[name][1],
            arguments=arguments,
            revision=revision(campaign, gang_id),
            seed=new_id(),
        )
        self.replay()

    @property
    def is_stale(self) -> bool:
        """The gang has changed since the draft began; the answers now apply to it as it is."""
        return self.draft.revision != revision(self.campaign, self.draft.owner)

    @property
    def work(self) -> Work:
        """As it stands on this page."""
        if self._ahead:
            self.replay()
        return self._work

    @property
    def text(self) -> str | None:
        """The history line, once the procedure has ended."""
        return None if self._ahead else self._text

    @property
    def refusal(self) -> Refusal | None:
        """Why it cannot go on with these answers."""
        return None if self._ahead else self._refusal

    @property
    def is_behind(self) -> bool:
        """It has gone back, and nothing has changed since."""
        return bool(self._ahead)

    @property
    def leaf(self) -> Leaf:
        return self.leaves[-1]

    @property
    def open_questions(self) -> list[Asked]:
        return [asked for asked in self.leaf.asked if asked.is_open]

    @property
    def can_go_back(self) -> bool:
        return any(leaf.is_shown for leaf in self.leaves[:-1])

    @property
    def can_go_on(self) -> bool:
        return self.is_behind or isinstance(self._waiting, Page)

    @property
    def lines(self) -> list[Line]:
        """The results to show with this page: all of them on a summary."""
        if self.leaf.page.summary and self._work.summary is not None:
            return self._work.summary
        end = self._ahead[-1].first_line if self._ahead else None
        return self._work.lines[0 if self.leaf.page.summary else self.leaf.first_line : end]

    def replay(self) -> None:
        self._ahead: list[Leaf] = []  # pages gone back over, the nearest last
        self._work = Work(self.campaign, self.draft.owner, self.draft.seed)
        self._work.given, self._work.kept = self.draft.answers, self._kept
        self.leaves = [Leaf(Page("", self.draft.title), 0)]
        self._text: str | None = None
        self._refusal: Refusal | None = None
        self._steps = self.procedure(self.work, **self.draft.arguments)
        self._keys = Keys()
        self._waiting: Page | list[Asked] | None = None
        self._send(None)
        self._advance()

    def _send(self, values: list[Any] | None) -> None:
        try:
            step = self._steps.send(values)
        except StopIteration as end:
            self._waiting, self._text = None, end.value
        except Refusal as refusal:
            if not any(leaf.asked for leaf in self.leaves):
                raise
            self._waiting, self._refusal = None, refusal
        else:
            self._waiting = step if isinstance(step, Page) else self._pose(step)

    def _pose(self, questions: Sequence[Question[Any]]) -> list[Asked]:
        keys = [self._keys.key_for(self.leaf.page, question) for question in questions]
        batch = [self._read(Asked(*pair)) for pair in zip(keys, questions, strict=True)]
        self.leaf.asked += batch
        return batch

    def _read(self, asked: Asked) -> Asked:
        work, key = self._work, asked.key
        work.asked[key] = asked.take(work.given.get(key), work.earlier.get(key))
        if work.quiet and key in work.known and key not in work.given:
            asked.quiet = asked.is_as(work.known[key])
        return asked

    def _advance(self) -> None:
        while self._waiting is not None:
            if isinstance(self._waiting, Page):
                if self.leaf.is_shown and self.leaf.page.key not in self.draft.confirmed:
                    return
                # What a skipped page did is shown on the next one.
                first = (
                    len(self.work.lines)
                    if self.leaf.is_shown or self._waiting.fresh
                    else self.leaf.first_line
                )
                self.leaves.append(Leaf(self._waiting, first))
                self.work.turn_to(self._waiting.key)
                self._send(None)
            elif any(asked.is_open for asked in self._waiting):
                break
            else:
                self._send([asked.value for asked in self._waiting])
        if self._waiting or self.refusal:
            # A page that has something new to ask must be confirmed again, and so must later ones.
            passed = {leaf.page.key for leaf in self.leaves[:-1]}
            self.draft.confirmed = [key for key in self.draft.confirmed if key in passed]

    def _save(self) -> None:
        if self.saves:
            self.campaign.file.keep(self.draft)

    def asked(self, key: str) -> Asked:
        for asked in self.leaf.asked:
            if asked.key == key:
                return asked
        raise Refusal("That question is no longer asked.")

    def answer(self, answers: dict[str, Any]) -> None:
        """Give JSON answers, by key, to questions of this page. None takes an answer back."""
        changed = [self.asked(key) for key in answers]
        for asked in changed:
            answer, old = answers[asked.key], self.draft.answers.get(asked.key)
            if answer is not None:
                with suppress(Unfinished):
                    asked.question.read(answer)
            if isinstance(asked.question, Roll) and old and not old["typed"] and old != answer:
                self.draft.replaced.append(asdict(die_record(old, "replaced")))
        self.draft.answers = {
            key: answer
            for key, answer in (self.draft.answers | answers).items()
            if answer is not None
        }
        self._work.given = self.draft.answers
        if all(asked.is_open for asked in changed) and not self._ahead:
            for asked in changed:
                self._read(asked)
            self._advance()
        else:
            self.replay()
        self._save()

    def die(self, asked: Asked, faces: Sequence[int], *, typed: bool) -> dict[str, Any]:
        question = asked.question
        assert isinstance(question, Roll)
        return {
            "label": question.title,
            "dice": question.dice.notation,
            "faces": list(faces),
            "typed": typed,
        }

    def type_dice(self, key: str, text: str) -> None:
        """Faces from real dice, or their sum. An impossible die is refused, and nothing changes."""
        asked = self.asked(key)
        assert isinstance(asked.question, Roll)
        faces = asked.question.dice.read(text) if text.strip() else None
        if faces is None:
            # A die that the program rolled can be typed over, but not cleared for another try.
            if asked.answer and asked.answer["typed"]:
                self.answer({key: None})
        elif isinstance(faces, int):
            self.answer({key: self.die(asked, (), typed=True) | {"pips": faces}})
        elif asked.is_open or faces != asked.value.faces:
            self.answer({key: self.die(asked, faces, typed=True)})

    def override(self, key: str, total: int, reason: str) -> None:
        """Take another result than the dice gave. The record keeps both, and the reason."""
        if not reason.strip():
            raise Refusal("Give a reason for the override.")
        asked = self.asked(key)
        assert isinstance(asked.question, Roll)
        asked.question.check_override(total)
        die = asked.answer or self.die(asked, (), typed=True)
        self.answer({key: die | {"total": total, "reason": reason.strip()}})

    def roll_the_rest(self) -> None:
        """Roll every open die of this page, and those that the results call for."""
        page = self.leaf.page.key
        with self.campaign.file.transaction():
            while self.leaf.page.key == page and (
                dice := {
                    asked.key: self.die(asked, asked.question.dice.roll(self.random), typed=False)
                    for asked in self.open_questions
                    if isinstance(asked.question, Roll)
                }
            ):
                self.answer(dice)

    def next(self) -> None:
        if not self.can_go_on:
            raise self.refusal or Refusal("Answer the rest of this page first.")
        self.draft.confirmed = [*self.draft.confirmed, self.leaf.page.key]
        if self._ahead:
            self._turn(self._ahead, self.leaves)
        else:
            self._advance()
        self._save()

    @property
    def revisits(self) -> bool:
        """It goes over an earlier run, whose pages have their answers already."""
        return self._work.revisits

    def skip(self) -> None:
        """Go on to the first page that asks something new, or to the end."""
        with self.campaign.file.transaction():
            self.next()
            while self.can_go_on and all(a.key in self._work.known for a in self.leaf.asked):
                self.next()

    def _turn(self, source: list[Leaf], target: list[Leaf]) -> None:
        target.append(source.pop())
        while self._ahead and not self.leaf.is_shown:
            target.append(source.pop())

    def back(self) -> None:
        """The replay waits until an answer changes or `work` is read: looking costs nothing."""
        if self.can_go_back:
            self._turn(self.leaves, self._ahead)
        self.draft.confirmed = [leaf.page.key for leaf in self.leaves[:-1] if leaf.is_shown]
        self._save()

    def dice(self) -> list[DieRecord]:
        """The run's new dice, and those that they replace.

        One that the program rolled is listed even if it went unused.
        """
        work = self.work
        used = {key: a for key, a in work.asked.items() if isinstance(a.question, Roll)}
        known = {key: a.answer for key, a in work.known.items() if isinstance(a.question, Roll)}
        records = [used_die(a) for key, a in used.items() if a.answer != known.get(key)]
        records += [
            die_record(answer, "replaced" if key in used else "set aside")
            for key, answer in known.items()
            if key not in used or used[key].answer != answer
        ]
        records += [
            die_record(answer, "set aside")
            for key, answer in self.draft.answers.items()
            if key not in used and isinstance(answer, dict) and not answer["typed"]
        ]
        return records + [DieRecord(**record) for record in self.draft.replaced]

    def finish(self) -> None:
        """Write everything, as one operation."""
        if self.saves:
            self.replay()  # the campaign may have changed since the last page
        if self.text is None:
            raise self.refusal or Refusal("Answer the rest of this page first.")
        work = self.work
        with self.campaign.operation(self.draft.procedure, any_owner=work.any_owner) as edit:
            edit.operation.dice = [asdict(record) for record in self.dice()]
            work.write(edit)
            edit.about.add(self.draft.owner)
            edit.say(self.text)
            for hook in work.on_finish:
                hook(edit)
            self.campaign.file.forget(self.draft)

    def abandon(self) -> None:
        abandon(self.campaign, self.draft)


def abandon(campaign: Campaign, draft: Draft) -> None:
    """Throw a draft away. Dice that the program rolled for it stay in the history."""
    rolled = [a for a in draft.answers.values() if isinstance(a, dict) and not a["typed"]]
    with campaign.operation("abandon") as edit:
        edit.operation.dice = [asdict(die_record(die, "set aside")) for die in rolled]
        edit.operation.dice += draft.replaced
        edit.about.add(draft.owner)
        edit.say(f"Threw away a draft: {draft.title}")
        campaign.file.forget(draft)
