"""Whether a party that survives its fights can still lose a mission."""

from functools import lru_cache

from lu_lang.analysis.exploration.conditions import NO_TRAITS
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.model.aspects import HEALTH, TURN, Aspect, Thing
from lu_lang.model.effects import Trigger
from lu_lang.model.footprints import Phase, Way, When, footprint_of
from lu_lang.model.missions import Mission, Rule
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.stages import objectives


@lru_cache(maxsize=32)
def without_deadline(dungeon: Dungeon) -> tuple[Dungeon, int]:
    """A `lose` that reads only the turn is a limit on turns. With it comes the earlier limit."""
    mission = dungeon.mission
    if not mission.lose or set(footprint_of(mission.lose).reads) != {TURN}:
        return dungeon, mission.last_turn
    lose, turns = dungeon.condition(mission.lose), range(1, mission.last_turn)
    last = next((turn for turn in turns if lose.holds_at(NO_TRAITS, turn)), mission.last_turn)
    return Dungeon(dungeon.pack, changed(mission, lose=None), dungeon.entrance), last


def can_be_lost(dungeon: Dungeon) -> bool:
    """If not, the boss comes in the end and is beaten, whatever the party does."""
    mission = dungeon.mission
    quests = objectives(dungeon.pack, mission)
    if not mission.boss or mission.lose or any(quest.within for quest in quests):
        return True
    failures = [Thing(Aspect.QUEST_END, quest.name) for quest in quests]
    for effect in dungeon.in_play.effects:
        for thing, way, *_ in effect.footprint.writes if effect.when is not When.CONSULTED else ():
            if (
                thing == Thing(Aspect.ENDING, "lose")
                or (thing.aspect is Aspect.BOSS and way is Way.PREVENT)
                or (way is Way.LOWER and any(map(thing.overlaps, failures)))
            ):
                return True
    return any(map(wears_heroes_down, dungeon.in_play.effects))


def wears_heroes_down(effect: CardEffect) -> bool:
    """A rule that harms on every turn. The party is taken to survive lesser harm."""
    trigger = effect.phrase
    return (
        isinstance(effect.card, Mission | Rule)
        and isinstance(trigger, Trigger)
        and trigger.event.phase in (Phase.START, Phase.ENTERING, Phase.TURN_END)
        and not trigger.condition
        and any(it.way is Way.LOWER for it in effect.footprint.writes_to(HEALTH))
    )
