"""Plays the whole game in the engine, with stacked decks and loaded dice, to meet a goal.

Only this makes a verdict "possible". It follows a route that a search proposes or, with none,
improvises. What the route leaves open is settled gently at first, and then by lot.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from random import Random
from typing import cast

from lu_lang import limits, progress
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.goals import DrawingNothing, Goal
from lu_lang.analysis.exploration.stepping.directors import (
    AT_A_STOP,
    BOSS_COMES,
    GETS,
    IN_THE_FIGHT,
    Director,
    bring_up,
    grouped,
    words_for,
)
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider
from lu_lang.analysis.exploration.stepping.turns import PARTY
from lu_lang.analysis.exploration.witnesses.improvising import Improviser
from lu_lang.analysis.exploration.witnesses.loaded_dice import LoadedDice, dice_for
from lu_lang.analysis.exploration.witnesses.routes import Played, Route, Way
from lu_lang.analysis.exploration.witnesses.scribe import Met, Scribe
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.health import fall
from lu_lang.engine.setup import Setup, starting_decks
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance, FaceDown
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.table import Table
from lu_lang.model.figures import Encounter, Hero
from lu_lang.model.items import Quest
from lu_lang.model.values import DeckCard

_MOST_ROUNDS_UNTIL_TRYING = 6


class Astray(Exception):
    """The game has gone where the route doesn't."""


