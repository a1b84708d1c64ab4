from pathlib import Path

import pytest

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from tests.engine.test_random_effects import see_spelt_the_same
from tests.helpers import pack_of

TEXT = (Path(__file__).parent / "crawler_cards.lu").read_text("utf-8")
PACK = pack_of(TEXT)


@pytest.mark.parametrize("case", PACK.scenarios, ids=lambda case: case.name)
def test_scenario(case):
    assert run_scenario(Rulebook(PACK), case) is None


def test_each_is_spelt_so_that_it_reads_the_same():
    see_spelt_the_same(PACK)
