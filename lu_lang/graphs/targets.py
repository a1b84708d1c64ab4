"""Where on the scale a quest is drawn and met, and how to word that."""

from collections.abc import Sequence

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.explorer import Explorer
from lu_lang.analysis.routes.goals import Stage, union
from lu_lang.model.items import Quest
from lu_lang.model.spelling import spell


def homes_of(
    quests: Sequence[Quest], dungeons: Sequence[Dungeon], explorer: Explorer
) -> list[tuple[Quest, list[Dungeon]]]:
    """The quests that are in some of these decks, each with the dungeons that have it."""
    included = {each: {q.name for q in explorer.quests_of(each.mission)} for each in dungeons}
    homes = ((q, [each for each in dungeons if q.name in included[each]]) for q in quests)
    return [(quest, where) for quest, where in homes if where]


def target_mask(dungeon: Dungeon, stage: Stage, previous: int | None = None) -> int:
    """The Darkness at which some tile of the deck meets a stage, on some turn."""
    turns = range(1, dungeon.mission.last_turn + 1) if stage.uses_turn else (1,)
    kinds = {shape.traits & stage.traits for shape in dungeon.deck}
    if previous is not None:
        return union(stage.met_at(kind, turn, previous) for kind in kinds for turn in turns)
    everything = dungeon.scale.everything
    return union(stage.could_be_met_at(kind, turn, everything) for kind in kinds for turn in turns)


def wanted(quest: Quest) -> list[str]:
    return [spell(stage).replace(">=", "≥").replace("<=", "≤") for stage in quest.find]
