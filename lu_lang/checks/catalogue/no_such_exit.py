from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.remembering import about_routes
from lu_lang.english import listed, quoted
from lu_lang.model.aspects import EXITS
from lu_lang.model.base import Declared
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.rooms import Tile
from lu_lang.model.steps import AddExit, Exits
from lu_lang.rules.card_effects import card_effects
from lu_lang.rules.doors import tile_named


@about_routes
def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    parts = [
        (effect, part)
        for card in pack.every(Declared)
        if any(effects_of(card))
        for effect in card_effects(pack, card)
        if effect.footprint.writes_to(EXITS)
        for part in phrases(effect.phrase)
    ]
    added = {part.to for _, part in parts if isinstance(part, AddExit)}
    for effect, part in parts:
        if not isinstance(part, Exits) or part.to is None or part.to in added:
            continue
        card = effect.card
        start = tile_named(pack, part.room) if part.room else card
        # An exit that draws a tile may come to lead to any room of the deck.
        wanted = part.to if part.to in pack.named_rooms else None
        if not isinstance(start, Tile) or not context.sure(start, "exits"):
            continue
        if any(way.to in (wanted, part.to) for way in start.exits):
            continue
        owners = [it.name for it in pack.every(Tile) if any(way.to == part.to for way in it.exits)]
        hint = f"To make one, write `add a +1 exit to {quoted(part.to)}`."
        if owners:
            example = f"the {part.noun} from {quoted(owners[0])} to {quoted(part.to)}"
            hint = f"There is one in {listed(map(quoted, owners))}. Write `{example}`."
        at = effect.at if context.sure(card, effect.attribute) else None
        message = f"{quoted(start.name)} has no exit to {quoted(part.to)}."
        yield Finding(message, context.places.of(card, effect.attribute, at), (hint,))


_PACK = """\
room "Hall" {{ exits: +1 to "Lever Room", +2 to "Vault" closed }}
room "Vault" {{ exits: -2 to "Hall" }}
room "Lever Room" {{
  exits: -1 to "Hall"
  hazard: open the exit {}to "Vault"
}}
"""

CHECK = Check(
    code="no-such-exit",
    severity="error",
    summary="A step names an exit that the room doesn't have.",
    explanation=(
        "On a room, `the exit to` means one of that room's own. To reach another room's, say "
        "which with `from`."
    ),
    bad=_PACK.format(""),
    mended=_PACK.format('from "Hall" '),
    find=find,
)
