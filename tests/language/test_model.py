import json
import os
import re
import subprocess
import sys

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import lu_lang
from lu_lang import limits
from lu_lang.compile.questions import compile_question
from lu_lang.model.effects import HeldEffects
from lu_lang.model.fields import specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.model.values import Attack, Card
from lu_lang.rules.formulas import Place, compile_formula, place_leaf
from lu_lang.syntax.grammar import build_parser, value_grammar
from lu_lang.workspace.finding import bundled_packs
from tests.helpers import CASES, ROOT, lu, pack_of

EMPTY = pack_of("")


def test_the_grammar_has_no_conflict():
    starts = set(build_parser(value_grammar(), strict=True).options.start)
    assert {spec.form.rule for model in KINDS.values() for spec in specs(model)} <= starts


def test_every_field_and_kind_is_described():
    assert all(model.__doc__ for model in KINDS.values())
    assert [s.name for model in KINDS.values() for s in specs(model) if not s.description] == []


@pytest.mark.parametrize("name", bundled_packs())
def test_the_built_model_validates(name):
    assert Pack.model_validate_json(lu("build", "-p", name).stdout) == lu_lang.load(name)


def test_the_built_model_fits_its_schema():
    built = json.loads(lu("build", "-p", CASES / "tour.lu").stdout)
    schema = json.loads(lu("build", "--schema").stdout)
    jsonschema.Draft202012Validator(schema).validate(built)
    built["rooms"][0]["copies"] = -1
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.Draft202012Validator(schema).validate(built)


def test_the_model_is_frozen(london):
    with pytest.raises(ValidationError):
        london.rooms[0].copies = 9


def test_the_deepest_formula_builds(here):
    (here / "deep.lu").write_text(f'boss "B" {{ health: {"1 + " * (limits.NESTING - 2)}turn }}')
    assert Pack.model_validate(json.loads(lu("build", "-p", "deep.lu").stdout)).bosses


def test_effects_are_spelt_as_they_parse(london):
    cards = (*london.gadgets, *london.heroes, *london.encounters, *london.bombs, *london.statuses)
    for effect in (effect for card in cards for effect in card.effect):
        assert compile_question(london, spell(effect), HeldEffects, "effect") == (effect,)


def joined(pattern, python=None):
    return lambda parts: (
        pattern.format(*(p[0] for p in parts)),
        (python or pattern).format(*(p[1] for p in parts)),
    )


formulas = st.recursive(
    st.sampled_from(["0", "2", "7", "turn", "darkness"]).map(lambda word: (word, word)),
    lambda inner: st.one_of(
        *(
            st.tuples(inner, inner).map(joined(p))
            for p in ("{} + {}", "{} - {}", "{} * {}", "min({}, {})")
        ),
        *(st.tuples(inner).map(joined(p)) for p in ("({})", "-{}")),
        st.tuples(inner).map(joined("{} / 3", "{} // 3")),
        st.tuples(inner, inner, inner).map(
            joined(
                "({} if not {} > 3 or {} = 2 and turn < 9)",
                "({} if not {} > 3 or {} == 2 and turn < 9 else 0)",
            )
        ),
    ),
    max_leaves=10,
)


@given(formulas, st.integers(1, 20), st.integers(1, 20))
def test_formulas_mean_what_python_means_and_survive_spelling(texts, darkness, turn):
    formula = compile_question(EMPTY, texts[0], Attack, "formula")
    expected = eval(texts[1], {"turn": turn, "darkness": darkness})
    assert compile_formula(formula, place_leaf)(Place(darkness, turn)) == expected
    assert compile_question(EMPTY, spell(formula), Attack, "formula") == formula


def test_negative_halves_round_down():
    formula = compile_question(EMPTY, "(turn - 10) / 2", Attack, "formula")
    assert compile_formula(formula, place_leaf)(Place(1, 7)) == -2


def test_output_is_the_same_under_any_hash_seed():
    def output(seed):
        script = (
            "from tests.helpers import lu\n"
            "print(lu('check', 'docs/first-draft').stdout)\n"
            "print(lu('build', '-p', 'london-underground').stdout)\n"
            "print(lu('quests', '-p', 'tests/cases/tour.lu', '--format', 'json').stdout)"
        )
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)

    assert output("1") == output("2")


def test_no_card_or_trait_is_named_in_python():
    packs = [lu_lang.load(name) for name in bundled_packs()]
    cards = {card.name for pack in packs for card in pack.every(Card)}
    # "fields" is also what declarations have.
    traits = {trait.name for trait in lu_lang.load("london-underground").traits} - {"fields"}
    named = set()
    for file in (ROOT / "lu_lang").rglob("*.py"):
        text = file.read_text("utf-8")
        found = cards & {*re.findall(r'(?="([^"\\\n]+)\\?")', text)} | traits & {
            *re.findall(r"\w+", text)
        }
        named |= {(file.name, name) for name in found}
    assert named == set()
