"""Which of `darkness`, `turn` and the other variables a value speaks of."""

from collections.abc import Iterable

from lu_lang.model.base import Phrase
from lu_lang.model.formulas import Variable


def variables_in(parts: Iterable[Phrase]) -> frozenset[str]:
    """`parts` come from `phrases`."""
    return frozenset(part.name for part in parts if type(part) is Variable)
