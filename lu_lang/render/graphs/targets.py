"""Where on the scale a quest is drawn and met, and how to word that."""

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Stage, union
from lu_lang.model.items import Quest
from lu_lang.model.spelling import spell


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
