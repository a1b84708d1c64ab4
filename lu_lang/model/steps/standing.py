"""Steps that hold for as long as their card is in play."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Fault
from lu_lang.model.footprints import (
    Footprint,
    Played,
    Way,
    reading,
    together,
    writing,
)
from lu_lang.model.formulas import (
    Amount,
    DamageName,
    LabelName,
    Pronoun,
    Who,
    recalling,
)
from lu_lang.model.sorts import (
    FIGURE,
    misuse,
)
from lu_lang.model.steps.cards import Deck
from lu_lang.model.steps.operation import Operation, items_among


class Origin(Played):
    says = "from [{tags: or } ]{kind}"
    type: Literal["origin"] = "origin"
    tags: tuple[LabelName, ...] = ()
    kind: Literal["attacks", "rooms"]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(*(Thing(Aspect.LABEL, tag) for tag in self.tags))


class Resist(Operation):
    """A standing effect, of `self` unless it names others. Resistances add up, apply to each packet
    of damage and stop at 0.

    > resist 2
    > allies within 2 resist 1 heat or cold
    > resist 1 from metal attacks
    > resist all arcane from rooms
    """

    type: Literal["resist"] = "resist"
    who: Who | None = None
    amount: Amount | None = None
    damage_types: tuple[DamageName, ...] = ()
    origin: Origin | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"standing"} if self.who else {"standing", "self"})

    def footprint(self, this: Declared | None) -> Footprint:
        resisting = writing(Way.RAISE, a.RESISTANCE, amount=self.amount)
        return together((resisting, recalling(*self.damage_types)))


class Pierce(Operation):
    """A standing effect on damage that `self` deals or, on a weapon or its attachments, that
    weapon's. Only `all` gets through `resist all`.

    > ignore 2 resistance
    > ignore all resistance
    """

    wants = ("standing", "self")
    type: Literal["pierce"] = "pierce"
    amount: Annotated[int, Interval(ge=1)] | None = None
    """None for all of it, and then even for `resist all`."""

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, a.RESISTANCE)


class Cannot(Operation):
    """A standing effect that forbids a figure to `attack`, `move`, `flee`, `heal`, `use items`,
    `be attacked` or `be pushed`. One hero who cannot flee holds the party. The players can't take
    off, pass on or displace a working item that cannot `be dropped`, but effects still can.

    > self cannot be attacked
    > enemies within 1 cannot move
    > this cannot be dropped
    """

    says = "{who} cannot {deed}"
    wants = ("standing",)
    type: Literal["cannot"] = "cannot"
    who: Who
    deed: Literal[
        "attack", "move", "flee", "heal", "use items", "be attacked", "be pushed", "be dropped"
    ]

    def footprint(self, this: Declared | None) -> Footprint:
        match self.deed:
            case "attack" | "be attacked":
                return writing(Way.PREVENT, a.ATTACK)
            case "move" | "be pushed":
                return writing(Way.PREVENT, a.POSITION)
            case "flee":
                return writing(Way.PREVENT, a.CONDUCT)
            case "heal":
                return writing(Way.PREVENT, a.HEALING)
            case "use items":
                return writing(Way.PREVENT, a.ANY_ITEM)
            case "be dropped":
                return writing(Way.PREVENT, *items_among(self.who, this))


class Hunt(Operation):
    """A standing effect. A monster or a summoned figure goes for the nearest enemy among these, and
    strikes another only if it can't strike that one. Of several such effects, another figure's
    outranks its own.

    > enemies hunt self
    """

    says = "{who} {verb:verb} {prey}"
    verb: ClassVar[str] = "hunt"
    wants = ("standing",)
    roles: ClassVar = {"who": (FIGURE, "hunt"), "prey": (FIGURE, "be hunted")}
    type: Literal["hunt"] = "hunt"
    who: Who
    prey: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if isinstance(self.prey, Pronoun) and self.prey.word in ("target", "attacker"):
            hint = 'Give it a status in a trigger, and write `self hunts enemies having "Prey"`.'
            return Fault("With no event, there is nobody for this to be about.", hint)
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.CONDUCT)


class Initiative(Operation):
    """A standing effect on the order of each round. Among those that act at one time, the party
    goes first.

    > self acts first
    > enemies act last
    """

    says = "{who} {verb:verb} {place}"
    verb: ClassVar[str] = "act"
    wants = ("standing",)
    roles: ClassVar = {"who": (FIGURE, "activate")}
    type: Literal["initiative"] = "initiative"
    who: Who
    place: Literal["first", "last"]

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.CONDUCT)


class Widen(Operation):
    """A standing effect. A deck's cards match at this much more Darkness, each way.

    > widen treasure ranges by 1
    """

    says = "widen {deck} ranges by {amount}"
    wants = ("standing",)
    type: Literal["widen"] = "widen"
    deck: Deck
    amount: Amount

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.deck == "room":
            return Fault("Rooms have no Darkness range.", "Write `treasure` or `encounter`.")
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, Thing(Aspect.RANGES, self.deck), amount=self.amount)


StandingStep = Resist | Pierce | Cannot | Hunt | Initiative | Widen
