"""Formulas and selectors. They hold each other: `number of enemies within (turn / 3)`."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import FIGURE_KINDS as FIGURE_KINDS
from lu_lang.model.aspects import ITEM_KINDS as ITEM_KINDS
from lu_lang.model.aspects import Aspect, Thing, named, presence
from lu_lang.model.base import Declared, Fault, Gives, Ref
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Footprint,
    Played,
    reading,
)
from lu_lang.model.sorts import FIGURE, ON_MAP, misuse, only_a_quest

BLANK = "blank"
BOSS_PRIMARY, BOSS_SECONDARY, SAME_AS_ROOM = "boss primary", "boss secondary", "same as room"
REMEMBERED = "remembered type"
"""Stands for the type of damage that a card remembers. No pack's name has a space in it."""

Noun = Literal["hero", "monster", "creature", "boss", "ally", "enemy", "figure", "item"]
DieName = Annotated[str, Ref(("die",), "die")]
PoolName = Annotated[str, Ref(("pool", "die"), "pool or die")]
FieldName = Annotated[str, Ref(("field",), "field")]
_WITH_FIELDS = (*ON_MAP, "the room", "this card")
SymbolName = Annotated[str, Ref(("symbol",), "symbol")]
StatusName = Annotated[str, Ref(("status",), "status")]
LabelName = Annotated[str, Ref(("trait", "tag", "damage"), "trait or tag")]
TILE_KINDS = ("room", "entrance")
TileName = Annotated[str, Ref(TILE_KINDS, "room")]
DamageName = Annotated[str, Ref(("damage", "trait"), "damage type")]


def recalling(*damage_types: str | None) -> Footprint:
    return reading(a.MEMORY) if REMEMBERED in damage_types else ONLY_ITS_PARTS


class Formula(Played):
    gives: ClassVar[Literal["number", "truth"]] = "number"
    binding: ClassVar[int] = 8
    """How tightly it holds together: looser formulas are bracketed inside tighter ones."""

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


class Number(Formula):
    says = "{value}"
    binding = 9
    type: Literal["number"] = "number"
    value: int

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class NumberDice(Formula):
    """`2d6`: the sum of the faces."""

    binding = 9
    type: Literal["number_dice"] = "number_dice"
    count: Annotated[int, Interval(ge=1, le=limits.DICE)]
    sides: Annotated[int, Interval(ge=1, le=limits.DIE_SIDES)]

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class NotatedDice(Formula):
    """`4d6kh3`, `2d20kl1`, `d6!` or `4dF`: number dice that aren't simply added up."""

    binding = 9
    type: Literal["notated_dice"] = "notated_dice"
    count: Annotated[int, Interval(ge=1, le=limits.DICE)]
    sides: Annotated[int, Interval(ge=1, le=limits.DIE_SIDES)] | None = None
    """None for Fudge dice."""
    explodes: bool = False
    keeps: Literal["highest", "lowest"] | None = None
    kept: int | None = None

    @property
    def counted(self) -> int:
        """How many of the dice add to the total."""
        return self.kept or self.count

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.explodes and self.sides is None:
            return Fault("Fudge dice don't explode.", "Take the `!` out.")
        if self.kept == 0:
            return Fault("This keeps no dice.", "Keep at least one.", "out-of-range")
        if self.counted > self.count:
            hint = "The dice to roll come first: `4d6kh3` rolls four and keeps three."
            return Fault(f"You can't keep {self.kept} of {self.count}.", hint, "out-of-range")
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class Pool(Formula):
    """`2 bone`: one for each face that isn't blank, or the number that a face shows.

    `total skull on 2 bone` is how many skulls they show.
    """

    type: Literal["pool"] = "pool"
    count: Amount
    die: DieName
    symbol: SymbolName | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if isinstance(self.count, Number) and self.count.value > limits.DICE:
            return Fault(f"A pool holds at most {limits.DICE} dice.", "Roll fewer.", "out-of-range")
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class Per(Formula):
    """`1 per skull`: counts the symbol on every die of its roll. See `rules/symbol_counts.py`."""

    says = "{each} per {symbol}"
    type: Literal["per"] = "per"
    each: int
    symbol: SymbolName

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class Arithmetic(Formula):
    type: Literal["arithmetic"] = "arithmetic"
    left: Numeric
    operator: Literal["plus", "minus", "times", "over"]
    right: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Negative(Formula):
    says = "-{operand:atom}"
    binding = 7
    type: Literal["negative"] = "negative"
    operand: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Extremum(Formula):
    says = "{which}({operands:, })"
    type: Literal["extremum"] = "extremum"
    which: Literal["min", "max"]
    operands: tuple[Numeric, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Conditional(Formula):
    """`(2 if room is damp)`: 0 when the condition fails, unless `otherwise` is given."""

    says = "({value} if {condition}[ otherwise {otherwise}])"
    binding = 9
    type: Literal["conditional"] = "conditional"
    value: Numeric
    condition: Truth
    otherwise: Numeric | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Variable(Formula):
    says = "{name}"
    type: Literal["variable"] = "variable"
    name: Literal[
        "darkness",
        "turn",
        "round",
        "heroes",
        "damage",
        "healing",
        "previous darkness",
        "matching dice",
        "number of dice",
    ]

    def needs(self) -> frozenset[str]:
        return frozenset({_VARIABLE_NEEDS.get(self.name, self.name)})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(self.thing)

    @property
    def thing(self) -> Thing:
        return _VARIABLE_THINGS[self.name]


_VARIABLE_THINGS = {
    "darkness": a.DARKNESS,
    "turn": a.TURN,
    "round": a.FIGHT,
    "heroes": a.ANY_HERO,
    "damage": a.DAMAGE,
    "healing": a.HEALING,
    "previous darkness": a.DARKNESS,
    "matching dice": a.ROLL,
    "number of dice": a.ROLL,
}
_VARIABLE_NEEDS = {
    "darkness": "place",
    "turn": "place",
    "round": "table",
    "heroes": "party",
    "previous darkness": "stage",
    "matching dice": "faces",
    "number of dice": "rolled",
}


class TableValue(Formula):
    """A number that only a game in progress can give."""

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})


