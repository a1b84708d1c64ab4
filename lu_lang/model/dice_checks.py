"""Checks: which dice are rolled, which cancel which, and what those that are left mean."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import MaxLen

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing, named
from lu_lang.model.base import (
    NEEDED,
    REQUIRED,
    Declared,
    Ends,
    Fault,
    Form,
    Phrase,
    Ref,
    Supplies,
    about,
)
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Footprint,
    Played,
    Runs,
    Way,
    When,
    decides,
    reading,
    writing,
)
from lu_lang.model.formulas import (
    ITEM_KINDS,
    Amount,
    DiceLeft,
    NumberDice,
    PoolName,
    TrackValue,
    Truth,
)
from lu_lang.model.values import Range, Vocabulary

OutcomeName = Annotated[str, Ref(("outcome",), "outcome")]
CheckName = Annotated[str, Ref(("check",), "check")]
_OF_THE_DICE = Supplies(frozenset({"dice left", "progress"}))


class NumberedPool(Vocabulary):
    """Numbered dice of one colour, for a check to roll. A `die` with symbols needs no pool."""

    keyword = "pool"
    family = "die"

    die: Annotated[
        NumberDice | None, Form("one_die", "a die", "d6"), Supplies(frozenset({"dice"})), REQUIRED
    ] = about("The die that it is made of.")

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if self.die and self.die.count > 1:
            hint = f"Write `d{self.die.sides}`. A check says how many it `rolls`."
            yield "die", Fault("This names one die, not several.", hint)


class Outcome(Vocabulary):
    """A way in which a check can turn out."""

    keyword = "outcome"


class Handful(Played):
    says = "{count:amount} {pool}"
    type: Literal["handful"] = "handful"
    count: Amount
    pool: PoolName

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Cancelling(Phrase):
    says = "each {canceller} die cancels a matching {cancelled} die"
    type: Literal["cancelling"] = "cancelling"
    canceller: PoolName
    cancelled: PoolName


class Band(Played):
    says = "{outcome}[ if {condition}]"
    type: Literal["band"] = "band"
    outcome: OutcomeName
    condition: Truth | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class CounterChange(Played):
    """Changes a track, or a counter of the figure who rolls."""

    type: Literal["tally"] = "tally"
    way: Literal["raise", "lower", "set"]
    quantity: Annotated[str, Ref(("counter", "track"), "counter or track")]
    amount: Amount

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way(self.way), *named(self.quantity, "counter", "track"), amount=self.amount)


class Mention(Played):
    """A status or an item by name, or whatever has a tag."""

    says = "[{card:quoted}][{tag}]"
    type: Literal["mention"] = "mention"
    card: Annotated[str, Ref(("status", *ITEM_KINDS), "status or item")] | None = None
    tag: Annotated[str, Ref(("tag", "trait"), "tag")] | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        if self.card:
            return reading(*named(self.card, "status", *ITEM_KINDS))
        return reading(Thing(Aspect.LABEL, self.tag))


_DICE = decides(a.CHECK_DICE)
Handfuls = Annotated[tuple[Handful, ...], Form("handful", "a number of dice", "2 white"), _DICE]
Mentions = Annotated[
    tuple[Mention, ...],
    Form("mention", "a tag, or a name in double quotes", 'metal, "Rope"'),
    _DICE,
]


class DiceCheck(Declared):
    """A way to settle something uncertain with dice."""

    keyword = "check"
    quoted = False

    rolls: Annotated[Handfuls, MaxLen(6), NEEDED] = about(
        "The dice that it starts with. Each help adds one to the first of these.", ()
    )
    against: Annotated[Handfuls, MaxLen(6)] = about(
        "The opposing dice. Each hindrance adds one to the first, or else takes a die away.", ()
    )
    cancelling: Annotated[
        tuple[Cancelling, ...],
        Form("cancelling", "a rule for cancelling", "each black die cancels a matching white die"),
    ] = about("Dice that show the same face are taken away in pairs.", ())
    outcomes: Annotated[
        tuple[Band, ...],
        Form("band", "an outcome and its condition", "hit if highest white die >= 5", True),
        _OF_THE_DICE,
        _DICE,
        NEEDED,
    ] = about("The best first. The first that holds decides, and the last has no condition.", ())
    counts: Annotated[
        tuple[CounterChange, ...],
        Form("tally", "a change to a number", "raise noise by number of black dice", True),
        _OF_THE_DICE,
        Runs(When.CHECK),
    ] = about("What else the dice change: tracks, and counters of the figure who rolls.", ())
    helped_by: Mentions = about("What adds a die in every challenge.", ())
    hindered_by: Mentions = about("What hinders in every challenge.", ())
    may_claim: Mentions = about("What a player may also claim as a help, if the table agrees.", ())

    @property
    def pools(self) -> list[str]:
        return [handful.pool for handful in (*self.rolls, *self.against)]

    def faults(self) -> Iterator[tuple[str, Fault]]:
        yield from self._pool_faults() if self.rolls else ()
        for field in ("outcomes", "counts"):
            parts = phrases(getattr(self, field))
            if any("progress" in it.needs() and not isinstance(it, TrackValue) for it in parts):
                hint = "Keep the number in a track, or use it in a challenge's `results`."
                yield field, Fault("A check reads only its dice and the tracks.", hint)
        others = self.outcomes[:-1]
        if self.outcomes and self.outcomes[-1].condition:
            hint = "End the list with an outcome that has no `if`."
            yield "outcomes", Fault("Some rolls may have no outcome.", hint)
        if always := next((band for band in others if band.condition is None), None):
            message = f"`{always.outcome}` has no condition, so nothing after it can happen."
            yield "outcomes", Fault(message, "Give it an `if`, or put it last.")
        counted = [tally.quantity for tally in self.counts]
        if twice := _repeated(counted):
            hint = "Add the two amounts up in one line."
            yield "counts", Fault(f"`{twice}` is counted twice.", hint, "duplicate-name")

    def _pool_faults(self) -> Iterator[tuple[str, Fault]]:
        if twice := _repeated(self.pools):
            hint = "To tell two lots of like dice apart, give each a name of its own."
            yield "rolls", Fault(f"`{twice}` is rolled twice.", hint, "duplicate-name")
        paired = [pool for rule in self.cancelling for pool in (rule.canceller, rule.cancelled)]
        if twice := _repeated(paired):
            hint = "Dice can cancel one other kind, or be cancelled by one."
            yield "cancelling", Fault(f"`{twice}` takes part in cancelling twice.", hint)
        for field in ("cancelling", "outcomes", "counts"):
            read = [it.pool for it in phrases(getattr(self, field)) if isinstance(it, DiceLeft)]
            named = paired if field == "cancelling" else read
            if stray := next((pool for pool in named if pool not in self.pools), None):
                hint = f"Add `0 {stray}` to `rolls` or `against`."
                yield field, Fault(f"This check rolls no `{stray}` dice.", hint, "unknown-name")


def _repeated(names: list[str]) -> str | None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return None


class PoolRange(Phrase):
    says = "{counts} {pool}"
    type: Literal["spread"] = "spread"
    counts: Annotated[Range, Ends(ge=0, le=limits.DICE)]
    pool: PoolName


class Matchup(Phrase):
    """A question about a check: `3 white against 0..4 black`."""

    says = "[{check}: ]{rolls: + }[ against {against: + }]"
    type: Literal["matchup"] = "matchup"
    check: CheckName | None = None
    rolls: tuple[PoolRange, ...]
    against: tuple[PoolRange, ...] = ()


MatchupQuestion = Annotated[Matchup, Form("matchup", "some dice", "3 white against 2 black")]
