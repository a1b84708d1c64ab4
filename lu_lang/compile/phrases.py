"""Turns the tree of one value into the model, resolving names and checking types on the way."""

from decimal import Decimal
from typing import Annotated, Any, NamedTuple, cast

from lu_lang import limits
from lu_lang.compile.everyday_words import everyday_hint
from lu_lang.compile.misplaced import hint_for
from lu_lang.compile.scope import Key, Scope, Unresolved
from lu_lang.compile.short_forms import SHORT_FORMS, spelt_out
from lu_lang.diagnostics import Label
from lu_lang.english import a, did_you_mean, ticked
from lu_lang.model.base import Fault, Gives, Phrase, construct
from lu_lang.model.context import SUPPLIED_BY
from lu_lang.model.fields import FieldSpec, spec_of, specs
from lu_lang.model.formulas import (
    FieldOf,
    Formula,
    HasLabel,
    Negative,
    Number,
    Variable,
    is_the_room,
)
from lu_lang.model.kinds import PHRASES
from lu_lang.model.looks import unknown_word
from lu_lang.model.spelling import spell
from lu_lang.model.steps import Branch
from lu_lang.model.values import TRAIT, Range
from lu_lang.names import near_names
from lu_lang.syntax.tree import Node

FAILED: Any = object()
"""Stands for a part that is wrong. Whatever holds it fails too, with no message of its own."""

STAND_IN = "any_name_"
"""Passes for every name, while an ability is checked apart from its uses."""

_ROOM_TRAIT = spec_of("label", Annotated[str, TRAIT])
"""Other things have tags too, but a room has only traits."""
EVERYTHING = frozenset({*SUPPLIED_BY, "pending"})
_VARIABLES: tuple[str, ...] = specs(Variable)[0].types[0].__args__


class Problem(NamedTuple):
    """A diagnostic whose offsets count from the start of a value."""

    code: str
    start: int
    end: int
    message: str
    hints: tuple[str, ...]
    replacements: tuple[str, ...] = ()
    others: tuple[Label, ...] = ()


class Use(NamedTuple):
    """A reference, with offsets that count from the start of a value."""

    key: Key
    start: int
    end: int


Lookup = tuple[str, tuple[str, ...], list[Key]]
"""A name, the kinds among which it was sought, and what was found."""


class Reading(NamedTuple):
    """What one line of a value says. Offsets count from its start."""

    items: tuple[Any, ...]
    places: tuple[tuple[int, int], ...]
    problems: tuple[Problem, ...]
    uses: tuple[Use, ...]
    whole: bool
    """No item was lost to a mistake."""
    asked: tuple[Lookup, ...]


