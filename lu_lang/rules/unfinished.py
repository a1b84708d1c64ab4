"""What play needs of a card."""

from collections.abc import Callable, Iterator
from functools import cache

from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import NEEDED, Declared
from lu_lang.model.fields import phrases, specs
from lu_lang.model.figures import Boss, Encounter
from lu_lang.model.footprints import Way, footprint_of
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.steps import CallBoss
from lu_lang.rules.card_effects import CardEffect, card_effects
from lu_lang.rules.in_play import InPlay, cards_in_play
from lu_lang.rules.stages import objectives


def missing_fields(card: Declared, pack: Pack | None = None) -> list[str]:
    """The attributes that play needs and the card doesn't give. The pack may make up for some."""
    given = card.model_fields_set
    missing = [
        name for name in _needed(type(card)) if name not in given or getattr(card, name) is None
    ]
    if missing:
        match card:
            case Encounter(trap=True):
                return [name for name in missing if name != "health"]
            case Mission() if card.win or card.objective or _can_be_won(card, pack):
                return [name for name in missing if name != "boss"]
            case Quest():
                return [name for name in missing if not _quest_does_without(card, name, pack)]
            case Boss() if pack and _comes_without_a_roll(card, pack):
                return [name for name in missing if name != "appears"]
    return missing


def unfinished_among(pack: Pack, in_play: Callable[[], InPlay]) -> list[Declared]:
    """Most packs are finished, and then there is no need to ask which cards come into play."""
    if not any(missing_fields(card) for card in pack.every(Declared)):
        return []
    return [card for card in in_play().cards if missing_fields(card, pack)]


def completes_itself(quest: Quest) -> bool:
    ends = footprint_of(quest.effect, quest).writes_to(Thing(Aspect.QUEST_END, quest.name))
    return any(end.way is Way.RAISE for end in ends)


def _quest_does_without(quest: Quest, field: str, pack: Pack | None) -> bool:
    if field == "reward":
        missions = pack.missions if pack else ()
        wins = pack and any(quest in objectives(pack, mission) for mission in missions)
        return bool(quest.success or quest.leads_to or wins)
    if field == "find" and (quest.stages or completes_itself(quest)):
        return True
    done = Thing(Aspect.QUEST_END, quest.name) if field == "find" else presence(quest)
    return any(
        write.thing == done and write.way is Way.RAISE
        for effect in _all_effects(pack)
        for write in effect.footprint.writes
    )


def _comes_without_a_roll(boss: Boss, pack: Pack) -> bool:
    """It is a later phase, or a step brings it on."""
    calls = (it for effect in _all_effects(pack) for it in phrases(effect.phrase))
    return any(it.next_phase == boss.name for it in pack.bosses) or any(
        isinstance(it, CallBoss) and it.boss in (None, boss.name) for it in calls
    )


def _all_effects(pack: Pack | None) -> Iterator[CardEffect]:
    for card in pack.every(Declared) if pack else ():
        assert pack
        yield from card_effects(pack, card)


def _can_be_won(mission: Mission, pack: Pack | None) -> bool:
    footprints = [footprint_of(mission.effect, mission)]
    if pack:
        footprints += [effect.footprint for effect in cards_in_play(pack, mission).effects]
    win = Thing(Aspect.ENDING, "win")
    return any(
        write.thing == win
        or (write.thing.aspect is Aspect.BOSS and write.thing.name and write.way is Way.RAISE)
        for footprint in footprints
        for write in footprint.writes
    )


@cache
def _needed(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if NEEDED in spec.marks]
