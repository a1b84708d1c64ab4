"""A way out of a tile."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from lu_lang.model import aspects as a
from lu_lang.model.aspects import ITEM_KINDS, Aspect, Thing
from lu_lang.model.base import ALONG_SCALE, Declared, Form, Ref, Supplies, construct
from lu_lang.model.context import PROGRESS
from lu_lang.model.footprints import Arrival, Brought, Footprint, Played, Way, Write
from lu_lang.model.formulas import TILE_KINDS, TileName, Truth

EXIT_LETTERS = "ABCDEFGHIJKLMNOPQR"
MOST_EXITS, SIDES = len(EXIT_LETTERS), 6
"""A tile is a hexagon. Its rules text has any further exits, which must name their rooms."""
KeyName = Annotated[str, Ref(ITEM_KINDS, "item")]


class Exit(Played):
    """One that says nothing but its number is that number in JSON."""

    says = (
        "{number:signed}[ to {to:quoted}][ if {condition}][ spending {spending:quoted}]"
        "[ {closed:closed}]"
    )
    type: Literal["exit"] = "exit"
    number: int
    """How it changes Darkness."""
    to: TileName | None = None
    """Without it, the exit draws a tile."""
    condition: Annotated[Truth | None, Supplies(PROGRESS)] = None
    spending: KeyName | None = None
    closed: bool = False
    """It waits for an effect to open it."""

    @property
    def is_plain(self) -> bool:
        return not (self.to or self.condition or self.spending or self.closed)

    def footprint(self, this: Declared | None) -> Footprint:
        return door_footprint(self.to, self.spending)


def door_footprint(to: str | None, spending: str | None) -> Footprint:
    keys = (Thing(Aspect.ITEM, spending),) if spending else ()
    return Footprint(
        reads=keys,
        writes=(Write(a.EXITS, Way.SET), *(Write(key, Way.LOWER) for key in keys)),
        brings=(Brought(TILE_KINDS, to, Arrival.LAID),) if to else (),
    )


def plain_exit(number: int) -> Exit:
    return construct(Exit, {"number": number})


class _NumberIfPlain:
    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        whole = handler(source)
        written = core_schema.wrap_serializer_function_ser_schema(_written, schema=whole)
        number = core_schema.no_info_after_validator_function(plain_exit, core_schema.int_schema())
        return core_schema.union_schema([number, whole], serialization=written)


def _written(way: Exit, in_full: Callable[[Exit], Any]) -> Any:
    return way.number if way.is_plain else in_full(way)


WrittenExit = Annotated[
    Exit, _NumberIfPlain(), Form("exit", "a change of Darkness", "+2"), ALONG_SCALE
]