class Playthroughs:
    """Of one pack."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._setups: dict[tuple[str, tuple[str, ...]], Setup] = {}

    def follow(self, route: Route, tries: int) -> Played | None:
        small, goal = route.turns.small, route.turns.goal
        wanted = cast(tuple[str, ...], dict(route.opening)[PARTY])
        telling = [name for name in wanted if name in small.telling_heroes]
        fewest = max(small.dungeon.mission.party_size.low, len(telling))
        smallest = (*telling, *(name for name in wanted if name not in telling))[:fewest]
        parties = list(dict.fromkeys([wanted, smallest]))
        if set(small.telling_heroes).intersection(usual := small.dungeon.party) == set(telling):
            parties = list(dict.fromkeys([usual, *parties]))
        attempts = [(party, 0) for party in parties]
        attempts += [(parties[-seed % len(parties)], seed) for seed in range(1, tries)]
        return self._first(small, goal, attempts, route)

    def improvise(self, small: SmallPack, goal: Goal, seeds: range) -> Played | None:
        def party_for(seed: int) -> tuple[str, ...]:
            if seed == 0:
                return small.dungeon.smallest_party
            return small.parties.names[-seed % len(small.parties.names)]

        return self._first(small, goal, ((party_for(seed), seed) for seed in seeds), None)

    def _first(
        self,
        small: SmallPack,
        goal: Goal,
        attempts: Iterable[tuple[tuple[str, ...], int]],
        route: Route | None,
    ) -> Played | None:
        for party, seed in attempts:
            progress.pulse()
            if played := Playthrough(small, goal, route, seed).play(self.setup(small, party)):
                return played
        return None

    def setup(self, small: SmallPack, party: tuple[str, ...]) -> Setup:
        dungeon, pack = small.dungeon, self._book.pack
        key = (dungeon.mission.name, party)
        if key not in self._setups or self._setups[key].mission is not dungeon.mission:
            heroes = [pack.named(Hero)[name] for name in party]
            decks = starting_decks(pack, dungeon.mission)
            self._setups[key] = Setup(self._book, dungeon.mission, heroes, dungeon.entrance, decks)
        return self._setups[key]


class Playthrough(Director, Scribe):
    def __init__(self, small: SmallPack, goal: Goal, route: Route | None, seed: int) -> None:
        Director.__init__(self, small, route.turns.phases.likeness if route else small.likeness)
        Scribe.__init__(self, goal, small.has_a_part)
        self._route = route
        self._lot = Random(seed) if seed else None
        self._improviser = Improviser(small.dungeon, goal, self._lot)
        self._boldness = 0.8 if seed % 2 else 0.2
        """How often it draws a card that bears, for good or ill, where it has no route."""
        self._cues: dict[Hashable, deque[Hashable]] = defaultdict(deque)
        self._moves = 0
        self._next_tile: DeckCard | None = None
        self._of_fights = small.bearing.cards_of_fights([goal.quest] if goal.quest else [])
        self._take_cues(route.opening if route else ())

    def play(self, setup: Setup) -> Played | None:
        self.watch(table := setup.table(self.choose, self, self))
        table.settle_fight = self._fight
        try:
            with suppress(Astray, ContentError):
                engine.set_up(table)
                while not table.outcome:
                    self._play_turn()
        except Met:
            party = tuple(hero.name for hero in setup.party)
            is_special = self.small.telling_heroes or party != self.small.dungeon.party
            return self.played(party if is_special and self._route else ())
        return None

    def _play_turn(self) -> None:
        """An empty deck tells no watcher that it gave nothing."""
        table, goal = self.table, self._goal
        deck = table.decks[goal.deck] if isinstance(goal, DrawingNothing) else None
        was_empty = deck and not deck.pile and not deck.discards
        engine.play_turn(table)
        if was_empty and not table.outcome and self._steps and self._steps[-1].is_new:
            self._finish_if(goal.met_by_search(self._spot()))

    def _take_cues(self, cues: Cues) -> None:
        self._cues.clear()
        for question, answer in cues:
            self._cues[question].append(answer)

    # Answers

    def answer(
        self,
        decider: Decider,
        question: Hashable,
        answers: Sequence[Hashable],
        weights: Sequence[int | Fraction] = (),
    ) -> int:
        cues = self._cues.get(question)
        if cues and cues[0] in answers:
            return answers.index(cues.popleft())
        if self._lot and (self.table.round or self._lot.random() < 0.5):
            return self._lot.randrange(len(answers))
        # The heroes hit as hard as they can, and all else goes as gently as it can.
        return len(answers) - 1 if self.table.round and not self.table.running else 0

    def choose(self, table: Table, decision: Decision) -> Action:
        if decision.kind == "explore":
            return self._at_a_stop(decision.options)
        if decision.kind == "act":
            return self._in_a_fight(decision.options)
        if decision.kind == "gear":
            cues = self._cues["gear", None]
            cue = cast(tuple[Hashable, ...], cues.popleft() if cues else (None,))
            return next(
                (it for it in decision.options if words_for(it) == cue[0]), decision.options[0]
            )
        action = super().choose(table, decision)
        if decision.kind == "place" and self.place_matters(decision):
            self.placed(action)
        return action

    def _at_a_stop(self, options: Sequence[Action]) -> Action:
        if cues := self._cues[AT_A_STOP]:
            cue, nth = cues.popleft(), 0
            while isinstance(cue, tuple) and len(cue) == 1:
                cue, nth = cue[0], nth + 1
            if alike := [action for action in options if words_for(action) == cue]:
                return alike[min(nth, len(alike) - 1)]
        if self._route is None:
            if self._moves > 2 * self.small.dungeon.mission.last_turn + limits.DARKNESS:
                raise Astray
            uses = [it for it in options if it.verb == "use" and self._bears(it.card)]
            action, self._next_tile = self._improviser.next_move(self.table, options, uses)
            self._moves += action.verb != "use"
            return action
        if self._moves == len(self._route.moves):
            raise Astray
        move = self._route.moves[self._moves]
        self._moves += 1
        self._take_cues(move.cues)
        if move.way is Way.NEW:
            exits = self.table.room.exits
            ways = [it for it in options if it.verb == "exit"]
            ways = [it for it in ways if exits[it.number].number == move.number]
            kind_of = self._route.turns.tiles.kind_of
            deck = self.table.decks["room"]
            unseen = deck.pile[: deck.unseen]
            # The route may be of a pack that lacks some of these tiles.
            fitting = (it for it in unseen if kind_of.get(it.name) == move.tile)
            self._next_tile = next(fitting, None)
        elif move.way is Way.EXIT:
            ways = [
                it for it in options if it.verb in ("exit", "again") and it.number == move.number
            ]
        elif move.way is Way.BACK:
            ways = [action for action in options if action.verb == "back"]
        else:
            ways = [action for action in options if action.verb == "again"]
            ways = sorted(ways, key=lambda it: it.target.id if it.target else 0)[move.number :]
        if not ways:
            raise Astray
        return ways[0]

    def _in_a_fight(self, options: Sequence[Action]) -> Action:
        cues = self._cues[IN_THE_FIGHT]
        for action in options:
            if action.verb == "use" and action.card and self._bears(action.card):
                name = action.card.card.name
                cue = next(
                    (it for it in cues if isinstance(it, tuple) and it[:2] == ("use", name)), None
                )
                if cue:
                    cues.remove(cue)
                if cue or (self._lot and not self._route and self._lot.random() < 0.3):
                    return action
        by_verb = {action.verb: action for action in reversed(options)}
        dawdles = (
            self._lot and self.table.round < _MOST_ROUNDS_UNTIL_TRYING and self._lot.random() < 0.4
        )
        verbs = ("wait",) if dawdles else ("attack", "reload", "approach", "wait")
        return next(by_verb[verb] for verb in verbs if verb in by_verb)

    def _fight(self, table: Table) -> None:
        """It is played out only if an effect that bears could go off in its rounds."""
        if self._of_fights and any(id(piece.card) in self._of_fights for piece in table.pieces()):
            return
        for _ in range(len(table.occupants)):
            if not table.monsters:
                return
            falls = grouped(table.monsters, lambda it: ("fall", it.name))
            fall(table, self.one_of(Decider.UNKNOWN, IN_THE_FIGHT, falls), table.party)

    # Decks

    def uncover(self, deck: FaceDown, count: int, wanted: Wanted | None = None) -> None:
        pile, unseen = deck.pile, deck.unseen
        if deck.name == "room" and self._next_tile:
            if unseen == len(pile) and self._next_tile in pile:
                bring_up(pile, unseen, [self._next_tile])
            self._next_tile = None
        elif wanted is None or self.small.remembers(deck.name):
            super().uncover(deck, count, wanted)
        elif not any(map(wanted, pile[unseen:])) and any(map(wanted, pile[:unseen])):
            bring_up(pile, unseen, [self._card_to_draw(pile[:unseen], wanted)])

    def _card_to_draw(self, pile: list[DeckCard], matches: Wanted) -> DeckCard:
        """One that the route asks for, or else one that changes nothing."""
        goal, cues = self._goal.card, self._cues[GETS]
        for name in self._improviser.cards_wanted(self.table) if self._route is None else ():
            if card := next((it for it in pile if it.name == name and matches(it)), None):
                return card
        for cue in sorted(cues, key=lambda cue: not isinstance(cue, str)):
            for card in filter(matches, pile):
                if cue == card.name or (cue and cue == self.likeness(card) and card is not goal):
                    cues.remove(cue)
                    return card
        quiet = (it for it in filter(matches, pile) if it is not goal and not self._tells(it))
        if self._lot:
            is_bold = self._route is None and self._lot.random() < self._boldness
            cards = [*filter(matches, pile)]
            telling = [it for it in cards if it is not goal and self._tells(it)] if is_bold else []
            return self._lot.choice(telling or [*quiet] or cards)
        first = None
        for card in quiet:
            if not isinstance(card, Quest) and not (isinstance(card, Encounter) and card.trap):
                return card
            first = first or card
        return first or next(filter(matches, pile))

    # The boss

    @property
    def of_boss(self) -> Chance:
        """It is asked for just before each roll."""
        spot, goal = self._spot(), self._goal
        is_wanted = goal.met_by_boss(spot) or goal.met_by_roll(spot, True)
        if (
            self._route is None
            and self._lot
            and goal.quest
            and self.small.bearing.boss_fight_counts
        ):
            is_wanted = self._lot.random() < 0.2
        dice = dice_for(self.table, is_wanted or bool(self._cues[BOSS_COMES]), self._bonus)
        self._bonus = 0
        return LoadedDice(cycle(dice or [0.0]))
