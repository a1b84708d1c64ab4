"""Turns each use of a named ability into plain effects, so that nothing later needs to know it.

A definition's lines are read once with stand-ins for what it `takes`, which finds the mistakes
that are its own, and again for each different use, as if they were written on that card.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, cast

from lu_lang import limits
from lu_lang.compile.phrases import EVERYTHING, FAILED, STAND_IN, Converter, Problem, Reading
from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.english import a, capitalised, counted, listed, quoted, ticked
from lu_lang.model.base import Frozen, Gives, construct
from lu_lang.model.definitions import Parameter, Sort
from lu_lang.model.effects import Effect
from lu_lang.model.fields import Arguments, FieldSpec, fields_by_name, spec_of, specs
from lu_lang.model.formulas import Expression
from lu_lang.model.spelling import Speller
from lu_lang.model.values import AbilityUse
from lu_lang.source import Span
from lu_lang.syntax.tree import Node

_STAND_INS: dict[Sort, str] = {"number": "1", "word": STAND_IN, "name": quoted(STAND_IN)}
_EXAMPLES: dict[Sort, str] = {"number": "2", "word": "heat", "name": '"Name"'}
_SORTS: dict[str, Sort] = {"NAME": "word", "STRING": "name"}
_NUMBER = spec_of("value", Annotated[Expression, Gives("number")])


@dataclass
class Definition:
    name_span: Span
    takes: tuple[Parameter, ...] = ()
    reminder: str | None = None
    effects: list[Span] = field(default_factory=list)
    includes: list[Span] = field(default_factory=list)
    is_sound: bool = True
    """If not, its mistake has been reported, and a use of it fails without another message."""


def stand_ins(takes: tuple[Parameter, ...]) -> Arguments:
    return tuple((it.word, _STAND_INS[it.sort]) for it in takes)


class Abilities:
    def __init__(self, read: Callable[[FieldSpec, str], Reading]) -> None:
        self._read = read
        self.definitions: dict[str, Definition] = {}
        self.effects: dict[tuple[type[Frozen], AbilityUse], tuple[Effect, ...]] = {}
        """What each use comes to, on a card of some kind."""

    def use(self, node: Node, spec: FieldSpec, converter: Converter) -> Any:
        """One item of `abilities`. Its problems and the names in it go to the converter."""
        named, *given = cast(tuple[Node, ...], node.children)
        name = converter.item(named, specs(AbilityUse)[0], EVERYTHING)
        arguments = [_argument(each, converter) for each in given]
        if FAILED in (name, *arguments):
            return FAILED
        definition = self.definitions.get(name)
        if definition is None:  # A line that is read on its own, with no pack around it.
            return construct(AbilityUse, {"ability": name, "arguments": tuple(arguments)})
        if not definition.is_sound:
            return FAILED
        if [it.sort for it in definition.takes] != [_SORTS.get(it.rule, "number") for it in given]:
            converter.problems.append(_misfit(name, node, definition))
            return FAILED
        assert spec.owner
        places = {it.word: at for at, it in enumerate(definition.takes)}
        filled = tuple((word, arguments[at]) for word, at in places.items())
        effects: list[Effect] = []
        for line, is_effect, reading in self._readings(definition, spec.owner, filled):
            if reading is None or not reading.whole:
                problems = reading.problems if reading else (_no_effects(spec.owner, line),)
                converter.problems += [_at_use(it, name, node, line) for it in problems[:1]]
                return FAILED
            for used in reading.uses:
                at = places.get(line.text[used.start : used.end].lower())
                if at is not None and given[at].rule in _SORTS:
                    converter.note(used._replace(start=given[at].start, end=given[at].end))
                    is_quoted = given[at].rule == "STRING"
                    arguments[at] = quoted(used.key.name) if is_quoted else used.key.name
            for item in reading.items:
                effects += (item,) if is_effect else self.effects[spec.owner, item]
        parts = {"ability": name, "takes": tuple(places), "arguments": tuple(arguments)}
        use = construct(
            AbilityUse, parts | {"effect_count": len(effects), "reminder": definition.reminder}
        )
        self.effects[spec.owner, use] = tuple(effects)
        return use

    def _readings(
        self, definition: Definition, owner: type[Frozen], filled: Arguments
    ) -> Iterator[tuple[Span, bool, Reading | None]]:
        """Each line, whether it is an effect, and what it says on such a card, if it can."""
        for name, lines in (("effect", definition.effects), ("abilities", definition.includes)):
            spec = fields_by_name(owner).get(name)
            for line in lines:
                reading = self._read(spec.given(filled), line.text) if spec else None
                yield line, name == "effect", reading


def _argument(node: Node, converter: Converter) -> Any:
    """As text, to stand in the definition's lines."""
    if node.rule in _SORTS:
        return quoted(node.text) if node.rule == "STRING" else node.text
    value = converter.item(node, _NUMBER, EVERYTHING)
    if isinstance(value, int):
        return f"({value})" if value < 0 else str(value)
    text = FAILED if value is FAILED else Speller().tight(value, 9)
    if text is not FAILED and len(text) > limits.ARGUMENT_CHARACTERS:
        message = f"This value passes the limit of {limits.ARGUMENT_CHARACTERS} characters."
        hints = ("Write it more simply.",)
        converter.problems.append(Problem("too-large", node.start, node.end, message, hints))
        return FAILED
    return text


