"""Formulas that no card has written: those that the rules and the analyses make up."""

from lu_lang.model import formulas as f
from lu_lang.model.base import construct


def number(value: int) -> f.Number:
    return construct(f.Number, {"value": value})


def compared(left: f.Formula, operator: str, value: int) -> f.Compare:
    return construct(f.Compare, {"left": left, "operator": operator, "right": number(value)})


def both(left: f.Formula, right: f.Formula) -> f.Expression:
    return construct(f.Logic, {"left": left, "operator": "and", "right": right})
