"""Steps that move cards: into hands, and in and out of decks."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Fault, Ref
from lu_lang.model.footprints import (
    Arrival,
    Brought,
    Footprint,
    Way,
    Write,
    bringing,
    writing,
)
from lu_lang.model.formulas import (
    ITEM_KINDS,
    Amount,
    Who,
)
from lu_lang.model.sorts import (
    FIGURE,
    misuse,
    only_a_quest,
)
from lu_lang.model.steps.operation import Operation, items_among, only_one

Deck = Literal["room", "encounter", "treasure"]
KINDS_IN_DECK: dict[Deck, tuple[str, ...]] = {
    "room": ("room",),
    "encounter": ("encounter",),
    "treasure": ("quest", *ITEM_KINDS),
}
DeckCardName = Annotated[str, Ref(("room", "encounter", "quest", *ITEM_KINDS), "card")]


class GainCard(Operation):
    """A fresh item or quest, from outside the decks. An item goes to `self`, or else the players
    choose who takes it.

    > gain "Fire Flask"
    """

    says = "gain {card:quoted}"
    type: Literal["gain_card"] = "gain_card"
    card: Annotated[str, Ref(("quest", *ITEM_KINDS), "item or quest")]

    def footprint(self, this: Declared | None) -> Footprint:
        return bringing(Brought(("quest", *ITEM_KINDS), self.card, Arrival.HELD))


class Discard(Operation):
    """What is discarded leaves the game. A room stays, but its effects end for good.

    > discard this
    > discard a random item held by the target
    """

    says = "discard {what}"
    type: Literal["discard"] = "discard"
    what: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, *self.what.means(this))


class HandOver(Operation):
    """Items change hands, with their attachments. What a monster holds is lost with it, unless it
    is handed on before or after it falls.

    > hand items held by self to the attacker
    """

    says = "hand {what} to {who}"
    roles: ClassVar = {"what": (("an item",), "change hands"), "who": (FIGURE, "hold items")}
    type: Literal["hand_over"] = "hand_over"
    what: Who
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied) or only_one(self.who)

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, *items_among(self.what, this))


class EndQuest(Operation):
    """Its reward and `success` follow, or its `failure`. A quest that completes itself needs no
    `find`.

    > complete this
    > fail "Lost Locket"
    """

    says = "{ending} {quest}"
    type: Literal["end_quest"] = "end_quest"
    ending: Literal["complete", "fail"]
    quest: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_a_quest(self.quest, supplied, self.ending.replace("complete", "be completed"))

    def footprint(self, this: Declared | None) -> Footprint:
        way = Way.RAISE if self.ending == "complete" else Way.LOWER
        quests = [it for it in self.quest.means(this) if it.aspect is Aspect.QUEST]
        return writing(way, *(Thing(Aspect.QUEST_END, it.name) for it in quests))


class Draw(Operation):
    """Draws by Darkness, as a room does. An encounter joins the fight, or starts one. The players
    share out the items, unless the step says who draws. Cards that they don't `keep` are discarded.

    > draw 1 from the treasure deck
    > each hero draws 1 from the treasure deck
    > draw 2 from the treasure deck and keep 1
    """

    roles: ClassVar = {"who": (FIGURE, "draw cards")}
    type: Literal["draw"] = "draw"
    count: Amount
    deck: Deck
    keep: Annotated[int, Interval(ge=1)] | None = None
    who: Who | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.deck == "room":
            return Fault("Rooms are drawn only by taking an exit.", "Try `reveal the next room`.")
        if self.who and self.deck == "encounter":
            return Fault("An encounter comes to the whole party.", "Start the step with `draw`.")
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        drawn = (a.ANY_MONSTER,) if self.deck == "encounter" else (a.ANY_ITEM, a.ANY_QUEST)
        deck, choice = Thing(Aspect.DECK, self.deck), (a.CHOICE,) if self.keep else ()
        # A group draws as many times over as it has members.
        count = None if self.who else self.count
        return Footprint(
            reads=(deck, Thing(Aspect.RANGES, self.deck), a.DARKNESS, a.ROOM, *choice),
            writes=(Write(deck, Way.LOWER, count), *(Write(it, Way.RAISE) for it in drawn)),
        )


class Mill(Operation):
    """Discards a deck's top cards.

    > discard 2 from the encounter deck
    """

    says = "discard {count:amount} from the {deck} deck"
    type: Literal["mill"] = "mill"
    count: Amount
    deck: Deck

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, Thing(Aspect.DECK, self.deck), amount=self.count)


class ShuffleDeck(Operation):
    """Shuffles a deck together with its discards.

    > shuffle the room deck
    """

    says = "shuffle the {deck} deck"
    type: Literal["shuffle_deck"] = "shuffle_deck"
    deck: Deck

    def footprint(self, this: Declared | None) -> Footprint:
        return Footprint((a.CHANCE,), (Write(Thing(Aspect.DECK, self.deck), Way.ALTER),))


class InsertCard(Operation):
    """Puts fresh copies into a deck, from outside the decks.

    > shuffle 2 "Goblin" into the encounter deck
    > put "Fire Flask" on top of the treasure deck
    """

    says = (
        "{on_top:put|shuffle} [{count:amount} ]{card:quoted} "
        "{on_top:on top of|into} the {deck} deck"
    )
    type: Literal["insert_card"] = "insert_card"
    count: Amount | None = None
    card: DeckCardName
    deck: Deck
    on_top: bool

    def footprint(self, this: Declared | None) -> Footprint:
        return Footprint(
            reads=() if self.on_top else (a.CHANCE,),
            writes=(Write(Thing(Aspect.DECK, self.deck), Way.RAISE, self.count),),
            brings=(
                Brought(KINDS_IN_DECK[self.deck], self.card, Arrival.IN_DECK, self.count or 1),
            ),
        )


class RemoveCard(Operation):
    """Takes every copy out of a deck and its discards.

    > remove "Goblin" from the encounter deck
    """

    says = "remove {card:quoted} from the {deck} deck"
    type: Literal["remove_card"] = "remove_card"
    card: DeckCardName
    deck: Deck

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, Thing(Aspect.DECK, self.deck))


class Reorder(Operation):
    """The players look at the top cards, and put them back in any order.

    > reorder the top 3 of the room deck
    """

    says = "reorder the top {count:amount} of the {deck} deck"
    type: Literal["reorder"] = "reorder"
    count: Amount
    deck: Deck

    def footprint(self, this: Declared | None) -> Footprint:
        deck, seen = Thing(Aspect.DECK, self.deck), Thing(Aspect.FORESIGHT, self.deck)
        return Footprint((deck, a.CHOICE), (Write(deck, Way.ALTER), Write(seen, Way.RAISE)))


class Reveal(Operation):
    """Shows the next tile, or the card that each exit would bring.

    > reveal the next room
    > reveal the next treasure
    """

    says = "reveal the next {deck}"
    type: Literal["reveal"] = "reveal"
    deck: Deck

    def footprint(self, this: Declared | None) -> Footprint:
        seen = Write(Thing(Aspect.FORESIGHT, self.deck), Way.RAISE)
        return Footprint((Thing(Aspect.DECK, self.deck),), (seen,))


CardStep = (
    GainCard
    | Discard
    | HandOver
    | EndQuest
    | Draw
    | Mill
    | ShuffleDeck
    | InsertCard
    | RemoveCard
    | Reorder
    | Reveal
)
