"""The rules of moving through the dungeon and of drawing cards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from lu_lang.model.card_sets import CardSet
from lu_lang.model.figures import Boss, Encounter
from lu_lang.model.formulas import SAME_AS_ROOM
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.model.settings import Settings
from lu_lang.model.values import DeckCard, Range
from lu_lang.rules.decks import can_be_drawn
from lu_lang.rules.formulas import actual_trait

Card = TypeVar("Card", bound=DeckCard)
_USUAL_HEROES = 4


def clamp(darkness: int, scale: Range) -> int:
    low, high = scale.low, scale.high
    return low if darkness < low else high if darkness > high else darkness


def start_darkness(settings: Settings) -> int:
    return clamp(settings.start_darkness, settings.darkness_scale)


def next_darkness(darkness: int, exit_number: int, shift: int, scale: Range) -> int:
    """Clamped after the exit's number, and again after the room's shift."""
    darkness = clamp(darkness + exit_number, scale)
    return clamp(darkness + shift, scale) if shift else darkness


def boss_of(pack: Pack, mission: Mission) -> Boss | None:
    return pack.named(Boss).get(mission.boss or "")


def boss_traits(pack: Pack, mission: Mission) -> tuple[str, ...]:
    boss = boss_of(pack, mission)
    return boss.traits if boss else ()


def entrance_of(pack: Pack, mission: Mission) -> Entrance | None:
    """The one that the mission names, or else the pack's only one."""
    if mission.entrance is None and len(pack.entrances) == 1:
        return pack.entrances[0]
    return pack.named(Entrance).get(mission.entrance or "")


def usual_party(pack: Pack, mission: Mission) -> Sequence[str]:
    """The heroes that the mission suggests, or else the pack's first."""
    sizes = mission.party_size
    first = [hero.name for hero in pack.heroes[: max(_USUAL_HEROES, sizes.low)]]
    return (mission.party or first)[: sizes.high]


@lru_cache(maxsize=4096)
def actual_traits(
    traits: tuple[str, ...], of_boss: tuple[str, ...], of_room: frozenset[str] = frozenset()
) -> frozenset[str]:
    """A card's traits, with `boss primary`, `boss secondary` and `same as room` filled in."""
    actual = {actual_trait(trait, of_boss) for trait in traits}
    if SAME_AS_ROOM in actual:
        actual = (actual - {SAME_AS_ROOM}) | of_room
    return frozenset(trait for trait in actual if trait)


def can_go_back_from(tile: Tile, settings: Settings) -> bool:
    return settings.going_back and isinstance(tile, Room) and not tile.one_way


def boss_is_due(turn: int, settings: Settings) -> bool:
    """From the last turn on, the boss appears whatever its roll."""
    return turn >= settings.last_turn


def starts_in_deck(pack: Pack, mission: Mission, card: DeckCard) -> bool:
    if not card.copies or not can_be_drawn(pack, card):
        return False
    if isinstance(card, Quest) and mission.objective and mission.objective.quest == card.name:
        return False
    if card.name in mission.leaves_out or card.name in mission.adds:
        return card.name not in mission.leaves_out
    return not is_among(card, mission.leaves_out) and (
        not card.set_aside or is_among(card, mission.adds)
    )


def is_among(card: DeckCard, cards: Iterable[str | CardSet]) -> bool:
    return any(it == card.name if isinstance(it, str) else it.holds(card) for it in cards)


def room_fits(room: Room, darkness: int) -> bool:
    """Whether an exit can draw it. `darkness` is after the exit's number, and before the shift."""
    return room.darkness is None or room.darkness.holds(darkness)


def deck_cards(pack: Pack, mission: Mission, kind: type[Card]) -> list[Card]:
    """The cards of a kind that a mission's decks start with, once each whatever their copies."""
    return [card for card in pack.every(kind) if starts_in_deck(pack, mission, card)]


def treasure_cards(pack: Pack, mission: Mission) -> list[Item | Quest]:
    return [*deck_cards(pack, mission, Item), *deck_cards(pack, mission, Quest)]


def drawn_at(
    card: Encounter | Item | Quest,
    room_traits: frozenset[str],
    of_boss: tuple[str, ...],
    settings: Settings,
) -> range:
    """The Darkness at which a card matches. A shared trait widens an encounter's range, once."""
    if card.darkness is None:
        return range(0)
    shares = isinstance(card, Encounter) and not room_traits.isdisjoint(
        actual_traits(card.traits, of_boss, room_traits)
    )
    widening = settings.encounter_widening if shares else 0
    return range(card.darkness.low - widening, card.darkness.high + widening + 1)


def quest_has_time(quest: Quest, drawn_on: int, turn: int) -> bool:
    """Whether a room entered on `turn` can still count for the quest."""
    return quest.within is None or turn - drawn_on <= quest.within
