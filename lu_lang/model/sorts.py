"""Mistakes of sort in an effect, such as healing an item."""

from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases


def rolls_dice(value: object) -> bool:
    return any(
        isinstance(part, f.NumberDice | f.Pool) or getattr(part, "quantifier", None) == "random"
        for part in phrases(value)
    )
