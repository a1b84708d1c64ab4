"""Compiles the fields of one declaration. The same text in the same field is read only once."""

from functools import lru_cache
from typing import Any, NamedTuple

from annotated_types import MaxLen

from lu_lang.compile.abilities import Abilities, stand_ins
from lu_lang.compile.layers import Draft
from lu_lang.compile.own_numbers import names_a_field, rightly_read
from lu_lang.compile.phrases import FAILED, Converter, Problem, Reading
from lu_lang.compile.plot_hints import plot_hint
from lu_lang.compile.scope import Key, Scope
from lu_lang.compile.wordings import checked_wording
from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.english import a, capitalised, did_you_mean, listed, plural, ticked
from lu_lang.model.base import DISTINCT
from lu_lang.model.definitions import Ability, Parameter
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.model.markup import value_name
from lu_lang.model.own_fields import OWNER_KINDS, FieldTable
from lu_lang.model.values import AbilityUse, Card
from lu_lang.names import near_names
from lu_lang.source import Span
from lu_lang.syntax.mistakes import Mistake, Wanted
from lu_lang.syntax.quotes import is_plainly_quoted
from lu_lang.syntax.tree import Declaration, Field, Node
from lu_lang.syntax.values import parse_value

Readings = dict[tuple[FieldSpec, str], Reading]


class Values(NamedTuple):
    given: dict[str, Any]
    doubtful: set[str]
    """The attributes that a mistake may have changed or lost."""


@lru_cache(maxsize=4096)
def wanted_by(spec: FieldSpec) -> Wanted:
    form = spec.form
    commas = spec.many and not form.sentence
    lead = f"Each item of `{spec.name}` is" if commas else f"`{spec.name}` takes"
    return Wanted(
        form.rule, f"{lead} {form.what}", f"{spec.name}: {form.example}", spec.many, commas
    )


@lru_cache(maxsize=4096)
def _supplied_to(spec: FieldSpec) -> frozenset[str]:
    is_on_card = spec.owner and issubclass(spec.owner, Card | Ability)
    return spec.supplies | {"own fields"} if is_on_card else spec.supplies