class TrackValue(TableValue):
    says = "{track}"
    type: Literal["track_value"] = "track_value"
    track: Annotated[str, Ref(("track",), "track")]

    def needs(self) -> frozenset[str]:
        return frozenset({"progress"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(self.thing)

    @property
    def thing(self) -> Thing:
        return Thing(Aspect.TRACK, self.track)


class StatOf(TableValue):
    """A built-in number of a figure or an item. For a group, the total."""

    says = "{stat} of {holder}"
    type: Literal["stat_of"] = "stat_of"
    stat: Literal["health", "full health", "move", "range", "actions", "hands", "uses", "reload"]
    holder: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(self.thing)

    @property
    def thing(self) -> Thing:
        return a.HEALTH if self.stat == "health" else Thing(Aspect.STAT, self.stat)


class CounterOf(TableValue):
    """A declared counter on any object. Counters start at 0. For a group, the total."""

    says = "{counter} of {holder}"
    roles: ClassVar = {"holder": ((*ON_MAP, "the party", "the room", "this card"), "keep counters")}
    type: Literal["counter_of"] = "counter_of"
    counter: Annotated[str, Ref(("counter",), "counter")]
    holder: Who

    def needs(self) -> frozenset[str]:
        return _asking_of(self.holder)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(self.thing)

    @property
    def thing(self) -> Thing:
        return Thing(Aspect.COUNTER, self.counter)


class StageOf(TableValue):
    """The stage that the party is on, from 1. It is 0 for a quest that the party doesn't hold."""

    says = "the stage of {quest}"
    type: Literal["stage_of"] = "stage_of"
    quest: One

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_a_quest(self.quest, supplied, "have stages")

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*self.quest.means(this))


class FieldOf(Formula):
    """A number of the pack's own on a card. For a group, the total. It is 0 where none is given.

    With no holder it is this card's, and the compiler puts the number in its place.
    """

    says = "{word}[ of {holder}]"
    roles: ClassVar = {"holder": (_WITH_FIELDS, "have a field")}
    type: Literal["field_of"] = "field_of"
    field: FieldName
    holder: Who | None = None

    @property
    def word(self) -> str:
        return field_word(self.field)

    def needs(self) -> frozenset[str]:
        return frozenset({"table" if self.holder else "own fields"})

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


def field_word(name: str) -> str:
    """An own field as a formula names it: `set_number`."""
    return "_".join(name.lower().split())


class HeadCount(TableValue):
    says = "number of {group}"
    type: Literal["head_count"] = "head_count"
    group: Annotated[Group | Named, Field(discriminator="type")]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class CardCount(TableValue):
    """How many times a status is stacked, or how many of an item are held."""

    says = "number of {card:quoted} on {subject}"
    roles: ClassVar = {"subject": ((*ON_MAP, "the party"), "have a card")}
    type: Literal["card_count"] = "card_count"
    card: Annotated[str, Ref(("status", *ITEM_KINDS), "status or item")]
    subject: One

    def needs(self) -> frozenset[str]:
        return _asking_of(self.subject)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*named(self.card, "status", *ITEM_KINDS))


