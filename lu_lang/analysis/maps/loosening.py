"""A plain deck in which a party can do all that it can with the doors, and more.

What is impossible there is impossible, and `exploration` can show that for a large deck.
"""

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import rewritten
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.games import GENEROUS, Games
from lu_lang.analysis.exploration.goals import Finishing, Goal
from lu_lang.analysis.exploration.stand_ins import changed, with_cards
from lu_lang.analysis.maps.access import Access
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.base import Declared, Phrase, construct
from lu_lang.model.exits import plain_exit
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import When, footprint_of
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.rules.card_effects import card_effects

_ON_DOORS = (s.WorkExits, s.WorkWayBack, s.AddExit, s.SendTo, s.SendBack)
_NOTHING = construct(s.Nothing, {})


def has_short_cuts(access: Access) -> bool:
    """Whether the party can get to an earlier room without walking back to it."""
    steps = phrases(tuple(it.phrase for it in access.effects))
    return any(door.way.to for door in access.doors) or any(
        isinstance(step, s.SendTo | s.SendBack) for step in steps
    )


def loosened(access: Access, goal: Goal) -> tuple[Games, Goal] | None:
    """None where there is no such deck. A short cut becomes a walk, with no limit on turns."""
    dungeon, whole, walks = access.dungeon, access.unlocked, has_short_cuts(access.unlocked)
    others = [it for it in map(whole.tile, whole.rooms) if it is not dungeon.entrance]
    if (
        goal.about_the_end
        or not whole.draws_tiles
        or not all(isinstance(it, Room) for it in others)
    ):
        return None
    named = dungeon.pack.named_rooms

    def loosen(card: Declared) -> Declared:
        effects = card_effects(dungeon.pack, card)
        doors = {it.attribute for it in effects if it.footprint.writes_to(a.EXITS)} - {"exits"}
        fields = {name: rewritten(card.__dict__[name], _without_doors) for name in doors}
        if isinstance(card, Tile) and card.name in whole.rooms:
            ways = (it.way for it in whole.doors if it.room in (None, card.name))
            fields["exits"] = tuple(plain_exit(way.number) for way in ways)
        if isinstance(card, Room):
            fields |= {"darkness": None, "one_way": card.one_way and not walks}
            fields |= {"copies": int(card.name in whole.rooms)} if card.name in named else {}
        if isinstance(card, Quest) and walks and card.within not in (None, 1):
            fields["within"] = None
        if card.keyword == "boss" and walks:
            fields["appears"] = None
        return changed(card, **fields) if fields else card

    pack, mission = with_cards(dungeon.pack, loosen), loosen(dungeon.mission)
    assert isinstance(mission, Mission)
    changes: dict[str, object] = {
        "adds": (*dungeon.mission.adds, *(it for it in whole.rooms if it in named))
    }
    if walks:
        changes |= {"going_back": True, "last_turn": limits.TURNS, "win": None, "lose": None}
    entrance = pack.named(Entrance)[dungeon.entrance.name]
    games = Games(Dungeon(pack, changed(mission, **changes), entrance))
    if goal.quest:
        goal = Finishing(pack.named(Quest)[goal.quest.name])
    small = games.small_pack(goal, GENEROUS)
    return None if small.needs_the_map or (walks and _counts_turns(small, goal)) else (games, goal)


def without_special_tiles(access: Access, goal: Goal) -> tuple[Games, Goal] | None:
    """The deck of a party that never draws a tile with a door. None if there are other doors."""
    dungeon = access.dungeon

    def shelve(card: Declared) -> Declared:
        return changed(card, copies=0) if _has_doors(dungeon, card) else card

    games = Games(Dungeon(with_cards(dungeon.pack, shelve), dungeon.mission, dungeon.entrance))
    return None if games.small_pack(goal, GENEROUS).needs_the_map else (games, goal)


def ending_at_special_tiles(dungeon: Dungeon) -> tuple[Games, list[str]]:
    """A blank dead end stands for each tile with a door. With it come the names of those."""
    blank = {"exits": (), "one_way": True, "darkness": None, "traits": ()}
    blank |= dict.fromkeys(("hazard", "contains", "effect", "once_left"), ())

    def end(card: Declared) -> Declared:
        if isinstance(card, Room) and card.name in dungeon.pack.named_rooms:
            return changed(card, copies=0)
        return changed(card, **blank) if _has_doors(dungeon, card) else card

    games = Games(Dungeon(with_cards(dungeon.pack, end), dungeon.mission, dungeon.entrance))
    special = (it.name for it in dungeon.every_room if _has_doors(dungeon, it))
    return games, [it for it in special if it not in dungeon.pack.named_rooms]


def _has_doors(dungeon: Dungeon, card: Declared) -> bool:
    effects = (it.footprint for it in card_effects(dungeon.pack, card))
    return isinstance(card, Room) and bool(
        card.darkness
        or card.once_left
        or any(it.writes_to(a.EXITS, a.ROOM, a.ANY_BOSS) for it in effects)
    )


def _without_doors(part: Phrase) -> Phrase | None:
    return _NOTHING if isinstance(part, _ON_DOORS) else None


def _counts_turns(small: SmallPack, goal: Goal) -> bool:
    """Whether a longer walk could do harm."""
    kept = [it for it in small.bearing.kept if it.effect.when is not When.ACTION]
    reads = footprint_of((goal.rooms, tuple(it.phrases for it in kept)))
    moments = (
        it.name for it in phrases(tuple(it.phrases for it in kept)) if isinstance(it, e.Moment)
    )
    return reads.reads_any(a.TURN) or any(
        name in ("a turn ends", "the party enters a room") for name in moments
    )
