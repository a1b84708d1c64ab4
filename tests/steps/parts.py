"""What a step or a term needs besides its class, and which of that it lacks."""

import re
from functools import cache
from random import Random

from lu_lang.bots.appraisal import Appraiser
from lu_lang.bots.worth import Worth
from lu_lang.compile.fields import wanted_by
from lu_lang.compile.short_forms import spelt_out
from lu_lang.engine.effects.steps import compile_step
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import prepare
from lu_lang.model import formulas as f
from lu_lang.model.base import Phrase, construct
from lu_lang.model.effects import Standing
from lu_lang.model.fields import fields_by_name, spec_of, specs
from lu_lang.model.items import Treasure
from lu_lang.model.specimens import NO_NAME, specimens, step_kinds
from lu_lang.model.spelling import spell
from lu_lang.syntax.grammar import value_grammar
from lu_lang.syntax.tree import Node
from lu_lang.syntax.values import parse_value
from lu_lang.wording.card_text import Voice
from tests.engine import random_effects
from tests.helpers import pack_of

NAMES = {
    **dict.fromkeys(("die", "pool"), "bone"),
    **dict.fromkeys(("trait", "tag"), "damp"),
    **dict.fromkeys(("quest", "treasure"), "Errand"),
    "symbol": "skull",
    "damage": "venom",
    "counter": "sparks",
    "track": "fear",
    "status": "Dazed",
    "creature": "Dog",
    "hero": "Ann",
    "challenge": "Leap",
    "setting": "last turn",
    "room": "Cave",
    "boss": "King",
    "field": "weight",
}
IN_DECK = {"room": "Cave", "encounter": "Rat", "treasure": "Club"}


def term_kinds():
    return spec_of("term", f.Expression).types


def lacks_of_step(kind):
    steps = [named(step) for step in specimens(kind)]
    return _lacking(
        {
            "a place in `Step`": lambda: kind in step_kinds(),
            "grammar": lambda: _has_rule(kind),
            "wording": lambda: all(spell(it) and Voice(_card_with(it)).spell(it) for it in steps),
            "a meaning in the engine": lambda: all(map(_compiles, steps)),
            "a worth to a bot": lambda: all(map(_has_worth, steps)),
            "a place among the random effects": lambda: _rule_of(kind) in _generated_rules(),
        }
    )


def lacks_of_term(kind):
    terms = [named(term) for term in specimens(kind)]
    tests = {
        "grammar": lambda: _has_rule(kind),
        "wording": lambda: all(spell(it) and Voice(_card_with()).spell(it) for it in terms),
    }
    # These are read from a check's dice, and can't be in an effect.
    if not issubclass(kind, f.DiceLeft):
        formulas = _setup().book.formulas
        tests["a meaning in the engine"] = lambda: all(map(formulas.value, terms))
        tests["a place among the random effects"] = lambda: _rule_of(kind) in _generated_rules()
    return _lacking(tests)


def _lacking(tests):
    def passes(test):
        try:
            return test()
        except (AssertionError, KeyError):
            return False

    return [part for part, test in tests.items() if not passes(test)]


def named(phrase):
    """A specimen, with names from the pack of the random effects."""
    values = dict(phrase.__dict__)
    for spec in specs(type(phrase)):
        value = values[spec.attribute]
        if isinstance(value, Phrase):
            values[spec.attribute] = named(value)
        elif value == NO_NAME and spec.ref:
            is_of_deck = spec.attribute == "card" and "deck" in values
            values[spec.attribute] = (
                IN_DECK[values["deck"]] if is_of_deck else NAMES[spec.ref.kinds[0]]
            )
    return construct(type(phrase), values)


def _rule_of(kind):
    return kind.model_fields["type"].default


def _has_rule(kind):
    rule = _rule_of(kind)
    is_in_grammar = re.search(rf"-> {rule}\b|^\??{rule}:", value_grammar(), re.MULTILINE)
    return is_in_grammar or rule in _generated_rules()


@cache
def _setup():
    text = random_effects.PACK.replace("STEPS", "do nothing")
    text = text.replace("EFFECT", "after a turn ends: do nothing")
    return prepare(Rulebook(pack_of(text)))


def _card_with(*steps):
    effects = (construct(Standing, {"steps": steps}),) if steps else ()
    return construct(Treasure, {"name": "It", "effect": effects})


def _uses(step):
    """Whether it can be taken once, and whether it can hold all the time."""
    needs = step.needs()
    return "standing" not in needs, needs.isdisjoint({"moment", "faces"})


def _compiles(step):
    book, (once, standing) = _setup().book, _uses(step)
    return (not once or compile_step(step, book.formulas)) and (
        not standing or book.script(_card_with(step))
    )


def _has_worth(step):
    setup, (once, standing) = _setup(), _uses(step)
    worth = Worth(setup)
    if once:
        Appraiser(setup.book, worth).estimate([step])
    if standing:
        worth.card(setup.book.script(_card_with(step)))
    return True


def _choices(rule):
    for choice in random_effects.GRAMMAR[rule]:
        inner = re.fullmatch(r"<(\w+)>", choice)
        yield from _choices(inner[1]) if inner else [choice]


def _generated_rules():
    return _rules_in(tuple(it for choices in random_effects.GRAMMAR.values() for it in choices))


@cache
def _rules_in(productions):
    """The rules that parse the generator's sentences. The argument is only the cache's key."""
    random, found = Random(0), set()
    wanted = wanted_by(fields_by_name(Treasure)["effect"])
    waiting = []
    for lead, rule in (("", "standing"), ("as an action: ", "step"), ("as an action: ", "steps")):
        for choice in _choices(rule):
            waiting += [lead + random_effects.filled(random, choice) for _ in range(3)]
    for form, rule in (("add {}", "number"), ("while {}: add 1", "test")):
        for choice in _choices(rule):
            waiting += [form.format(random_effects.filled(random, choice)) for _ in range(3)]
    nodes = [node for text in waiting for node in parse_value(text, wanted)]
    for node in nodes:
        if isinstance(node, Node):
            found.add(
                spelt_out(
                    node, lambda name, kinds: name in ("weight", "cursed") and kinds == ("field",)
                ).rule
            )
            nodes += node.children
    return found
