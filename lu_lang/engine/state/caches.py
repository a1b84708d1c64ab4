"""What is worked out from a table's state, and kept until the cards in play change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import (
    Index,
    Kit,
    Profile,
    WideHooks,
    labels_dealt_by,
    shared_in_kit,
)
from lu_lang.model.settings import Settings
from lu_lang.rules.damage import Packet

if TYPE_CHECKING:
    from lu_lang.engine.state.decisions import Prompt
    from lu_lang.engine.state.table import Table


class Caches:
    """A copy of a table starts with empty ones. Each figure holds its own `kit` and `profile`."""

    __slots__ = ("_departed", "_table", "_wide", "pick_ups", "placings", "rules", "table_hooks")

    def __init__(self, table: Table) -> None:
        self._table = table
        self.rules: Settings | None = None
        """What `standing.rules` last gave, for as long as that can't vary."""
        self.table_hooks: Index | None = None
        self.pick_ups = _PickUps()
        self.placings: dict[Piece, Prompt] = {}
        """For the items that can only be carried: who is to? It holds until a hero is gone."""
        self._wide: WideHooks | None = None
        self._departed: list[Figure] = []

    # Filling. A subclass that overrides these can keep nothing.

    def keep_rules(self, settings: Settings) -> None:
        self.rules = settings

    def keep_placing(self, item: Piece, prompt: Prompt) -> None:
        self.placings[item] = prompt

    def kit_of(self, figure: Figure) -> Kit:
        figure.kit = figure.kit or Kit(figure)
        return figure.kit

    def profile_of(self, figure: Figure) -> Profile:
        if figure.profile is figure.pending:
            figure.profile = Profile(self, figure)
        return figure.profile

    def wide_hooks(self) -> WideHooks:
        if self._wide is None:
            self._wide = WideHooks(self._shared_cards())
        return self._wide

    def index_table_hooks(self) -> Index:
        # The empty key keeps a finished index true, even where no card has such an effect.
        index: Index = {"": []}
        for piece in self._shared_cards():
            for hook in piece.script.of_table:
                index.setdefault(hook.key, []).append((piece, hook))
        self.table_hooks = index
        return index

    def packet_from(self, source: Piece) -> Packet:
        table = self._table
        labels = labels_dealt_by(source)
        return table.book.packet(source.script.deals, "attacks", labels, table.settings)

    def _shared_cards(self) -> list[Piece]:
        """The cards whose effects may reach beyond one figure, in the order of their triggers."""
        table = self._table
        found: list[Piece] = []
        for figure in table.sides[0] + table.sides[1]:
            found += figure.kit.shared if figure.kit else shared_in_kit(figure)
            found += figure.statuses
        return found + table.table_cards()

    # Emptying

    def settings_changed(self) -> None:
        self.rules = None
        self._forget_profiles()

    def stats_boosted(self, figure: Figure) -> None:
        figure.kit, figure.profile = None, figure.pending

    def items_changed(self, figure: Figure, pieces: Sequence[Piece]) -> None:
        """`cards_changed`, for a figure's items or what is on them."""
        figure.kit, figure.profile = None, figure.pending
        if pieces:
            self.cards_changed(pieces)

    def items_gained(self, figure: Figure, items: Iterable[Piece], pieces: Sequence[Piece]) -> None:
        """The same, but quicker, when it only has more."""
        if figure.kit:
            figure.kit.add(items)
        figure.profile = figure.pending
        if pieces:
            self.cards_changed(pieces)

    def figure_left(self, figure: Figure) -> None:
        if figure.is_hero:
            self.placings.clear()
        self._departed.append(figure)

    def fight_ended(self) -> None:
        """Lets go of what was kept for those who left. The garbage collector would take longer."""
        for figure in self._departed:
            figure.kit, figure.profile = None, figure.pending
        self._departed.clear()

    def cards_changed(self, pieces: Iterable[Piece], figure: Figure | None = None) -> None:
        """Call when these cards start or stop working, for the table or for a figure."""
        for piece in pieces:
            script = piece.script
            if script.changes_health:
                self._table.health_may_change = True
            if not script.is_shared:
                continue
            if script.of_table:
                self.table_hooks = None
            if script.changes_rules:
                self.settings_changed()
            elif script.wide:
                self._forget_profiles()
        if figure:
            bare = None if figure.statuses or figure.kit is None else figure.kit.bare
            figure.profile = bare if bare and bare.wide is self._wide else figure.pending

    def _forget_profiles(self) -> None:
        if self._wide is not None:
            self._wide = None
            for figure in self._table.figures:
                figure.profile = figure.pending


class _PickUps(dict[Piece, Action]):
    """The action of picking each item up, made once."""

    def __missing__(self, item: Piece) -> Action:
        action = self[item] = action_of(("take", item, item, 0, ""))
        return action
