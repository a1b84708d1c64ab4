"""A value as a fixed shape, in which some numbers can move: `[6] * heroes [+ 9]`."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import asinh, log1p
from statistics import fmean, pstdev
from typing import Literal, NamedTuple

from lu_lang.compile.fields import wanted_by
from lu_lang.diagnostics import UsageError
from lu_lang.model import formulas as f
from lu_lang.questions.varying import Address, Varier
from lu_lang.rules.formulas import compile_formula
from lu_lang.syntax.tree import Node
from lu_lang.syntax.values import parse_value

Numbers = tuple[int, ...]
_MARK = re.compile(r'"(?:[^"\\]|\\.)*"|\[([0-9]+)\]')
_SEEN_THROUGH = {
    "number",
    "signed",
    "negative",
    "range",
    "pool",
    "logic",
    "negated",
    "extremum",
    "formulas",
}
_COST_OF_ANY_CHANGE = 0.02
"""So that one number moves, where two would do no better."""
_PRICE_OF_SKEW = 2
"""Parties of other sizes should see about the same change as the one that is tuned for."""


class Dial(NamedTuple):
    """A number that can move, and where it stands in the text."""

    start: int
    end: int
    value: int
    style: Literal["plain", "signed", "term"] = "plain"
    """A term is added or taken away. The sign of a plain number never changes."""

    def text(self, value: int) -> str:
        if self.style == "term":
            return f"{'-' if value < 0 else '+'} {abs(value)}"
        return f"{value:+}" if self.style == "signed" else str(value)


class Shape:
    def __init__(self, varier: Varier, address: Address, given: str | None, sizes: range) -> None:
        """`given` is a value to start from. `sizes` are those of the parties that can play."""
        self.address, self._varier, self._sizes = address, varier, sizes
        self.was = varier.text_of(address)
        text = given or self.was
        if text is None:
            hint = f"Give one to start from: --vary '{address}={address.spec.form.example}'"
            raise UsageError(f"The {address} has no value yet.", hint)
        self._text, marks = _without_marks(text)
        varier.read(address, self._text)
        self.dials = self._find_dials(marks)
        if not self.dials:
            hint = f"Compare values that aren't numbers with: lu sweep --set '{address}=A;B'"
            raise UsageError(f"The {address} is `{text}`, which has no number to vary.", hint)
        self.start: Numbers = tuple(dial.value for dial in self.dials)
        self._amounts: dict[Numbers, dict[int, int] | None] = {}
        self._first = self._amounts_of(self.start) or {}

    def text(self, numbers: Numbers) -> str:
        text = self._text
        for dial, number in reversed(list(zip(self.dials, numbers, strict=True))):
            if number != dial.value:
                text = text[: dial.start] + dial.text(number) + text[dial.end :]
        return text

    @property
    def is_amount(self) -> bool:
        """It comes to one number for each size of party, so `5 * heroes` is 20 for four."""
        return bool(self._first)

    def allows(self, numbers: Numbers) -> bool:
        for dial, number in zip(self.dials, numbers, strict=True):
            may_be_negative = dial.style != "plain" or self.address.spec.form.rule == "whole"
            too_far = abs(number - dial.value) > max(100, 16 * abs(dial.value))
            if too_far or (number < 0 and not may_be_negative):
                return False
        amounts = self._amounts_of(numbers)
        least = min([1 if self.address.spec.name == "health" else 0, *self._first.values()])
        return amounts is not None and all(it >= least for it in amounts.values())

    def features(self, numbers: Numbers, heroes: int) -> Numbers:
        """All that a game with so many heroes can tell of the value."""
        amounts = self._amounts_of(numbers) if self.is_amount else None
        return (amounts[heroes],) if amounts else numbers

    def cost(self, numbers: Numbers) -> float:
        """How large a change this is, against the size of what changes."""
        moved = [(old, new) for old, new in zip(self.start, numbers, strict=True) if old != new]
        if self.is_amount:
            amounts = self._amounts_of(numbers) or {}
            ratios = [asinh(it / 2) - asinh(self._first[n] / 2) for n, it in amounts.items()]
            size = fmean(map(abs, ratios)) + _PRICE_OF_SKEW * pstdev(ratios)
        else:
            size = sum(_relative(*pair) for pair in moved)
        return size + _COST_OF_ANY_CHANGE * len(moved)

    def _amounts_of(self, numbers: Numbers) -> dict[int, int] | None:
        """By party size. Empty if it hangs on more than that, and None if it is no valid value."""
        if numbers not in self._amounts:
            try:
                formula, *more = self._varier.read(self.address, self.text(numbers))
                amounts: dict[int, int] = {}
                if isinstance(formula, f.Formula) and formula.gives == "number" and not more:
                    amount = compile_formula(formula, _party_size)
                    amounts = {heroes: amount(heroes) for heroes in self._sizes}
                self._amounts[numbers] = amounts
            except _NeedsMore:
                self._amounts[numbers] = {}
            except UsageError:
                self._amounts[numbers] = None
        return self._amounts[numbers]

    def _find_dials(self, marks: Sequence[int]) -> list[Dial]:
        every, usual, offset = [], [], 0
        for line in self._text.split("\n"):
            for node in parse_value(
                line, wanted_by(self.address.spec), self.address.spec.arguments
            ):
                assert isinstance(node, Node)
                ends = set(_usually_moved(node))
                for dial in _dials(node, line):
                    every.append(dial._replace(start=dial.start + offset, end=dial.end + offset))
                    usual += every[-1:] if dial.end in ends else []
            offset += len(line) + 1
        return sorted([it for it in every if it.end in marks] if marks else usual or every)


def _relative(old: int, new: int) -> float:
    return log1p(abs(new - old) / max(2, abs(old)))


class _NeedsMore(Exception):
    pass


def _party_size(leaf: f.Formula) -> Callable[[int], int]:
    if isinstance(leaf, f.Variable) and leaf.name == "heroes":
        return lambda heroes: heroes
    raise _NeedsMore


def _without_marks(text: str) -> tuple[str, list[int]]:
    """`[3]` picks a number. Gives where each picked one ends."""
    marks: list[int] = []

    def unmarked(found: re.Match[str]) -> str:
        if found[1]:
            marks.append(found.end() - 2 * len(marks) - 2)
        return found[1] or found[0]

    return _MARK.sub(unmarked, text), marks


def _parts(node: Node) -> list[Node]:
    return [child for child in node.children if child]


def _dials(node: Node, line: str) -> Iterator[Dial]:
    """Every number in a value."""
    parts = _parts(node)
    is_sum = node.rule == "arithmetic" and parts[1].rule in ("say_plus", "say_minus")
    if is_sum or node.rule in ("signed", "negative"):
        start = parts[1].start if is_sum else node.start
        if found := re.fullmatch(r"(\S)\s*([0-9]+)", line[start : parts[-1].end]):
            yield from _dials(parts[0], line) if is_sum else ()
            value = int(found[2]) if found[1] == "+" else -int(found[2])
            yield Dial(start, parts[-1].end, value, "term" if is_sum else "signed")
            return
    if node.rule in ("NUMBER", "DICE") and (
        found := re.match("[0-9]+", line[node.start : node.end])
    ):
        yield Dial(node.start, node.start + found.end(), int(found[0]))
    for part in parts:
        yield from _dials(part, line)


def _usually_moved(node: Node) -> list[int]:
    """Where they end: a threshold, a count of dice, or else the factors and terms of a sum."""
    parts = _parts(node)
    match node.rule:
        case "NUMBER":
            return [node.end]
        case "compare":
            return _usually_moved(parts[-1]) or _usually_moved(parts[0])
        case "arithmetic" if parts[1].rule == "say_over":
            return _usually_moved(parts[0])
        case "arithmetic" if parts[1].rule == "say_times":
            factors = [part for part in parts if part.rule == "number"]
            parts = factors[:1] or parts
        case "arithmetic":
            parts = [part for part in parts if _has_pool(part)] or parts
        case rule if rule not in _SEEN_THROUGH:
            return []
    return [end for part in parts for end in _usually_moved(part)]


def _has_pool(node: Node) -> bool:
    return node.rule == "pool" or any(map(_has_pool, _parts(node)))
