"""What a condition asks of the party's cards."""

from collections.abc import Iterator

from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases


def held_card(term: object) -> str | None:
    """The card that `the party has "X"`, or its count, is about."""
    if isinstance(term, f.HasCard | f.CardCount) and isinstance(term.subject, f.Pronoun):
        return term.card if term.subject.word == "party" else None
    return None


def items_read(formula: f.Formula | None) -> list[str]:
    return list(dict.fromkeys(filter(None, map(held_card, phrases(formula)))))


def items_needed(formula: f.Formula | None) -> dict[str, int]:
    """Those without which it can't hold, and how many of each."""
    if isinstance(formula, f.Logic):
        left, right = items_needed(formula.left), items_needed(formula.right)
        if formula.operator == "and":
            return {it: max(left.get(it, 0), right.get(it, 0)) for it in left | right}
        return {it: min(left[it], right[it]) for it in left if it in right}
    return dict(_at_least(formula))


def rooms_needed(formula: f.Formula | None) -> list[str | None]:
    """The room that the party must be in for it to hold. None is the entrance."""
    if isinstance(formula, f.Logic) and formula.operator == "and":
        return [*rooms_needed(formula.left), *rooms_needed(formula.right)]
    return [formula.room] if isinstance(formula, f.RoomIs) and not formula.negated else []


def items_that_can_hinder(formula: f.Formula | None) -> set[str]:
    """With one more of any other item, it holds wherever it did."""
    if isinstance(formula, f.Logic):
        return items_that_can_hinder(formula.left) | items_that_can_hinder(formula.right)
    return set() if any(_at_least(formula)) else set(items_read(formula))


def _at_least(test: f.Formula | None) -> Iterator[tuple[str, int]]:
    if card := held_card(test):
        yield card, 1
    elif (
        isinstance(test, f.Compare)
        and test.operator in ("at least", "above")
        and isinstance(test.right, f.Number)
        and (card := held_card(test.left))
        and (count := test.right.value + (test.operator == "above")) > 0
    ):
        yield card, count
