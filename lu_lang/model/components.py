"""Components."""

from lu_lang.model.base import Declared


class Component(Declared):
    """Something that the game is printed on."""

    keyword = "component"
