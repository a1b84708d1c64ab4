from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import listed, quoted
from lu_lang.model.aspects import presence
from lu_lang.model.base import Declared
from lu_lang.model.items import Item
from lu_lang.rules.card_effects import card_effects


def find(context: Context) -> Iterator[Finding]:
    pack, items = context.pack, context.pack.named(Item)
    names = dict.fromkeys(name for room in pack.rooms for name in room.contains if name in items)
    keys = [it for name in names if _is_only_a_key(it := items[name]) and context.sure(it)]
    effects = (it for card in pack.every(Declared) for it in card_effects(pack, card))
    read = {thing for effect in effects for thing in effect.footprint.reads} if keys else set()
    for key in keys:
        if presence(key) not in read and (context.whole or not context.may_be_meant(key)):
            rooms = listed(
                (quoted(it.name) for it in pack.rooms if key.name in it.contains), most=3
            )
            name = quoted(key.name)
            hint = (
                f"It lies in {rooms}, and has no effect. Give an exit `if the party has {name}` "
                f"or `spending {name}`."
            )
            yield Finding(f"{name} opens nothing.", context.places.of(key), (hint,))


def _is_only_a_key(item: Item) -> bool:
    return item.keyword == "treasure" and not (
        item.effect or item.tags or item.text or item.own_fields
    )


_PACK = """\
treasure "Brass Key"
entrance "Gate" {{ exits: 0 to "Shed", 0 to "Vault"{} }}
room "Shed" {{
  exits: 0 to "Gate"
  contains: "Brass Key"
}}
room "Vault" {{ exits: 0 to "Gate" }}
mission "Heist" {{ win: room is "Vault" }}
"""

CHECK = Check(
    code="idle-key",
    severity="warning",
    summary="A room contains a treasure that does nothing, and that nothing asks for.",
    explanation="No exit, quest, mission or effect names it, so a lock may have been left out.",
    bad=_PACK.format(""),
    mended=_PACK.format(' spending "Brass Key"'),
    find=find,
)
