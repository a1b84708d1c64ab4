"""A quest's chance over large decks: samples when it is drawn, and brackets what follows.

A party walks at random through each shuffle of the tiles, drawing from a real treasure deck. The
quest itself is left out of that deck. It is as likely to lie in one gap between the cards as in
another, so each draw counts for it with the share of the gaps that it turns over.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.bracket import (
    CONFIDENCE,
    margin,
    shuffled,
    stepped_back,
)
from lu_lang.analysis.exploration.chances.chance import (
    NO_CHANCE,
    Chance,
    DrawnOn,
    Odds,
    between,
)
from lu_lang.analysis.exploration.chances.layers import Array, layers_of
from lu_lang.analysis.exploration.stepping.forks import Decider, Fork
from lu_lang.analysis.exploration.stepping.phases import Offered
from lu_lang.analysis.exploration.stepping.tiles import Interior, TileKind
from lu_lang.analysis.exploration.stepping.turns import End, Leaf, Point, Ready, Tree, Turns, leaves
from lu_lang.rules.exploration import next_darkness, treasure_cards

_STANDARD_ERRORS = 2.8
_WORTH_SHOWING = 0.002


class _Draw(NamedTuple):
    shuffle: int
    gone: int
    weight: float
    interior: Interior
    tree: Tree
    """The rest of that turn."""


def sampled_odds(turns: Turns, shuffles: int, taught: int) -> Odds:
    """The fit learns from `taught` more shuffles. Raises `OutOfEffort`."""
    tiles = turns.tiles
    order = shuffled(np.array(tiles.copies), tiles.size, taught + shuffles)
    walker = _Walker(turns)
    lost = np.zeros(shuffles)
    for shuffle, kinds in enumerate(order[:, taught:].T.tolist()):
        lost[shuffle] = walker.walk(shuffle, [tiles.kinds[at] for at in kinds])
    if not walker.draws:
        return Odds(between(0, 1) if lost.any() else NO_CHANCE._replace(exact=False), 0.0)
    drawn, low, high = _worths(turns, walker.draws, order, taught)
    whole = _ratio(drawn.sum(axis=0) + lost, low.sum(axis=0), high.sum(axis=0) + lost)
    if lost.any():
        return Odds(whole)
    shares = drawn.sum(axis=1) / drawn.sum()
    by_turn = [
        DrawnOn(gone + 1, float(share), _ratio(drawn[gone], low[gone], high[gone]))
        for gone, share in enumerate(shares)
        if share >= _WORTH_SHOWING
    ]
    return Odds(whole, float(drawn.sum() / shuffles), tuple(by_turn))


def _worths(turns: Turns, draws: list[_Draw], order: Array, taught: int) -> Array:
    """By move and shuffle: the chance of the draw, and of finishing too at the least and most."""
    starts: dict[int, dict[Interior, dict[Tree, None]]] = defaultdict(lambda: defaultdict(dict))
    by_block: dict[tuple[int, Interior], list[_Draw]] = defaultdict(list)
    for draw in draws:
        starts[draw.gone][draw.interior][draw.tree] = None
        by_block[draw.gone, draw.interior].append(draw)
    layers = layers_of(turns, starts)
    position = np.array([layers.kinds.index(kind) for kind in turns.tiles.kinds])
    sums = np.zeros((3, len(layers.moves), order.shape[1] - taught))
    for gone, _, nodes in stepped_back(layers, position[order], taught):
        for block, (among, ends) in zip(layers.moves[gone].blocks, nodes, strict=True):
            if here := by_block.get((gone, layers.kinds[block.kinds.start].interior)):
                shuffles, weights = (
                    [it.shuffle for it in here],
                    np.array([it.weight for it in here]),
                )
                cells = [block.starts[it.tree] for it in here], np.searchsorted(among, shuffles)
                worths = (1, ends.honest[cells], ends.foreseeing[cells])
                for total, worth in zip(sums[:, gone], worths, strict=True):
                    np.add.at(total, shuffles, weights * worth)
    return sums


def _ratio(drawn: Array, low: Array, high: Array) -> Chance:
    def end(met: Array, sign: int) -> float:
        ratio = met.sum() / drawn.sum()
        return float(ratio + sign * margin((met - ratio * drawn) / drawn.mean(), _STANDARD_ERRORS))

    return between(end(low, -1), end(high, 1), CONFIDENCE)


class _Pile:
    """The treasure deck without one copy of the quest, and where that copy may lie."""

    def __init__(self, names: list[str], lot: Random) -> None:
        self._lot = lot
        self._cards: list[str] = []
        self._discards = names.copy()
        self.undrawn = 1.0
        """The chance that the copy hasn't been drawn yet."""
        self._reshuffle()

    def _reshuffle(self) -> None:
        self._cards, self._discards = self._discards, []
        self._gap = self.undrawn / (len(self._cards) + 1)

    def draw(self, matching: frozenset[str], quest: str) -> tuple[str | None, float]:
        """The card, and the chance that the quest comes in its place."""
        random, found, gaps, chance = self._lot.random, None, 0, 0.0
        for _again in (False, True):
            cards, gaps = self._cards, 1
            while cards:
                at = int(random() * len(cards))
                card, cards[at] = cards[at], cards[-1]
                cards.pop()
                if card in matching:
                    found = card
                    break
                self._discards.append(card)
                gaps += 1
            if quest in matching:
                chance += gaps * self._gap
                self.undrawn -= gaps * self._gap
            if found:
                break
            self._reshuffle()
        if found == quest:
            chance, self.undrawn = chance + self.undrawn, 0.0
        return found, chance


