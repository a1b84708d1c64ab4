"""Starting a pack, and adding a card to one."""

from lu_lang.authoring.creating import NewCard, NewPack, new_card, new_pack

__all__ = ["NewCard", "NewPack", "new_card", "new_pack"]