class Distance(TableValue):
    """Hexes from `self`."""

    says = "distance to {other}"
    roles: ClassVar = {"other": (ON_MAP, "have a place on the map")}
    type: Literal["distance"] = "distance"
    other: One

    def needs(self) -> frozenset[str]:
        return frozenset({"self"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.POSITION)


class Rolled(Formula):
    """How many of a symbol the attack's dice show."""

    says = "rolled {symbol}"
    type: Literal["rolled"] = "rolled"
    symbol: SymbolName

    def needs(self) -> frozenset[str]:
        return frozenset({"faces"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROLL)


class RecalledDice(TableValue):
    """Those that the card remembers, or those of the damage in hand, rolled afresh."""

    says = "the {which} dice"
    type: Literal["recalled_dice"] = "recalled_dice"
    which: Literal["remembered", "same"]

    def needs(self) -> frozenset[str]:
        return frozenset({"dice", "rolled" if self.which == "same" else "this"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE, a.ROLL if self.which == "same" else a.MEMORY)


class _OfDiceLeft(Formula):
    """Something about the dice of a check that nothing cancelled. With none left, it is 0."""

    def needs(self) -> frozenset[str]:
        return frozenset({"dice left"})


class TopDie(_OfDiceLeft):
    says = "{end} {pool} die"
    type: Literal["top_die"] = "top_die"
    end: Literal["highest", "lowest"]
    pool: PoolName

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHECK_DICE)


class DiceTotal(_OfDiceLeft):
    """The sum of their numbers, or how many times they show a symbol."""

    says = "total [{symbol} ]on {pool} dice"
    type: Literal["dice_total"] = "dice_total"
    symbol: SymbolName | None = None
    pool: PoolName

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHECK_DICE)


class Showing(Played):
    type: Literal["showing"] = "showing"
    number: int | None = None
    symbol: SymbolName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class DiceShowing(_OfDiceLeft):
    says = "number of {pool} dice[ {showing}]"
    type: Literal["dice_showing"] = "dice_showing"
    pool: PoolName
    showing: Showing | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHECK_DICE)


class Test(Formula):
    gives = "truth"
    binding = 4


class Compare(Test):
    type: Literal["compare"] = "compare"
    left: Numeric
    operator: Literal[
        "below", "at most", "equal", "unequal", "at least", "above", "multiple", "no multiple"
    ]
    right: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Logic(Test):
    type: Literal["logic"] = "logic"
    left: Truth
    operator: Literal["and", "or"]
    right: Truth

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Negated(Test):
    says = "not {operand:test}"
    binding = 3
    type: Literal["negated"] = "negated"
    operand: Truth

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class HasLabel(Test):
    """`room is damp`, `target is rusty`, `attack is venom`."""

    says = "{subject} is [{negated:not} ]{label}"
    type: Literal["has_label"] = "has_label"
    subject: One
    negated: bool = False
    label: LabelName

    def needs(self) -> frozenset[str]:
        return frozenset({"table"} if _is_party(self.subject) else ())

    def footprint(self, this: Declared | None) -> Footprint:
        if self.label == REMEMBERED:
            return reading(a.MEMORY, Thing(Aspect.LABEL))
        is_room = isinstance(self.subject, Pronoun) and self.subject.word == "room"
        return ONLY_ITS_PARTS if is_room else reading(Thing(Aspect.LABEL, self.label))


class HasMoved(Test):
    """In this round. Being pushed or swapped is no move."""

    says = "{subject} has [{negated:not} ]moved"
    roles: ClassVar = {"subject": (FIGURE, "move")}
    type: Literal["has_moved"] = "has_moved"
    subject: One
    negated: bool = False

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.POSITION)


