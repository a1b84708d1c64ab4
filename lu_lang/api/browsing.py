"""Browsing a pack."""

from lu_lang.authoring.browsing import CardSource, Description, list_cards, show

__all__ = ["CardSource", "Description", "list_cards", "show"]
