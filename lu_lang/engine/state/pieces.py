"""Cards in play, and the figures that hold them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, TypeVarTuple, cast

from lu_lang.engine.state.profiles import Kit, PendingProfile, Profile, ProfileKeeper, shared_in_kit

if TYPE_CHECKING:
    from lu_lang.engine.state.hooks import Script
    from lu_lang.model.formulas import Expression

P = TypeVar("P", bound="Piece")
Arguments = TypeVarTuple("Arguments")

PARTY, MONSTERS = 0, 1
"""The two sides."""

_NOTHING: Mapping[Any, int] = {}
"""Shared by the many pieces that have no counters or limits, which keeps copies quick."""

_new = object.__new__

SpentKey = tuple[int, str, int | None]
"""A hook's serial, the period in which it runs once, and any target for which that counts."""


class CardMemory(NamedTuple):
    """What a card remembers."""

    figure: int | None = None
    """Its id, so that copies of the table can share this."""
    dice: Expression | None = None
    damage_type: str | None = None


NO_MEMORY = CardMemory()


class Piece:
    """One copy of a card in play."""

    __slots__ = (
        "card",
        "counters",
        "from_deck",
        "gone",
        "holder",
        "host",
        "id",
        "labels",
        "memory",
        "name",
        "parts",
        "script",
        "spent",
        "statuses",
        "uses",
        "wait",
    )

    def __init__(self, script: Script, name: str) -> None:
        self.id = 0
        """The same in every copy of a game. 0 for a card that is there only while it acts."""
        self.script = script
        self.card = script.card
        self.name = name
        """The card's name, with a number where the game has several."""
        self.holder: Figure | None = None
        """The figure that `self` means. A figure holds itself."""
        self.host: Piece | None = None
        """What an attachment or a status is on."""
        self.gone = False
        self.from_deck = False
        self.uses: int | None = None
        self.wait = 0
        """The actions that a weapon still needs before it is loaded."""
        self.labels = script.labels
        self.counters: Mapping[str, int] = _NOTHING
        self.statuses: tuple[HeldStatus, ...] = ()
        self.parts: tuple[Piece, ...] = ()
        self.memory = NO_MEMORY
        self.spent: Mapping[SpentKey, int] = _NOTHING
        """The value of `Table.clock` when each limited effect, by its serial, last ran.

        It is replaced and never changed, so copies share it.
        """

    def copy_from(self, other: Self, twins: Twins) -> None:
        self.id, self.script, self.card = other.id, other.script, other.card
        self.name, self.labels, self.gone = other.name, other.labels, other.gone
        self.from_deck, self.uses, self.wait = other.from_deck, other.uses, other.wait
        self.holder = other.holder and twins[other.holder]
        self.host = other.host and twins[other.host]
        self.spent, self.memory = other.spent, other.memory
        self.counters = dict(other.counters) if other.counters else _NOTHING
        self.statuses = other.statuses and tuple(map(twins.__getitem__, other.statuses))
        self.parts = other.parts and tuple(map(twins.__getitem__, other.parts))

    def detached(self) -> Self:
        """Its names and numbers, and its holder's and host's, with no effects and no table."""
        twin = _new(type(self))
        for kind in type(self).__mro__[:-1]:
            for name in vars(kind)["__slots__"]:
                if isinstance(value := getattr(self, name), int | str | frozenset | None):
                    setattr(twin, name, value)
        twin.card, twin.counters = self.card, dict(self.counters)
        twin.script = type(self.script)(self.card, self.script.kind, self.script.labels)
        twin.host = self.host and self.host.detached()
        holder = self.holder
        twin.holder = cast(Figure, twin) if holder is self else holder and holder.detached()
        return twin

    def own_counters(self) -> dict[str, int]:
        """For changing them."""
        if self.counters is _NOTHING:
            self.counters = {}
        return cast(dict[str, int], self.counters)

    def __repr__(self) -> str:
        return f"<{self.script.kind} {self.name}>"


class HeldStatus(Piece):
    __slots__ = ("count", "rounds", "seen", "turns", "until")
    host: Piece

    def __init__(self, script: Script, bearer: Piece) -> None:
        Piece.__init__(self, script, script.card.name)
        self.host, self.holder = bearer, bearer.holder
        self.until = "turn"
        """The `fight`, `turn` or `game` whose end removes it, or `turns` if it counts them."""
        self.count = 1
        """How many times it is stacked."""
        self.rounds = self.turns = 0
        self.seen = 0
        """How many activations its bearer had started when a round was last counted."""

    def copy_from(self, other: Self, twins: Twins) -> None:
        super().copy_from(other, twins)
        self.until, self.count, self.seen = other.until, other.count, other.seen
        self.rounds, self.turns = other.rounds, other.turns


class HeldQuest(Piece):
    __slots__ = ("drawn_at_move", "drawn_on", "is_won", "previous_darkness", "stage", "tally")

    def __init__(self, script: Script, name: str) -> None:
        super().__init__(script, name)
        self.stage = self.drawn_on = self.drawn_at_move = self.previous_darkness = 0
        self.is_won = False
        self.tally = 0
        """How often it has advanced toward a stage that takes several times."""

    def copy_from(self, other: Self, twins: Twins) -> None:
        super().copy_from(other, twins)
        self.stage, self.is_won, self.drawn_on = other.stage, other.is_won, other.drawn_on
        self.tally = other.tally
        self.drawn_at_move, self.previous_darkness = other.drawn_at_move, other.previous_darkness


