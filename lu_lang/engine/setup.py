"""What is settled before a game starts, and shared by every game of a mission and a party."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.engine.rulebook import Rulebook, Unfinished
from lu_lang.engine.rules.flow import play_on
from lu_lang.engine.rules.turns import plan_game
from lu_lang.engine.state.base_setup import BaseSetup
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Player
from lu_lang.engine.state.dungeon import Dungeon
from lu_lang.engine.state.pieces import PieceMaker
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY, Watcher
from lu_lang.english import counted, listed, quoted
from lu_lang.model.base import construct
from lu_lang.model.exits import plain_exit
from lu_lang.model.figures import Encounter, Hero
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room
from lu_lang.model.values import DeckCard
from lu_lang.rules.doors import tile_named
from lu_lang.rules.exploration import (
    boss_traits,
    deck_cards,
    entrance_of,
    room_fits,
    treasure_cards,
    usual_party,
)
from lu_lang.rules.in_play import InPlay, cards_in_play
from lu_lang.rules.unfinished import unfinished_among

NOWHERE = construct(Entrance, {"name": "the entrance", "exits": (plain_exit(0),)})
"""Stands in where there is no dungeon."""


class Setup(BaseSetup):
    book: Rulebook
    has_asked_in_an_effect = False
    """Tells a `Game` whether checkpoints will pay. It changes nothing but its speed."""

    def __reduce__(self) -> tuple[type["Setup"], tuple[object, ...]]:
        return Setup, (self.book, self.mission, self.party, self.entrance, self.decks)

    def table(self, player: Player, chance: Chance, watcher: Watcher = NOBODY) -> Table:
        """A table on which nothing has happened yet."""
        return Table(self, player, chance, watcher)

    def play(self, player: Player, seed: int, watcher: Watcher = NOBODY) -> Table:
        """Plays one game to its end, and gives the table as it was left."""
        table = self.table(player, Chance(seed), watcher)
        table.then(self.begin)
        play_on(table)
        return table

    def begin(self, table: Table) -> None:
        """Puts the whole game on the table's agenda."""
        plan_game(table)


def prepare(
    book: Rulebook, mission: str | None = None, party: Sequence[str] | None = None
) -> Setup:
    """Without a party, the mission's suggested one. Raises for anything that can't be played."""
    pack = book.pack
    card = pack.mission(mission)
    # A pack with no heroes yet hears first about the cards that it has begun.
    heroes = party_of(pack, card, party) if pack.heroes else []
    entrance = _entrance(pack, card)
    decks = starting_decks(pack, card)
    see_finished(pack, lambda: cards_in_play(pack, card, heroes))
    return Setup(book, card, heroes or party_of(pack, card, party), entrance, decks)


def see_finished(pack: Pack, in_play: Callable[[], InPlay]) -> None:
    if unfinished := unfinished_among(pack, in_play):
        raise Unfinished(unfinished)


def deal_dungeon(book: Rulebook, mission: str | None, seed: int) -> Dungeon:
    """Lays the whole shuffled deck and map, filling the exits nearest the entrance first."""
    card = book.pack.mission(mission)
    tiles = starting_decks(book.pack, card)["room"]
    Chance(seed).shuffle("room", tiles)
    entrance = book.script(_entrance(book.pack, card))
    dungeon = Dungeon(entrance, card, boss_traits(book.pack, card), PieceMaker())
    for room, way in dungeon.unused_exits():
        if way.printed.to:
            dungeon.lay(book.script(tile_named(book.pack, way.printed.to)), room, way)
            continue
        darkness = dungeon.darkness_beyond(room, way, None)
        fitting = (
            at for at in reversed(range(len(tiles))) if room_fits(cast(Room, tiles[at]), darkness)
        )
        if (at := next(fitting, None)) is not None:
            dungeon.lay(book.script(tiles.pop(at)), room, way)
    return dungeon


def starting_decks(pack: Pack, mission: Mission) -> dict[str, list[DeckCard]]:
    def copies(cards: Iterable[DeckCard]) -> list[DeckCard]:
        return [card for card in cards for _ in range(card.copies)]

    return {
        "room": copies(deck_cards(pack, mission, Room)),
        "encounter": copies(deck_cards(pack, mission, Encounter)),
        "treasure": copies(treasure_cards(pack, mission)),
    }


def _entrance(pack: Pack, mission: Mission) -> Entrance:
    if entrance := entrance_of(pack, mission):
        return entrance
    hint = "Name one with `entrance:`." if pack.entrances else "Declare an `entrance`."
    raise ContentError(f"The mission {quoted(mission.name)} has no `entrance`.", hint)


def party_of(pack: Pack, mission: Mission, names: Sequence[str] | None) -> list[Hero]:
    if not pack.heroes:
        raise ContentError("This pack has no heroes to play.", 'Add one: `hero "Name" { ... }`.')
    sizes = mission.party_size
    if names is None:
        names = usual_party(pack, mission)
    heroes = [pack.find(Hero, name) for name in names]
    if not sizes.holds(len(heroes)):
        fewest = f"{sizes.low} to " * (sizes.low < sizes.high)
        raise UsageError(
            f"This mission is for {fewest}{counted(sizes.high, 'hero')}, not {len(heroes)}.",
            f"Pick them with --party, from {listed(quoted(hero.name) for hero in pack.heroes)}.",
        )
    return heroes