class FieldReader:
    def __init__(self, scope: Scope, earlier: Readings | None = None) -> None:
        """A reading from an `earlier` compilation still holds if its names mean the same."""
        self.scope = scope
        self.readings: Readings = {}
        self._earlier = earlier or {}
        self._sound: dict[tuple[FieldSpec, str], Any] = {}
        """The value of each one-line field that has been found faultless."""
        self.table = FieldTable()
        self.unsound_fields: set[str] = set()
        """Own fields whose declarations have mistakes. What cards give for them is passed over."""
        self.reads_own_numbers = False
        self.abilities = Abilities(self.read)
        self.parameters: dict[Declaration, tuple[Parameter, ...]] = {}
        """Of each part of an ability, since a `change` needn't repeat them."""

    def fields_of(self, declaration: Declaration) -> dict[str, FieldSpec]:
        """By name: those of its kind, and those that the pack adds."""
        known = self.table.of(declaration.kind)
        if declaration.kind != Ability.keyword:
            return known
        filled = stand_ins(self.parameters.get(declaration) or self.parameters_in(declaration))
        return known | {it: known[it].given(filled) for it in ("effect", "abilities", "reminder")}

    def parameters_in(self, ability: Declaration) -> tuple[Parameter, ...]:
        spec, field = fields_by_name(Ability)["takes"], ability.field("takes")
        lines = field.values if field else ()
        return tuple(item for text, _ in lines for item in self.read(spec, text).items)

    def read(self, spec: FieldSpec, text: str, wanted: Wanted | None = None) -> Reading:
        reading = self.readings.get((spec, text))
        if reading is None:
            reading = self._earlier.get((spec, text))
            if reading is None or not self._still_holds(spec, reading):
                reading = self._read(spec, text, wanted or wanted_by(spec))
            self.readings[spec, text] = reading
        return reading

    def _still_holds(self, spec: FieldSpec, reading: Reading) -> bool:
        if spec.is_wording or AbilityUse in spec.types or names_a_field(reading.uses):
            return False  # These hang on what other declarations say, not only on their names.
        return reading.whole and all(
            self.scope.lookup(name, kinds) == found for name, kinds, found in reading.asked
        )

    def _read(self, spec: FieldSpec, text: str, wanted: Wanted) -> Reading:
        converter = Converter(self.scope, text)
        found: list[tuple[Any, tuple[int, int]]] = []
        supplied = _supplied_to(spec)
        for node in parse_value(text, wanted, spec.arguments):
            if isinstance(node, Mistake):
                is_plain = node.code == "syntax-error" and not node.replacements
                hint = (is_plain and plot_hint(wanted.rule, text, node.start)) or node.hint
                hints = (hint or f"For example: `{wanted.example}`.",)
                problem = Problem(
                    node.code, node.start, node.end, node.message, hints, node.replacements
                )
                converter.problems.append(problem)
                values = [FAILED]
            elif node.rule == "steps":
                values = converter.items(node, spec, supplied)
            elif node.rule == "ability_use":
                values = [self.abilities.use(node, spec, converter)]
            elif spec.is_wording:
                values = [self._wording(node, spec, converter)]
            else:
                values = [converter.item(node, spec, supplied)]
            if self.table.own and names_a_field(converter.uses):
                self.reads_own_numbers = True
                values = [rightly_read(value, self.table, converter) for value in values]
            found += [(value, (node.start, node.end)) for value in values]
        kept = [pair for pair in found if pair[0] is not FAILED]
        items, places = tuple(zip(*kept, strict=True)) or ((), ())
        problems, uses, asked = converter.problems, converter.uses, converter.asked
        return Reading(items, places, (*problems,), (*uses,), len(kept) == len(found), (*asked,))

    def _wording(self, node: Node, spec: FieldSpec, converter: Converter) -> Any:
        if spec.owner is Ability:
            values = [value_name(word) for word, _ in spec.arguments]
        else:
            fields = self.table.of(vars(spec.owner)["keyword"]).values()
            values = [it.name for it in fields if not it.holds_steps and not it.is_wording]
        return checked_wording(node, ["name", *values, *self.unsound_fields], converter)

    def values(self, declaration: Declaration, diagnostics: list[Diagnostic]) -> Values:
        known = self.fields_of(declaration)
        given: dict[str, Any] = {}
        doubtful: set[str] = set()
        seen: dict[str, Field] = {}
        unsure = declaration.damaged
        for field in declaration.fields:
            name, _, _, text, _, bullets = field
            spec = known.get(name)
            if spec is None:
                if name in self.unsound_fields:
                    continue
                diagnostics.append(mistake := _unknown_field(declaration, field, self.table))
                doubtful.update(known[near].attribute for near in mistake.replacements)
                unsure |= not mistake.replacements
                continue
            if bullets:
                value = FAILED
            elif spec.is_free_text and is_plainly_quoted(text):
                # Flavour text is different on every card, so it is worth a short cut.
                value = text[1:-1]
            else:
                value = self._sound.get((spec, text), FAILED)
            if value is FAILED:
                value, whole = self._field(declaration, field, spec, diagnostics)
                if not whole:
                    doubtful.add(spec.attribute)
                elif not bullets:
                    self._sound[spec, text] = value
            if name in seen:
                diagnostics.append(_duplicate_field(declaration, field, seen[name], spec))
                doubtful.add(spec.attribute)
                continue
            seen[name] = field
            if value is not FAILED:
                given[spec.attribute] = value
        if unsure:
            doubtful.update(
                spec.attribute
                for name, spec in known.items()
                if name not in seen or (declaration.damaged and spec.many)
            )
        return Values(given, doubtful)

    def _field(
        self, declaration: Declaration, field: Field, spec: FieldSpec, diagnostics: list[Diagnostic]
    ) -> tuple[Any, bool]:
        unusual = field.bullets or not field.value
        if unusual and (mistake := _wrong_number_of_values(declaration, field, spec)):
            diagnostics.append(mistake)
            return FAILED, False
        items: tuple[Any, ...] = ()
        whole = True
        for text, start in field.values:
            reading = self.read(spec, text)
            items += reading.items
            whole &= reading.whole
            for problem in reading.problems:
                diagnostics.append(located(problem, Span(declaration.source, start, start)))
        if not spec.many:
            return (items[0] if items else FAILED), whole
        if len(items) > 1 and (mistake := self._list_mistake(declaration, field, spec, items)):
            diagnostics.append(mistake)
            return FAILED, False
        return items, whole

    def _list_mistake(
        self, declaration: Declaration, field: Field, spec: FieldSpec, items: tuple[Any, ...]
    ) -> Diagnostic | None:
        most = spec.mark(MaxLen)
        if most and len(items) > most.max_length:
            span = self.item_spans(declaration, field, spec)[most.max_length]
            message = f"`{spec.name}` holds at most {most.max_length}, but this has {len(items)}."
            return Diagnostic("out-of-range", message, span, ("Take some out.",))
        if DISTINCT in spec.marks and len(set(items)) < len(items):
            spans = self.item_spans(declaration, field, spec)
            again = next(at for at, item in enumerate(items) if item in items[:at])
            first = (Label(spans[items.index(items[again])], "It is first named here."),)
            message = f"`{spec.name}` names the same thing twice."
            return Diagnostic("duplicate-name", message, spans[again], ("Take one out.",), first)
        return None

    def used(self, outside: set[FieldSpec]) -> set[Key]:
        readings = (reading for (spec, _), reading in self.readings.items() if spec not in outside)
        return {use.key for reading in readings for use in reading.uses}

    def item_spans(self, declaration: Declaration, field: Field, spec: FieldSpec) -> list[Span]:
        return [
            Span(declaration.source, start + low, start + high)
            for text, start in field.values
            for low, high in self.read(spec, text).places
        ]


