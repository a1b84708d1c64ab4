"""Which attachments a weapon or an armour can carry together."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lu_lang import progress
from lu_lang.english import a, counted, listed, quoted, ticked
from lu_lang.model.items import Attachment, Base, Mount, Socket, Weapon

GearPart = Attachment | Weapon
"""A weapon with a `slot`, such as a bayonet, occupies that slot of another weapon."""


class Misfit(NamedTuple):
    slot: str | None
    """The slot that is missing."""
    reason: str


Need = tuple[str, int]
"""So many mounts must serve as this slot."""


def offered_slots(base: Base) -> set[str]:
    named = {socket.slot for mount in base.slots for socket in mount.sockets}
    return {slot for slot in named if fits(base, [slot])}


def fits(base: Base, slots: Sequence[str | None]) -> bool:
    """Whether parts for these slots can all be attached at once.

    A mount can be *used as* a shaft while it is empty, so `point with shaft` only rules out
    putting something else there.
    """
    wanted = sorted(filter(None, slots))
    return len(wanted) == len(slots) and _can_serve(base.slots, tuple(wanted))


def can_serve_as(base: Base, at: int, slot: str) -> bool:
    """Whether one of its mounts can ever be used as that slot."""
    others = [mount.sockets for other, mount in enumerate(base.slots) if other != at]
    return any(
        _search([(socket,), *others], Counter([slot]) | _as_wanted(_need_of(socket)), frozenset())
        for socket in base.slots[at].sockets
        if socket.slot == slot
    )


@lru_cache(maxsize=4096)
def _can_serve(mounts: tuple[Mount, ...], wanted: tuple[str, ...]) -> bool:
    return _search([mount.sockets for mount in mounts], Counter(wanted), frozenset())


def _search(
    mounts: Sequence[Sequence[Socket]],
    wanted: Counter[str],
    barred: frozenset[Need],
) -> bool:
    """Matches slots to mounts. If that leans on a `with`, it is met too, or else done without."""
    progress.pulse()
    sockets = _matching(mounts, list(wanted.elements()), barred)
    if sockets is None:
        return False
    unmet = (need for need in map(_need_of, sockets) if need and wanted[need[0]] < need[1])
    need = next(unmet, None)
    return (
        need is None
        or _search(mounts, wanted | _as_wanted(need), barred)
        or _search(mounts, wanted, barred | {need})
    )


def _need_of(socket: Socket) -> Need | None:
    return (socket.beside, 1 + (socket.beside == socket.slot)) if socket.beside else None


def _as_wanted(need: Need | None) -> Counter[str]:
    return Counter(dict([need] if need else []))


def _matching(
    mounts: Sequence[Sequence[Socket]], wanted: Sequence[str], barred: frozenset[Need]
) -> list[Socket] | None:
    """A socket of a different mount for each slot, by Kuhn's augmenting paths."""
    taken: dict[int, Socket] = {}

    def place(slot: str, tried: set[int]) -> bool:
        for at, sockets in enumerate(mounts):
            for socket in sockets:
                if socket.slot == slot and at not in tried and _need_of(socket) not in barred:
                    tried.add(at)
                    if at not in taken or place(taken[at].slot, tried):
                        taken[at] = socket
                        return True
        return False

    return list(taken.values()) if all(place(slot, set()) for slot in wanted) else None


def misfit(base: Base, parts: Sequence[GearPart]) -> Misfit | None:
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
