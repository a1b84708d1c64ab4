"""The cards that a mission adds or leaves out: by name, by tag or by pack."""

from typing import Annotated, Literal

from lu_lang.model.base import Form, Phrase, Ref
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.model.steps import DeckCardName
from lu_lang.model.values import DeckCard

_KINDS: dict[str, type[DeckCard]] = {
    "cards": DeckCard,
    "rooms": Room,
    "encounters": Encounter,
    "items": Item,
    "quests": Quest,
}


class CardSet(Phrase):
    """`damp rooms`, `cards from "An Expansion"`."""

    says = "[{labels: } ]{noun}[ from {pack:quoted}]"
    type: Literal["card_set"] = "card_set"
    labels: tuple[Annotated[str, Ref(("tag", "trait"), "tag or trait")], ...] = ()
    noun: Literal["cards", "rooms", "encounters", "items", "quests"]
    pack: Annotated[str, Ref(("pack",), "pack")] | None = None
    of_that_pack: tuple[str, ...] = ()
    """The kind and name of each card that it declares, as in `room Hall`. The compiler knows."""

    def holds(self, card: DeckCard) -> bool:
        labels = card.tags + (card.traits if isinstance(card, Room | Encounter) else ())
        return (
            isinstance(card, _KINDS[self.noun])
            and all(label in labels for label in self.labels)
            and (self.pack is None or f"{card.keyword} {card.name}" in self.of_that_pack)
        )


MissionCards = Annotated[
    tuple[DeckCardName | CardSet, ...],
    Form("mission_cards", "a card's name in double quotes, or a set of cards", '"Card Name"'),
]
