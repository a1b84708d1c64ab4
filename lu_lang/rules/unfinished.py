"""What play needs of a card."""

from collections.abc import Callable
from functools import cache

from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import NEEDED, Declared
from lu_lang.model.fields import specs
from lu_lang.model.figures import Encounter
from lu_lang.model.footprints import Way, footprint_of
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.in_play import InPlay, cards_in_play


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
            case Mission() if card.win or _can_be_won(card, pack):
                return [name for name in missing if name != "boss"]
            case Quest():
                given_by_effect = {"reward": card.success, "find": completes_itself(card)}
                return [name for name in missing if not given_by_effect.get(name)]
    return missing


def unfinished_among(pack: Pack, in_play: Callable[[], InPlay]) -> list[Declared]:
    """Most packs are finished, and then there is no need to ask which cards come into play."""
    if not any(missing_fields(card) for card in pack.every(Declared)):
        return []
    return [card for card in in_play().cards if missing_fields(card, pack)]


def completes_itself(quest: Quest) -> bool:
    ends = footprint_of(quest.effect, quest).writes_to(Thing(Aspect.QUEST_END, quest.name))
    return any(end.way is Way.RAISE for end in ends)


def _can_be_won(mission: Mission, pack: Pack | None) -> bool:
    footprints = [footprint_of(mission.effect, mission)]
    if pack:
        footprints += [effect.footprint for effect in cards_in_play(pack, mission).effects]
    win = Thing(Aspect.ENDING, "win")
    return any(write.thing == win for footprint in footprints for write in footprint.writes)


@cache
def _needed(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if NEEDED in spec.marks]
