from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import listed, quoted
from lu_lang.model.items import Attachment, Base, Weapon


def find(context: Context) -> Iterator[Finding]:
    if not (context.sure_of(Attachment, "slot") and context.sure_of(Weapon, "slot")):
        return
    parts: list[Attachment | Weapon] = [*context.pack.attachments, *context.pack.weapons]
    filled = {part.slot for part in parts}
    offers: dict[str, list[tuple[Base, int]]] = {}
    for base in context.pack.every(Base):
        for at, mount in enumerate(base.slots):
            for slot in sorted({socket.slot for socket in mount.sockets} - filled):
                offers.setdefault(slot, []).append((base, at))
    for slot, places in offers.items():
        names = listed(dict.fromkeys(quoted(base.name) for base, _ in places), most=6)
        yield Finding(
            f"No attachment fits the `{slot}` slot of {names}.",
            context.places.of(places[0][0], "slots", places[0][1]),
            (f"Add an attachment with `slot: {slot}`, or take the slot out.",),
        )


CHECK = Check(
    code="unfillable-slot",
    severity="warning",
    summary="No attachment fits a slot that a weapon offers.",
    explanation=(
        "The slot would be printed on the card and never used. It is reported once, however "
        "many weapons offer it."
    ),
    bad="""\
slot grip
slot barrel
weapon "Blunderbuss" {
  attack: d6
  slots: grip, barrel
}
attachment "Ivory Grip" { slot: grip }
""",
    mended="""\
slot grip
slot barrel
weapon "Blunderbuss" {
  attack: d6
  slots: grip, barrel
}
attachment "Ivory Grip" { slot: grip }
attachment "Long Barrel" { slot: barrel }
""",
    find=find,
)
