"""The words that a game declares for itself. None is built in."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model.base import LOOKS, REQUIRED, Fault, Form, Phrase, about
from lu_lang.model.effects import Consequences
from lu_lang.model.footprints import (
    Runs,
    When,
)
from lu_lang.model.formulas import BLANK
from lu_lang.model.looks import ColourName, IconName
from lu_lang.model.values import Natural, Positive, Vocabulary


class Trait(Vocabulary):
    """A discipline of rooms, creatures and heroes. It also serves as a tag or a damage type."""

    keyword = "trait"
    family = "label"

    hazard: Annotated[Consequences, Runs(When.HAZARD)] = about(
        "What happens on first entering a room with this trait.", ()
    )
    icon: Annotated[IconName | None, LOOKS] = about("Its picture in print, if not its initial.")
    colour: Annotated[ColourName | None, LOOKS] = about("Its colour in pictures and print.")


class Tag(Vocabulary):
    """A property of gear or figures, such as a material, that effects can ask about."""

    keyword = "tag"
    family = "label"

    requires: Annotated[
        tuple[Literal["effect", "side effect", "price", "uses"], ...],
        Form("item_field", "`effect`, `side effect`, `price` or `uses`", "price"),
    ] = about("The fields that every item with this tag must give.", ())


class Damage(Vocabulary):
    """A type of damage."""

    keyword = "damage"
    family = "label"


class Face(Phrase):
    type: Literal["face"] = "face"
    count: Annotated[int, Interval(ge=1, le=limits.DIE_SIDES)] = 1
    symbols: tuple[str, ...] = ()
    number: int | None = None

    @property
    def shown(self) -> tuple[str, ...]:
        """As a roll gives it: its symbols, or its number in digits, which no symbol starts with."""
        return self.symbols or (str(self.number),)

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if BLANK in self.symbols and len(self.symbols) > 1:
            return Fault("A blank face can't also show a symbol.", "List the two faces apart.")
        return None


class Die(Vocabulary):
    """A die whose faces show symbols, or numbers of your choice."""

    keyword = "die"

    faces: Annotated[tuple[Face, ...], Form("face", "a count and a symbol", "2 dot"), REQUIRED] = (
        about(
            "How many faces show each symbol. "
            "`1 heart and surge` is one face with two. A number alone is one face: `0, 0, 1, 2`.",
            (),
        )
    )
    colour: Annotated[ColourName | None, LOOKS] = about(
        "Its colour in print, if its name isn't one."
    )

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if sum(face.count for face in self.faces) > limits.DIE_SIDES:
            message = f"A die has at most {limits.DIE_SIDES} faces."
            yield "faces", Fault(message, "Use smaller counts.", "out-of-range")


class Slot(Vocabulary):
    """A place on a weapon or an armour for an attachment."""

    keyword = "slot"


class Counter(Vocabulary):
    """A number that effects keep on a figure, a card, a room or the party."""

    keyword = "counter"


class Track(Vocabulary):
    """A number that the whole table shares."""

    keyword = "track"

    start: Natural = about("Its value when the game starts.", 0)
    limit: Positive | None = about("At this value or more it escalates and returns to its start.")
    escalation: Annotated[Consequences, Runs(When.ESCALATION)] = about(
        "What happens when it escalates.", ()
    )

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if self.limit is not None and self.limit <= self.start:
            message = f"The track starts at {self.start}, so it would escalate without end."
            yield "limit", Fault(message, "Put the limit above the start.", "out-of-range")
