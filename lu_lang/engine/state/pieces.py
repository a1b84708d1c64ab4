"""Cards in play, and the figures that hold them."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from lu_lang.engine.state.profiles import Kit, PendingProfile, Profile

if TYPE_CHECKING:
    from lu_lang.engine.state.hooks import Hook, Script
    from lu_lang.engine.state.table import Table

PARTY, MONSTERS = 0, 1
"""The two sides."""


class Piece:
    """One copy of a card in play."""

    __slots__ = (
        "card",
        "counters",
        "from_deck",
        "gone",
        "holder",
        "host",
        "labels",
        "name",
        "parts",
        "script",
        "spent",
        "statuses",
        "uses",
        "wait",
    )

    def __init__(self, script: Script, name: str) -> None:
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
        self.counters: dict[str, int] = {}
        self.statuses: list[Status] = []
        self.parts: list[Piece] = []
        self.spent: dict[tuple[Hook, str], int] = {}
        """The value of `Table.clock` when each limited effect last ran."""

    def __repr__(self) -> str:
        return f"<{self.script.kind} {self.name}>"


class Status(Piece):
    host: Piece
    until = "turn"
    """The `fight`, `turn` or `game` whose end removes it, whatever is left of it."""
    count = 1
    """How many times it is stacked."""
    rounds = 0
    turns = 0
    seen = 0
    """How many activations its bearer had started when a round was last counted."""


class HeldQuest(Piece):
    stage = 0
    is_won = False
    drawn_on = 0
    drawn_at_move = 0
    previous_darkness = 0


class Figure(Piece):
    __slots__ = (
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
        "own_labels",
        "pending",
        "profile",
        "seat",
        "side",
        "stays",
        "worn",
    )
    holder: Figure

    def __init__(self, table: Table, script: Script, name: str, side: int) -> None:
        super().__init__(script, name)
        self.holder = self
        self.side = side
        self.seat = table.next_seat()
        self.appeared_on = table.turn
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
        self.activations = 0
        self.boosts: dict[tuple[Piece, str], int] = {}
        """Changes to its stats, and its weapons', that end with its activation."""
        self.kit: Kit | None = None
        self.profile = self.pending = cast(Profile, PendingProfile(table, self))

    def new_kit(self) -> Kit:
        self.kit = Kit(self)
        return self.kit

    def shared_cards(self) -> list[Piece]:
        """Among them are all of its cards with effects that reach beyond it."""
        return [*(self.kit or self.new_kit()).shared, *self.statuses]

    def working(self) -> list[Piece]:
        """Itself, and those of its cards whose effects hold."""
        return [*(self.kit or self.new_kit()).working, *self.statuses]
