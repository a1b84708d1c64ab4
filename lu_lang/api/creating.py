"""Starting a pack, and adding a card to one."""

from lu_lang.authoring.creating import NewCard as NewCard
from lu_lang.authoring.creating import NewPack as NewPack
from lu_lang.authoring.creating import new_card as new_card
from lu_lang.authoring.creating import new_pack as new_pack
