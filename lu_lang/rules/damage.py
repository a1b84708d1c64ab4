"""Packets of damage, and what resistance leaves of them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from lu_lang.model.formulas import REMEMBERED
from lu_lang.model.settings import Settings
from lu_lang.model.steps import Resist

Origin = Literal["attacks", "rooms"] | None


class Packet(NamedTuple):
    """What kind of damage a packet is. Its amount travels beside it."""

    damage_type: str | None
    origin: Origin
    """None for damage from a quest, a mission, a rule or a track."""
    labels: frozenset[str]
    """The tags and traits of whatever deals it, and its damage type."""


def packet_of(
    damage_type: str | None, origin: Origin, labels: Iterable[str], settings: Settings
) -> Packet:
    """`labels` are those of the weapon with its attachments, or of the figure, card or room."""
    damage_type = damage_type or settings.default_damage
    return Packet(damage_type, origin, frozenset([*labels, *filter(None, [damage_type])]))


def resists(resist: Resist, packet: Packet) -> bool:
    """Whether a resistance can apply to this kind of packet. Only play tells a remembered type."""
    types = resist.damage_types
    if types and packet.damage_type not in types and REMEMBERED not in types:
        return False
    origin = resist.origin
    return origin is None or (
        origin.kind == packet.origin
        and (not origin.tags or not packet.labels.isdisjoint(origin.tags))
    )


def pierced(resistances: Sequence[int | None], piercings: Sequence[int | None]) -> list[int | None]:
    """What is left of each resistance, the first going first. None is all, on either side."""
    if None in piercings:
        return [0] * len(resistances)
    to_ignore = sum(filter(None, piercings))
    left: list[int | None] = []
    for resistance in resistances:
        ignored = min(to_ignore, resistance or 0)
        to_ignore -= ignored
        left.append(resistance and resistance - ignored)
    return left


def damage_left(amount: int, resistances: Iterable[int | None]) -> int:
    """Resistances add, apply to each packet and stop at 0. None resists all of it."""
    for resistance in resistances:
        if resistance is None:
            return 0
        if resistance > 0:
            amount -= resistance
    return amount if amount > 0 else 0
