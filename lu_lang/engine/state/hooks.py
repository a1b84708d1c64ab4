"""What a card is compiled into, and what compiled effects are run with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lu_lang.model.base import Declared
from lu_lang.model.items import Armour, Weapon
from lu_lang.rules.builds import fits

if TYPE_CHECKING:
    from lu_lang.engine.state.chance import SymbolDie
    from lu_lang.engine.state.pieces import Figure, Piece
    from lu_lang.engine.state.pools import Part, Settled
    from lu_lang.engine.state.table import Table
    from lu_lang.rules.attack import Face
    from lu_lang.rules.damage import Packet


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
    changes: tuple[tuple[Settled, Context], ...] = ()
    """What triggers have done to the roll."""
    prevented: Sequence[tuple[Piece, int]] = ()
    """How much each card's resistance is worth against this packet."""
    dice: Sequence[SymbolDie] = ()
    """The die behind each of the `pool_faces`."""
    pool_faces: list[Face] = field(init=False)
    """The first of the `faces`, which triggers after the roll can change."""

    def with_amount(self, amount: int) -> Event:
        cause = (self.attacker, self.weapon, self.source, self.packet)
        return Event(*cause, amount, self.faces, self.changes, self.prevented)


NO_EVENT = Event()


class Context:
    """What the words of one effect mean at one moment."""

    __slots__ = ("event", "me", "table", "target", "this")

    def __init__(self, table: Table, this: Piece, target: Piece | None, event: Event) -> None:
        self.table = table
        self.this = this
        self.me = this.holder
        self.target = target
        self.event = event

    def about(self, target: Piece) -> Context:
        context = Context(self.table, self.this, target, self.event)
        context.me = self.me
        return context


Value = Callable[[Context], int]
Run = Callable[[Context], object]
"""Gives False for a `you may` that was declined."""
Select = Callable[[Context], Sequence["Piece"]]
Test = Callable[[Context, Any], bool]


@dataclass(eq=False, slots=True)
class Hook:
    """A trigger, an action, or one step of a standing effect."""

    key: str
    """When it is consulted: `after hit`, `resist`, `move`, `action`..."""
    phrase: Any
    scope: str = "own"
    """`own` concerns its holder, `guard` attacks on it, `wide` any figure, `table` no figure."""
    concerns: Callable[[Piece, Figure], bool] | None = None
    """For a wide hook: whether it can ever apply to a figure with these labels and this side."""
    matches: Test | None = None
    """Whether it applies to this subject now."""
    condition: Value | None = None
    run: Run | None = None
    amount: Value | None = None
    constant: int | None = None
    """Its amount, where that is a plain number. For a stat, only if it always applies."""
    resisted: dict[Packet, bool] = field(default_factory=dict)
    part: Part | None = None
    periods: tuple[str, ...] = ()
    """It runs at most once in each of these."""
    replaces: bool = False
    last_words: bool = False
    """It runs although its card has just left play."""
    # Actions only.
    number: int = 0
    targets: Select | None = None
    picks_target: bool = False
    gamble: Value | None = None
    """A condition with dice, which is rolled only when the action is taken."""


class Builds(dict[tuple[str | None, ...], bool]):
    """Whether parts for these slots fit a card together, as far as anyone has asked."""

    def __init__(self, card: Declared) -> None:
        self._card = card

    def __missing__(self, slots: tuple[str | None, ...]) -> bool:
        found = self[slots] = isinstance(self._card, Weapon | Armour) and fits(self._card, slots)
        return found


@dataclass(eq=False, slots=True)
class Script:
    """A card, compiled."""

    card: Declared
    kind: str
    labels: frozenset[str]
    hooks: list[Hook] = field(default_factory=list)
    wide: list[Hook] = field(default_factory=list)
    of_table: list[Hook] = field(default_factory=list)
    attack: Part | None = None
    values: dict[str, Value] = field(default_factory=dict)
    """Its `health`, `move`, `range`, `win` and `lose`, where it gives them."""
    steps: dict[str, Run] = field(default_factory=dict)
    """Its `hazard`, `success`, `failure` or `escalation`."""
    tests: tuple[Value, ...] = ()
    """A quest's stages."""
    is_trap: bool = False
    traits: tuple[str, ...] = ()
    is_limited: bool = False
    """Only some heroes can use it."""
    always_works: bool = False
    """It is an item that anyone can use, and that needs no wearing or attaching."""
    users: dict[Script, bool] = field(default_factory=dict)
    slot: str | None = None
    fits: Builds = field(init=False)
    deals: str | None = None
    hands: int = 0
    reload: int = 0
    reach: int | None = 1
    """Its range, unless that is a formula in `values`."""
    move: int | None = None
    """Its move, where it gives a plain number."""
    actions: list[Hook] = field(default_factory=list)
    changes_health: bool = False
    is_plain: bool = False
    """Copies of it do nothing that one doesn't: it has only actions, with no limits."""

    def __post_init__(self) -> None:
        self.fits = Builds(self.card)
