"""What play needs of a card."""

from functools import cache

from lu_lang.model.base import NEEDED, Declared
from lu_lang.model.fields import specs
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Quest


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
            case Quest() if card.success:
                return [name for name in missing if name != "reward"]
    return missing


@cache
def _needed(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if NEEDED in spec.marks]