class Figure(Piece):
    __slots__ = (
        "actions_taken",
        "activations",
        "appeared_on",
        "base_health",
        "boosts",
        "down",
        "has_moved",
        "health",
        "hex",
        "in_hand",
        "is_boss",
        "is_hero",
        "items",
        "kit",
        "lender",
        "moved_in",
        "own_labels",
        "pending",
        "profile",
        "seat",
        "side",
        "stays",
        "worn",
    )
    holder: Figure

    def __init__(self, script: Script, name: str, side: int, keeper: ProfileKeeper) -> None:
        Piece.__init__(self, script, name)
        self.holder = self
        self.side = side
        self.seat = self.appeared_on = 0
        self.is_hero = script.kind == "hero"
        self.is_boss = script.kind == "boss"
        self.hex = -1
        """Its index on the `Board`. A figure that is gone remembers where it was."""
        self.health = 0
        self.base_health: int | None = None
        """Its full health before standing effects, unless that is the usual for a hero."""
        self.down = False
        self.own_labels = self.labels
        self.items: list[Piece] = []
        """All that it carries, attached or not, in the order gained."""
        self.worn: Piece | None = None
        self.in_hand: list[Piece] = []
        self.lender: Figure | None = None
        """The figure whose weapon it was summoned with."""
        self.stays = False
        """It was summoned for good."""
        self.has_moved = False
        """It has used up its activation's move."""
        self.moved_in = -1
        """The round, by `Table.clock`, in which it last walked or jumped."""
        self.actions_taken = 0
        """By a hero, in its latest activation."""
        self.activations = 0
        self.boosts: dict[tuple[Piece, str], int] = {}
        """Changes to its stats, and its weapons', that end with its activation."""
        self.forget(keeper)

    def forget(self, keeper: ProfileKeeper) -> None:
        """Empties its share of the table's caches, which it holds itself for speed."""
        self.kit: Kit | None = None
        self.profile = self.pending = cast(Profile, PendingProfile(keeper, self))

    def copy_from(self, other: Self, twins: Twins) -> None:
        Piece.copy_from(self, other, twins)
        self.side, self.seat, self.appeared_on = other.side, other.seat, other.appeared_on
        self.is_hero, self.is_boss, self.stays = other.is_hero, other.is_boss, other.stays
        self.hex, self.health, self.base_health = other.hex, other.health, other.base_health
        self.down, self.own_labels, self.has_moved = other.down, other.own_labels, other.has_moved
        self.moved_in = other.moved_in
        self.actions_taken, self.activations = other.actions_taken, other.activations
        self.items, self.in_hand = twins.add_all(other.items), twins.of(other.in_hand)
        self.worn, self.lender = twins[other.worn], twins[other.lender]
        self.boosts = {}
        for (piece, stat), by in other.boosts.items():
            self.boosts[twins[piece], stat] = by
        self.forget(twins.keeper)

    def shared_cards(self) -> list[Piece]:
        """Among them are all of its cards with effects that reach beyond it."""
        return [*(self.kit.shared if self.kit else shared_in_kit(self)), *self.statuses]

    def working(self) -> list[Piece]:
        """Itself, and those of its cards whose effects hold."""
        return [*(self.kit or Kit(self)).working, *self.statuses]


class PieceMaker:
    """Gives pieces their ids.

    A game that goes back and plays on again gets the very objects that it had before, so the
    pieces that a bot or a watcher holds stay true.
    """

    __slots__ = ("count", "made", "spares")

    def __init__(self) -> None:
        self.count = 0
        self.made: list[Any] | None = None
        """Kept only for a table that may go back."""
        self.spares: dict[int, Any] = {}
        """By id, the pieces from before the game went back."""

    def make(self, kind: Callable[[*Arguments], P], *args: *Arguments) -> P:
        self.count += 1
        piece: P
        if self.spares and self.count in self.spares:
            piece = self.spares[self.count]
            type(piece).__init__(piece, *args)
        else:
            piece = kind(*args)
        piece.id = self.count
        if self.made is not None:
            self.made.append(piece)
        return piece

    def take_back(self) -> None:
        if self.made:
            self.spares.update({it.id: it for it in self.made if it and it.id})


class Twins(dict[Any, Any]):
    """For each piece of a table, its like in a copy, made when it is first asked for."""

    __slots__ = ("_spares", "keeper")

    def __init__(self, maker: PieceMaker, keeper: ProfileKeeper) -> None:
        self[None] = None
        self._spares, self.keeper = maker.spares, keeper

    def __missing__(self, piece: Piece) -> Piece:
        twin: Piece
        twin = self[piece] = self._spares.get(piece.id) or _new(type(piece))
        twin.copy_from(piece, self)
        return twin

    def add_all(self, pieces: list[P]) -> list[P]:
        """As `of`, for a long list. All are made before any is filled in, so none recurses far."""
        twins: list[P] = []
        new, spares = [], self._spares
        for piece in pieces:
            twin = self.get(piece)
            if twin is None:
                twin = self[piece] = (spares and spares.get(piece.id)) or _new(type(piece))
                new.append((twin, piece))
            twins.append(twin)
        for twin, piece in new:
            twin.copy_from(piece, self)
        return twins

    def of(self, pieces: list[P]) -> list[P]:
        return [*map(self.__getitem__, pieces)]
