"""What play needs of a card."""

from functools import cache

from lu_lang.model.base import NEEDED, Declared
from lu_lang.model.fields import phrases, specs
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Quest
from lu_lang.model.steps import EndQuest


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
            case Quest():
                given_by_effect = {"reward": card.success, "find": completes_itself(card)}
                return [name for name in missing if not given_by_effect.get(name)]
    return missing


def completes_itself(quest: Quest) -> bool:
    steps = phrases(quest.effect)
    return any(isinstance(step, EndQuest) and step.ending == "complete" for step in steps)


@cache
def _needed(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if NEEDED in spec.marks]
