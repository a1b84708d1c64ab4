"""Holds the shipped game's brackets to their width, and their low ends to play in the engine.

    python -m tests.odds.played_out GAMES [MISSION ...]

The party that gives a low end plays real games, with every card. Its fights are won and its wounds
heal, as a chance ignores health. It is told only of the tiles that it has entered or looked at.
A bracket is that of `lu quests` for the mission or, where that is too wide, for the one quest.
"""

import sys
from collections import Counter
from copy import copy
from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.estimates import LOOK, pack_to_sample
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.anchors import Shuffles
from lu_lang.analysis.exploration.chances.sampled.batches import Batch
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.following import Following
from lu_lang.analysis.exploration.chances.sampled.odds import Sampler
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn, Parties
from lu_lang.analysis.exploration.chances.sampled.sights import Held, Sight
from lu_lang.analysis.exploration.chances.sampled.walks import OtherQuests
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.stepping.directors import words_for
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.api.packs import load
from lu_lang.api.routes import quest_odds
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules import turns
from lu_lang.engine.setup import prepare
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.watcher import Watcher
from tests.engine.settled_fights import win_unhurt

ONE = np.arange(1)
STANDARD_ERRORS = 3.5
"""For a hundred quests at once."""


class Played(NamedTuple):
    low: float
    high: float
    draws: int
    finished: int

    @property
    def is_confirmed(self):
        """Whether the games could be a sample of some chance in the bracket."""
        nearest = min(max(self.finished / self.draws, self.low), self.high)
        spread = sqrt(self.draws * nearest * (1 - nearest))
        return abs(self.finished - nearest * self.draws) <= STANDARD_ERRORS * spread + 1


def played_out(pack, mission, games, samples=LOOK.samples[0], names=None):
    """By quest. The game may have no dice in its effects, and no quest with two rooms."""
    explorer = Explorer(pack)
    quests = [it for it in explorer.quests_of(mission) if not names or it.name in names]
    goals, known = [*map(explorer.finishing, quests)], explorer.games(mission)
    small = pack_to_sample(known, LOOK.hands, goals[0])
    course = Course(known, small, goals, Effort(10**8)).with_sights(12)
    sampler = Sampler(Batch(course, goals, samples))
    chances = [odds.chance for odds in sampler.odds()]
    setup, draws, finished = prepare(Rulebook(pack), mission.name), Counter(), Counter()
    policy = Policy(course, sampler, [quest.name for quest in quests])
    random = Random(mission.name)
    for _ in range(games):
        party = Party(policy, random)
        table = setup.table(party.choose, Chance(random.getrandbits(32)), party)
        table.settle_fight = win_unhurt
        turns.set_up(table)
        while not table.outcome:
            turns.play_turn(table)
            for quest in filter(policy.quests.__contains__, party.new_quests):
                draws[quest] += 1
                finished[quest] += party.finishes(table, quest)
    return {
        quest.name: Played(chance.low, chance.high, draws[quest.name], finished[quest.name])
        for quest, chance in zip(quests, chances, strict=True)
    }


class Policy(Following):
    """One party of the low end, which is told where it is before each choice."""

    def __init__(self, course, sampler, quests):
        random, self.quests = np.random.default_rng(0), quests
        nobody = Drawn(Parties.new(course, 1, 0, random), [], ONE)
        blank = Shuffles(np.zeros((1, 1), int), course, sampler.forecast.anchors)
        super().__init__(
            sampler.forecast, sampler.tasks, blank, nobody, OtherQuests(course), random
        )
        self.cards = {card.name: at for at, card in enumerate(course.treasure.cards)}

    def place(self, table, quest, kinds, move, sight):
        tiles, parties, goal = self.course.tiles, self.parties, self.quests.index(quest.name)
        self.kinds, self.move, self.room = (
            np.array(kinds)[:, None],
            move,
            tiles.room_of[kinds[move]],
        )
        self._shuffles = Shuffles(self.kinds, self.course, self._forecast.anchors)
        parties.darkness[0], parties.marker[0] = table.darkness - tiles.depths[0], table.turn
        parties.task[0], parties.sight[0] = self._tasks.first[goal, 0], sight
        parties.deadline[0] = quest.drawn_on + self._tasks.within[goal]


