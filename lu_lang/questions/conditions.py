"""Reads `QUESTION given CONDITION`. Neither `given` nor `result` is kept from a pack's own use."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from lu_lang.analysis.dice.given import RESULT
from lu_lang.compile.questions import compile_question
from lu_lang.diagnostics import UsageError
from lu_lang.model.base import Form, Gives, Supplies
from lu_lang.model.context import TABLE
from lu_lang.model.formulas import Expression, Formula
from lu_lang.model.pack import Pack

T = TypeVar("T")

_GIVEN = re.compile(r"(?<!\w)given(?!\w)", re.IGNORECASE)
_RESULT_IS = re.compile(r"(?<!\w)(?:the\s+)?result\s+is(\s+not)?(?!\w)", re.IGNORECASE)
_MOST_CUTS = 10
_Condition = Annotated[
    Expression,
    Form("formula", "a condition", "result >= 7"),
    Gives("truth"),
    Supplies(TABLE | {"faces", "dice left"}),
]


def cuts_of(text: str) -> list[tuple[str, str | None]]:
    """Each way to take it as a question and a condition. The first has no condition."""
    words = list(_GIVEN.finditer(text))[:_MOST_CUTS]
    return [(text, None), *((text[: it.start()].strip(), text[it.end() :].strip()) for it in words)]


def read_given(text: str, read: Callable[[str, str | None], T]) -> T:
    """The first cut that makes sense."""
    refusals = []
    for question, condition in cuts_of(text):
        try:
            return read(question, condition)
        except UsageError as refusal:
            refusals.append(refusal)
    raise refusals[:2][-1]


def compile_condition(pack: Pack, text: str, numbers: Iterable[str] = ()) -> Formula:
    """`result` and the other `numbers` come as tracks."""
    text = _RESULT_IS.sub(lambda it: "result !=" if it[1] else "result =", text)
    condition: Formula = compile_question(pack, text, _Condition, "condition", (RESULT, *numbers))
    return condition
