"""Plays every game of a tiny pack in the engine. No two states are ever taken for the same."""

from math import inf
from typing import NamedTuple

from lu_lang.analysis.exploration.stepping.directors import post_lookout
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules import turns
from lu_lang.engine.rules.health import fall
from lu_lang.engine.setup import prepare
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.watcher import Watcher


class Worth(NamedTuple):
    """Of a game from some point on."""

    moves: float
    """The fewest, from the start, in which any play meets the goal."""
    met: float
    drawn: float = 0
    """These two chances are for the play that `lu` describes: it never goes back."""


LOST = Worth(inf, 0)


MOST_TURNS = 600


class TooManyGames(Exception):
    pass


class _Met(Exception):
    pass


class _Pointless(Exception):
    """Nothing that follows could change the answer."""


def _by_lot(weights):
    def join(worths):
        def mean(chances):
            return sum(w * it for w, it in zip(weights, chances, strict=True)) / (sum(weights) or 1)

        moves, met, drawn = zip(*worths, strict=True)
        return Worth(min(moves), mean(met), mean(drawn))

    return join


def _by_choice(allowed):
    def join(worths):
        open_to_it = [it for it, may in zip(worths, allowed, strict=True) if may]
        best = max(open_to_it, key=lambda it: it.met, default=LOST)
        return Worth(min(it.moves for it in worths), best.met, best.drawn)

    return join


class _BossDice(Chance):
    def __init__(self, games):
        self._games = games

    def number(self, sides):
        return 1 + self._games.fork(_by_lot([1] * sides), sides, not self._games.boss_ends_all)


class EveryGame(Chance, Watcher):
    """The goal is to enter a new room that meets `condition`, or else to finish `quest`."""

    last_chance = None
    """A turn on which the game is sure to end, and only a new room can meet the goal."""

    def __init__(self, pack, condition=None, quest=None, boss_ends_all=True, plays_rounds=False):
        self._book, self._quest = Rulebook(pack), quest
        self._test = condition and self._book.condition(condition)
        self.of_boss = _BossDice(self)
        self._turns, self._fewest = 0, inf
        self.boss_ends_all, self._plays_rounds = boss_ends_all, plays_rounds
        self.moves_gear = bool(pack.armours)
        self.acted = set()
        """The names of the cards whose effects have gone off."""

    def worth(self, party=None):
        table = prepare(self._book, party=party).table(self._choose, self, self)
        table.settle_fight = None if self._plays_rounds else self._win
        if self._test:
            post_lookout(table, self._look)
        return self._turn(table, turns.set_up, 0, False, False)

    def _turn(self, start, play, moves, is_drawn, has_strayed):
        later = {}

        def go(script):
            """Past its script, a turn takes the first way at each fork. The others come after."""
            self._turns += 1
            if self._turns > MOST_TURNS:
                raise TooManyGames
            table = self._table = start.copy(self)
            self._script, self._trace = list(reversed(script)), []
            self._moves, self._is_drawn, self._has_strayed = moves, is_drawn, has_strayed
            forks = self._forks = []
            self._has_rearranged = False
            try:
                play(table)
            except _Met:
                worth, self._fewest = Worth(self._moves, 1, 1), min(self._fewest, self._moves)
            except _Pointless:
                worth = Worth(inf, 0, self._is_drawn)
            else:
                worth = after(table, self._is_drawn)
            for passed, (join, count, was_drawn) in reversed(list(enumerate(forks))):
                others = [go((*script, *[0] * passed, at)) for at in range(1, count)]
                worth = join([worth, *others])
                worth = Worth(worth.moves, worth.met, 1) if was_drawn else worth
            return worth

        def after(table, drawn):
            if table.outcome:
                return Worth(inf, 0, drawn)
            trace = tuple(self._trace)
            if trace not in later:
                later[trace] = self._turn(
                    table, turns.play_turn, self._moves, drawn, self._has_strayed
                )
            return later[trace]

        return go(())

    def fork(self, join, count, leaves_a_trace=True, always=False):
        if count == 1 and not always:
            return 0
        if not self._script:
            self._forks.append((join, count, self._is_drawn))
        way = self._script.pop() if self._script else 0
        if leaves_a_trace:
            self._trace.append(way)
        return way

    def _choose(self, table, decision):
        # One change at each stop is enough to stop a card working, or to undo that.
        may_rearrange = self.moves_gear and not self._has_rearranged
        options = [it for it in decision.options if it.verb != "rearrange" or may_rearrange]
        onward = ("exit", "back", "again") if table.passage else ("exit",)
        if decision.kind == "gear":
            options = options[:1] if self._has_rearranged else options[1:]
            join, self._has_rearranged = _by_choice([True] * len(options)), True
        elif decision.kind == "act":
            # The heroes stand next to the monsters, and must win within two rounds.
            options = [it for it in options if it.verb in ("attack", "use", "wait")]
            may_use = self._is_drawn or not self._quest
            join = _by_choice([it.verb != "use" or may_use for it in options])
        elif decision.kind != "explore":
            # Until the draw the party declines what it may, and otherwise takes the first option.
            least = options[-1 if decision.kind == "may" else 0]
            is_free = self._is_drawn or not self._quest
            join = _by_choice([is_free or it is least for it in options])
        elif self._quest and not self._is_drawn:
            join = _by_lot([it.verb in onward for it in options])
        else:
            join = _by_choice([it.verb in (*onward, "use", "rearrange") for it in options])
        action = options[self.fork(join, len(options), always=decision.kind == "explore")]
        # Only the fewest moves are asked of a party that has walked back.
        self._has_strayed |= action.verb in ("back", "again") and not table.passage
        is_move = action.verb in ("exit", "back", "again")
        is_last_walk = action.verb in ("back", "again") and table.turn + 1 == self.last_chance
        if is_last_walk or (self._has_strayed and self._moves + is_move >= self._fewest):
            raise _Pointless
        return action

    def _win(self, table):
        while table.monsters:
            count = len(table.monsters)
            at = self.fork(_by_choice([True] * count), count)
            fall(table, table.monsters[at], table.party)

    def damaged(self, target, amount, resisted, damage_type, source, health):
        by_a_monster = source.holder and source.holder.side != target.side
        if target.is_hero and (self._table.round or by_a_monster):
            target.health = health + amount

    def triggered(self, card, effect):
        self.acted.add(card.card.name)

    def used(self, figure, card, target):
        self.acted.add(card.card.name)

    def escalated(self, what, holder):
        self.acted.add(what)

    def number(self, sides):
        return 1 + self.pick(sides)

    def faces(self, dice):
        return [die.sides[self.pick(die.size)] for die in dice]

    def pick(self, count):
        return self.fork(_by_lot([1] * count), count)

    def shuffle(self, deck, cards):
        pass

    def uncover(self, deck, count, wanted=None):
        pile = deck.pile
        for at in reversed(range(len(pile))):
            if 0 < at < deck.unseen:
                other = self.pick(at + 1)
                pile[at], pile[other] = pile[other], pile[at]
            if wanted(pile[at]) if wanted else len(pile) - at == count:
                return

    def _look(self, context):
        if self._test(context):
            raise _Met

    def boss_rolled(self, boss, appears, why):
        if appears and self.boss_ends_all:
            raise _Pointless

    def entered(self, turn, room, darkness, way, number):
        self._moves += 1

    def quest_changed(self, quest, how, stage):
        if quest.card is self._quest:
            self._is_drawn = True
            if how == "completed":
                raise _Met
