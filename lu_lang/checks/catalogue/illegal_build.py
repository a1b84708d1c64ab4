from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model.figures import Hero
from lu_lang.model.items import Attachment, Base, Item
from lu_lang.model.spelling import spell
from lu_lang.rules.builds import GearPart, can_serve_as, misfit


def find(context: Context) -> Iterator[Finding]:
    bases = context.pack.every(Base)
    for base in bases:
        if any(s.beside for mount in base.slots for s in mount.sockets) and context.sure(
            base, "slots"
        ):
            yield from _dead_sockets(context, base)
    if bases and context.sure_of(Base, "slots"):
        named = {socket.slot for base in bases for mount in base.slots for socket in mount.sockets}
        parts: list[GearPart] = [*context.pack.attachments, *context.pack.weapons]
        for part in parts:
            if part.slot and part.slot not in named:
                message = f"Nothing has a `{part.slot}` slot, so {quoted(part.name)} fits nowhere."
                hint = f"Add `{part.slot}` to the `slots` of a weapon or an armour."
                yield Finding(message, context.places.of(part, "slot"), (hint,))
        for hero in context.pack.heroes:
            if context.sure(hero, "starts_with", "chooses") and not hero.chooses:
                yield from _loose_parts(context, hero)


def _dead_sockets(context: Context, base: Base) -> Iterator[Finding]:
    for at, mount in enumerate(base.slots):
        for socket in mount.sockets:
            if not can_serve_as(base, at, socket.slot):
                message = (
                    f"`{spell(socket)}` can never be used: no other slot of "
                    f"{quoted(base.name)} can be `{socket.beside}`."
                )
                hint = f"Add `{socket.beside}` to its slots, or write just `{socket.slot}`."
                yield Finding(message, context.places.of(base, "slots", at), (hint,))


def _loose_parts(context: Context, hero: Hero) -> Iterator[Finding]:
    gear = [context.pack.named(Item)[stack.item] for stack in hero.starts_with]
    bases = [item for item in gear if isinstance(item, Base)]
    for at, part in enumerate(gear):
        if isinstance(part, Attachment) and part.slot:
            misfits = [misfit(base, [part]) for base in bases]
            if all(misfits):
                message = (
                    f"{quoted(hero.name)} starts with {quoted(part.name)}, but with "
                    "nothing that it fits."
                )
                hint = (
                    misfits[0].reason if misfits and misfits[0] else "Give the hero a weapon too."
                )
                yield Finding(message, context.places.of(hero, "starts_with", at), (hint,))


CHECK = Check(
    code="illegal-build",
    severity="warning",
    summary="A part can never be attached.",
    explanation=(
        "This covers a slot that depends on one that its weapon lacks, an attachment for a slot "
        "that nothing offers, and a hero who starts with attachments that don't fit the rest of "
        "their gear."
    ),
    bad="""\
slot point
slot shaft
weapon "Spear" {
  attack: d6
  slots: point with shaft
}
""",
    mended="""\
slot point
slot shaft
weapon "Spear" {
  attack: d6
  slots: shaft, point with shaft
}
""",
    find=find,
)
