"""A way out of a tile."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from lu_lang.model.base import ALONG_SCALE, Form, Phrase, construct


class Exit(Phrase):
    """One that says nothing but its number is that number, in JSON and to a user's program."""

    says = "{number}"
    type: Literal["exit"] = "exit"
    number: int
    """How it changes Darkness."""

    def __index__(self) -> int:
        return self.number

    def __hash__(self) -> int:
        return hash(self.number)

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == other.__dict__ if isinstance(other, Exit) else self.number == other

    def __str__(self) -> str:
        return str(self.number)

    def __format__(self, style: str) -> str:
        return format(self.number, style)


def plain_exit(number: int) -> Exit:
    return construct(Exit, {"number": number})


class _AsNumber:
    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(operator.index)
        read = core_schema.no_info_after_validator_function(plain_exit, core_schema.int_schema())
        given = core_schema.is_instance_schema(Exit)
        return core_schema.json_or_python_schema(
            read, core_schema.union_schema([given, read]), serialization=written
        )


WrittenExit = Annotated[Exit, _AsNumber(), Form("exit", "a change of Darkness", "+2"), ALONG_SCALE]


def _as_number(name: str) -> Callable[..., Any]:
    return lambda way, *others: getattr(way.number, name)(*(_plain(it) for it in others))


def _plain(value: object) -> object:
    return value.number if isinstance(value, Exit) else value


if not TYPE_CHECKING:
    # Hidden from mypy, so that lu's own code has to ask for the `number`.
    for _sum in ("lt", "le", "gt", "ge", "add", "radd", "sub", "rsub", "mul", "rmul", "neg", "abs"):
        setattr(Exit, f"__{_sum}__", _as_number(f"__{_sum}__"))