class FieldIs(Test):
    """`rarity of the target = rare`, `cursed of this = yes`."""

    says = "{word} of {holder} {negated:!=|=} {value}"
    roles: ClassVar = {"holder": (_WITH_FIELDS, "have a field")}
    type: Literal["field_is"] = "field_is"
    field: FieldName
    holder: Who
    negated: bool = False
    value: str

    @property
    def word(self) -> str:
        return field_word(self.field)

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class IsOneOf(Test):
    """`the target is a boss`."""

    says = "{subject} is [{negated:not} ]{noun:a}"
    roles: ClassVar = {"subject": (ON_MAP, "be one of those")}
    type: Literal["is_one_of"] = "is_one_of"
    subject: One
    negated: bool = False
    noun: Noun

    def needs(self) -> frozenset[str]:
        return frozenset({"self" if self.noun in ("ally", "enemy") else "table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class IsSame(Test):
    """`the attacker is self`, `the target is "Name"`."""

    says = "{subject} is [{negated:not} ]{other}"
    roles: ClassVar = {"subject": (ON_MAP, "be that one")}
    type: Literal["is_same"] = "is_same"
    subject: One
    negated: bool = False
    other: One

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class RoomIs(Test):
    """`room is "Name"` or, with no name, `room is the entrance`: where the party started."""

    says = "room is [{negated:not} ]{room:entrance}"
    type: Literal["room_is"] = "room_is"
    negated: bool = False
    room: TileName | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"progress"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM)


def _is_party(who: Who) -> bool:
    return isinstance(who, Pronoun) and who.word == "party"


def _asking_of(who: Who) -> frozenset[str]:
    return frozenset({"progress" if _is_party(who) else "table"})


class HasCard(Test):
    """Whether the subject has a status, holds an item or, for the party, holds a quest."""

    says = "{subject} has {card:quoted}"
    roles: ClassVar = {"subject": ((*ON_MAP, "the party"), "have a card")}
    type: Literal["has_card"] = "has_card"
    subject: One
    card: Annotated[str, Ref(("status", "quest", *ITEM_KINDS), "status, item or quest")]

    def needs(self) -> frozenset[str]:
        return _asking_of(self.subject)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*named(self.card, "status", "quest", *ITEM_KINDS))


class Pronoun(Played):
    type: Literal["pronoun"] = "pronoun"
    word: Literal[
        "self",
        "this",
        "target",
        "attacker",
        "weapon",
        "room",
        "party",
        "attack",
        "remembered figure",
    ]

    def needs(self) -> frozenset[str]:
        return frozenset({_PRONOUN_NEEDS.get(self.word, self.word)})

    def footprint(self, this: Declared | None) -> Footprint:
        match self.word:
            case "self" | "this" | "party" | "target":
                # The event or the selector that binds a target says what that reads.
                return ONLY_ITS_PARTS
            case "attacker" | "weapon" | "attack":
                return reading(a.ATTACK)
            case "room":
                return reading(a.ROOM)
            case "remembered figure":
                return reading(a.MEMORY, *a.ANY_FIGURE)

    def means(self, this: Declared | None) -> tuple[Thing, ...]:
        """The cards in play that it can stand for."""
        match self.word:
            case "this":
                return (presence(this),) if this else ()
            case "self" if this and this.keyword in FIGURE_KINDS:
                return (presence(this),)
            case "self" | "attacker" | "remembered figure":
                return a.ANY_FIGURE
            case "target":
                return (*a.ANY_FIGURE, a.ANY_ITEM, a.ANY_QUEST)
            case "weapon":
                return (a.ANY_ITEM,)
            case "room":
                return (Thing(Aspect.TABLE_CARD),)
            case "party":
                return (a.ANY_HERO,)
            case "attack":
                return ()


_PRONOUN_NEEDS = {
    "remembered figure": "this",
    "attacker": "attack",
    "weapon": "attack",
    "room": "place",
    "party": "progress",
}


class Named(Played):
    """Every figure or card in play that has a name or, with `number 2`, the second of them."""

    says = "{name:quoted}[ number {number}]"
    type: Literal["named"] = "named"
    name: Annotated[str, Ref((*FIGURE_KINDS, *ITEM_KINDS, "quest"), "figure, item or quest")]
    number: Annotated[int, Interval(ge=1)] | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*self.means(this))

    def means(self, this: Declared | None) -> tuple[Thing, ...]:
        return named(self.name, *FIGURE_KINDS, *ITEM_KINDS, "quest")


class Near(Played):
    says = "within {hexes:amount}[ of {centre}]"
    roles: ClassVar = {"centre": (ON_MAP, "have a place on the map")}
    type: Literal["near"] = "near"
    hexes: Amount
    centre: One | None = None

    def needs(self) -> frozenset[str]:
        return frozenset() if self.centre else frozenset({"self"})

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.POSITION)