class _Walker:
    def __init__(self, turns: Turns) -> None:
        assert turns.goal.quest
        self._turns, self._quest, self._lot = turns, turns.goal.quest.name, Random(0)
        dungeon = turns.dungeon
        cards = treasure_cards(dungeon.pack, dungeon.mission)
        self._names = [card.name for card in cards for _ in range(card.copies)]
        self._is_in_deck = self._quest in self._names
        if self._is_in_deck:
            self._names.remove(self._quest)
        self.draws: list[_Draw] = []

    def walk(self, shuffle: int, tiles: Sequence[TileKind]) -> float:
        """Notes each draw of the quest. Gives the chance that is left if it loses track."""
        turns, random = self._turns, self._lot.random
        scale, pile = turns.dungeon.scale.range, _Pile(self._names, self._lot)
        kind, tree = turns.tiles.entrance, turns.start()
        for gone in range(-1, len(tiles)):
            while isinstance(tree, Fork) and pile.undrawn > 0:
                if tree.decider is Decider.DECK and _is_of_treasure(tree.after[-1]):
                    tree = self._draw(tree, pile, _Draw(shuffle, gone, 0, kind.interior, tree))
                elif _is_after_the_draw(tree):
                    break
                elif tree.decider is Decider.CHANCE:
                    tree = _branch_at(tree, random())
                elif len(tree.branches) == 1:
                    tree = tree.branches[0][2]
                else:
                    return pile.undrawn
            if pile.undrawn <= 0:
                break
            if _is_after_the_draw(tree):
                if gone < 0:
                    return pile.undrawn
                self.draws.append(_Draw(shuffle, gone, pile.undrawn, kind.interior, tree))
                break
            if not isinstance(tree, Ready):
                return 0.0 if isinstance(tree, End) else pile.undrawn
            if not kind.exits or gone + 1 == len(tiles):
                break
            number, kind = kind.exits[int(random() * len(kind.exits))], tiles[gone + 1]
            situation, darkness, marker, progress = tree.point
            darkness = next_darkness(darkness, number, kind.shift, scale)
            tree = turns.enter(
                kind.interior, None, Point(situation, darkness, marker + 1, progress)
            )
        return 0.0

    def _draw(self, tree: Fork[Leaf], pile: _Pile, draw: _Draw) -> Tree:
        offered = tree.after[-1]
        assert isinstance(offered, Offered)
        card, chance = pile.draw(offered.names, self._quest if self._is_in_deck else "")
        branches = {cues[0].answer: branch for _, cues, branch in tree.branches}
        if chance and self._quest in branches:
            self.draws.append(draw._replace(weight=chance, tree=branches[self._quest]))
        return branches.get(card, tree.branches[0][2])


def _is_of_treasure(news: Hashable) -> bool:
    return isinstance(news, Offered) and news.deck == "treasure"


def _is_after_the_draw(tree: Tree) -> bool:
    """An effect has given the quest."""
    return all(_has_card(end) for end in leaves(tree))


def _has_card(end: Hashable) -> bool:
    if isinstance(end, Ready):
        return bool(end.point.progress.stage)
    return isinstance(end, End) and bool(end.progress.stage)


def _branch_at(tree: Fork[Leaf], share: float) -> Tree:
    for chance, _, branch in tree.branches:
        share -= float(chance)
        if share < 0:
            return branch
    return tree.branches[-1][2]