class Party(Watcher):
    """It keeps step with the course, and takes exits at random until it is given a quest."""

    def __init__(self, policy, random):
        self._policy, self._course, self._random = policy, policy.course, random
        self._kinds = [self._course.tiles.entrance]
        ((_, roots),) = self._course.roots(0).items()
        self._node, self._found, self._ever_found = roots[None], [], ()
        self._quest, self._has_finished, self._others_finished = None, False, 0
        self.new_quests = []

    def finishes(self, table, quest):
        twin = copy(self)
        twin._quest, twin._kinds, twin._found = quest, [*self._kinds], [*self._found]
        twin.new_quests = []
        table = table.copy(twin)
        table.player = twin.choose
        while not table.outcome and any(it.name == quest for it in table.quests):
            turns.play_turn(table)
        return twin._has_finished

    def entered(self, turn, room, darkness, way, number):
        tiles, self.new_quests = self._course.tiles, []
        self._kinds.append(tiles.kind_of(room.card.name))
        self._node = self._course.roots(len(self._kinds) - 1)[tiles.room_of[self._kinds[-1]]][
            self._node
        ]

    def drew(self, deck, card, passed_over):
        if deck == "treasure" and card:
            self._found.append(self._policy.cards[card.name])
            self._ever_found += (card.name,)

    def quest_changed(self, quest, how, stage):
        self.new_quests += [quest.name] * (how == "taken")
        self._has_finished |= how == "completed" and quest.name == self._quest
        self._others_finished += how == "completed"

    def choose(self, table, decision):
        options = decision.options
        if decision.kind != "explore":
            return next((it for it in options if it.verb == "give"), options[0])
        exits = [it for it in options if it.verb == "exit"]
        for hero in table.heroes:
            hero.health = 99
        self._catch_up(table)
        if self._quest is None:
            self._node = next(it for it in self._node.rest_of_turn if isinstance(it, n.Leave))
            return self._random.choice(exits)
        policy, move, (sight, hand) = self._policy, len(self._kinds) - 1, self._sight(table)
        quest = next(it for it in table.quests if it.name == self._quest)
        seen = [self._course.tiles.kind_of(it.name) for it in table.revealed.get("room", [])[:1]]
        policy.place(table, quest, self._kinds + seen, move, sight)
        if isinstance(choice := self._node, n.Choice):
            (way,) = policy.best_ways(choice, ONE)
            self._node = choice.onward[way]
            if way:
                return next(it for it in options if words_for(it) == choice.cues[way][0].answer)
        (door,), looks, (glass,), _ = policy.unseen_doors(self._node, ONE)
        if seen:
            (door,) = policy.seen_doors(self._node, ONE)
        elif looks.any():
            return next(it for it in options if it.verb == "use" and it.card is hand[glass])
        beyond = (
            table.dungeon.darkness_beyond(table.room, turns.way_of(table, it), None) for it in exits
        )
        return exits[[*beyond].index(self._course.tiles.depths[door])]

    def _sight(self, table):
        """Its level, and the cards of its hand."""
        sights, items = self._course.sights, {it.name: it for h in table.heroes for it in h.items}
        glasses = sorted((sights.of_card[self._policy.cards[it]], it) for it in self._ever_found)
        found = {at: items.get(name) for at, name in glasses if at >= 0}
        if lasting := [item for at, item in found.items() if sights.glasses[at].lasts]:
            return sights.count - 1, lasting
        hand = tuple(Held(at, 1) for at, item in found.items() if item)
        gone = tuple(at for at, item in found.items() if not item)
        cards = [found[held.glass] for held in hand]
        return sights.levels.index(Sight(hand, gone)), cards

    def _catch_up(self, table):
        """Takes the ways that the game has taken, as far as the party's next choice."""
        while not isinstance(node := self._node, n.Choice | n.Leave):
            way = 0
            if isinstance(node, n.Find):
                card = max(self._found, key=node.way_of.__getitem__, default=-1)
                self._found, way = [it for it in self._found if it != card], node.way_of[card]
            elif isinstance(node, n.Another):
                way, self._others_finished = int(self._others_finished > 0), 0
            elif isinstance(node, n.Lot):
                darkness = table.darkness - self._course.tiles.depths[0]
                way = np.flatnonzero(node.chances[:, self._kinds[-1], darkness])[0]
            self._node = node.onward[way]
        self._found = []


def main(games, missions):
    pack, rows, widths = load("london-underground"), [], []
    for mission in map(pack.mission, missions) if missions else pack.missions:
        chances = {row.quest: row.prospect.chance for row in quest_odds(pack, mission.name)}
        for quest, played in played_out(pack, mission, games).items():
            chance = chances[quest]
            if chance.width > 0.05:
                chance = quest_odds(pack, mission.name, quest)[0].prospect.chance
            rows.append(played._replace(low=chance.low, high=chance.high))
            widths.append(chance.width)
            faults = " TOO WIDE" * (chance.width > 0.05) + " MISSED" * (not rows[-1].is_confirmed)
            games_text = f"{played.finished} of {played.draws}"
            print(f"{mission.name}, {quest}: {chance.text}, {games_text}{faults}", flush=True)
    draws = sum(it.draws for it in rows)
    low, high = (sum(it[end] * it.draws for it in rows) / draws for end in (0, 1))
    whole = Played(low, high, draws, sum(it.finished for it in rows))
    print(f"{sum(it <= 0.05 for it in widths)} of {len(widths)} are within 5 points.", end=" ")
    print(f"The widest is {100 * max(widths):.1f}.")
    print(f"Of {draws} draws, {whole.finished / draws:.1%} were finished: {low:.1%} to {high:.1%}.")
    return max(widths) <= 0.05 and all(it.is_confirmed for it in (*rows, whole))


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]), sys.argv[2:]))
