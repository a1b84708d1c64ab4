"""Cards of a game that the other kinds don't describe."""

from lu_lang.model.base import about
from lu_lang.model.values import Card, Copies, Tags, Traits


class PlainCard(Card):
    """A card with no part in the dungeon, for a pack's own fields and text. It is only printed."""

    keyword = "card"

    traits: Traits = about("Its traits, which give it its colour and its icon.", ())
    tags: Tags = about("The words under its name.", ())
    copies: Copies = about("How many of it are printed.", 1)
