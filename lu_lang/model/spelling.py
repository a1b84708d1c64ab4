"""Writes a value back as the language says it. Parsing the result gives the same value.

A phrase's `says` is a template. `{field}` is that field's value, and `[...]` is left out when
a field inside it is empty. After a colon comes a style: `quoted`, `quoted and`, `a`, `steps`,
`verb`, `each`, one of `_TIGHTNESS`, the joiner of a tuple, or the words for a truth
(`yes` or `yes|no`).
"""

import re
from functools import singledispatch

from lu_lang.english import a, plural, quoted
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.figures import Option
from lu_lang.model.scenarios import Answer, FixedFace
from lu_lang.model.values import Range

SYMBOLS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "over": "/",
    "below": "<",
    "at most": "<=",
    "equal": "=",
    "unequal": "!=",
    "at least": ">=",
    "above": ">",
}
_BINDINGS = {"or": 1, "and": 2, "plus": 5, "minus": 5, "times": 6, "over": 6}
_TIGHTNESS = {"test": 3, "atom": 7, "amount": 9}
_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_PIECE = re.compile(r"\[([^]]*)\]|[^[]+")


@singledispatch
def spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


@spell.register
def _from_template(phrase: Phrase) -> str:
    return "".join(
        _SLOT.sub(lambda slot: _styled(phrase, slot[1], slot[2]), piece[1] or piece[0])
        for piece in _PIECE.finditer(phrase.says)
        if not piece[1] or all(getattr(phrase, field) for field, _ in _SLOT.findall(piece[1]))
    )


def _styled(phrase: Phrase, field: str, style: str | None) -> str:
    value = getattr(phrase, field)
    if style is None:
        return spell(value)
    if isinstance(value, bool):
        return style.split("|")[0 if value else 1]
    if style == "steps":
        return spell_steps(
            value, closed=bool(getattr(phrase, "otherwise", ())) and field == "steps"
        )
    if style == "quoted and":
        return " and ".join(map(quoted, value))
    if style == "a":
        return a(value)
    if isinstance(value, tuple):
        return style.join(map(spell, value))
    if style == "quoted":
        return quoted(value)
    if style == "verb":
        return _verb(value, getattr(phrase, "who", None))
    if style == "each":
        return _group_words(value, value.noun)
    return _at_least_as_tight(value, _TIGHTNESS[style])


def spell_steps(steps: tuple[s.Step, ...], closed: bool = False) -> str:
    """Steps that govern the rest of a sentence are bracketed, unless they come last."""
    return "; ".join(
        f"({spell(step)})"
        if isinstance(step, s.Branch | s.ForEach | s.Optional) and (closed or at < len(steps) - 1)
        else spell(step)
        for at, step in enumerate(steps)
    )


def _is_plural(who: f.Who | None) -> bool:
    if not isinstance(who, f.Group) or who.quantifier != "all":
        return False
    return who.noun != "boss"


def _verb(verb: str, who: f.Who | None) -> str:
    return verb if _is_plural(who) else plural(verb)


def _binding(formula: f.Formula) -> int:
    return _BINDINGS.get(getattr(formula, "operator", ""), formula.binding)


def _at_least_as_tight(formula: f.Formula, binding: int) -> str:
    return spell(formula) if _binding(formula) >= binding else f"({spell(formula)})"


@spell.register
def _infix(formula: f.Arithmetic | f.Compare | f.Logic) -> str:
    left = _at_least_as_tight(formula.left, _binding(formula))
    right = _at_least_as_tight(formula.right, _binding(formula) + 1)
    return f"{left} {SYMBOLS.get(formula.operator, formula.operator)} {right}"


@spell.register
def _number_dice(dice: f.NumberDice) -> str:
    return f"{dice.count if dice.count > 1 else ''}d{dice.sides}"


@spell.register
def _pool(pool: f.Pool) -> str:
    rolled = isinstance(pool.count, f.NumberDice)
    return f"{_at_least_as_tight(pool.count, 10 if rolled else 9)} {pool.die}"


@spell.register
def _range(span: Range) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}..{span.high}"


@spell.register
def _pronoun(pronoun: f.Pronoun) -> str:
    return pronoun.word if pronoun.word in ("self", "this", "room") else f"the {pronoun.word}"


def _group_words(group: f.Group, noun: str) -> str:
    words = ["other"] * group.other + ["fallen"] * group.fallen + [*group.labels, noun]
    if group.near:
        words.append(spell(group.near))
    if group.held_by:
        words.append(f"held by {spell(group.held_by)}")
    if group.status_test:
        words.append(spell(group.status_test))
    return " ".join(words)


@spell.register
def _group(group: f.Group) -> str:
    if _is_plural(group):
        return _group_words(group, plural(group.noun))
    words = _group_words(group, group.noun)
    if group.quantifier == "one":
        return f"one {words}" if group.other else a(words)
    lead = {"all": "the", "random": "a random"}.get(group.quantifier, f"the {group.quantifier}")
    return f"{lead} {words}"


@spell.register
def _option(option: Option) -> str:
    return option.tag or quoted(option.item or "")


@spell.register
def _fixed_face(face: FixedFace) -> str:
    return f"{face.number or ''} {' and '.join(face.symbols)}".strip()


@spell.register
def _answer(answer: Answer) -> str:
    return quoted(answer.name) if answer.name else spell(answer.number or answer.yes)


def _some(amount: f.Expression, noun: str) -> str:
    one = isinstance(amount, f.Number) and amount.value == 1
    return f"{_at_least_as_tight(amount, 9)} {noun if one else plural(noun)}"


@spell.register
def _duration(duration: s.Duration) -> str:
    return f"for {_some(duration.count, duration.period)}" if duration.count else "for good"


@spell.register
def _drop_dice(step: s.DropDice) -> str:
    return f"drop {_some(step.count, 'die')}"


@spell.register
def _change(step: s.Change) -> str:
    link = "to" if step.way == "set" else "by"
    return f"{step.way} {spell(step.quantity)} {link} {spell(step.amount)}"


@spell.register
def _resist(step: s.Resist) -> str:
    words = [
        f"{spell(step.who)} {_verb('resist', step.who)}" if step.who else "resist",
        _at_least_as_tight(step.amount, 9) if step.amount else "all",
        " or ".join(step.damage_types),
        spell(step.origin) if step.origin else "",
    ]
    return " ".join(filter(None, words))
