from pathlib import Path

import pytest

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.model.spelling import spell
from tests.helpers import compiled, findings, pack_of

SEMANTICS = (Path(__file__).parent / "semantics.lu").read_text("utf-8")
PACK = pack_of(SEMANTICS)
CARDS = SEMANTICS[: SEMANTICS.index("\nscenario ")]


def scenario(*lines, fields='heroes: "Ann"\n monsters: "Rat"'):
    script = "".join(f"  - {line}\n" for line in lines)
    return f'{CARDS}\nscenario "S" {{\n {fields}\n script:\n{script}}}'


@pytest.mark.parametrize("case", PACK.scenarios, ids=lambda case: case.name)
def test_semantics(case):
    assert run_scenario(Rulebook(PACK), case) is None


def test_every_line_is_spelt_so_that_it_reads_the_same():
    lines = [line for case in PACK.scenarios for line in case.script]
    assert list(pack_of(scenario(*map(spell, lines))).scenarios[0].script) == lines


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (['expect health of "Ann" = 3'], '`health of "Ann"` is 15'),
        (['"Rat" attacks "Ann"'], "This rolls a bone die, and no line says what it shows."),
        (["the dice show 3", '"Rat" attacks "Ann"'], "a bone die, which can't show `3`"),
        (["the dice show 3 pip", '"Rat" attacks "Ann"'], "Still waiting: pip."),
        (['"Ann" attacks "Rat"'], "Ann can't make this attack."),
        (['"Bob" activates'], 'There is no figure "Bob" on the map.'),
        (["choose yes", "expect turn = 1"], "No choice came up for yes."),
        (['"Ann" holds "Pike" with "Charm"'], 'can\'t attach "Charm" to "Pike"'),
        (["lose the game", "a round passes"], "The game is already over"),
        (['"Ann" stands 20 from "Rat"'], "no free hexes that are 20 apart"),
        (['the party enters "Cave"'], "can't move on during a fight"),
        (['expect "Ann" stands 2 from "Rat"'], "they stand 1 hex apart"),
    ],
)
def test_a_failure_marks_its_line_and_says_what_is_so(lines, said):
    (found,) = findings(scenario(*lines), "scenario-failed")
    assert said in found.message and found.hints
    assert found.span.source.text[found.span.start : found.span.end] == lines[-1]


def test_an_unfinished_card_only_warns():
    text = scenario("expect turn = 1", fields='monsters: "Ghost"') + '\ncreature "Ghost"'
    (found,) = findings(text, "scenario-failed")
    assert found.severity == "warning" and '"Ghost" has no' in found.message


def test_a_loop_in_a_scenario_names_the_card():
    fields = (
        'heroes: "Ann"\n effect: after a hero heals: lower health of heroes by 1; heal heroes by 1'
    )
    text = scenario('deal 5 damage to "Ann"; heal "Ann" by 1', fields=fields)
    assert 'An effect of "S" sets itself off' in findings(text, "scenario-failed")[0].message


@pytest.mark.parametrize(
    ("kind", "effect", "said"),
    [
        (
            "gadget",
            "as an action: heal this by 1",
            "Only a figure can be healed, and this is an item.",
        ),
        ("gadget", "as an action on an item: deal 1 damage to the target", "can take damage"),
        ("gadget", "as an action: for each item: push the target by 1", "can be pushed"),
        ("gadget", "after this falls: do nothing", "Only a figure can fall"),
        ("gadget", "raise move of this by 1", "Only a figure or the party can have move"),
        ("gadget", "raise move of self by d6", "can't hang on chance"),
        ("gadget", "while d6 > 3: self cannot move", "can't hang on chance"),
        ("gadget", "as an action on an enemy within d6: do nothing", "can't hang on chance"),
        ("gadget", "the target cannot move", "nobody for this to be about"),
        ("gadget", "while health of an enemy > 1: resist 1", "just any one of a group"),
        ("hero", "as an action: lower uses of this by 1", "Only an item can have uses"),
        ("hero", 'as an action: summon "Rat" with this', "Only a weapon can be lent"),
        ("rule", 'after a turn ends: give "Lit" to this', "a card that no figure holds"),
        ("rule", "after a turn ends: heal fallen monsters by 1", "Only heroes stay"),
    ],
)
def test_what_the_engine_could_not_honour_is_refused(kind, effect, said):
    (found,) = compiled(f'{CARDS}\n{kind} "X" {{\n effect: {effect}\n}}').diagnostics
    assert found.code == "wrong-type" and said in found.message


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ('heal "Club" by 1', "Only a figure can be healed, and this is an item."),
        ('lower uses of "Rat" by 1', "Only an item can have uses, and this is a figure."),
        ('shuffle "Bat" into the room deck', "isn't a card of the room deck"),
        ('shuffle "Club" into the treasure deck', "has no `darkness`"),
    ],
)
def test_a_card_of_the_wrong_kind_is_found(steps, said):
    (found,) = findings(f'{CARDS}\nrule "X" {{ effect: after a turn ends: {steps} }}', "wrong-card")
    assert said in found.message


@pytest.mark.parametrize(
    "card",
    [
        'status "X" { effect: after this falls: heal this by 1 }',
        'creature "X" { attack: (health of this) bone }',
        'hero "X" { effect: after this hits: heal this by 1 }',
        'gadget "X" { effect: as an action: for each item: for each ally: heal the target by 1 }',
        'gadget "X" { effect: as an action: lower health of an enemy by 1 }',
    ],
)
def test_what_it_can_honour_is_not(card):
    assert compiled(f"{CARDS}\n{card}").diagnostics == []
