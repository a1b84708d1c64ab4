"""What compiled effects are run with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.pools import SettledPart
from lu_lang.model.formulas import REMEMBERED
from lu_lang.rules.attack import Face, Roll
from lu_lang.rules.damage import Packet

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table


@dataclass(slots=True, eq=False)
class Event:
    """The attack, the damage or the healing in hand."""

    attacker: Figure | None = None
    weapon: Piece | None = None
    source: Piece | None = None
    """The card that makes the attack or deals the damage."""
    packet: Packet | None = None
    amount: int = 0
    faces: Sequence[Face] = ()
    changes: tuple[tuple[SettledPart, EffectContext], ...] = ()
    """What triggers have done to the roll."""
    prevented: Sequence[tuple[Piece, int]] = ()
    """How much each card's resistance is worth against this packet."""
    roll: Roll | None = None
    """The dice behind the damage."""
    taker: Figure | None = None
    """The figure that it has been redirected to."""
    dice: Sequence[SymbolDie] = ()
    """The die behind each of the `pool_faces`."""
    pool_faces: list[Face] = field(init=False)
    """The first of the `faces`, which triggers after the roll can change."""
    numbers: list[int] = field(init=False)
    """What the roll's number dice show, if it has any."""

    def with_amount(self, amount: int) -> Event:
        cause = (self.attacker, self.weapon, self.source, self.packet)
        return Event(*cause, amount, self.faces, self.changes, self.prevented, self.roll)


NO_EVENT = Event()


class EffectContext:
    """What the words of one effect mean at one moment."""

    __slots__ = ("event", "me", "table", "target", "this")

    def __init__(self, table: Table, this: Piece, target: Piece | None, event: Event) -> None:
        self.table = table
        self.this = this
        self.me = this.holder
        self.target = target
        self.event = event

    def about(self, target: Piece) -> EffectContext:
        context = EffectContext(self.table, self.this, target, self.event)
        context.me = self.me
        return context

    def damage_type(self, written: str | None) -> str | None:
        return self.this.memory.damage_type if written == REMEMBERED else written


Value = Callable[[EffectContext], int]
Run = Callable[[EffectContext], object]
"""Gives False for a `you may` that was declined."""
Select = Callable[[EffectContext], Sequence[Piece]]
Test = Callable[[EffectContext, Any], bool]
