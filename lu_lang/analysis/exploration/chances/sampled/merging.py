"""Merges the trees that one part of a turn has at each Darkness into nodes that hold for all."""

from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.decks import (
    REAL,
    EncounterDeck,
    TileDeck,
    TreasureDeck,
    shares_by_way,
)
from lu_lang.analysis.exploration.chances.sampled.nodes import MET, MISSED, UNFOLLOWED, Node
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping.directors import grouped
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider, Fork, Unfollowed
from lu_lang.analysis.exploration.stepping.parts import Situation
from lu_lang.model.aspects import presence
from lu_lang.model.footprints import When, footprint_of
from lu_lang.model.items import Quest

Depths = Sequence[int]
Split = Sequence[tuple[Depths, p.Results]]
"""How a part goes on, and from which Darkness. No other Darkness can come there."""
GoOn = Callable[[Situation, int, Hashable], Node]
"""What follows a part, given the turn marker and what that part ended with."""
Plan = Callable[[int, GoOn], Node]
"""Makes a part's nodes, given the turn marker. One serves every turn that the part can't tell."""

_AFork = Fork[p.Result | Unfollowed]
_ALL_DOWN = "all heroes down"


class Merger:
    def __init__(
        self,
        small: SmallPack,
        tiles: TileDeck,
        treasure: TreasureDeck,
        encounters: EncounterDeck,
        played: Quest | None,
    ) -> None:
        self._small, self._tiles, self._treasure, self._played = small, tiles, treasure, played
        self._encounters = encounters
        self._unmoved = np.arange(len(tiles.depths))
        self._finds: dict[Hashable, Node] = {}
        self.ranges: list[Array] = []
        """By Darkness and card: whether it matches. Effects can make there be several."""
        self.withheld: set[str] = set()

    def plan(self, split: Split, has_quest: bool = False) -> Plan:
        groups = list(grouped(split, lambda it: self._shape(it[1])).values())
        if len(groups) > 1:
            way = self._by_darkness([(it[0], at) for at, each in enumerate(groups) for it in each])
            return self._lot([way == at for at in range(len(groups))], groups, has_quest)
        results = split[0][1]
        if isinstance(results, Unfollowed):
            return lambda marker, go_on: UNFOLLOWED
        if not has_quest and self._has_happened("taken", results):
            rest = self.plan(split, has_quest=True)
            return lambda marker, go_on: n.Taken([rest(marker, go_on)])
        if isinstance(results, Fork):
            return self._forking([(at, it) for at, it in split if isinstance(it, Fork)], has_quest)
        if self._has_happened("completed", results):
            return lambda marker, go_on: MET
        return self._ending([(at, it) for at, it in split if isinstance(it, p.Result)])

    def _shape(self, results: p.Results) -> Hashable:
        """The same for results that can share a node."""
        if isinstance(results, Unfollowed):
            return None
        taken = self._has_happened("taken", results)
        if isinstance(results, Fork):
            return results.decider, results.branches[0][1][0].question, _of_deck(results), taken
        tested, met = _tested(results), self._has_happened("completed", results)
        return results.situation, results.marker, results.end, tested and tested[1:], taken, met

    def _has_happened(self, what: str, results: _AFork | p.Result) -> bool:
        news = results.after if isinstance(results, Fork) else results.news
        return self._played is not None and p.Happened(what, "quest", self._played.name) in news

    def _by_darkness(self, values: Sequence[tuple[Depths, float]]) -> Array:
        found = np.zeros(len(self._unmoved))
        for depths, value in values:
            found[depths] = value
        return found

    def _moved(self, ends: Sequence[tuple[Depths, int | None]]) -> Array:
        darkness = self._unmoved.copy()
        for depths, end in ends:
            if end is not None:
                darkness[depths] = end - self._tiles.depths[0]
        return darkness

    def _ending(self, split: Sequence[tuple[Depths, p.Result]]) -> Plan:
        situation, _, new_marker, _, end = split[0][1]
        darkness, tested = (
            self._moved([(at, it.darkness) for at, it in split]),
            _tested(split[0][1]),
        )
        when_tested = self._moved(
            [(at, it.darkness) for at, each in split if (it := _tested(each))]
        )
        is_moved = (darkness != self._unmoved).any()

        def build(marker: int, go_on: GoOn) -> Node:
            turns = 0 if new_marker is None else new_marker - marker
            if situation is None:
                assert isinstance(end, p.Over)
                node: Node = UNFOLLOWED if end.reason == _ALL_DOWN else MISSED
            else:
                node = go_on(situation, marker + turns, end)
                node = n.Shift([node], darkness, turns) if turns or is_moved else node
            if tested is None:
                return node
            marker = marker if tested.marker is None else tested.marker
            return n.Test([node], when_tested, marker, tested.readings)

        return build

    def _forking(self, split: Sequence[tuple[Depths, _AFork]], has_quest: bool) -> Plan:
        ways: dict[Cues, list[tuple[Depths, p.Results]]] = {}
        chances: dict[Cues, list[tuple[Depths, float]]] = {}
        for depths, fork in split:
            for chance, cues, branch in fork.branches:
                ways.setdefault(cues, []).append((depths, branch))
                chances.setdefault(cues, []).append((depths, float(chance)))
        if fork.decider is Decider.CHANCE:
            return self._lot(
                [*map(self._by_darkness, chances.values())], [*ways.values()], has_quest
            )
        if isinstance(deck := _of_deck(fork), p.Stirred):
            rest = self.plan(ways.popitem()[1], has_quest)
            return lambda *place: n.Stir([rest(*place)], *deck)
        if deck == "encounter":
            return self._meeting([(at, _offer(it)) for at, it in split], ways, has_quest)
        if deck == "treasure":
            told = {str(cues[0].answer): self.plan(way, has_quest) for cues, way in ways.items()}
            return self._finding([(at, _offer(it)) for at, it in split], told)
        for cues, way in ways.items():
            # Where a way isn't open, the first stands in for it.
            closed = ((at, it) for at, it in split if all(cues != each[1] for each in it.branches))
            way.extend((at, it.branches[0][2]) for at, it in closed)
        plans, is_chosen = [self.plan(it, has_quest) for it in ways.values()], fork.decider
        if len(plans) == 1:
            return plans[0]
        return lambda *place: n.Choice(
            [it(*place) for it in plans], is_chosen is Decider.PARTY, [*ways]
        )

    def _lot(self, chances: Sequence[Array], ways: Sequence[Split], has_quest: bool) -> Plan:
        plans = [self.plan(way, has_quest) for way in ways]
        table = np.repeat(np.array(chances, REAL)[:, None], len(self._tiles.kinds), axis=1)
        return lambda marker, go_on: lot(table, [plan(marker, go_on) for plan in plans])

    def _meeting(
        self,
        offers: Sequence[tuple[Depths, p.Offered]],
        ways: Mapping[Cues, Split],
        has_quest: bool,
    ) -> Plan:
        cards, plans = self._encounters.cards, [self.plan(it, has_quest) for it in ways.values()]
        matches = np.zeros((len(self._unmoved), len(cards)), bool)
        for depths, offer in offers:
            matches[depths] = [card.name in offer.names for card in cards]
        numbers = {cues[0].answer: at for at, cues in enumerate(ways)}
        way_of = np.array([numbers.get(it, 0) for it in (*map(self._small.likeness, cards), ())])
        is_open = np.array(
            [self._by_darkness([(at, 1) for at, _ in it]) > 0 for it in ways.values()]
        )
        is_open[0] |= ~is_open.any(axis=0)
        chances = shares_by_way(matches, way_of, len(ways))[:, None]
        chances = chances.repeat(len(self._tiles.kinds), axis=1)
        return lambda *place: n.Meeting(
            [it(*place) for it in plans], chances, matches, way_of, is_open
        )

    def _finding(self, offers: Sequence[tuple[Depths, p.Offered]], told: dict[str, Plan]) -> Plan:
        """The first way is for any card that doesn't bear."""
        deck, ranges = self._treasure, self._ranges_of(offers)
        withheld = frozenset[str]().union(*(offer.withheld for _, offer in offers))
        self.withheld |= withheld
        optional = frozenset(filter(self._is_optional, withheld))
        names, plans = [frozenset([name]) for name in told], list(told.values())
        if withheld - optional:
            names, plans = [*names, withheld - optional], [*plans, lambda *_: UNFOLLOWED]
        way_of = np.append(sum(deck.named(it) * way for way, it in enumerate(names)), 0)
        is_withheld = np.append(deck.named(optional), False)

        def build(marker: int, go_on: GoOn) -> Node:
            onward = [plan(marker, go_on) for plan in plans]
            key = (ranges, optional, *names[1:], *onward)
            if key not in self._finds:
                self._finds[key] = n.Find(onward, ranges, way_of, is_withheld)
            return self._finds[key]

        return build

    def _ranges_of(self, offers: Sequence[tuple[Depths, p.Offered]]) -> int:
        ranges = self._treasure.printed.copy()
        for depths, offer in offers:
            ranges[depths] = self._treasure.named(offer.names)
        known = (at for at, it in enumerate(self.ranges) if np.array_equal(it, ranges))
        if (at := next(known, len(self.ranges))) == len(self.ranges):
            self.ranges.append(ranges)
        return at

    def _is_optional(self, name: str) -> bool:
        """Whether a party that never uses the card is as one that hasn't found it."""
        card = next(it for it in self._small.told_treasure if it.name == name)
        return presence(card) not in self._small.focus.asked and all(
            effect.when is When.ACTION
            if effect.card is card
            else not footprint_of(phrases, effect.card).reads_any(presence(card))
            for effect, phrases in self._small.bearing.kept
        )


def lot(chances: Array, onward: Sequence[Node]) -> Node:
    """Without the ways that chance never takes."""
    taken = np.flatnonzero(chances.any(axis=(1, 2))).tolist()
    ways = [onward[at] for at in taken]
    return ways[0] if len(set(ways)) == 1 else n.Lot(ways, chances[taken])


def _tested(result: p.Result) -> p.Tested | None:
    return next((it for it in result.news if isinstance(it, p.Tested)), None)


def _offer(fork: _AFork) -> p.Offered:
    offered = fork.after[-1]
    assert isinstance(offered, p.Offered)
    return offered


def _of_deck(fork: _AFork) -> p.Stirred | str | None:
    """What is done to a deck, or the name of the one that is drawn from."""
    if fork.decider is not Decider.DECK:
        return None
    return news if isinstance(news := fork.after[-1], p.Stirred) else _offer(fork).deck
