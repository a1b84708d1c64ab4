"""Whether a party that survives its fights can still lose a mission."""

from functools import lru_cache

from lu_lang.analysis.exploration.conditions import NO_TRAITS
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.stand_ins import changed, with_cards
from lu_lang.model.aspects import HEALTH, TURN, Aspect, Thing, presence
from lu_lang.model.effects import Trigger
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Phase, Way, When, footprint_of
from lu_lang.model.formulas import Formula, Number, TrackValue
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.spelling import spell
from lu_lang.model.steps import Change
from lu_lang.model.vocabulary import Track
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.stages import objectives


@lru_cache(maxsize=32)
def without_deadline(dungeon: Dungeon) -> tuple[Dungeon, int]:
    """Without what is only another limit on turns. With it comes the earliest of those limits."""
    pack, mission = dungeon.pack, dungeon.mission
    last = mission.last_turn
    if mission.lose and (turn := _first_turn_lost(dungeon, mission.lose)):
        mission, last = changed(mission, lose=None), turn
    quests = objectives(pack, mission)
    if len(quests) == 1 and (within := quests[0].within):
        timeless = changed(quests[0], within=None)
        pack = with_cards(pack, lambda card: timeless if card is quests[0] else card)
        last = min(last, within)
    is_same = pack is dungeon.pack and mission is dungeon.mission
    return dungeon if is_same else Dungeon(pack, mission, dungeon.entrance), last


def _first_turn_lost(dungeon: Dungeon, formula: Formula) -> int | None:
    """For one that reads only the turn, and tracks that only count turns."""
    lose, tracks = dungeon.condition(formula), dungeon.pack.named(Track)
    terms = [it for it in phrases(formula) if isinstance(it, TrackValue)]
    paces = {term.thing: _pace_of(dungeon, tracks[term.track]) for term in terms}
    if not all(paces.values()) or set(footprint_of(formula).reads) - {TURN, *paces}:
        return None
    for turn in range(1, dungeon.mission.last_turn):
        values = {spell(it): tracks[it.track].start + paces[it.thing] * (turn - 1) for it in terms}
        if lose.holds_at(NO_TRAITS, turn, 0, tuple(values.items())):
            return turn
    return dungeon.mission.last_turn


def _pace_of(dungeon: Dungeon, track: Track) -> int:
    """How much it rises at the end of every turn, if nothing else changes it. Otherwise 0."""
    match list(dungeon.in_play.writing(Thing(Aspect.TRACK, track.name))):
        case [CardEffect(card=Mission() | Rule() as card, phrase=Trigger() as trigger)] if not (
            track.limit or dungeon.in_play.writing(presence(card))
        ):
            is_every_turn = not (trigger.condition or trigger.limit)
            match trigger.steps:
                case (Change(way="raise", amount=Number(value=pace)),) if is_every_turn:
                    return pace if trigger.event.phase is Phase.TURN_END else 0
    return 0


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
