"""Which attachments a weapon or an armour can carry together."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lu_lang.english import a, counted, listed, quoted, ticked
from lu_lang.model.items import Attachment, Base, Mount, Socket, Weapon

Part = Attachment | Weapon
"""A weapon with a `slot`, such as a bayonet, occupies that slot of another weapon."""


class Misfit(NamedTuple):
    slot: str | None
    """The slot that is missing."""
    reason: str


@lru_cache(maxsize=1024)
def layouts(mounts: tuple[Mount, ...]) -> tuple[tuple[str | None, ...], ...]:
    """Every way to use the mounts: for each, the slot it serves as, or None if it can't.

    A mount can be *used as* a shaft while it is empty, so `point with shaft` only rules out
    putting something else there.
    """
    found = {
        tuple(socket.slot if _is_open(at, choice) else None for at, socket in enumerate(choice))
        for choice in product(*(mount.sockets for mount in mounts))
    }
    return tuple(sorted(found, key=lambda layout: [slot or "" for slot in layout]))


def _is_open(at: int, choice: Sequence[Socket], waiting: frozenset[int] = frozenset()) -> bool:
    beside = choice[at].beside
    return beside is None or any(
        other != at
        and socket.slot == beside
        and (other in waiting or _is_open(other, choice, waiting | {at}))
        for other, socket in enumerate(choice)
    )


def offered_slots(base: Base) -> set[str]:
    return {slot for layout in layouts(base.slots) for slot in layout if slot}


def fits(base: Base, slots: Sequence[str | None]) -> bool:
    """Whether parts for these slots can all be attached at once."""
    return None not in slots and any(
        all(layout.count(slot) >= slots.count(slot) for slot in slots)
        for layout in layouts(base.slots)
    )


def misfit(base: Base, parts: Sequence[Part]) -> Misfit | None:
    """Why a build is illegal, or None if it is legal."""
    name = quoted(base.name)
    slots = [part.slot for part in parts]
    for at, part in enumerate(parts):
        slot = part.slot
        if slot is None:
            return Misfit(None, f"{quoted(part.name)} doesn't say which slot it fits.")
        if fits(base, slots[: at + 1]):
            continue
        need = f"{quoted(part.name)} needs {a(slot)} slot"
        if not fits(base, [slot]):
            offered = listed(ticked(sorted(offered_slots(base)))) or "none"
            return Misfit(slot, f"{need}, which {name} lacks. Its slots: {offered}.")
        same = [quoted(other.name) for other in parts[:at] if other.slot == slot]
        if not fits(base, [slot] * (len(same) + 1)):
            has = counted(len(same), f"{slot} slot")
            return Misfit(slot, f"{need}, but {name} has {has}, taken by {listed(same)}.")
        rivals = [other for other in parts[:at] if not fits(base, [other.slot, slot])] or parts[:at]
        others = listed(f"{quoted(other.name)} ({other.slot})" for other in rivals)
        return Misfit(slot, f"{need}, which {name} doesn't offer together with {others}.")
    return None
