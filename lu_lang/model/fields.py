"""Reads the marks on the model's annotations, for everything that the model drives."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    ForwardRef,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from annotated_types import Interval

from lu_lang.model.base import (
    AS_WRITTEN,
    GATHERED,
    LOOKS,
    NEEDED,
    REQUIRED,
    SETS_SCENE,
    WORDING,
    Binds,
    Choices,
    Declared,
    Ends,
    Form,
    Frozen,
    Gives,
    Phrase,
    Ref,
    Supplies,
)

M = TypeVar("M")
Arguments = tuple[tuple[str, str], ...]
"""Words, each with the text that stands in its place."""
_PLAIN = frozenset({str, int, bool, NoneType})


@dataclass(frozen=True, eq=False)
class FieldSpec:
    attribute: str
    many: bool
    """It holds a tuple. `marks` and `types` then describe the tuple and its items together."""
    types: tuple[Any, ...]
    marks: tuple[object, ...]
    description: str
    default: Any
    owner: type[Frozen] | None = None
    arguments: Arguments = ()

    def given(self, arguments: Arguments) -> "FieldSpec":
        """The same field as it is read in an ability, whose parameters are filled in."""
        return _given(self, arguments) if arguments else self

    @property
    def name(self) -> str:
        """The name that a file uses."""
        return self.attribute.replace("_", " ")

    @cached_property
    def form(self) -> Form:
        form = self.mark(Form)
        assert form, f"The model doesn't say how `{self.name}` is written."
        return form

    @cached_property
    def bounds(self) -> tuple[int, int | None] | None:
        bounds = self.mark(Interval) or self.mark(Ends)
        return (cast(int, bounds.ge), cast(int | None, bounds.le)) if bounds else None

    @cached_property
    def ref(self) -> Ref | None:
        return self.mark(Ref)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        return mark.words if (mark := self.mark(Choices)) else ()

    @property
    def is_needed(self) -> bool:
        return NEEDED in self.marks or REQUIRED in self.marks

    @cached_property
    def is_wording(self) -> bool:
        return WORDING in self.marks

    @cached_property
    def is_free_text(self) -> bool:
        return self.form.rule == "quoted" and not (self.ref or self.many or self.is_wording)

    @cached_property
    def holds_steps(self) -> bool:
        return self.form.rule in ("effect", "steps", "result") and AS_WRITTEN not in self.marks

    @cached_property
    def gives(self) -> Gives | None:
        return self.mark(Gives)

    @cached_property
    def supplies(self) -> frozenset[str]:
        """What the value may speak of, beyond what its surroundings supply."""
        return mark.things if (mark := self.mark(Supplies)) else frozenset()

    @cached_property
    def binds(self) -> frozenset[str]:
        return mark.things if (mark := self.mark(Binds)) else frozenset()

    @cached_property
    def sets_scene(self) -> bool:
        return SETS_SCENE in self.marks

    def mark(self, kind: type[M]) -> M | None:
        """The outermost mark of a kind, so that an alias can be refined."""
        return cast("M | None", self._by_type.get(kind))

    @cached_property
    def _by_type(self) -> dict[type, object]:
        return {type(mark): mark for mark in reversed(self.marks)}


@lru_cache(maxsize=4096)
def _given(spec: FieldSpec, arguments: Arguments) -> FieldSpec:
    return replace(spec, arguments=arguments)


@cache
def specs(model: type[Frozen]) -> tuple[FieldSpec, ...]:
    """The fields of a model that a file gives values for."""
    given_elsewhere = "type" if issubclass(model, Phrase) else "name"
    found = []
    for attribute, field in model.model_fields.items():
        if attribute == given_elsewhere or GATHERED in field.metadata:
            continue
        marks: list[object] = list(reversed(field.metadata))
        leaves: list[Any] = []
        many = _unwrap(field.annotation, vars(sys.modules[model.__module__]), marks, leaves)
        description = field.description or ""
        found.append(
            FieldSpec(attribute, many, (*leaves,), (*marks,), description, field.default, model)
        )
    return tuple(found)


def spec_of(name: str, annotation: Any, description: str = "") -> FieldSpec:
    """A field that belongs to no model, for reading a value on its own."""
    marks: list[object] = []
    leaves: list[Any] = []
    many = _unwrap(annotation, {}, marks, leaves)
    return FieldSpec(name, many, (*leaves,), (*marks,), description, None)


@cache
def played_fields(model: type[Frozen]) -> tuple[FieldSpec, ...]:
    """Those that can matter in play: all but the ones that say they don't."""
    return tuple(spec for spec in specs(model) if LOOKS not in spec.marks)


@cache
def fields_by_name(model: type[Frozen]) -> dict[str, FieldSpec]:
    return {spec.name: spec for spec in specs(model)}


def _unwrap(annotation: Any, scope: dict[str, Any], marks: list[object], leaves: list[Any]) -> bool:
    if isinstance(annotation, ForwardRef):
        # Resolving through pydantic would build every validator, which takes longer than
        # checking a whole game.
        holder = SimpleNamespace(__annotations__={"it": annotation})
        annotation = get_type_hints(holder, scope, include_extras=True)["it"]
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        marks.extend(reversed(arguments[1:]))
        return _unwrap(arguments[0], scope, marks, leaves)
    if origin is tuple:
        _unwrap(arguments[0], scope, marks, leaves)
        return True
    if origin in (Union, UnionType):
        return any([_unwrap(argument, scope, marks, leaves) for argument in arguments])  # noqa: C419
    if annotation is not NoneType:
        leaves.append(annotation)
    return False


def phrases(value: object) -> list[Phrase]:
    """Every phrase in a declaration or a value, outermost first."""
    found: list[Phrase] = []
    _gather((value,), found)
    return found


def _gather(values: Iterable[Any], found: list[Phrase]) -> None:
    for value in values:
        if type(value) in _PLAIN:
            continue
        if isinstance(value, tuple):
            _gather(value, found)
        elif isinstance(value, Phrase):
            found.append(value)
            _gather(value.__dict__.values(), found)
        elif isinstance(value, Declared):
            _gather(value.__dict__.values(), found)


def effects_of(card: Declared) -> Iterator[Phrase]:
    """A declaration's effects, and the steps of its fields such as `hazard`."""
    for attribute in _effect_fields(type(card)):
        yield from getattr(card, attribute) or ()


@cache
def _effect_fields(model: type[Declared]) -> list[str]:
    return [spec.attribute for spec in specs(model) if spec.holds_steps]