def _misfit(name: str, node: Node, definition: Definition) -> Problem:
    wanted = listed(f"{a(it.sort)} (`{it.word}`)" for it in definition.takes) or "no values"
    example = " ".join([quoted(name), *(_EXAMPLES[it.sort] for it in definition.takes)])
    hints: tuple[str, ...] = (f"Write it like this: `{example}`.",)
    if len(node.children) - 1 > len(definition.takes) > 0:
        hints += ("A formula goes in brackets: `(2 red)`.",)
    others = (Label(definition.name_span, "It is defined here."),)
    message = f"The ability {quoted(name)} takes {wanted}."
    return Problem("wrong-type", node.start, node.end, message, hints, others=others)


def _no_effects(owner: type[Frozen], line: Span) -> Problem:
    message = f"{capitalised(a(vars(owner)['keyword']))} can't have effects."
    hints = ("Give the ability to another kind of card.",)
    return Problem("wrong-type", 0, len(line.text), message, hints)


def _at_use(problem: Problem, name: str, node: Node, line: Span) -> Problem:
    """One that lies in an included ability already says where."""
    defined = Label(line.part(problem.start, problem.end), f"{quoted(name)} is defined so here.")
    message = problem.message
    if not problem.others:
        message = f"The ability {quoted(name)} doesn't work here. {message}"
    others = (defined, *problem.others[-1:])
    return Problem(problem.code, node.start, node.end, message, problem.hints, others=others)


def in_order(
    included: Mapping[str, list[str]],
    definitions: Mapping[str, Definition],
    diagnostics: list[Diagnostic],
) -> list[str]:
    """Each ability after those that it includes. One that is endless or huge is made unsound."""

    def refuse(name: str, code: str, message: str, hint: str, *others: Label) -> None:
        definitions[name].is_sound = False
        diagnostics.append(Diagnostic(code, message, definitions[name].name_span, (hint,), others))

    graph = dict(included)
    while True:
        try:
            order = list(TopologicalSorter(graph).static_order())
            break
        except CycleError as error:
            first, *rest = circle = sorted(set(error.args[1]))
            through = f", through {listed(map(quoted, rest))}" if rest else ""
            message = f"The ability {quoted(first)} includes itself{through}."
            others = (Label(definitions[it].name_span, "It goes through here.") for it in rest[:3])
            refuse(first, "wrong-type", message, "Take it out of `abilities`.", *others)
            for name in circle:
                graph[name], definitions[name].is_sound = [], False
    sizes: dict[str, int] = {}
    for name in order:
        definition = definitions[name]
        definition.is_sound &= all(definitions[it].is_sound for it in graph[name])
        if definition.is_sound:
            sizes[name] = len(definition.effects) + sum(1 + sizes[it] for it in graph[name])
            if sizes[name] > limits.ABILITY_PARTS:
                most = counted(limits.ABILITY_PARTS, "effect")
                message = f"The ability {quoted(name)} comes to more than {most} and abilities."
                refuse(name, "too-large", message, "That is the limit. Include fewer.")
    return order


def with_keyword_hint(mistake: Diagnostic, keywords: list[str]) -> Diagnostic:
    """Every word that an ability takes is filled in, even where the language means its own."""
    if mistake.code != "syntax-error" or not keywords:
        return mistake
    hint = f"The language also uses {listed(ticked(keywords))}. Pick another word for `takes`."
    return replace(mistake, hints=(*mistake.hints, hint))
