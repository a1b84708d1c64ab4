"""What the analyses say of each card: its odds, and where it can really be drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.attacks.summary import odds_of
from lu_lang.analysis.dice.weights import Chances, TooManyOutcomes
from lu_lang.analysis.exploration.draws import Draws
from lu_lang.analysis.exploration.games import GENEROUS
from lu_lang.analysis.exploration.goals import DrawnCard, Goal
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.authoring.insights import Insight, field_insights
from lu_lang.compile.scope import shown
from lu_lang.diagnostics import LuError
from lu_lang.english import counted, listed, quoted, runs
from lu_lang.model.base import Declared
from lu_lang.model.fields import specs
from lu_lang.model.figures import Encounter, FigureCard
from lu_lang.model.items import Item, Quest, Weapon
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard
from lu_lang.numerals import decimal, percent
from lu_lang.rules.exploration import drawn_at, starts_in_deck

_MOST_NAMED = 3
_OUT_OF_REACH = "The rest of its range is out of reach, unless the party uses a card to get there."
_SHOWN_APART = {"attack", "find"}


class Attack(NamedTuple):
    words: str
    damage: Chances


class Roll(NamedTuple):
    title: str
    words: str
    rows: list[str]
    """Each result with its chance."""


class CardFacts(NamedTuple):
    attack: Attack | None
    rolls: list[Roll]
    """The odds of its other dice."""
    depths: dict[int, Fraction | None]
    """Its mean share of the draws at each Darkness. None where only some rooms can draw it."""
    whereabouts: list[str]
    elsewhere: list[str]
    """Of the missions that differ from most."""


class _Decks:
    """What the new rooms of one mission can draw."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._explorer = survey, survey.explorer
        self.dungeon, self.mission = survey.dungeon, survey.dungeon.mission

    @cached_property
    def reached(self) -> Sequence[int]:
        """No new room lies at any other Darkness, unless the party uses a card."""
        games = self._explorer.games(self.mission)
        if games and not games.small_pack(Goal(), GENEROUS).needs_the_map:
            with suppress(TooManyOutcomes):
                if spots := self._survey.spots:
                    return sorted({spot.darkness for spot in spots.new_rooms})
        return self.mission.darkness_scale.numbers()

    @cached_property
    def _shares(self) -> dict[tuple[str, str], dict[int, Fraction]]:
        shares: dict[tuple[str, str], dict[int, Fraction]] = defaultdict(dict)
        draws = Draws(self._explorer, self.mission)
        for darkness in self.reached:
            odds = draws.odds(frozenset(), darkness)
            for deck, drawn in ((Encounter.deck, odds.encounters), (Item.deck, odds.treasures)):
                for card in drawn.cards:
                    shares[deck, card.name][darkness] = card.chance
        return shares

    def shares(self, card: DrawnCard) -> dict[int, Fraction]:
        """Of the draws in a room with no trait, by Darkness."""
        return self._shares[card.deck, card.name]

    def cuts_short(self, card: DrawnCard) -> bool:
        unreached = (it for it in self.mission.darkness_scale.numbers() if it not in self.reached)
        return bool(card.darkness and any(map(card.darkness.holds, unreached)))

    def widened(self, card: DrawnCard) -> set[int]:
        """Where only a room that shares a trait with it can draw it."""
        traits = frozenset[str]().union(*self.dungeon.tiles_by_traits)
        plain, wide = (
            drawn_at(card, each, self.dungeon.boss_traits, self.mission)
            for each in (frozenset[str](), traits)
        )
        return {*self.reached}.intersection(wide).difference(plain, self.shares(card))