def draft_values(draft: Draft, reader: FieldReader, diagnostics: list[Diagnostic]) -> Values:
    """With each `change` laid over the declaration."""
    values = reader.values(draft.parts[0], diagnostics)
    for change in draft.parts[1:]:
        given, doubtful = reader.values(change, diagnostics)
        values.given.update(given)
        values.doubtful.update(doubtful)
    if draft.doubtful:
        values.doubtful.update(it.attribute for it in reader.table.of(draft.key.kind).values())
    return values


def located(problem: Problem, value: Span) -> Diagnostic:
    span = value.part(problem.start, problem.end)
    code, _, _, message, hints, replacements, others = problem
    return Diagnostic(code, message, span, hints, others, replacements=replacements)


def name_span(declaration: Declaration, field: Field) -> Span:
    return Span(declaration.source, field.start, field.name_end)


def _wrong_number_of_values(
    declaration: Declaration, field: Field, spec: FieldSpec
) -> Diagnostic | None:
    wanted = wanted_by(spec)
    hint = f"For example: `{wanted.example}`."
    if not field.values:
        if declaration.damaged:
            hint += " The value goes on the same line."
        message = f"`{field.name}` has no value."
        hint += " For an empty list, write `none`." if spec.many else ""
        return Diagnostic("syntax-error", message, name_span(declaration, field), (hint,))
    if not spec.many and len(field.values) > 1:
        text, start = field.values[1]
        span = Span(declaration.source, start, start + len(text))
        return Diagnostic("syntax-error", f"`{field.name}` takes only one value.", span, (hint,))
    return None


def _unknown_field(declaration: Declaration, field: Field, table: FieldTable) -> Diagnostic:
    known = table.of(declaration.kind)
    near = near_names(field.name, known)
    hints = did_you_mean(ticked(near))
    if not near:
        owners = [kind for kind in KINDS if field.name in table.of(kind)]
        if owners:
            hints = (f"`{field.name}` belongs to {listed(map(plural, owners), most=5)}.",)
        hints += (f"The fields here are {listed(ticked(sorted(known)), most=40)}.",)
    if field.name in table.own:
        hints += (f'Add `{declaration.kind}` to the `kinds` of `field "{field.name}"`.',)
    elif declaration.kind in OWNER_KINDS and not near:
        hints += (f'To add a field of your own: `field "{field.name}" {{ type: number }}`.',)
    kind = "`settings` declaration" if declaration.kind == "settings" else declaration.kind
    message = f"{capitalised(a(kind))} has no field called `{field.name}`."
    span = name_span(declaration, field)
    return Diagnostic("unknown-field", message, span, hints, replacements=tuple(near))


def _duplicate_field(
    declaration: Declaration, field: Field, first: Field, spec: FieldSpec
) -> Diagnostic:
    hint = "Keep the one that is right."
    if spec.many:
        hint = f"To give several, write `{spec.name}:` once, then each on a line starting `- `."
    others = (Label(name_span(declaration, first), "It is first given here."),)
    message = f"`{field.name}` is given twice."
    return Diagnostic("duplicate-field", message, name_span(declaration, field), (hint,), others)
