"""The kinds of declaration, and the phrases, by the words that the grammar uses for them."""

from collections.abc import Iterator

from lu_lang.model.base import Declared, Frozen, Phrase
from lu_lang.model.manifest import Manifest
from lu_lang.model.pack import SHELVES
from lu_lang.model.settings import Settings

CARD_KINDS: dict[str, type[Declared]] = {model.keyword: model for model in SHELVES}
KINDS: dict[str, type[Frozen]] = {"pack": Manifest, "settings": Settings, **CARD_KINDS}
EVERYDAY_KINDS = {
    **dict.fromkeys(("monster", "enemy", "trap"), "encounter"),
    **dict.fromkeys(("item", "loot"), "treasure"),
    **dict.fromkeys(("character", "player", "class"), "hero"),
    **dict.fromkeys(("tile", "location"), "room"),
    "discipline": "trait",
}
"""Words for a kind that aren't near it in spelling."""


def _descendants(model: type[Phrase]) -> Iterator[type[Phrase]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)


PHRASES: dict[str, type[Phrase]] = {
    model.model_fields["type"].default: model
    for model in _descendants(Phrase)
    if "type" in model.model_fields
}
