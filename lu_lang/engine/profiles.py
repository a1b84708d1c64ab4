"""The effects that bear on one figure, indexed once and kept until its cards change."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from lu_lang.model.figures import Hero
from lu_lang.model.items import Item, Weapon
from lu_lang.rules.damage import Packet, resists
from lu_lang.rules.gear import can_use

if TYPE_CHECKING:
    from lu_lang.engine.hooks import Hook
    from lu_lang.engine.pieces import Figure, Piece
    from lu_lang.engine.pools import Part
    from lu_lang.engine.table import Table

Hooks = list[tuple["Piece", "Hook"]]


class Arm:
    """One way for a figure to attack: a weapon, a status, or its own `attack`."""

    __slots__ = ("grip", "modifiers", "packet", "part", "source", "weapon")

    def __init__(self, source: Piece, part: Part, packet: Packet, modifiers: Hooks) -> None:
        self.source, self.part, self.packet, self.modifiers = source, part, packet, modifiers
        self.weapon = source if source.script.kind == "weapon" else None
        self.grip = self.weapon and (self.weapon.host or self.weapon)
        """What must be in hand: the weapon, or the one that it is fixed to."""


class Profile:
    """Each attribute is worked out when it is first read. `Table.changed` makes a new profile."""

    working: list[Piece]
    """The figure, and those of its cards whose effects hold."""
    hooks: dict[str, Hooks]
    guards: dict[str, Hooks]
    """Triggers on attacks against it."""
    arms: list[Arm]

    def __init__(self, table: Table, figure: Figure) -> None:
        self._table, self._figure = table, figure
        self.resistances: dict[Packet, Hooks] = {}
        self.notes: dict[object, float] = {}
        """For a bot to keep what it has worked out about the figure."""

    def __getattr__(self, name: str) -> Any:
        if name == "working":
            self.working = list(_working(self._figure))
        elif name in ("hooks", "guards"):
            self._index()
        elif name == "arms":
            self.arms = [self.arm_of(source) for source in self._sources()]
        else:
            raise AttributeError(name)
        return self.__dict__[name]

    def _index(self) -> None:
        figure = self._figure
        hooks: dict[str, Hooks] = {}
        guards: dict[str, Hooks] = {}
        for piece in self.working:
            for hook in piece.script.hooks:
                index = guards if hook.scope == "guard" else hooks
                index.setdefault(hook.key, []).append((piece, hook))
        for entry in self._table.wide_hooks():
            piece, hook = entry
            if hook.concerns is None or hook.concerns(piece, figure):
                hooks.setdefault(hook.key, []).append(entry)
        self.hooks, self.guards = hooks, guards

    def _sources(self) -> list[Piece]:
        figure = self._figure
        forms: list[Piece] = [status for status in figure.statuses if status.script.attack]
        if forms:
            return forms[-1:]
        sources = [piece for piece in self.working if piece.script.attack and piece.holder]
        sources = [piece for piece in sources if piece.script.kind != "status"]
        return [piece for piece in sources if piece is not figure] if figure.lender else sources

    def arm_of(self, source: Piece) -> Arm:
        assert source.script.attack
        deals = cast(Weapon, source.card).deals
        packet = self._table.book.packet(deals, "attacks", labels_dealt_by(source), self._table)
        return Arm(source, source.script.attack, packet, self.modifiers_for(source))

    def modifiers_for(self, weapon: Piece | None) -> Hooks:
        """The standing changes to the dice, leaving out those of other weapons."""
        return [
            entry
            for entry in self.hooks.get("dice", ())
            if (owner := weapon_of(entry[0])) is None or owner is weapon
        ]

    def resistance_to(self, packet: Packet) -> Hooks:
        found = self.resistances.get(packet)
        if found is None:
            found = self.resistances[packet] = [
                entry for entry in self.hooks.get("resist", ()) if resists(entry[1].phrase, packet)
            ]
        return found


def _working(figure: Figure) -> Iterator[Piece]:
    yield figure
    for item in figure.items:
        if works(item):
            yield item
            yield from item.statuses
    yield from figure.statuses


def works(item: Piece) -> bool:
    """Whether an item's effects hold where it is now."""
    holder, kind = item.holder, item.script.kind
    if holder is None or (item.script.is_limited and not may_use(holder, item)):
        return False
    if kind == "armour":
        return holder.worn is item
    if is_part(item):
        return item.host is not None and works(item.host)
    return True


def may_use(figure: Figure, item: Piece) -> bool:
    return not figure.is_hero or can_use(cast(Hero, figure.card), cast(Item, item.card))


def is_part(item: Piece) -> bool:
    kind = item.script.kind
    return kind == "attachment" or (kind == "weapon" and cast(Weapon, item.card).slot is not None)


def weapon_of(piece: Piece | None) -> Piece | None:
    """The piece itself if it is a weapon, or else the weapon that it is on."""
    while piece and piece.script.kind != "weapon":
        piece = piece.host
    return piece


def labels_dealt_by(source: Piece) -> frozenset[str]:
    """A figure's blows aren't made of its armour."""
    holder = source.holder
    return holder.own_labels if holder is source else source.labels
