"""Everything that stands on the tactical map, and the statuses that it can have."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import ITEM_KINDS
from lu_lang.model.base import DISTINCT, NEEDED, Declared, Fault, Form, Ref, Supplies, about
from lu_lang.model.context import PROGRESS, TABLE
from lu_lang.model.counters import CounterAmounts
from lu_lang.model.effects import FigureEffects, HeldConsequences, StatusEffects
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Arrival,
    Brings,
    Brought,
    Footprint,
    Played,
    Runs,
    When,
    bringing,
    decides,
    reading,
)
from lu_lang.model.formulas import StatusName, Truth
from lu_lang.model.sorts import THIS_IS_STATUS
from lu_lang.model.steps import BossName
from lu_lang.model.values import (
    CARD,
    TRAIT,
    Attack,
    Card,
    DamageType,
    DarknessRange,
    DeckCard,
    Health,
    ItemName,
    Positive,
    Reach,
    Tags,
    YesNo,
)

FigureTraits = Annotated[
    tuple[Annotated[str, TRAIT], ...], Form("figure_trait", "a trait", "damp"), DISTINCT
]
OwnAttack = Annotated[Attack, Supplies(TABLE | {"this", "self", "target", THIS_IS_STATUS})]
"""`this` may be a figure or a status."""
HowMany = Annotated[int, Interval(ge=1, le=limits.DICE)]


class Attacker(Card):
    tags: Tags = about("What it is made of and how it strikes. Its attacks carry these.", ())
    attack: OwnAttack | None = about("The dice of its own attack.")
    deals: DamageType | None = about("Its attack's damage type, if not the default.")
    range: Reach | None = about("How many hexes its attack reaches, if more than one.")
    effect: FigureEffects = about("What else it does.", ())

    def faults(self) -> Iterator[tuple[str, Fault]]:
        # A monster with no attack is only unfinished.
        for field in ("deals", "range") if self.attack is None else ():
            if getattr(self, field) and not isinstance(self, Monster):
                hint = f"Give it an `attack`, or take `{field}` out."
                yield field, Fault(f"`{field}` belongs to its own attack, but it has none.", hint)


class FigureCard(Attacker):
    traits: FigureTraits = about("Its traits. `same as room` takes those of the room.", ())
    health: Health | None = about("Its health, if not the usual for a hero.")
    move: Reach | None = about("How many hexes it moves in a round, if not the usual.")


class Monster(FigureCard):
    health: Annotated[Health | None, NEEDED] = about("Its health, fixed when it appears.")
    attack: Annotated[OwnAttack | None, NEEDED] = about("The dice of its attack.")


class Encounter(Monster, DeckCard):
    """A creature or a trap of the encounter deck."""

    keyword = "encounter"
    deck = "encounter"

    darkness: Annotated[DarknessRange | None, NEEDED] = about("Where it can be drawn.")
    trap: YesNo = about("It attacks each hero once and is gone, so it needs no health.", False)


class Creature(Monster):
    """A figure that is in no deck, for effects to summon."""

    keyword = "creature"


class Boss(Monster):
    """The enemy at the end of a mission."""

    keyword = "boss"

    traits: Annotated[
        tuple[Annotated[str, TRAIT], ...], Form("word", "a trait", "damp"), DISTINCT
    ] = about("Its primary trait, then its secondary one.", ())
    appears: Annotated[
        Truth | None,
        Form("formula", "a condition", "d6 + darkness > 16"),
        Supplies(PROGRESS | {"dice"}),
        decides(a.BOSS_ROLL),
        NEEDED,
    ] = about(
        "Rolled once a turn. The boss appears when it is true. One that only a step or an "
        "earlier phase brings needs none."
    )
    time_modifier: FigureEffects | None = about(
        "Effects that grow with the turn on which it appeared, or `none`."
    )
    next_phase: Annotated[Annotated[BossName, CARD] | None, Brings(Arrival.NO_COPY)] = about(
        "The boss that takes its place when it falls. The game is won when the last one does."
    )


class Stack(Played):
    says = "{count} {item:quoted}"
    type: Literal["stack"] = "stack"
    count: HowMany = 1
    item: ItemName

    def footprint(self, this: Declared | None) -> Footprint:
        return bringing(Brought(ITEM_KINDS, self.item, Arrival.HELD, self.count))


class Option(Played):
    """An item, or a tag that stands for every item that has it."""

    type: Literal["option"] = "option"
    item: ItemName | None = None
    tag: Annotated[str, Ref(("tag", "trait"), "tag")] | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        # Which items a tag offers is for `rules.gear` to say.
        return ONLY_ITS_PARTS


class Pick(Played):
    says = "{count} of {options: or }[ {repeats:with repeats}]"
    type: Literal["pick"] = "pick"
    count: HowMany
    options: tuple[Option, ...]
    repeats: bool = False

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHOICE)


class Hero(FigureCard):
    """A character that a player plays."""

    keyword = "hero"

    skills: Tags = about("The tags that let it use gear which `needs` them.", ())
    starts_with: Annotated[
        tuple[Stack, ...],
        Form("stack", "an item's name in double quotes", '2 "Sling"'),
        Runs(When.SET_UP),
    ] = about("The gear that it always starts with.", ())
    chooses: Annotated[
        tuple[Pick, ...],
        Form("pick", "a choice of gear", '1 of "Cudgel" or "Sling"'),
        Runs(When.SET_UP),
    ] = about("Gear picked at the start, by name or tag. Add `with repeats` to allow them.", ())
    has: Annotated[tuple[Annotated[StatusName, CARD], ...], DISTINCT, Brings(Arrival.NO_COPY)] = (
        about("The statuses that it starts with, and keeps until they are removed.", ())
    )
    counters: CounterAmounts = about("Its counters, before it pays for its starting gear.", ())


class Status(Attacker):
    """A state that effects give and remove. With an `attack`, it replaces the figure's weapons."""

    keyword = "status"

    limit: Positive | None = about("With a limit, repeats stack. At the limit it escalates.")
    escalation: Annotated[HeldConsequences, Runs(When.ESCALATION)] = about(
        "What happens each time it is given at its limit.", ()
    )

    effect: StatusEffects = about("What it does to the figure or the item that has it.", ())
