"""Scenarios."""

from lu_lang.model.base import Declared


class Scenario(Declared):
    """A test of the rules: figures, fixed rolls and the outcome that must follow."""

    keyword = "scenario"
