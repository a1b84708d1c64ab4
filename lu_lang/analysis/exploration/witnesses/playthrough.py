"""Plays the whole game in the engine, with stacked decks and loaded dice, to meet a goal.

Only this makes a verdict "possible". It follows a route that a search proposes or, with none,
improvises. What the route leaves open is settled gently at first, and then by lot.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from random import Random
from typing import cast

from lu_lang import limits, progress
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.goals import DrawingNothing, Goal, Spot
from lu_lang.analysis.exploration.stepping.directors import (
    AT_A_STOP,
    BOSS_COMES,
    GETS,
    IN_THE_FIGHT,
    Director,
    bring_up,
    grouped,
    post_lookout,
    words_for,
)
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider
from lu_lang.analysis.exploration.stepping.turns import PARTY
from lu_lang.analysis.exploration.witnesses.routes import Played, Route, Step, Way
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.health import fall
from lu_lang.engine.setup import Setup, starting_decks
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance, FaceDown, SymbolDie
from lu_lang.engine.state.context import Context, Event
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.base import Declared
from lu_lang.model.figures import Encounter, Hero, Monster
from lu_lang.model.formulas import Truth
from lu_lang.model.items import Quest
from lu_lang.model.values import DeckCard
from lu_lang.rules.attack import Face, face_value

_BOSS_ROLLS_TRIED = 200
_MOST_ROUNDS_UNTIL_TRYING = 6


class _Met(Exception):
    pass


class _Astray(Exception):
    """The game has gone where the route doesn't."""


class Playthroughs:
    """For one mission."""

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
                return small.dungeon.party[: small.dungeon.mission.party_size.low]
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
            if played := _Playthrough(small, goal, route, seed).play(self._setup(small, party)):
                return played
        return None

    def _setup(self, small: SmallPack, party: tuple[str, ...]) -> Setup:
        dungeon, pack = small.dungeon, self._book.pack
        key = (dungeon.mission.name, party)
        if key not in self._setups or self._setups[key].mission is not dungeon.mission:
            heroes = [pack.named(Hero)[name] for name in party]
            decks = starting_decks(pack, dungeon.mission)
            self._setups[key] = Setup(self._book, dungeon.mission, heroes, dungeon.entrance, decks)
        return self._setups[key]


class _LoadedDice(Chance):
    """Each die comes up so far along its faces, from the least, and then all over again."""

    def __init__(self, shares: Iterator[float]) -> None:
        self._shares = shares
        self.used: list[float] = []

    def pick(self, count: int) -> int:
        self.used.append(next(self._shares))
        return min(count - 1, int(self.used[-1] * count))

    def number(self, sides: int) -> int:
        return 1 + self.pick(sides)

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        return [sorted(die.sides, key=face_value)[self.pick(die.size)] for die in dice]


