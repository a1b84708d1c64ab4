"""What a room draws from the decks as the game starts, with the cards that are then in play."""

from fractions import Fraction
from typing import NamedTuple, cast

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.goals import DrawnCard
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.analysis.exploration.stepping.directors import grouped
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.finds import wanted_beyond_exits
from lu_lang.engine.rules.turns import set_up
from lu_lang.engine.setup import Setup, starting_decks
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Deck, Wanted
from lu_lang.engine.state.dungeon import unprinted_exit
from lu_lang.engine.state.table import Table
from lu_lang.model.aspects import CHOICE, Aspect, Thing
from lu_lang.model.base import construct
from lu_lang.model.effects import Trigger
from lu_lang.model.exits import plain_exit
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Phase, When
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Room
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.card_effects import CardEffect

_LONGEST_TABLE = 200


class CardOdds(NamedTuple):
    name: str
    copies: int
    chance: Fraction
    widened: bool
    """It matches only because its range is widened."""


class DeckOdds(NamedTuple):
    size: int
    cards: list[CardOdds]
    """Those that match, the likeliest first."""
    turned: dict[int, Fraction]
    """The chance of turning over each number of cards, the match included, up to 200."""
    mean_turned: Fraction


class DrawOdds(NamedTuple):
    mission: str
    darkness: int
    traits: tuple[str, ...]
    encounters: DeckOdds
    treasures: DeckOdds
    left_out: tuple[str, ...] = ()
    """Cards that can change the decks or their ranges later, or by chance."""


class Draws:
    """In one mission, for its suggested party."""

    def __init__(self, explorer: Explorer, mission: Mission) -> None:
        dungeon = self._dungeon = explorer.games_anyhow(mission).dungeon
        pack = dungeon.pack
        heroes = [pack.named(Hero)[name] for name in dungeon.party]
        decks = starting_decks(pack, mission)
        setup = Setup(Rulebook(pack), mission, heroes, dungeon.entrance, decks)
        self._table = setup.table(_first_option, Chance(0))
        set_up(self._table)
        self._changers = [it for it in dungeon.in_play.effects if _changes_draws(it)]

    def odds(self, traits: Traits, darkness: int, room: Room | None = None) -> DrawOdds:
        table, plain = self._table.copy(), {"shift": 0, "exits": (plain_exit(0),), "darkness": None}
        room = (
            changed(room, **plain)
            if room
            else construct(Room, {"name": "", "traits": (*traits,), **plain})
        )
        left, table.turn = table.room, 1
        table.room = table.dungeon.lay(table.book.script(room), left, unprinted_exit())
        table.room.darkness = darkness
        table.caches.cards_changed([left, table.room])
        encounters, treasures = (
            _deck_odds(table.decks[deck], wanted_beyond_exits(table, deck, room)[0], darkness)
            for deck in ("encounter", "treasure")
        )
        in_play = {id(piece.card) for piece in table.pieces()}
        unsettled = (
            it for it in self._changers if not (id(it.card) in in_play and _is_settled(it))
        )
        later = (it.card.name for it in unsettled)
        name, sorted_traits = self._dungeon.mission.name, tuple(sorted(traits))
        return DrawOdds(
            name, darkness, sorted_traits, encounters, treasures, (*dict.fromkeys(later),)
        )


def _first_option(table: Table, decision: Decision) -> Action:
    return decision.options[-1 if decision.kind == "may" else 0]


def _changes_draws(effect: CardEffect) -> bool:
    """Other than by drawing, which reads the ranges."""
    footprint = effect.footprint
    decks = (Thing(Aspect.DECK, "encounter"), Thing(Aspect.DECK, "treasure"))
    if footprint.writes_to(Thing(Aspect.RANGES), Thing(Aspect.SETTING, "encounter widening")):
        return True
    return bool(footprint.writes_to(*decks)) and not footprint.reads_any(Thing(Aspect.RANGES))


def _is_settled(effect: CardEffect) -> bool:
    """Whether all that it does is there to see once the game has started."""
    at_start = isinstance(effect.phrase, Trigger) and effect.phrase.event.phase is Phase.START
    is_sure = not effect.footprint.reads_any(CHOICE) and not rolls_dice(effect.phrase)
    return effect.when is When.STANDING or (at_start and is_sure)


def _deck_odds(deck: Deck, wanted: Wanted | None, darkness: int) -> DeckOdds:
    assert wanted
    size, on_top = len(deck.pile), deck.pile[deck.unseen :][::-1]
    known = next((at for at, card in enumerate(on_top) if wanted(card)), None)
    matching = [*filter(wanted, deck.pile)] if known is None else [on_top[known]]
    groups = grouped(cast(list[DrawnCard], matching), lambda card: card.name).values()
    cards = [
        CardOdds(
            card.name,
            len(copies),
            Fraction(len(copies), len(matching)),
            not (card.darkness and card.darkness.holds(darkness)),
        )
        for copies in sorted(groups, key=lambda copies: (-len(copies), copies[0].name))
        for card in copies[:1]
    ]
    if known is not None:
        return DeckOdds(size, cards, {known + 1: Fraction(1)}, Fraction(known + 1))
    unseen, passed = deck.unseen, len(on_top)
    turned = {passed + count: chance for count, chance in _turned(unseen, len(matching)).items()}
    mean = passed + Fraction(unseen + 1, len(matching) + 1) if matching else Fraction(size)
    return DeckOdds(size, cards, turned, mean)


def _turned(size: int, matches: int) -> dict[int, Fraction]:
    if not matches:
        return {size: Fraction(1)}
    turned, none_yet = {}, Fraction(1)
    for passed in range(min(size - matches + 1, _LONGEST_TABLE)):
        turned[passed + 1] = none_yet * matches / (size - passed)
        none_yet -= turned[passed + 1]
    return turned
