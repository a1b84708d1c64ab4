"""The pool of one check: what helps, what hinders, and what the player picks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.state.base_rulebook import BaseRulebook
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Value
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.dice_checks import Mention
from lu_lang.model.formulas import ITEM_KINDS
from lu_lang.model.scenes import Challenge, Detail
from lu_lang.rules.dice_checks import DiceCheckRules, needed_check
from lu_lang.rules.past_limits import dice_in_pool


class DiceSource(NamedTuple):
    """One reason for some dice."""

    label: str
    dice: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return _words(self)


@lru_cache(maxsize=4096)
def _words(source: DiceSource) -> str:
    return f"{source.label} ({', '.join(f'{count:+} {pool}' for pool, count in source.dice)})"


class DiceSources(NamedTuple):
    forced: list[DiceSource]
    fitting: list[DiceSource]
    """The helps that the challenge names."""
    claimable: list[DiceSource]
    """Those that the players must agree on."""


class Mentioned(NamedTuple):
    cards: frozenset[str]
    tags: frozenset[str]

    def takes(self, name: str, labels: Iterable[str]) -> bool:
        return name in self.cards or not self.tags.isdisjoint(labels)


class PoolBuilder:
    def __init__(self, book: BaseRulebook, challenge: Challenge) -> None:
        self.book, self.challenge, self.formulas = book, challenge, Formulas(book)
        self.check = check = needed_check(book.pack, challenge)
        self.rules = DiceCheckRules(book.pack, check)
        self.helps = _mentioned(*check.helped_by, *challenge.helped_by)
        self.hindrances = _mentioned(*check.hindered_by, *challenge.hindered_by)
        self._claims = _mentioned(*check.may_claim)
        self._own = [handful.pool for handful in check.rolls]
        self._counts: dict[tuple[str, str], list[tuple[str, Value]]] = {}

    def sources(self, table: Table, figure: Figure, own: DiceSources) -> DiceSources:
        """The challenge's and its details', with the figure's `own_sources`."""
        context = EffectContext(table, self.piece_for(figure), None, NO_EVENT)
        forced = list(self._brought(self.challenge, context))
        fitting: list[DiceSource] = []
        all_through = table.setup.scene.details if table.setup.scene else ()
        for name in dict.fromkeys((*self.challenge.details, *all_through)):
            for source in self._brought(self.book.pack.named(Detail)[name], context):
                is_help = all(pool in self._own for pool, _ in source.dice)
                (fitting if is_help else forced).append(source)
        return DiceSources(forced + own.forced, own.fitting + fitting, own.claimable)

    def own_sources(self, figure: Figure) -> DiceSources:
        """What comes of its tags and cards."""
        against = self.check.against
        pool, sign = (against[0].pool, 1) if against else (self._own[0], -1)
        hindering = list(_matching(figure, self.hindrances))
        helping = list(_matching(figure, self.helps))
        forced = [DiceSource(label, ((pool, sign * count),)) for _, label, count in hindering]
        fitting = [DiceSource(label, ((self._own[0], count),)) for _, label, count in helping]
        counted = {piece.card.name for piece, _, _ in (*helping, *hindering)}
        claims = dict.fromkeys(
            piece.card.name
            for piece in figure.working()[1:]
            if self._claims.takes(piece.card.name, piece.labels) and piece.card.name not in counted
        )
        return DiceSources(
            forced, fitting, [DiceSource(name, ((self._own[0], 1),)) for name in claims]
        )

    def best(self, table: Table, figure: Figure) -> list[DiceSource]:
        """With every help that fits."""
        forced, fitting, _ = self.sources(table, figure, self.own_sources(figure))
        return fitting + forced

    def pool(self, sources: Iterable[DiceSource]) -> dict[str, int]:
        dice = dict(self.rules.start)
        for source in sources:
            for pool, count in source.dice:
                dice[pool] += count
        return {pool: dice_in_pool(count, pool) for pool, count in dice.items()}

    def piece_for(self, figure: Figure) -> Piece:
        """The challenge as a card in play, on which `self` is the figure who faces it."""
        piece = Piece(self.book.script(self.challenge), self.challenge.name)
        piece.holder = figure
        return piece

    def _brought(self, card: Challenge | Detail, context: EffectContext) -> Iterator[DiceSource]:
        """Dice count only in a check that rolls them."""
        key = (card.keyword, card.name)
        if key not in self._counts:
            adds = (it for it in card.adds if it.pool in self.rules.start)
            self._counts[key] = [(it.pool, self.formulas.amount(it.count)) for it in adds]
        dice = tuple((pool, n) for pool, count in self._counts[key] if (n := count(context)))
        if dice:
            yield DiceSource(card.name, dice)


def _mentioned(*mentions: Mention) -> Mentioned:
    cards, tags = [it.card for it in mentions], [it.tag for it in mentions]
    return Mentioned(frozenset(filter(None, cards)), frozenset(filter(None, tags)))


def _matching(figure: Figure, wanted: Mentioned) -> Iterator[tuple[Piece, str, int]]:
    """A status counts as often as it is stacked. A tag or an item counts once, on however many."""
    if not wanted.cards and not wanted.tags:
        return
    for status in figure.statuses:
        if wanted.takes(status.card.name, status.labels):
            yield status, status.card.name, status.count
    skills: Sequence[str] = getattr(figure.card, "skills", ())
    tags = set(wanted.tags.intersection([*figure.own_labels, *skills]))
    yield from ((figure, tag, 1) for tag in sorted(tags))
    items = set()
    for item in figure.working():
        name = item.card.name
        if item.script.kind in ITEM_KINDS and name not in items:
            items.add(name)
            if name not in wanted.cards and wanted.tags.isdisjoint(item.labels):
                continue
            fresh = sorted(wanted.tags.intersection(item.labels) - tags)
            tags.update(fresh)
            yield from ((item, f"{name}: {tag}", 1) for tag in fresh)
            if name in wanted.cards and not fresh:
                yield item, name, 1