class StatusTest(Played):
    says = "{present:having|without} {status:quoted}"
    type: Literal["status_test"] = "status_test"
    present: bool
    status: StatusName

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(Thing(Aspect.STATUS, self.status))


class Group(Played):
    """`the nearest rusty enemy within 2`.

    Heroes who are down are left out, and `fallen` means those alone.
    Allies include `self`; `other` leaves out `self`, or the centre of `within N of ...`.
    In an event a group matches any of its members. In a step, `one` is a player's choice.
    """

    roles: ClassVar = {"held_by": (FIGURE, "hold items")}
    type: Literal["group"] = "group"
    quantifier: Literal["all", "one", "nearest", "farthest", "weakest", "strongest", "random"] = (
        "all"
    )
    other: bool = False
    fallen: bool = False
    labels: tuple[LabelName, ...] = ()
    noun: Noun
    near: Near | None = None
    held_by: One | None = None
    status_test: StatusTest | None = None
    exception: One | None = None
    most: Annotated[int, Interval(ge=1)] | None = None
    """`up to 2 enemies`: the players choose them, unless a quantifier says which."""
    wounded: bool = False

    def needs(self) -> frozenset[str]:
        relative = self.noun in ("ally", "enemy") or self.quantifier in ("nearest", "farthest")
        return frozenset({"self" if relative else "table"})

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.held_by and self.noun != "item":
            return Fault("Only items are held.", "Write `items held by ...`.")
        if self.wounded and self.noun == "item":
            return Fault("Only a figure can be wounded.", "Leave that word out.")
        if self.most and self.quantifier == "one":
            return Fault("This asks for one, and for several.", "Write `up to 2 enemies`.")
        if self.fallen and self.noun in ("item", "monster", "creature", "boss"):
            return Fault("Only heroes stay on the map when they fall.", "Write `fallen heroes`.")
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        labels = (Thing(Aspect.LABEL, label) for label in self.labels)
        hurt = (a.HEALTH, Thing(Aspect.STAT, "full health")) if self.wounded else ()
        fallen = (a.HEALTH,) if self.fallen else ()
        return reading(*self.means(this), *_PICKED_BY[self.picking], *labels, *fallen, *hurt)

    @property
    def picking(self) -> str:
        """How each member is picked."""
        return "one" if self.most and self.quantifier == "all" else self.quantifier

    def means(self, this: Declared | None) -> tuple[Thing, ...]:
        return _NOUN_THINGS[self.noun]


_PICKED_BY: dict[str, tuple[Thing, ...]] = {
    "all": (),
    "one": (a.CHOICE,),
    "nearest": (a.POSITION, a.HEALTH),
    "farthest": (a.POSITION, a.HEALTH),
    "weakest": (a.HEALTH,),
    "strongest": (a.HEALTH,),
    "random": (a.CHANCE,),
}
_NOUN_THINGS: dict[Noun, tuple[Thing, ...]] = {
    "hero": (a.ANY_HERO,),
    "monster": (a.ANY_MONSTER, a.ANY_BOSS),
    "creature": (a.ANY_MONSTER,),
    "boss": (a.ANY_BOSS,),
    "ally": a.ANY_FIGURE,
    "enemy": a.ANY_FIGURE,
    "figure": a.ANY_FIGURE,
    "item": (a.ANY_ITEM,),
}

DiceLeft = TopDie | DiceTotal | DiceShowing
One = Annotated[Pronoun | Named, Field(discriminator="type")]
Who = Annotated[Pronoun | Named | Group, Field(discriminator="type")]
Quantity = Annotated[Variable | TrackValue | StatOf | CounterOf, Field(discriminator="type")]
Expression = Annotated[
    Number
    | NumberDice
    | NotatedDice
    | Pool
    | Per
    | Arithmetic
    | Negative
    | Extremum
    | Conditional
    | Variable
    | TrackValue
    | StatOf
    | CounterOf
    | StageOf
    | FieldOf
    | FieldIs
    | HeadCount
    | CardCount
    | Distance
    | Rolled
    | RecalledDice
    | DiceLeft
    | Compare
    | Logic
    | Negated
    | HasLabel
    | HasMoved
    | IsOneOf
    | IsSame
    | RoomIs
    | HasCard,
    Field(discriminator="type"),
]
Numeric = Annotated[Expression, Gives("number")]
Amount = Annotated[Expression, Gives("number", at_least=0)]
"""A number that stops at 0 in play."""
Truth = Annotated[Expression, Gives("truth")]
