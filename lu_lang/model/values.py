"""The plain values that fields hold, each with the way it is written."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import (
    DISTINCT,
    GATHERED,
    LOOKS,
    ON_SCALE,
    WORDING,
    Declared,
    Fault,
    Form,
    Frozen,
    Gives,
    Phrase,
    Ref,
    Supplies,
    about,
)
from lu_lang.model.context import PLACE, PROGRESS, TABLE
from lu_lang.model.footprints import (
    decides,
)
from lu_lang.model.formulas import ITEM_KINDS, DamageName, Expression, Truth


class Range(Phrase):
    """Both ends are included."""

    type: Literal["range"] = "range"
    low: int
    high: int

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.low > self.high:
            hint = f"The smaller number comes first: `{self.high}..{self.low}`."
            return Fault("This range runs backwards.", hint, "out-of-range")
        return None

    def holds(self, number: int) -> bool:
        return self.low <= number <= self.high

    def numbers(self) -> range:
        return range(self.low, self.high + 1)


Whole = Annotated[int, Form("whole", "a whole number", "2")]
Natural = Annotated[Whole, Interval(ge=0)]
Positive = Annotated[Whole, Interval(ge=1)]
Copies = Annotated[Whole, Interval(ge=0, le=limits.COPIES)]
YesNo = Annotated[bool, Form("yes_no", "`yes` or `no`", "yes")]
Text = Annotated[str, Form("quoted", "text in double quotes", '"Some words"')]
Wording = Annotated[Text, WORDING]
Between = Annotated[Range, Form("range", "a range", "3..9")]
DarknessRange = Annotated[Between, ON_SCALE]

WORD = Form("word", "a name without quotes", "rusty")
CARD = Form("quoted", "a card's name in double quotes", '"Card Name"')

TRAIT = Ref(("trait",), "trait")
Traits = Annotated[tuple[Annotated[str, TRAIT], ...], Form("trait", "a trait", "damp"), DISTINCT]
TagName = Annotated[str, WORD, Ref(("tag", "trait"), "tag")]
Tags = Annotated[tuple[TagName, ...], DISTINCT]
DamageType = Annotated[DamageName, WORD]
ItemName = Annotated[str, CARD, Ref(ITEM_KINDS, "item")]
HeroName = Annotated[str, CARD, Ref(("hero",), "hero")]

Attack = Annotated[
    Expression,
    Gives("number"),
    Form("formula", "dice or a number", "d6 + 1"),
    Supplies(TABLE | {"this", "self", "target"}),
    decides(a.ROLL),
]
Health = Annotated[
    Expression,
    Gives("number", at_least=1),
    Form("formula", "a number or a formula", "6"),
    Supplies(TABLE),
    decides(a.HEALTH),
]
Reach = Annotated[
    Expression,
    Gives("number", at_least=0),
    Form("formula", "a number of hexes", "3"),
    Supplies(PLACE | {"party"}),
    decides(Thing(Aspect.STAT)),
]
CONDITION = Form("formula", "a condition", "room is damp and darkness >= 10")
PlaceCondition = Annotated[Truth, CONDITION, Supplies(PROGRESS)]


class AbilityUse(Phrase):
    """A named ability on a card. What it comes to is at the end of that card's `effect`."""

    says = "{ability:quoted}[ {arguments: }]"
    type: Literal["ability_use"] = "ability_use"
    ability: Annotated[str, Ref(("ability",), "ability")]
    arguments: tuple[str, ...] = ()
    """As the language spells them, one for each of the words in `takes`."""
    takes: tuple[str, ...] = ()
    effect_count: int = 0
    reminder: str | None = None


AbilityUses = Annotated[
    tuple[AbilityUse, ...],
    Form("ability_use", "an ability's name in double quotes, and its values", '"Pierce" 2'),
    DISTINCT,
]


class OwnValue(Frozen):
    """What a card gives for a field that its pack has declared."""

    field: str
    value: bool | int | str


class Vocabulary(Declared):
    quoted: ClassVar[bool] = False

    also: Annotated[tuple[str, ...], WORD] = about("Other names for it.", ())


class Card(Declared):
    also: Annotated[tuple[str, ...], CARD] = about("Other names for it.", ())
    flavour: Annotated[Text | None, LOOKS] = about("Text for atmosphere, with no effect on play.")
    art: Annotated[Text | None, LOOKS] = about("A picture for print, as a path inside the pack.")
    abilities: AbilityUses = about("The named abilities that it has.", ())
    text: Annotated[Wording | None, LOOKS] = about("Its own words for what its effects do.")
    own_fields: Annotated[tuple[OwnValue, ...], GATHERED] = ()


class DeckCard(Card):
    """A card that can be in one of the three decks."""

    deck: ClassVar[Literal["room", "encounter", "treasure"]]

    tags: Tags = about("Words by which a mission can add it or leave it out.", ())
    copies: Copies = about("How many of it the deck holds. With 0, it is in no deck or print.", 1)
    set_aside: YesNo = about("Starts outside the deck, for a mission or an effect to add.", False)
