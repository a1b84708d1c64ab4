"""Where on the scale a quest is drawn and met, and how to word that."""

from collections.abc import Sequence

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.masks import union
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.spelling import spell


def homes_of(
    quests: Sequence[Quest], dungeons: Sequence[Dungeon], explorer: Explorer
) -> list[tuple[Quest, list[Dungeon]]]:
    """The quests that are in some of these decks, each with the dungeons that have it."""
    included = {each: {q.name for q in explorer.quests_of(each.mission)} for each in dungeons}
    homes = ((q, [each for each in dungeons if q.name in included[each]]) for q in quests)
    return [(quest, where) for quest, where in homes if where]


def target_mask(dungeon: Dungeon, find: Formula, previous: int | None = None) -> int:
    """The Darkness at which some tile of the deck meets a stage, on some turn."""
    room = dungeon.condition(find)
    turns = range(1, dungeon.mission.last_turn + 1) if room.uses_turn else (1,)
    kinds = {dungeon.traits_of(tile) & room.traits for tile in dungeon.every_room}
    if previous is not None and not room.terms:
        return union(room.holds_at(kind, turn, previous) for kind in kinds for turn in turns)
    return union(room.might_hold_at(kind, turn) for kind in kinds for turn in turns)


def wanted(quest: Quest) -> list[str]:
    return [spell(stage).replace(">=", "≥").replace("<=", "≤") for stage in quest.find]
