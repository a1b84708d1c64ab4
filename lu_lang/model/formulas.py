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
    """A whole number.

    > 7
    """

    says = "{value}"
    binding = 9
    type: Literal["number"] = "number"
    value: int

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class NumberDice(Formula):
    """The sum of the faces.

    > d6
    > 2d6
    """

    binding = 9
    type: Literal["number_dice"] = "number_dice"
    count: Annotated[int, Interval(ge=1, le=limits.DICE)]
    sides: Annotated[int, Interval(ge=1, le=limits.DIE_SIDES)]

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class NotatedDice(Formula):
    """`kh` keeps the highest dice, `kl` keeps the lowest and `dl` drops the lowest. With `!`, a die
    that shows its top number is rolled again and added, up to 10 times, and is kept or dropped as
    one die. `d6!=3` is still a comparison. Fudge dice, `dF`, show -1, 0 or 1.

    > 4d6kh3
    > 2d20kl1
    > 4d6dl1
    > d6!
    > 5d10!kh3
    > 4dF
    """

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
    """One for each face that isn't blank, or the number that a face shows. `total` counts a symbol
    instead, with two on one face as two.

    > 2 white
    > (turn / 5) white
    > total bolt on 3 blue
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
    """Counts the symbol on every die of the formula or, inside an argument of `min` or `max` that
    rolls dice, of that argument. In a number of dice, it counts the dice that come first.

    > 2 blue + 1 per bolt
    > 2 white + (1 per star) blue
    """

    says = "{each} per {symbol}"
    type: Literal["per"] = "per"
    each: int
    symbol: SymbolName

    def needs(self) -> frozenset[str]:
        return frozenset({"dice"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE)


class Arithmetic(Formula):
    """`*` and `/` come before `+` and `-`. `/` rounds down, so this one is -2 on turn 7, and
    dividing by 0 gives 0.

    > (turn - 10) / 2
    """

    type: Literal["arithmetic"] = "arithmetic"
    left: Numeric
    operator: Literal["plus", "minus", "times", "over"]
    right: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Negative(Formula):
    """The number with its sign changed.

    > -turn
    """

    says = "-{operand:atom}"
    binding = 7
    type: Literal["negative"] = "negative"
    operand: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Extremum(Formula):
    """The least or the greatest.

    > min(turn, 10)
    > max(d6, d6)
    """

    says = "{which}({operands:, })"
    type: Literal["extremum"] = "extremum"
    which: Literal["min", "max"]
    operands: tuple[Numeric, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Conditional(Formula):
    """It is 0 when the condition fails, unless `otherwise` is given.

    > (2 if room is flooded)
    > (2 if turn > 5 otherwise 1)
    """

    says = "({value} if {condition}[ otherwise {otherwise}])"
    binding = 9
    type: Literal["conditional"] = "conditional"
    value: Numeric
    condition: Truth
    otherwise: Numeric | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Variable(Formula):
    """`round` is 0 outside a fight. In a boss's `time modifier`, `turn` stays the turn on which it
    appeared. In a quest's stage, `previous darkness` is that of the room where the last stage was
    met, or the quest drawn. `matching dice` is the most dice with one face, blanks too.

    > darkness
    > turn
    > round
    > heroes
    > damage
    > that much
    > healing
    > previous darkness
    > number of dice
    > matching dice
    """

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
    """A track's value, by its name.

    > doom
    """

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
    """The `health`, `full health`, `move`, `range`, `actions`, `hands`, `uses` or `reload` of a
    figure or an item. For a group, the total. `reload` is the actions that a weapon still needs.

    > health of self
    > full health of heroes
    > missing health of self
    > uses of this
    """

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
    """A declared counter on any object. Counters start at 0. For a group, the total.

    > fury of self
    > fury of the party
    """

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
    """The stage that the party is on, from 1. It is 0 for a quest that the party doesn't hold.

    > the stage of "Lost Locket"
    """

    says = "the stage of {quest}"
    type: Literal["stage_of"] = "stage_of"
    quest: One

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_a_quest(self.quest, supplied, "have stages")

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*self.quest.means(this))


class FieldOf(Formula):
    """A number field of the pack's own: this card's, unless another is named. For a group it is the
    total, and a card without one counts 0.

    > cost of the target
    > cost of items held by self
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
    """How many there are in play.

    > number of enemies within 2
    > number of "Goblin"
    > self has a metal item
    """

    says = "number of {group}"
    type: Literal["head_count"] = "head_count"
    group: Annotated[Group | Named, Field(discriminator="type")]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class CardCount(TableValue):
    """How many times a status is stacked, or how many of an item are held.

    > number of "Sickened" on the target
    """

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
    """Hexes from `self`.

    > distance to the target
    """

    says = "distance to {other}"
    roles: ClassVar = {"other": (ON_MAP, "have a place on the map")}
    type: Literal["distance"] = "distance"
    other: One

    def needs(self) -> frozenset[str]:
        return frozenset({"self"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.POSITION)


class Rolled(Formula):
    """How many of a symbol the attack's dice show.

    > rolled star
    """

    says = "rolled {symbol}"
    type: Literal["rolled"] = "rolled"
    symbol: SymbolName

    def needs(self) -> frozenset[str]:
        return frozenset({"faces"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROLL)


class RecalledDice(TableValue):
    """The dice that the card remembers, or those of the damage in hand. They are rolled afresh,
    with their `per` but no flat bonus.

    > the remembered dice
    > the same dice
    """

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
    """In a check: its number, among the dice that nothing cancelled. With none left, it is 0.

    > highest white die
    > lowest white die
    """

    says = "{end} {pool} die"
    type: Literal["top_die"] = "top_die"
    end: Literal["highest", "lowest"]
    pool: PoolName

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHECK_DICE)


class DiceTotal(_OfDiceLeft):
    """In a check: the sum of the numbers on the dice that are left, or how many times they show a
    symbol, with two on one face as two.

    > total on white dice
    > total star on white dice
    """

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
    """In a check: how many of the dice that are left show that.

    > number of white dice
    > number of white dice showing star
    """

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
    """Compares two numbers, with `<`, `<=`, `=`, `!=`, `>=` or `>`. `divides by 3` is every third.
    `would fall` is asked before damage is taken, and `has 3` means at least three.

    > darkness >= 15
    > turn divides by 3
    > round does not divide by 2
    > the target is wounded
    > the target would fall
    > the party has 3 "Iron Key"
    """

    type: Literal["compare"] = "compare"
    left: Numeric
    operator: Literal[
        "below", "at most", "equal", "unequal", "at least", "above", "multiple", "no multiple"
    ]
    right: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Logic(Test):
    """`not` binds most tightly, then `and`, then `or`.

    > turn > 5 and darkness < 10 or room is sacred
    """

    type: Literal["logic"] = "logic"
    left: Truth
    operator: Literal["and", "or"]
    right: Truth

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Negated(Test):
    """Holds when the condition doesn't.

    > not turn > 5
    """

    says = "not {operand:test}"
    binding = 3
    type: Literal["negated"] = "negated"
    operand: Truth

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class HasLabel(Test):
    """Asks about one trait, tag or damage type. A figure has its traits and tags, with the tags of
    its statuses and its worn armour. An item has its tags, with those of its attachments. An attack
    has its damage type and its weapon's tags, or those of the figure or card that deals it.

    > room is flooded
    > the target is not metal
    > the attack is heat
    """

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
        return (
            ONLY_ITS_PARTS
            if is_the_room(self.subject)
            else reading(Thing(Aspect.LABEL, self.label))
        )


class HasMoved(Test):
    """Whether it has moved in this round. Being pushed or swapped is no move.

    > self has moved
    > the target has not moved
    """

    says = "{subject} has [{negated:not} ]moved"
    roles: ClassVar = {"subject": (FIGURE, "move")}
    type: Literal["has_moved"] = "has_moved"
    subject: One
    negated: bool = False

    def needs(self) -> frozenset[str]:
        return frozenset({"table"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.HAS_MOVED)


class FieldIs(Test):
    """Asks about a field of the pack's own that holds a word, or yes or no.

    > rarity of the target = rare
    > rarity of this != common
    """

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
    """Whether it is one of that group.

    > the target is a boss
    """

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
    """Whether they are the same figure or card.

    > the attacker is self
    > the weapon is this
    > the target is "Goblin"
    """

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
    """Whether the party is in that room. The entrance is where it started.

    > room is "Vault"
    > room is not the entrance
    """

    says = "room is [{negated:not} ]{room:entrance}"
    type: Literal["room_is"] = "room_is"
    negated: bool = False
    room: TileName | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"progress"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM)


def is_the_room(who: object) -> bool:
    return isinstance(who, Pronoun) and who.word == "room"


def _is_party(who: Who) -> bool:
    return isinstance(who, Pronoun) and who.word == "party"


def _asking_of(who: Who) -> frozenset[str]:
    return frozenset({"progress" if _is_party(who) else "table"})


class HasCard(Test):
    """Whether it has a status or holds an item. The party has what any hero holds, and its quests.

    > self has "Hobbled"
    > the party has "Iron Key"
    """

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
    """`self` is the figure that has the card, and `this` is the card. On an attachment or a status,
    whatever only its host can do (attack, reload, reach) means the host. `the target` is the figure
    attacked, or else the one that the event, the action or the `for each` is about. `the attacker`
    and `the weapon` are those of the attack or the damage in hand. There may be none, and then
    nothing happens to it.

    > self
    > this
    > the target
    > the attacker
    > the weapon
    > the remembered figure
    """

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
    """Every figure, item or quest in play that has the name, or the second of them.

    > "Goblin"
    > "Goblin" number 2
    """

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
    """A group is of `heroes`, `monsters`, `creatures` (the monsters that aren't bosses), `bosses`,
    `allies`, `enemies`, `figures` or `items`. Allies include `self` and summoned figures. `other`
    leaves out `self`, or the centre of `within 2 of ...`, and `adjacent` is `other ... within 1`.
    Only `fallen` takes in heroes who are down. `an enemy` is any in an event; in a step the players
    choose, and a monster takes the nearest. `the nearest`, `farthest`, `weakest`, `strongest`,
    `most wounded` and `a random` are one member, and ties go to the lowest health, then seat order.

    > heroes
    > an enemy
    > another ally
    > fallen heroes
    > metal enemies
    > wounded allies
    > adjacent allies
    > other figures within 2 of the target
    > enemies having "Hobbled"
    > enemies without "Hobbled"
    > figures except the target
    > items held by self
    > the weakest enemy
    > up to 2 enemies
    > up to 2 random enemies
    > up to 2 nearest enemies
    """

    roles: ClassVar = {"held_by": (FIGURE, "hold items")}
    type: Literal["group"] = "group"
    quantifier: Literal[
        "all", "one", "nearest", "farthest", "weakest", "strongest", "most wounded", "random"
    ] = "all"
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
        if (self.wounded or self.quantifier == "most wounded") and self.noun == "item":
            return Fault("Only a figure can be wounded.", "Leave that word out.")
        if self.most and self.quantifier == "one":
            return Fault("This asks for one, and for several.", "Write `up to 2 enemies`.")
        if self.fallen and self.noun in ("item", "monster", "creature", "boss"):
            return Fault("Only heroes stay on the map when they fall.", "Write `fallen heroes`.")
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        labels = (Thing(Aspect.LABEL, label) for label in self.labels)
        hurt = (a.HEALTH, a.FULL_HEALTH) if self.wounded else ()
        fallen = (a.HEALTH,) if self.fallen else ()
        return reading(*self.means(this), *_PICKED_BY[self.picking], *labels, *fallen, *hurt)

    @property
    def picking(self) -> str:
        """How each member is picked."""
        return "one" if self.most and self.quantifier == "all" else self.quantifier

    def means(self, this: Declared | None) -> tuple[Thing, ...]:
        return _NOUN_THINGS[self.noun]


def is_whole_group(who: Who) -> bool:
    """`the boss` is one figure."""
    return isinstance(who, Group) and who.quantifier == "all" and who.noun != "boss"


_PICKED_BY: dict[str, tuple[Thing, ...]] = {
    "all": (),
    "one": (a.CHOICE,),
    "nearest": (a.POSITION, a.HEALTH),
    "farthest": (a.POSITION, a.HEALTH),
    "weakest": (a.HEALTH,),
    "strongest": (a.HEALTH,),
    "most wounded": (a.HEALTH, a.FULL_HEALTH),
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
