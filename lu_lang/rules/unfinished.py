"""What play needs of a card."""

from functools import cache

from lu_lang.model.base import NEEDED, Declared
from lu_lang.model.fields import phrases, specs
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.steps import EndGame, EndQuest


def missing_fields(card: Declared) -> list[str]:
    """The attributes that play needs and the card doesn't give."""
    given = card.model_fields_set
    missing = [
        name for name in _needed(type(card)) if name not in given or getattr(card, name) is None
    ]
    if missing:
        match card:
            case Encounter(trap=True):
                return [name for name in missing if name != "health"]
            case Mission() if card.win or _wins_itself(card):
                return [name for name in missing if name != "boss"]
            case Quest():
                given_by_effect = {"reward": card.success, "find": completes_itself(card)}
                return [name for name in missing if not given_by_effect.get(name)]
    return missing


def completes_itself(quest: Quest) -> bool:
    steps = phrases(quest.effect)
    return any(isinstance(step, EndQuest) and step.ending == "complete" for step in steps)


def _wins_itself(mission: Mission) -> bool:
    steps = phrases(mission.effect)
    return any(isinstance(step, EndGame) and step.ending == "win" for step in steps)


@cache
def _needed(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if NEEDED in spec.marks]
