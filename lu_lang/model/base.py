"""What every model class is built from, and the marks that say how a field is written.

A field's annotation is its only statement. The compiler, the editor, spreadsheets, the
JSON Schema and the reference tables all read these marks through `fields.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field


class Frozen(BaseModel):
    # Validators are built on first use: the compiler has checked what it constructs.
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, protected_namespaces=()
    )

    if not TYPE_CHECKING:
        # There are no private or extra attributes, which pydantic is slow to rule out.
        __getattr__ = object.__getattribute__


F = TypeVar("F", bound=Frozen)
_set = object.__setattr__


def construct(model: type[F], values: dict[str, Any]) -> F:
    """`model_construct` for values that are already checked, several times faster."""
    instance = object.__new__(model)
    _set(instance, "__dict__", _defaults(model) | values)
    _set(instance, "__pydantic_fields_set__", set(values))
    _set(instance, "__pydantic_extra__", None)
    _set(instance, "__pydantic_private__", None)
    return instance


@cache
def _defaults(model: type[Frozen]) -> dict[str, Any]:
    return {name: field.default for name, field in model.model_fields.items()}


class Phrase(Frozen):
    """A part of a value that the grammar rule named by its `type` builds."""

    says: ClassVar[str] = ""
    """How it is written. See `spelling.py` for the notation."""
    roles: ClassVar[dict[str, tuple[tuple[str, ...], str]]] = {}
    """For each of its parts, the sorts that it can be and what is asked of it. See `sorts.py`."""

    def needs(self) -> frozenset[str]:
        """What its surroundings must supply, from `context.SUPPLIED_BY`."""
        return frozenset()

    def supplies(self) -> frozenset[str]:
        """What it lets the rest of its sentence speak of. See `SETS_SCENE`."""
        return frozenset()

    def fault(self, supplied: frozenset[str]) -> "Fault | None":
        """What is wrong with it, although each of its parts is right."""
        return None


@dataclass(frozen=True)
class Fault:
    message: str
    hint: str
    code: str = "wrong-type"


class Declared(Frozen):
    """Anything that a file declares."""

    keyword: ClassVar[str]
    quoted: ClassVar[bool] = True
    """Cards have quoted names, and vocabulary has bare ones."""
    family: ClassVar[str] = ""
    """Kinds of one family may not share a name. By default a kind is its own family."""

    name: str

    def faults(self) -> Iterator[tuple[str, Fault]]:
        """Mistakes that only show with several fields in view, each with the attribute to mark."""
        return iter(())


def about(description: str, default: Any = None) -> Any:
    """An optional field."""
    return Field(default=default, description=description)


@dataclass(frozen=True)
class Form:
    """The grammar rule that reads a field's value, and how messages describe that value."""

    rule: str
    what: str
    example: str
    sentence: bool = False
    """A sentence may hold commas, so a list of them is written one to a bullet."""


@dataclass(frozen=True)
class Ref:
    """The value names a declaration of one of these kinds."""

    kinds: tuple[str, ...]
    what: str


@dataclass(frozen=True)
class Gives:
    """The type of a formula, and the least value that makes sense where it is used."""

    type: Literal["number", "truth"]
    at_least: int | None = None


@dataclass(frozen=True)
class Ends:
    """The least and the greatest that the ends of a range may be."""

    ge: int
    le: int | None = None


@dataclass(frozen=True)
class Supplies:
    """What the value, and the rest of its sentence, may speak of."""

    things: frozenset[str]


@dataclass(frozen=True)
class Binds:
    """What a part of a sentence, when it is there, lets the following parts speak of."""

    things: frozenset[str]


@dataclass(frozen=True)
class Choices:
    """The only words that the value can be. With none, any will do."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Mark:
    name: str


NEEDED = Mark("needed")
"""Play needs the field: a card without it is unfinished."""
REQUIRED = Mark("required")
"""The declaration means nothing without the field."""
ON_SCALE = Mark("on scale")
"""The value is a Darkness."""
ALONG_SCALE = Mark("along scale")
"""The value is a change of Darkness."""
DISTINCT = Mark("distinct")
"""Naming the same thing twice in the list is a mistake."""
LOOKS = Mark("looks")
"""The value has no effect on play. Every field without this mark is taken to have one."""
WORDING = Mark("wording")
"""The text can have the marks of `markup.py`."""
AS_WRITTEN = Mark("as written")
"""The value is checked but kept as text, for it only has a meaning on the cards that use it."""
OWN = Mark("own")
"""A pack has declared the field."""
GATHERED = Mark("gathered")
"""The compiler fills it in: no file writes a field of this name."""
SETS_SCENE = Mark("sets scene")
"""Once this part is read, the phrase's `supplies` holds for the parts after it."""
