"""Tells a mission's sets of cards which cards each pack declares."""

from typing import Any

from lu_lang.compile.layers import SettledLayers
from lu_lang.model.card_sets import CardSet


def with_cards_of_packs(mission: dict[str, Any], settled: SettledLayers) -> dict[str, Any]:
    """A card is of the pack that declares or replaces it, whichever others `change` it."""

    def filled(cards: str | CardSet) -> str | CardSet:
        if isinstance(cards, str) or cards.pack is None:
            return cards
        layers = settled.pack_layers[cards.pack]
        keys = sorted(it.key for it in settled.drafts.values() if it.first_layer in layers)
        return cards.model_copy(update={"of_that_pack": tuple(map(" ".join, keys))})

    fields = (field for field in ("adds", "leaves_out") if field in mission)
    return mission | {field: tuple(map(filled, mission[field])) for field in fields}