class Converter:
    """Converts the items of one value, gathering its problems and the names that it uses."""

    def __init__(self, scope: Scope, text: str) -> None:
        self.scope = scope
        self.text = text
        self.problems: list[Problem] = []
        self.uses: list[Use] = []
        self.asked: list[Lookup] = []

    def item(self, node: Node, spec: FieldSpec, supplied: frozenset[str]) -> Any:
        """One value of a field, or one item where the field holds a tuple."""
        node = spelt_out(node, self._declares)
        if node.rule in PHRASES:
            value = self._phrase(node, supplied)
        elif node.rule == "signed" or not node.children:
            value = self._plain(node, spec)
        else:
            # A rule with no class of its own here is a name of several words.
            joiner = "-" if node.rule == "code" else " "
            text = joiner.join(child.text for child in node.children if child)
            value = self._name(node._replace(text=text), spec)
        if isinstance(value, FieldOf) and FieldOf not in spec.types:
            hint = "For a number that changes, declare a `counter`."
            return self._fail(node, Fault(f"`{value.word}` is a field, which never changes.", hint))
        if value is FAILED or (spec.bounds and not self._in_bounds(node, value, spec)):
            return FAILED
        return FAILED if spec.gives and not self._typed(node, value, spec.gives) else value

    def items(self, node: Node, spec: FieldSpec, supplied: frozenset[str]) -> list[Any]:
        """The items under a rule that only gathers them."""
        if (
            node.rule in PHRASES
            or node.rule in SHORT_FORMS
            or node.text
            or node.rule.startswith("say_")
            or node.rule == "signed"
        ):
            return [self.item(node, spec, supplied)]
        return [v for child in node.children if child for v in self.items(child, spec, supplied)]

    def _plain(self, node: Node, spec: FieldSpec) -> Any:
        if node.rule == "NUMBER":
            return self._number(node, int(node.text))
        if node.rule == "DECIMAL":
            return Decimal(node.text)
        if node.rule == "signed":
            sign, digits = cast(tuple[Node, Node], node.children)
            return self._number(node, int(digits.text) * (-1 if sign.rule == "say_minus" else 1))
        if node.rule.startswith("say_"):
            words = node.rule.removeprefix("say_").replace("_", " ")
            return {"yes": True, "no": False}.get(words, words)
        return self._name(node, spec)

    def _number(self, node: Node, number: int) -> Any:
        if abs(number) <= limits.NUMBER:
            return number
        message = f"This number is larger than the limit of {limits.NUMBER:,}."
        return self._fail(node, Fault(message, "Use a smaller one.", "out-of-range"))

    def _name(self, node: Node, spec: FieldSpec) -> Any:
        ref = spec.ref
        if spec.choices and (fault := unknown_word(node.text, a(spec.name), spec.choices)):
            return self._fail(node, fault)
        if ref is None or node.text == STAND_IN:
            return node.text
        found = self.scope.resolve(node.text, ref)
        if isinstance(found, Key):
            self.note(Use(found, node.start, node.end))
            self.asked.append((node.text, ref.kinds, [found]))
            return found.name
        if found.message:
            hint = None if ref == TRAIT else everyday_hint(node.text, ref.kinds[0])
            if hint and not self.scope.kinds_of(node.text):
                found = Unresolved(found.message, (hint,))
            elif ref.kinds == ("track",):
                found = self._stray_word(node.text, found)
            elif ref.kinds == ("symbol",) and not found.replacements:
                hint = "`per` counts a symbol on dice. To multiply, write `10 * heroes`."
                found = found._replace(hints=(*found.hints, hint))
            elif self.text[: node.start].lower().split()[-2:] == ["room", "is"]:
                found = self._other_way_to_name_a_room(node.text, found)
            problem = Problem(found.code, node.start, node.end, *found[:3])
            self.problems.append(problem)
        return FAILED

    def note(self, use: Use) -> None:
        if use not in self.uses:
            self.uses.append(use)

    def lookup(self, name: str, kinds: tuple[str, ...]) -> list[Key]:
        self.asked.append((name, kinds, found := self.scope.lookup(name, kinds)))
        return found

    def _declares(self, name: str, kinds: tuple[str, ...]) -> bool:
        return bool(self.lookup(name, kinds))

    def _other_way_to_name_a_room(self, name: str, found: Unresolved) -> Unresolved:
        kinds = self.scope.kinds_of(name)
        if "trait" in kinds:
            return found._replace(hints=(f"A trait has no quotes: `room is {name}`.",))
        if "room" in kinds or "entrance" in kinds:
            return found._replace(hints=(f'A room\'s name has quotes: `room is "{name}"`.',))
        return found

    def _stray_word(self, word: str, found: Unresolved) -> Unresolved:
        """A word on its own in a formula is rarely meant as a track."""
        kinds = self.scope.kinds_of(word)
        if not kinds:
            near = [*near_names(word, _VARIABLES), *found.replacements]
            hints = did_you_mean(ticked(near)) or (
                "A formula can use numbers, dice, `darkness`, `turn` and `room is ...`.",
            )
            return Unresolved(f"`{word}` means nothing in a formula.", hints, tuple(near))
        ways = {
            "die": f"Say how many: `1 {word}`.",
            "symbol": f"To count it, write `1 per {word}`.",
            "counter": f"Say whose it is: `{word} of self`.",
        }
        subject = "room" if "room" in self.text.lower() or " is " not in self.text else "target"
        repeat = f"`{subject} is` takes one trait, so repeat it: `... or {subject} is {word}`."
        hint = ways.get(kinds[0], repeat if " is " in self.text else f"Write `room is {word}`.")
        message = f"`{word}` is {a(kinds[0])}, and can't stand alone in a formula."
        return Unresolved(message, (hint,), code="syntax-error")

    def _phrase(self, node: Node, supplied: frozenset[str]) -> Any:
        model = PHRASES[node.rule]
        parts: dict[str, Any] = {}
        inside = supplied
        failed = False
        for spec, child in zip(specs(model), node.children, strict=False):
            if child is None:
                continue
            if (
                model is HasLabel
                and spec.attribute == "label"
                and is_the_room(parts.get("subject"))
            ):
                spec = _ROOM_TRAIT
            here = inside | spec.supplies if spec.supplies else inside
            if spec.many:
                value = tuple(self.items(child, spec, here))
                wrong = any(item is FAILED for item in value)
            else:
                value = self.item(child, spec, here)
                wrong = value is FAILED
            failed |= wrong
            if not wrong:
                parts[spec.attribute] = value
            if spec.binds:
                inside |= spec.binds
            if spec.sets_scene:
                # After a faulty event anything goes, so that one mistake gives one message.
                inside |= EVERYTHING if wrong else construct(model, parts).supplies()
        if failed:
            return FAILED
        phrase = construct(model, parts)
        if missing := phrase.needs() - supplied:
            return self._fail(node, _out_of_place(phrase, min(missing)))
        fault = phrase.fault(supplied)
        return self._fail(node, fault) if fault else phrase

    def _in_bounds(self, node: Node, value: Any, spec: FieldSpec) -> bool:
        low, high = spec.bounds or (None, None)
        ends = (value.low, value.high) if isinstance(value, Range) else (value,)
        if all((low is None or end >= low) and (high is None or end <= high) for end in ends):
            return True
        allowed = f"at least {low}" if high is None else f"from {low} to {high:,}"
        subject = _BOUNDED.get(spec.attribute, f"`{spec.name}`")
        message = f"{subject} must be {allowed}, but this is {spell(value)}."
        self._fail(node, Fault(message, f"Use a number that is {allowed}.", "out-of-range"))
        return False

    def _typed(self, node: Node, value: Any, wanted: Gives) -> bool:
        if not isinstance(value, Formula):
            return True
        if value.gives == wanted.type:
            return self._at_least(node, value, wanted.at_least)
        text = self.text[node.start : node.end]
        if wanted.type == "truth":
            message = "This is a number, but something that is true or false is needed here."
            self._fail(node, Fault(message, f"Compare it with something: `{text} > 10`."))
        else:
            message = "This is true or false, but a number is needed here."
            self._fail(node, Fault(message, f"To turn it into a number, write `(1 if {text})`."))
        return False

    def _at_least(self, node: Node, formula: Formula, least: int | None) -> bool:
        """Only for a plain number: formulas are tried by a check."""
        match formula:
            case Number(value=number):
                pass
            case Negative(operand=Number(value=size)):
                number = -size
            case _:
                return True
        if least is not None and number < least:
            message = f"This must be at least {least}, but it is {number}."
            self._fail(node, Fault(message, "Use a larger number.", "out-of-range"))
        return least is None or number >= least

    def _fail(self, node: Node, fault: Fault) -> Any:
        problem = Problem(fault.code, node.start, node.end, fault.message, (fault.hint,))
        if not self.problems or self.problems[-1][:3] != problem[:3]:
            self.problems.append(problem)
        return FAILED


_BOUNDED = {"count": "The count", "new_count": "The count", "sides": "A die's number of sides"}


def _out_of_place(phrase: Phrase, missing: str) -> Fault:
    message = {
        "moment": f"`{spell(phrase)}` happens once, but nothing here says when.",
        "standing": f"`{spell(phrase)}` holds all the time, so it can't be a step.",
    }.get(missing, f"`{spell(phrase)}` can't be used here.")
    hint = hint_for(phrase, missing)
    if missing == "moment" and isinstance(phrase, Branch):
        hint = f"For what holds all the time, write `while {spell(phrase.condition)}: ...`."
    return Fault(message, hint)