class Examiner:
    """Of the cards of a pack, in some of its missions."""

    def __init__(self, pack: Pack, surveys: Sequence[Survey]) -> None:
        self._pack, self._striker = pack, Striker(pack)
        self._decks = [*map(_Decks, surveys)]

    def facts(self, card: Declared) -> CardFacts:
        fields = (it.attribute for it in specs(type(card)) if it.attribute not in _SHOWN_APART)
        values = tuple(getattr(card, attribute) for attribute in fields)
        rolls = [_roll(it) for value in values for it in field_insights(card, (value,), self._pack)]
        depths: dict[int, Fraction | None] = {}
        whereabouts: list[str] = []
        elsewhere: list[str] = []
        with suppress(LuError):
            if isinstance(card, Encounter | Item | Quest):
                depths = self._depths(card)
                draws, homes = [*self._draws(card)], self._homes(card)
                whereabouts, elsewhere = draws[:1], draws[1:]
                if any(decks.cuts_short(card) for decks in homes):
                    (elsewhere or whereabouts).append(_OUT_OF_REACH)
                whereabouts += self._share(card)
            if isinstance(card, DeckCard):
                whereabouts += self._decks_with(card)
        whereabouts += self._bringers(card)
        return CardFacts(self._attack(card), rolls, depths, whereabouts, elsewhere)

    def _attack(self, card: Declared) -> Attack | None:
        if not (isinstance(card, Weapon | FigureCard) and card.attack):
            return None
        drawn = card.darkness if isinstance(card, Weapon | Encounter) else None
        duel = Duel(card, darkness=drawn.low if drawn else None)
        try:
            odds = odds_of(self._striker, duel)
        except TooManyOutcomes:
            return Attack("Its attack has too many outcomes to work out.", {})
        except LuError:
            return None
        darkness = duel.darkness_in(self._striker.book.plain_mission)
        assumed = {
            "darkness": f"at Darkness {darkness}",
            "turn": "on turn 1",
            "round": "in round 1",
            "heroes": "with one hero",
        }
        when = "".join(f", {words}" for it, words in assumed.items() if it in odds.circumstances)
        words = f"It deals {decimal(odds.mean)} on average to a plain target{when}."
        if odds.left_out:
            words += f" That leaves out {_names(odds.left_out)}."
        return Attack(words, odds.distribution)

    def _homes(self, card: DeckCard) -> list[_Decks]:
        return [it for it in self._decks if starts_in_deck(self._pack, it.mission, card)]

    def _depths(self, card: DrawnCard) -> dict[int, Fraction | None]:
        shares, widened = defaultdict(list), set()
        for decks in self._homes(card):
            widened |= decks.widened(card)
            for darkness, share in decks.shares(card).items():
                shares[darkness].append(share)
        means = {darkness: Fraction(sum(each), len(each)) for darkness, each in shares.items()}
        return {darkness: means.get(darkness) for darkness in sorted({*means, *widened})}

    def _draws(self, card: DrawnCard) -> Iterator[str]:
        alike = defaultdict(list)
        for decks in self._homes(card):
            alike[runs(decks.shares(card)), runs(decks.widened(card))].append(decks.mission.name)
        groups = sorted(alike.items(), key=lambda group: -len(group[1]))
        for at, ((plain, wider), names) in enumerate(groups):
            where = f"In {_names(names)}, it" if groups[1:] else "It"
            if not at and groups[1:] and names[1:]:
                where = f"In {counted(len(names), 'mission')}, it"
            if plain:
                more = f", and at {wider} in a room that shares a trait" if wider else ""
                yield f"{where} is drawn at Darkness {plain}{more}."
            elif wider:
                yield f"{where} is drawn only in a room that shares a trait, at Darkness {wider}."
            else:
                yield f"{where} is drawn by no new room."

    def _share(self, card: DrawnCard) -> Iterator[str]:
        if shares := [
            share for decks in self._homes(card) for share in decks.shares(card).values()
        ]:
            ends = " to ".join(dict.fromkeys(map(percent, (min(shares), max(shares)))))
            yield f"From a full deck, a room with no trait draws it {ends} of the time."

    def _decks_with(self, card: DeckCard) -> Iterator[str]:
        homes = self._homes(card)
        if isinstance(card, Room) and homes:
            sizes = sorted(it.dungeon.tiles_by_traits.total() for it in homes)
            ends = " to ".join(dict.fromkeys(map(str, (sizes[0], sizes[-1]))))
            yield f"It is {card.copies} of the deck's {ends} tiles."
        others = [it.mission.name for it in self._decks if it not in homes]
        if others and not homes:
            yield "No mission's deck starts with it."
        elif len(homes) < len(others):
            yield f"It starts only in the deck of {_names([it.mission.name for it in homes])}."
        elif others:
            yield f"It doesn't start in the deck of {_names(others, 'or')}."

    def _bringers(self, card: Declared) -> Iterator[str]:
        effects = (it for decks in self._decks for it in decks.dungeon.in_play.bringers(card))
        names = dict.fromkeys(shown(it.card.keyword, it.card.name) for it in effects)
        if names and card.quoted:
            yield f"It can be brought into play by {listed(names, 'or', _MOST_NAMED + 1)}."


def _roll(insight: Insight) -> Roll:
    rows = [line for line in insight.lines if line.lstrip(" -")[:1].isdigit()]
    words = (line.strip() for line in insight.lines if line not in rows)
    return Roll(insight.title, " ".join(words), rows)


def _names(names: Sequence[str], joiner: str = "and") -> str:
    return listed(map(quoted, names), joiner, _MOST_NAMED)
