"""Steps that move cards: into hands, and in and out of decks."""

from typing import Annotated, ClassVar, Literal

from lu_lang.model.base import Fault, Ref
from lu_lang.model.formulas import (
    ITEM_KINDS,
    Amount,
    Who,
)
from lu_lang.model.sorts import (
    FIGURE,
    THIS_IS_QUEST,
    misuse,
)
from lu_lang.model.steps.operation import Operation, only_one

Deck = Literal["room", "encounter", "treasure"]
DeckCardName = Annotated[str, Ref(("room", "encounter", "quest", *ITEM_KINDS), "card")]


class GainCard(Operation):
    """A fresh copy, from outside the decks."""

    says = "gain {card:quoted}"
    type: Literal["gain_card"] = "gain_card"
    card: Annotated[str, Ref(("quest", *ITEM_KINDS), "item or quest")]


class Discard(Operation):
    says = "discard {what}"
    type: Literal["discard"] = "discard"
    what: Who


class HandOver(Operation):
    """Items change hands, with whatever is attached to them."""

    says = "hand {what} to {who}"
    roles: ClassVar = {"what": (("an item",), "change hands"), "who": (FIGURE, "hold items")}
    type: Literal["hand_over"] = "hand_over"
    what: Who
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied) or only_one(self.who)


class EndQuest(Operation):
    """With its reward and `success`, or with its `failure`."""

    says = "{ending} {quest}"
    type: Literal["end_quest"] = "end_quest"
    ending: Literal["complete", "fail"]
    quest: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        is_this = getattr(self.quest, "word", None) == "this" and THIS_IS_QUEST in supplied
        if is_this or self.quest.type == "named":
            return None
        hint = "Write `this` on the quest itself, or its name in double quotes."
        return Fault(f"Only a quest can {self.ending.replace('complete', 'be completed')}.", hint)


class Draw(Operation):
    """Draws by Darkness, as a room does."""

    says = "draw {count:amount} from the {deck} deck"
    type: Literal["draw"] = "draw"
    count: Amount
    deck: Deck

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.deck == "room":
            return Fault("Rooms are drawn only by taking an exit.", "Try `reveal the next room`.")
        return None


class Mill(Operation):
    says = "discard {count:amount} from the {deck} deck"
    type: Literal["mill"] = "mill"
    count: Amount
    deck: Deck


class ShuffleDeck(Operation):
    """Shuffles a deck together with its discards."""

    says = "shuffle the {deck} deck"
    type: Literal["shuffle_deck"] = "shuffle_deck"
    deck: Deck


class InsertCard(Operation):
    """Fresh copies, from outside the decks."""

    says = (
        "{on_top:put|shuffle} [{count:amount} ]{card:quoted} "
        "{on_top:on top of|into} the {deck} deck"
    )
    type: Literal["insert_card"] = "insert_card"
    count: Amount | None = None
    card: DeckCardName
    deck: Deck
    on_top: bool


class RemoveCard(Operation):
    """Takes every copy out of a deck and its discards."""

    says = "remove {card:quoted} from the {deck} deck"
    type: Literal["remove_card"] = "remove_card"
    card: DeckCardName
    deck: Deck


class Reorder(Operation):
    """The players look at the top cards, and put them back in any order."""

    says = "reorder the top {count:amount} of the {deck} deck"
    type: Literal["reorder"] = "reorder"
    count: Amount
    deck: Deck


class Reveal(Operation):
    """Shows the next room, or the card that each exit would bring."""

    says = "reveal the next {deck}"
    type: Literal["reveal"] = "reveal"
    deck: Deck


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
