"""Everything that happens in a game, for whoever wants to know."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lu_lang.engine.state.actions import Action
    from lu_lang.engine.state.chance import SymbolDie
    from lu_lang.engine.state.dungeon import PlacedRoom
    from lu_lang.engine.state.pieces import Figure, Piece
    from lu_lang.model.base import Declared, Phrase
    from lu_lang.rules.attack import Face


class Watcher:
    """Does nothing. Override the events that you want: the rest cost next to nothing."""

    def chose(self, action: Action) -> None: ...

    # Chance

    def rolled(self, dice: Sequence[SymbolDie], faces: Sequence[Face]) -> None: ...

    def rerolled(self, dice: Sequence[SymbolDie], faces: Sequence[Face]) -> None: ...

    def turned(self, die: SymbolDie, old: Face, new: Face) -> None: ...

    def rolled_number(self, sides: int, number: int) -> None: ...

    def picked(self, position: int, count: int) -> None: ...

    def shuffled(self, deck: str, cards: Sequence[Declared]) -> None: ...

    # Exploring

    def started(self, room: PlacedRoom, darkness: int, heroes: Sequence[Figure]) -> None: ...

    def entered(self, turn: int, room: PlacedRoom, darkness: int, way: str, number: int) -> None:
        """`way` is `new`, `again`, `back` or `sent`, and `number` is the exit's."""

    def key_spent(self, key: Piece) -> None: ...

    def found(self, room: PlacedRoom, cards: Sequence[str]) -> None:
        """The party takes what a room `contains`."""

    def exit_changed(self, room: str, at: int, to: str | None, how: str, number: int) -> None:
        """`how` is `open`, `close`, `unlock`, `added` or `changed`."""

    def way_back_changed(self, room: PlacedRoom, is_open: bool) -> None: ...

    def sent(self, to: str | None, darkness: int | None) -> None:
        """The party's next move is settled. With no room, it draws a tile."""

    def boss_chosen(self, boss: Declared) -> None: ...

    def drew(self, deck: str, card: Declared | None, passed_over: int) -> None: ...

    def revealed(self, deck: str, cards: Sequence[Declared | None]) -> None: ...

    def deck_changed(self, deck: str, card: Declared, copies: int) -> None: ...

    def boss_rolled(self, boss: Declared, appears: bool, why: str) -> None:
        """`why` is `roll`, `last turn`, `no tiles`, `called` or `no way on`."""

    def boss_roll_changed(self, by: int, again: bool) -> None: ...

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        """`how` is `taken`, `advanced`, `completed` or `failed`; or, of `stages`, `met`."""

    def quest_counted(self, quest: Piece, times: int, needed: int) -> None: ...

    def ended(self, result: str, reason: str) -> None: ...

    # Fighting

    def appeared(self, figure: Figure, health: int) -> None:
        """A trap has no health."""

    def fight_started(self, monsters: Sequence[Figure]) -> None: ...

    def round_started(self, number: int) -> None: ...

    def activated(self, figure: Figure) -> None: ...

    def moved(self, figure: Figure, hexes: int, how: str) -> None:
        """`how` is `walk`, `jump`, `swap`, `push` or `pull`."""

    def attacked(self, attacker: Figure, source: Piece, target: Figure) -> None: ...

    def redirected(self, old: Figure, new: Figure) -> None: ...

    def kept(self, totals: Sequence[int], kept: int) -> None:
        """Of dice that are rolled twice."""

    def scored(self, score: int, faces: Sequence[Face], per: Sequence[tuple[str, int]]) -> None: ...

    def damaged(
        self,
        target: Figure,
        amount: int,
        resisted: int,
        damage_type: str | None,
        source: Piece,
        health: int,
    ) -> None:
        """`source` is the weapon, card or room, and its `holder` is the figure behind it."""

    def healed(self, figure: Figure, amount: int, health: int) -> None: ...

    def fell(self, figure: Figure, source: Piece) -> None: ...

    def rose(self, figure: Figure, health: int) -> None: ...

    def reloaded(self, figure: Figure, weapon: Piece, still_needed: int) -> None: ...

    def fight_ended(self, result: str) -> None:
        """`result` is `won`, `forfeited` or `fled`."""

    # Checks

    def opened(self, scene: Declared, heroes: Sequence[Figure], text: str | None) -> None: ...

    def challenged(self, figure: Figure, challenge: Declared, text: str | None) -> None: ...

    def pooled(self, dice: str, reasons: Sequence[str]) -> None: ...

    def checked(
        self,
        pools: Sequence[str],
        rolled: Sequence[Sequence[int | Face]],
        left: Sequence[Sequence[int | Face]],
        outcome: str,
    ) -> None:
        """`rolled` and `left` have the dice of each pool, before and after cancelling."""

    def escalated(self, what: str, holder: Piece | None) -> None:
        """A track, or a status that stacks, reaches its limit."""

    # Cards

    def used(self, figure: Figure | None, card: Piece, target: Piece | None) -> None: ...

    def triggered(self, card: Piece, effect: Phrase | Sequence[Phrase]) -> None:
        """`effect` is the trigger, or the steps of a field such as `hazard`."""

    def remembered(self, card: Piece, what: Sequence[Piece | Phrase | str]) -> None:
        """`what` is a figure, dice or a type of damage, or is empty where the card forgets."""

    def gained(self, holder: Piece, card: Piece) -> None:
        """A figure takes an item, or a figure or an item gains a status."""

    def equipped(self, item: Piece, host: Piece) -> None:
        """Armour is put on, or a part is attached."""

    def discarded(self, card: Piece, holder: Piece | None) -> None:
        """An item, a status, a quest or a banished figure leaves play."""

    def changed(self, what: str, holder: Piece | None, value: int) -> None: ...


NOBODY = Watcher()