class _Playthrough(Director, Watcher):
    def __init__(self, small: SmallPack, goal: Goal, route: Route | None, seed: int) -> None:
        super().__init__(small, route.turns.phases.likeness if route else small.likeness)
        self._goal, self._route = goal, route
        self._lot = Random(seed) if seed else None
        self._improviser = small.improviser(goal, self._lot)
        self._cues: dict[Hashable, deque[Hashable]] = defaultdict(deque)
        self._steps: list[Step] = []
        self._opening: list[str] = []
        self._moves = self._bonus = 0
        self._next_tile: DeckCard | None = None
        self._is_arriving = False
        self._health: dict[int, int] = {}
        self._seen: set[int] = set()
        """The rooms and the items that aren't new, by id."""
        self._boss_spot: Spot | None = None
        self._boss_has_come, self._ending = False, ""
        self._take_cues(route.opening if route else ())

    def play(self, setup: Setup) -> Played | None:
        table = self.table = setup.table(self.choose, self, self)
        table.settle_fight = self._fight
        self._seen.add(table.room.id)
        post_lookout(table, self._test_room)
        try:
            with suppress(_Astray, ContentError):
                engine.set_up(table)
                while not table.outcome:
                    self._play_turn()
        except _Met:
            party = tuple(hero.name for hero in setup.party)
            is_special = self.small.telling_heroes or party != self.small.dungeon.party
            named = party if is_special and self._route else ()
            spot = self._boss_spot if self._boss_spot and self._boss_has_come else self._spot()
            return Played(tuple(self._steps), named, tuple(self._opening), spot, self._ending)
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

    def _spot(self) -> Spot:
        return Spot(self.table.room.labels, self.table.darkness, self.table.turn)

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
        return super().choose(table, decision)

    def _at_a_stop(self, options: Sequence[Action]) -> Action:
        if cues := self._cues[AT_A_STOP]:
            cue, nth = cues.popleft(), 0
            while isinstance(cue, tuple) and len(cue) == 1:
                cue, nth = cue[0], nth + 1
            if alike := [action for action in options if words_for(action) == cue]:
                return alike[min(nth, len(alike) - 1)]
        if self._route is None:
            if self._moves > 2 * self.small.dungeon.mission.last_turn + limits.DARKNESS:
                raise _Astray
            uses = [it for it in options if it.verb == "use" and self._bears(it.card)]
            action, self._next_tile = self._improviser.next_move(self.table, options, uses)
            self._moves += action.verb != "use"
            return action
        if self._moves == len(self._route.moves):
            raise _Astray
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
            self._next_tile = next((it for it in unseen if kind_of[it.name] == move.tile), None)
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
            raise _Astray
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

    def _bears(self, card: Piece | None) -> bool:
        return card is not None and self.small.bearing.tells(card.card)

    def _fight(self, table: Table) -> None:
        """It is played out only if an effect that bears could go off in its rounds."""
        untimed = {id(effect.card) for effect in self.small.bearing.in_fights}
        if any(id(piece.card) in untimed for piece in table.pieces()):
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
        elif not any(map(wanted, pile[unseen:])) and (cards := [*filter(wanted, pile[:unseen])]):
            bring_up(pile, unseen, [self._card_to_draw(cards)])

    def _card_to_draw(self, cards: list[DeckCard]) -> DeckCard:
        """One that the route asks for, or else one that changes nothing."""
        goal, cues = self._goal.card, self._cues[GETS]
        if self._route is None and goal and self._improviser.wants_card():
            cues = deque([goal.name])
        if self._route is None:
            cues = deque([*cues, *self._improviser.keys_wanted(self.table)])
        for cue in sorted(cues, key=lambda cue: not isinstance(cue, str)):
            for card in cards:
                if cue == card.name or (cue and cue == self.likeness(card) and card is not goal):
                    cues.remove(cue)
                    return card
        tells = self.small.bearing.tells
        quiet = (it for it in cards if it is not goal and not tells(it))
        if self._lot:
            is_bold = self._route is None and self._lot.random() < 0.3
            return self._lot.choice(cards if is_bold else [*quiet] or cards)
        first = None
        for card in quiet:
            if not isinstance(card, Quest) and not (isinstance(card, Encounter) and card.trap):
                return card
            first = first or card
        return first or cards[0]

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
        dice = self._dice_for(is_wanted or bool(self._cues[BOSS_COMES]))
        self._bonus = 0
        return _LoadedDice(cycle(dice or [0.0]))

    def _dice_for(self, appears: bool) -> list[float] | None:
        table, lot = self.table, Random(0)
        if table.coming_boss is None or table.coming_boss.appears is None:
            return None
        roll = table.book.appearance(table.coming_boss)
        context = Context(table, table.party, None, Event(amount=self._bonus))
        usual = (cycle([float(appears)]), cycle([float(not appears)]))
        try:
            for shares in (*usual, *[iter(lot.random, None)] * _BOSS_ROLLS_TRIED):
                dice = table.chance = _LoadedDice(shares)
                if bool(roll(context)) == appears:
                    return dice.used or [0.0]
                if not dice.used:
                    break
        finally:
            table.chance = self
        return None

    def boss_roll_changed(self, by: int, again: bool) -> None:
        self._bonus = 0 if again else by

    def boss_rolled(self, boss: Declared, appears: bool, why: str) -> None:
        self._arrived()
        spot, goal = self._spot(), self._goal
        if why in ("roll", "last turn") and goal.about_the_end:
            can_bring = appears
            if why == "last turn":
                self._bonus = engine.take_boss_roll_changes(self.table).bonus
                can_bring = self._dice_for(True) is not None
            self._finish_if(goal.met_by_roll(spot, can_bring))
        if appears:
            self._boss_spot, self._ending = spot, why
            return
        self._finish_if(goal.met_by_passing(spot))

    def appeared(self, figure: Figure, health: int) -> None:
        self._note_health()
        if figure is self.table.boss and self._boss_spot:
            self._boss_has_come = True
            self._finish_if(self._goal.met_by_boss(self._boss_spot))

    def ended(self, result: str, reason: str) -> None:
        self._ending = "game over"
        is_survived = reason not in ("all heroes down", "fight too long")
        is_met = self._goal.met_by_ending(result == "won")
        self._finish_if(is_survived and not self._boss_has_come and is_met)

    # What happens

    def _finish_if(self, is_met: bool) -> None:
        if is_met:
            raise _Met

    def _amend(self, **fields: object) -> None:
        if self._steps:
            self._steps[-1] = self._steps[-1]._replace(**fields)  # type: ignore[arg-type]

    def entered(self, turn: int, room: PlacedRoom, darkness: int, way: str, number: int) -> None:
        is_again = way != "back" and room.id in self._seen
        self._steps.append(Step("back" if way == "back" else number, room.name, darkness, is_again))
        self._seen.add(room.id)
        self._is_arriving = True

    def _arrived(self) -> None:
        if self._is_arriving:
            turn = self.table.turn
            self._amend(
                darkness=self.table.darkness, marker=None if turn == len(self._steps) else turn
            )
        self._is_arriving = False

    def _test_room(self, context: Context) -> None:
        self._arrived()
        goal = self._goal
        if goal.card is None and goal.rooms:
            is_met = self.table.book.condition(cast(Truth, goal.rooms[0]))(context)
            self._amend(meets=0 if is_met else None)
            self._finish_if(bool(is_met))

    def drew(self, deck: str, card: Declared | None, passed_over: int) -> None:
        goal = self._goal
        self._note_health()
        if isinstance(goal, DrawingNothing) and card is None and deck == goal.deck:
            self._finish_if(goal.met_by_search(self._spot()))
        if card and card is goal.card and not goal.quest:
            self._amend(meets=0)
            raise _Met
        if isinstance(card, Monster) and self.small.bearing.tells(card):
            self._note_card(card)

    def gained(self, holder: Piece, card: Piece) -> None:
        is_new = self._steps and card.card.name not in self._steps[-1].draws
        if (
            is_new
            and self._bears(card)
            and card.script.kind != "status"
            and card.id not in self._seen
        ):
            self._note_card(card.card)
        self._seen.add(card.id)

    def _note_card(self, card: Declared) -> None:
        if self._steps:
            self._amend(draws=(*self._steps[-1].draws, card.name))

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        if quest.card is not self._goal.quest:
            if how == "taken" and self._bears(quest):
                self._note_card(quest.card)
        elif how != "failed":
            self._amend(meets=stage)
            self._finish_if(how == "completed")

    def used(self, figure: Figure | None, card: Piece, target: Piece | None) -> None:
        if not self._bears(card):
            return
        if self._steps:
            self._amend(uses=(*self._steps[-1].uses, card.card.name))
        else:
            self._opening.append(card.card.name)

    # A fight costs no health

    def fight_started(self, monsters: Sequence[Figure]) -> None:
        self._note_health()

    def _note_health(self) -> None:
        self._health = {hero.id: hero.health for hero in self.table.heroes}

    def healed(self, figure: Figure, amount: int, health: int) -> None:
        self._note_health()

    def damaged(
        self,
        target: Figure,
        amount: int,
        resisted: int,
        damage_type: str | None,
        source: Piece,
        health: int,
    ) -> None:
        by_a_monster = source.holder is not None and source.holder.side != target.side
        if target.is_hero and (self.table.round or by_a_monster):
            target.health = max(health, self._health.get(target.id, 1))
