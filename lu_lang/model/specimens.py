"""A small example of each way to write a step, made from its class alone."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, Literal, get_args, get_origin

from lu_lang.model import formulas as f
from lu_lang.model import steps
from lu_lang.model.base import Phrase, construct
from lu_lang.model.fields import FieldSpec, spec_of, specs
from lu_lang.model.steps import Nothing, Operation

NO_NAME = ""
"""What a specimen has wherever a name goes."""


def step_kinds() -> tuple[type[Operation], ...]:
    return spec_of("step", steps.Step).types


@cache
def specimens(model: type[Phrase]) -> tuple[Any, ...]:
    """One for each choice among its keywords. Optional parts are left out."""
    needed = [spec for spec in specs(model) if model.model_fields[spec.attribute].is_required()]
    choices = [[(it,) if spec.many else it for it in _values(spec)] for spec in needed]
    names = [spec.attribute for spec in needed]
    return tuple(construct(model, dict(zip(names, it, strict=True))) for it in product(*choices))


def _values(spec: FieldSpec) -> Iterator[object]:
    for typical, value in _TYPICAL.items():
        if typical in spec.types:
            yield value
            return
    for kind in spec.types:
        if get_origin(kind) is Literal:
            yield from get_args(kind)
        else:
            yield from (True, False) if kind is bool else specimens(kind)


_TYPICAL: dict[type, object] = {
    f.Number: construct(f.Number, {"value": 1}),
    f.Pronoun: construct(f.Pronoun, {"word": "target"}),
    f.Group: construct(f.Group, {"noun": "figure"}),
    Nothing: construct(Nothing, {}),
    int: 1,
    str: NO_NAME,
}
"""One value serves for any formula, selector, inner step, number or name."""
