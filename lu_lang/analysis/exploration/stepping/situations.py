"""Tells when two tables of the small pack are the same, whatever their Darkness and turn."""

from collections.abc import Hashable, Iterable
from typing import cast

from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.analysis.exploration.stepping.directors import ForgetfulDeck, Likeness
from lu_lang.engine.state.decks import Deck
from lu_lang.engine.state.pieces import Figure, HeldQuest, HeldStatus, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.fields import phrases
from lu_lang.model.items import Quest
from lu_lang.model.settings import Settings
from lu_lang.model.values import DeckCard
from lu_lang.model.variables import variables_in

_SETTINGS = tuple(Settings.model_fields)


class TableKeys:
    """A test holds this to every field of a table, so that a new one can't be forgotten."""

    def __init__(self, small: SmallPack, likeness: Likeness) -> None:
        self._tells, self._likeness = small.bearing.tells, likeness
        self._numbers: dict[Hashable, int] = {}
        self._remember_darkness = {
            (quest.name, stage)
            for quest in filter(self._tells, small.dungeon.pack.quests)
            for stage in _stages_that_look_back(quest)
        }

    @property
    def remembers_darkness(self) -> bool:
        return bool(self._remember_darkness)

    def of(self, table: Table) -> Hashable:
        settings = table.settings
        return (
            table.setup,
            settings is table.setup.mission or tuple([settings.__dict__[it] for it in _SETTINGS]),
            tuple(table.tracks.values()),
            (table.boss_roll, table.lasting_boss_roll, table.has_forfeited),
            id(table.room.card),
            *[self._piece(table, it) for it in (table.room, table.party, *table.rule_cards)],
            tuple([self._quest(table, it) for it in table.quests if self._tells(it.card)]),
            tuple([self._figure(table, figure) for figure in table.figures]),
            *map(self._deck, table.decks.values()),
        )

    def _piece(self, table: Table, piece: Piece) -> Hashable:
        own = piece.uses, piece.gone, piece.memory.figure
        if not (piece.spent or piece.counters or piece.statuses or piece.parts):
            return own
        clock = table.clock
        on_it = (
            frozenset([key for key, when in piece.spent.items() if when == clock[key[1]]]),
            frozenset([counter for counter in piece.counters.items() if counter[1]]),
            tuple([self._status(table, status) for status in piece.statuses]),
            tuple([self._item(table, it) for it in piece.parts if self._tells(it.card)]),
        )
        return (own, on_it) if any(on_it) else own

    def _status(self, table: Table, status: HeldStatus) -> Hashable:
        lasts = (status.until, status.count, status.rounds, status.turns)
        return status.name, lasts, self._piece(table, status)

    def _item(self, table: Table, item: Piece) -> Hashable:
        return item.card.name, item.host is None, self._piece(table, item)

    def _quest(self, table: Table, quest: HeldQuest) -> Hashable:
        return (
            quest.name,
            (quest.stage, quest.tally),
            quest.drawn_at_move == table.clock["turn"],
            cast(Quest, quest.card).within and quest.drawn_on,
            (quest.name, quest.stage) in self._remember_darkness and quest.previous_darkness,
            self._piece(table, quest),
        )

    def _figure(self, table: Table, figure: Figure) -> Hashable:
        items = [it for it in figure.items if self._tells(it.card)]
        return (
            figure.card.name,
            (figure.side, figure.stays, figure.from_deck, figure.labels),
            (figure.health, figure.base_health, figure.down),
            tuple([(self._item(table, it), it is figure.worn) for it in items]),
            self._piece(table, figure),
        )

    def _deck(self, deck: Deck) -> Hashable:
        if isinstance(deck, ForgetfulDeck):
            return tuple(sorted(deck.drawn))
        unseen, seen = deck.pile[: deck.unseen], deck.pile[deck.unseen :]
        return self._sorted(unseen), tuple(map(self._likeness, seen)), self._sorted(deck.discards)

    def _sorted(self, cards: Iterable[DeckCard]) -> tuple[int, ...]:
        numbers, likeness = self._numbers, self._likeness
        return tuple(sorted([numbers.setdefault(likeness(it), len(numbers)) for it in cards]))


def _stages_that_look_back(quest: Quest) -> list[int]:
    """Those during which anything of the card reads the previous Darkness."""
    others = changed(quest, stages=(), find=())
    return [
        at
        for at, stage in enumerate(quest.stages or quest.find or [None])
        if "previous darkness" in variables_in(phrases((stage, others)))
    ]
