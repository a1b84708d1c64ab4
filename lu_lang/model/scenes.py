"""Challenges, which call for a check and say what follows, and the scenes that string them."""

from typing import Annotated, Literal

from lu_lang.model import aspects as a
from lu_lang.model.base import DISTINCT, NEEDED, Declared, Form, Ref, Supplies, about
from lu_lang.model.context import TABLE
from lu_lang.model.dice_checks import CheckName, Handfuls, Mentions, OutcomeName
from lu_lang.model.effects import Consequences, TableEffects
from lu_lang.model.footprints import (
    ONLY_NAMES,
    Arrival,
    Brings,
    Footprint,
    Played,
    Runs,
    When,
    decides,
    reading,
)
from lu_lang.model.formulas import Truth
from lu_lang.model.steps import Step
from lu_lang.model.values import CARD, WORD, Card, HeroName, Tags

_UNROLLED = TABLE - {"dice"}
AddedDice = Annotated[Handfuls, Supplies(_UNROLLED | {"self"})]
DetailNames = Annotated[
    tuple[Annotated[str, CARD, Ref(("detail",), "detail")], ...], DISTINCT, Brings(Arrival.NO_COPY)
]
Ending = Annotated[
    Truth, Form("formula", "a condition", "round >= 5"), Supplies(_UNROLLED), decides(a.ENDING)
]


class Detail(Card):
    """A foe, an obstacle or an advantage that brings dice to a challenge."""

    keyword = "detail"

    adds: Annotated[AddedDice, NEEDED] = about(
        "Its dice. If they are all on the player's side, the player picks it.", ()
    )


class Result(Played):
    says = "on {outcomes: or }[, if {condition}]: {steps:steps}"
    type: Literal["result"] = "result"
    outcomes: tuple[OutcomeName, ...]
    condition: Truth | None = None
    steps: Annotated[tuple[Step, ...], Supplies(frozenset({"moment"}))]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHECK_DICE)


class Challenge(Card):
    """Something risky that a figure faces with one check."""

    keyword = "challenge"

    check: Annotated[CheckName, WORD, Brings(Arrival.NO_COPY)] | None = about(
        "Needed only if the pack has several checks."
    )
    tags: Tags = about("The tags of the damage that it deals.", ())
    adds: AddedDice = about("Dice that it always brings.", ())
    details: DetailNames = about("The foes, obstacles and advantages at hand.", ())
    helped_by: Mentions = about("The statuses, items and tags that each add a die.", ())
    hindered_by: Mentions = about("Those that each hinder.", ())
    results: Annotated[
        tuple[Result, ...],
        Form("result", "an outcome and what follows", "on miss: deal 2 damage to self", True),
        Supplies(TABLE | {"self"}),
        Runs(When.CHECK),
    ] = about("What follows from each outcome. `self` is the figure who rolled.", ())


class Scene(Card):
    """A series of challenges, played with no dungeon."""

    keyword = "scene"
    family = "mission"

    party: Annotated[tuple[HeroName, ...], DISTINCT, ONLY_NAMES] = about(
        "The suggested heroes.", ()
    )
    details: DetailNames = about("Those that are at hand in all its challenges.", ())
    steps: Annotated[Consequences, Runs(When.SCENE), NEEDED] = about("What happens, in order.", ())
    win: Ending | None = about("It is won once this is true. Without it, by reaching the end.")
    lose: Ending | None = about("It is lost once this is true, unless it is won.")
    effect: TableEffects = about("Its own rules.", ())
