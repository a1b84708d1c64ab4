"""What a card is compiled into. This is the one seam between the effects and the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from lu_lang.model.base import Declared
from lu_lang.model.items import Armour, Weapon
from lu_lang.model.steps import Step
from lu_lang.rules.builds import fits
from lu_lang.rules.damage import Packet

if TYPE_CHECKING:
    from lu_lang.engine.state.pieces import Figure, Piece
    from lu_lang.engine.state.pools import RollPart

T = TypeVar("T")
Compiled = Callable[[Any], T]
"""A part of an effect. It takes an `EffectContext`, of which a card in play knows nothing."""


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
    matches: Callable[[Any, Any], bool] | None = None
    """Whether it applies to this subject now."""
    condition: Compiled[int] | None = None
    run: Compiled[object] | None = None
    amount: Compiled[int] | None = None
    constant: int | None = None
    """Its amount, where that is a plain number. For a stat, only if it always applies."""
    resisted: dict[Packet, bool] = field(default_factory=dict)
    part: RollPart | None = None
    periods: tuple[str, ...] = ()
    """It runs at most once in each of these."""
    serial: int = 0
    """Tells it from the other hooks of its card."""
    replaces: bool = False
    is_alone: bool = False
    """It doesn't start while it is under way."""
    is_told: bool = True
    """A watcher hears of it. The triggers behind a quest's stages are on no card."""
    last_words: bool = False
    """It runs although its card has just left play."""
    # Actions only.
    number: int = 0
    targets: Compiled[Sequence[Piece]] | None = None
    picks_target: bool = False
    gamble: Compiled[int] | None = None
    """A condition with dice, which is rolled only when the action is taken."""


class SlotFits(dict[tuple[str | None, ...], bool]):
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
    is_shared: bool = False
    """It has hooks of either of those two sorts, which reach beyond one figure."""
    attack: RollPart | None = None
    values: dict[str, Compiled[int]] = field(default_factory=dict)
    """Its `health`, `move`, `range`, `win` and `lose`, where it gives them."""
    steps: dict[str, Compiled[Any]] = field(default_factory=dict)
    """Its fields that hold steps, such as `hazard` or `success`, each as a `Plan`."""
    written: dict[str, Sequence[Step]] = field(default_factory=dict)
    """The same as they are written, for the log."""
    tests: tuple[Compiled[int], ...] = ()
    """A quest's stages."""
    is_trap: bool = False
    traits: tuple[str, ...] = ()
    is_limited: bool = False
    """Only some heroes can use it."""
    always_works: bool = False
    """It is an item that anyone can use, and that needs no wearing or attaching."""
    users: dict[Script, bool] = field(default_factory=dict)
    slot: str | None = None
    is_part: bool = False
    """It has a `slot`."""
    fits: SlotFits = field(init=False)
    deals: str | None = None
    hands: int = 0
    reload: int = 0
    reach: int | None = 1
    """Its range, unless that is a formula in `values`."""
    move: int | None = None
    """Its move, where it gives a plain number."""
    actions: list[Hook] = field(default_factory=list)
    changes_health: bool = False
    changes_rules: bool = False
    is_plain: bool = False
    """Copies of it do nothing that one doesn't: it has only actions, with no limits."""

    def __post_init__(self) -> None:
        self.fits = SlotFits(self.card)
