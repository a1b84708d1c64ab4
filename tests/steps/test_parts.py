"""A step or a term that lacks one of its parts fails here, and a whole one is followed."""

import json
import os
import subprocess
import sys
from typing import Annotated, Literal, get_args

import pytest

from lu_lang.model.aspects import ASPECT_OF_KIND, Aspect, Thing
from lu_lang.model.base import about, construct
from lu_lang.model.effects import Consequences, Effect, TriggerEvent
from lu_lang.model.fields import fields_by_name, spec_of, specs
from lu_lang.model.footprints import Played
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.rooms import Room
from lu_lang.model.settings import UNCHANGING, Settings
from lu_lang.model.specimens import step_kinds
from lu_lang.model.steps import Deal, Operation
from lu_lang.model.values import ItemName
from lu_lang.rules.bearing import follows_from
from lu_lang.rules.card_effects import card_effects
from tests.helpers import ROOT, pack_of
from tests.steps.parts import lacks_of_step, lacks_of_term, term_kinds


def test_every_step_and_term_has_all_its_parts():
    lacking = {kind.__name__: lacks_of_step(kind) for kind in step_kinds()}
    lacking |= {kind.__name__: lacks_of_term(kind) for kind in term_kinds()}
    assert {name: parts for name, parts in lacking.items() if parts} == {}


@pytest.mark.parametrize("base", [Operation, Deal])
def test_a_step_cannot_be_defined_without_its_own_footprint(base):
    with pytest.raises(TypeError, match="must say what it reads and writes"):

        class Silent(base):
            type: Literal["silent"] = "silent"


def test_all_that_an_effect_can_hold_has_a_footprint():
    kinds = list(spec_of("effect", Effect).types)
    for kind in kinds:
        assert issubclass(kind, Played), kind
        held = (it for spec in specs(kind) for it in spec.types if hasattr(it, "model_fields"))
        kinds += {it for it in held if it not in kinds}
    assert {*step_kinds(), *term_kinds(), *get_args(get_args(TriggerEvent)[0])} <= set(kinds)


def test_every_field_says_when_its_steps_run_and_whether_its_cards_come():
    pack = pack_of("")
    for kind in ASPECT_OF_KIND:
        assert card_effects(pack, construct(CARD_KINDS[kind], {"name": "It"})) == ()

    class Trapped(Room):
        on_leaving: Consequences = about("", ())

    class Stocked(Room):
        contains: Annotated[tuple[ItemName, ...], ""] = about("", ())

    for model, mark in ((Trapped, "Runs"), (Stocked, "Brings")):
        with pytest.raises(TypeError, match=mark):
            card_effects(pack, construct(model, {"name": "It"}))


def test_every_setting_that_can_change_has_a_part_in_some_rule():
    followed = {
        thing.name
        for aspect in Aspect
        for thing in follows_from(Thing(aspect), ())
        if thing.aspect is Aspect.SETTING
    }
    estimates = {"seconds per turn", "seconds per activation"}
    assert followed == fields_by_name(Settings).keys() - {*UNCHANGING, *estimates}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    run = subprocess.run(
        [sys.executable, "-m", "tests.steps.toy_step", folder],
        cwd=ROOT,
        env=os.environ | {"XDG_CACHE_HOME": str(folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_new_step_is_told_each_part_that_it_lacks(toy):
    parts = [
        *("a place in `Step`", "wording", "a meaning in the engine"),
        *("a worth to a bot", "a place among the random effects"),
    ]
    assert toy["lacked"] == [parts[at:] for at in range(len(parts) + 1)]
    assert toy["toy"]["games"] == toy["twin"]["games"]


def test_no_analysis_is_wrong_about_a_new_step_that_moves_darkness(toy):
    """Each room is 4 darker than the last, from 1, so the boss comes on turn 3."""
    answers = toy["toy"]
    [quest] = answers["quests"]["quests"]
    for answer, verdict, chance in (
        (answers["first move"], "possible", 1),
        (answers["as without it"], "impossible", 0),
        (quest, "possible", 1),
    ):
        assert answer["verdict"] == verdict
        assert answer["chance"]["low"] <= chance <= answer["chance"]["high"]
    holds = {row["claim"]: row["holds"] for row in answers["claims"]["claims"]}
    assert (holds["Late"], holds["Soon"]) == (False, True)
    assert answers["boss"] == toy["twin"]["boss"]
