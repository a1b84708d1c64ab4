"""A pack with only the effects that bear on a question, and what it can't tell apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TypeVar, cast

from lu_lang.analysis.exploration.conditions import Traits, room_traits_in
from lu_lang.analysis.exploration.cutting.bearing import Bearing, Kept
from lu_lang.analysis.exploration.cutting.focus import ROOM_DECK, Detail
from lu_lang.analysis.exploration.cutting.open_steps import OpenStep
from lu_lang.analysis.exploration.cutting.parties import Parties, parties_of
from lu_lang.analysis.exploration.cutting.small_cards import small_card
from lu_lang.analysis.exploration.cutting.timing import verb_of
from lu_lang.analysis.exploration.stand_ins import changed, with_cards
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import Setup
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import Declared, construct
from lu_lang.model.exits import plain_exit
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter, Hero
from lu_lang.model.footprints import Arrival, Phase, Way, When, footprint_of, footprints
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Rule
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.model.values import DeckCard
from lu_lang.model.vocabulary import Tag, Trait
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import starts_in_deck
from lu_lang.rules.made_formulas import number

D = TypeVar("D", bound=Declared)


class SmallPack:
    def __init__(self, bearing: Bearing) -> None:
        self.bearing, self.dungeon, self.focus = bearing, bearing.dungeon, bearing.focus
        self._kept: dict[int, dict[str, list[Kept]]] = defaultdict(lambda: defaultdict(list))
        for kept in bearing.kept:
            self._kept[id(kept.effect.card)][kept.effect.attribute].append(kept)
        self._phrases = tuple(phrase for kept in bearing.kept for phrase in kept.phrases)
        self._rooms: dict[Hashable, Room] = {}
        self._likenesses: dict[int, Hashable] = {}
        self._setups: dict[tuple[str, ...], Setup] = {}

    @cached_property
    def book(self) -> Rulebook:
        pack = self.dungeon.pack
        rules = (*map(self._small, pack.rules), *self._draws_for_quests())
        return Rulebook(with_cards(pack, self._small, rules=rules))

    def setup(self, party: tuple[str, ...]) -> Setup:
        if party not in self._setups:
            heroes = [self.book.pack.named(Hero)[name] for name in party]
            # `turns` tests the endings itself, as they read the Darkness of every room.
            mission = changed(self._small(self.dungeon.mission), win=None, lose=None)
            decks = {name: self._deck(name) for name in ("room", "encounter", "treasure")}
            self._setups[party] = Setup(self.book, mission, heroes, self.entrance(), decks)
        return self._setups[party]

    def entrance(self) -> Entrance:
        return changed(self.dungeon.entrance, traits=())

    # Cards

    def _small(self, card: D) -> D:
        return small_card(card, self._kept.get(id(card), {}), self.bearing)

    def _draws_for_quests(self) -> Iterator[Rule]:
        """In a generous game, what finishing other quests would draw can be drawn in any room."""
        if self.focus.detail is Detail.GENEROUS and self.bearing.left_out:
            draw = construct(s.Draw, {"count": number(self._told_copies + 1), "deck": "treasure"})
            event = construct(e.Moment, {"name": "the party enters a new room"})
            trigger = construct(e.Trigger, {"timing": "after", "event": event, "steps": (draw,)})
            yield construct(Rule, {"name": "", "effect": (trigger,)})

    @cached_property
    def told_treasure(self) -> list[DeckCard]:
        return list(filter(self.bearing.tells, self.deck_cards("treasure")))

    @cached_property
    def _told_copies(self) -> int:
        return sum(card.copies for card in self.told_treasure)

    def deck_cards(self, deck: str) -> list[DeckCard]:
        """The real cards that it starts with or can be given, once each."""
        in_play = self.bearing.in_play
        cards = (card for card in in_play.cards if isinstance(card, DeckCard))
        return [card for card in cards if card.deck == deck and presence(card) in in_play.in_decks]

    def _deck(self, deck: str) -> list[DeckCard]:
        if not (self.holds_tiles if deck == "room" else self.remembers(deck)):
            return []
        pack, mission = self.dungeon.pack, self.dungeon.mission
        cards = (card for card in self.deck_cards(deck) if starts_in_deck(pack, mission, card))
        return [self.own(card) for card in cards for _ in range(card.copies)]

    def own(self, card: DeckCard) -> DeckCard:
        """The small pack's card for a real one."""
        return self.book.pack.named(type(card))[card.name]

    def remembers(self, deck: str) -> bool:
        return self.focus.detail is Detail.EXACT and self.bearing.hangs_on(Thing(Aspect.DECK, deck))

    def discards_matter(self, deck: str) -> bool:
        """Passing treasure over can only keep it from being drawn, so no route needs to."""
        is_verdict = self.focus.party is None
        return not is_verdict or deck != "treasure" or bool(self.moving_treasure)

    @cached_property
    def moving_treasure(self) -> list[CardEffect]:
        """The effects that change the treasure deck other than by drawing from it."""
        deck = Thing(Aspect.DECK, "treasure")
        return [
            effect
            for effect in self.bearing.in_play.writing(deck)
            if any(
                own.writes_to(deck) and not isinstance(step, s.Draw)
                for step, own in footprints(effect.phrase, effect.card)
            )
        ]

    @cached_property
    def unfollowed(self) -> list[CardEffect]:
        """The kept effects that may or may not happen, for all that this pack can tell."""
        forgotten = {Detail.EXACT: (), Detail.SAMPLED: (Encounter,)}
        kinds = forgotten.get(self.focus.detail, (Encounter, Item))
        return [
            effect
            for effect, parts in self.bearing.kept
            if effect in self.bearing.in_fights
            or any(isinstance(part, OpenStep) for part in phrases(parts))
            or (isinstance(effect.card, kinds) and effect.card.darkness)
        ]

    @cached_property
    def needs_the_map(self) -> bool:
        """Whether a turn is more than an exit's number, the top tile and the mission's own boss."""
        bearing = self.bearing
        steps = footprint_of(self._phrases).writes
        return (
            bool(bearing.writes(a.EXITS) or bearing.writes(a.ROOM))
            or any(room.darkness for room in self.dungeon.every_room)
            or any(it.thing == a.ANY_BOSS and it.way in (Way.RAISE, Way.ALTER) for it in steps)
            or any(it.effect.attribute == "once_left" for it in bearing.kept)
            or any(
                isinstance(it, e.Moment) and it.phase is Phase.LEAVING
                for it in phrases(self._phrases)
            )
        )

    @cached_property
    def tiles_are_moved(self) -> bool:
        return bool(self.bearing.in_play.writing(ROOM_DECK))

    def has_a_part(self, card: Declared) -> bool:
        """In the whole game, where a card must really be put into a deck to be drawn from it."""
        return self.bearing.tells(card) or id(card) in self._deck_changers

    @cached_property
    def _deck_changers(self) -> set[int]:
        effects = self.bearing.in_play.writing(Thing(Aspect.DECK))
        return {
            id(it.card)
            for it in effects
            if it.footprint.writes_to(ROOM_DECK)
            or any(card.arrival is Arrival.IN_DECK for card in it.footprint.brings)
        }

    @cached_property
    def holds_tiles(self) -> bool:
        """Whether the engine has the room deck, because effects change it or look into it."""
        of_the_deck = (ROOM_DECK, Thing(Aspect.FORESIGHT))
        touches = any(footprint_of(self._phrases).writes_to(thing) for thing in of_the_deck)
        return self.focus.detail is Detail.EXACT and touches

    def likeness(self, card: DeckCard) -> Hashable:
        """Equal for cards that are all one to the question, in the small pack and the real one."""
        if id(card) not in self._likenesses:
            self._likenesses[id(card)] = (self._likeness(card), card)
        return cast(tuple[Hashable, DeckCard], self._likenesses[id(card)])[0]

    def _likeness(self, card: DeckCard) -> Hashable:
        if isinstance(card, Room) or self.bearing.tells(card) or self._reads_own_fields:
            return card.name
        assert isinstance(card, Encounter | Item | Quest)
        likeness: list[Hashable] = []
        if isinstance(card, Encounter) and not self.ignores_other_encounters:
            likeness.append(card.trap)
            if self.remembers(card.deck):
                likeness += [card.traits, card.tags]
            elif self.bearing.hangs_on(Thing(Aspect.LABEL)):
                likeness.append(tuple(filter(self._may_be_asked, (*card.traits, *card.tags))))
        if self.remembers(card.deck):
            likeness += [card.darkness, self.is_moved(card) and card.name]
        return tuple(likeness)

    def _may_be_asked(self, label: str) -> bool:
        """One that stands for the boss's trait or the room's could be any."""
        pack = self.dungeon.pack
        is_plain = label in pack.named(Trait) or label in pack.named(Tag)
        return not is_plain or self.bearing.hangs_on(Thing(Aspect.LABEL, label))

    @cached_property
    def ignores_other_encounters(self) -> bool:
        """Whether meeting one that doesn't tell is as meeting none."""
        is_loose = self.focus.detail in (Detail.GENEROUS, Detail.SAMPLED)
        return is_loose and a.ANY_MONSTER not in self.bearing.things

    @cached_property
    def heeds_falls(self) -> bool:
        return any(verb_of(it) == "fall" for it in self._phrases)

    @cached_property
    def _reads_own_fields(self) -> bool:
        """Any card may then differ from any other."""
        return any(isinstance(it, f.FieldOf | f.FieldIs) for it in phrases(self._phrases))

    def is_moved(self, card: DeckCard) -> bool:
        """Whether a step takes it out of its deck by name."""
        return card.name in self._removed

    @cached_property
    def _removed(self) -> set[str]:
        return {it.card for it in phrases(self._phrases) if isinstance(it, s.RemoveCard)}

    # Tiles

    @cached_property
    def traits_that_tell(self) -> Traits | None:
        """Those of a room that an effect can tell apart. None for all."""
        tells_all = (
            self.bearing.hangs_on(Thing(Aspect.DECK, "encounter")) or self.bearing.follows_health
        )
        return None if tells_all else self.traits_in_effects

    @cached_property
    def traits_in_effects(self) -> Traits:
        hazards = (it.effect.card for it in self.bearing.kept if it.effect.card.keyword == "trait")
        effects = (it for it in self.bearing.kept if it.effect.when is not When.CONSULTED)
        asked = room_traits_in(tuple(it.phrases for it in effects), self.dungeon.boss_traits)
        return asked.union(trait.name for trait in hazards)

    def room_for(self, tile: Tile, traits: Traits, exits_tell: bool) -> Room:
        """One room stands for all that the engine would play alike. It has no shift."""
        is_dead_end = exits_tell and not tile.exits
        is_one_way = not isinstance(tile, Room) or (is_dead_end and tile.one_way)
        tells = (
            not isinstance(tile, Room)
            or presence(tile) in self.bearing.things
            or self._reads_own_fields
        )
        name = tile.name if tells else ""
        key = (name, traits, is_dead_end, is_one_way)
        if key not in self._rooms:
            own = self._small(tile).__dict__ if name else {}
            self._rooms[key] = construct(
                Room,
                {field: own[field] for field in own if field in Room.model_fields}
                | {"name": name, "traits": tuple(sorted(traits)), "shift": 0, "one_way": is_one_way}
                | {"exits": () if is_dead_end else (plain_exit(0),)},
            )
        return self._rooms[key]

    # Heroes

    @cached_property
    def order_matters(self) -> bool:
        """Whether the seats can decide which of two effects comes first."""
        forced = (it.effect for it in self.bearing.kept if it.effect.when is When.TRIGGER)
        held = {
            id(it.card) for it in forced if it.card.keyword in (*f.ITEM_KINDS, "hero", "status")
        }
        return len(held) > 1 and len(self.dungeon.pack.heroes) > 1

    @cached_property
    def gear_matters(self) -> bool:
        """Whether it can matter who has an item, and whether it is worn or attached."""
        items = [it for it in self.dungeon.pack.every(Item) if self.bearing.tells(it)]
        if not all(self.book.script(self.own(item)).always_works for item in items):
            return True
        if not items or len(self.dungeon.pack.heroes) < 2:
            return False
        is_about_holders = any(
            thing.aspect not in (Aspect.MONSTER, Aspect.BOSS)
            for effect, parts in self.bearing.kept
            for part in phrases(parts)
            if isinstance(part, f.Group | f.Named | f.Pronoun)
            if not isinstance(part, f.Pronoun) or part.word in ("self", "target")
            for thing in part.means(effect.card)
        )
        return is_about_holders or self.order_matters or self.bearing.follows_health

    @cached_property
    def telling_heroes(self) -> set[str]:
        """Those who are more than another pair of hands."""
        bearing, pack = self.bearing, self.dungeon.pack
        limited = (it for it in pack.every(Item) if it.needs or it.only_for)
        all_differ = any(map(bearing.tells, limited)) or any(
            bearing.hangs_on(Thing(aspect)) for aspect in (Aspect.LABEL, Aspect.COUNTER)
        )
        return {hero.name for hero in pack.heroes if all_differ or bearing.tells(hero)}

    @cached_property
    def parties(self) -> Parties:
        """The simplest first."""
        if self.focus.party is not None:
            return Parties([self.focus.party], True)
        return parties_of(self.dungeon, self.telling_heroes, self.order_matters, self._sizes)

    def _sizes(self, sizes: list[int]) -> list[int]:
        """Those of a party's legal sizes that can play differently."""
        reads = (footprint_of(parts, effect.card).reads for effect, parts in self.bearing.kept)
        counts_heroes = any(thing.aspect is Aspect.HERO for some in reads for thing in some)
        decks = [Thing(Aspect.DECK, name) for name in ("encounter", "treasure")]
        draws = any(map(self.bearing.hangs_on, decks))
        if counts_heroes or self.gear_matters or (draws and self.focus.detail is Detail.EXACT):
            return sizes
        meets = self.bearing.hangs_on(decks[0])
        if meets and not self.ignores_other_encounters:
            return sizes
        # More heroes draw more cards, which a generous game lets them refuse.
        return sizes[-1:] if meets or (draws and self._told_copies) else sizes[:1]
