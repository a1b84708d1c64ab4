"""Every effect of the shipped cards has a scenario that fails without it."""

from collections import defaultdict

import pytest

import lu_lang
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.model.base import Declared, construct
from lu_lang.model.definitions import Ability
from lu_lang.model.pack import SHELVES, Pack
from lu_lang.model.scenarios import Scenario
from lu_lang.model.spelling import spell

FIELDS = ("effect", "time_modifier", "hazard", "success", "failure", "escalation")


class NotingRulebook(Rulebook):
    used = None

    def script(self, card):
        self.used.add(id(card))
        return super().script(card)


def without(pack, card, field, at):
    lines = getattr(card, field)
    lesser = card.model_copy(update={field: lines[:at] + lines[at + 1 :]})
    fields = {name: getattr(pack, name) for name in Pack.model_fields}
    shelf = SHELVES[type(card)]
    fields[shelf] = tuple(lesser if other is card else other for other in fields[shelf])
    return construct(Pack, fields)


@pytest.mark.parametrize("name", ["london-underground", "beyond-the-veil"])
def test_removing_any_effect_fails_a_scenario(name, london):
    pack = london if name == "london-underground" else lu_lang.load(name)
    book, touching = NotingRulebook(pack), defaultdict(list)
    for scenario in pack.scenarios:
        book.used = set()
        assert run_scenario(book, scenario) is None, scenario.name
        for card in book.used:
            touching[card].append(scenario)
    of_base = () if pack is london else {(c.keyword, c.name) for c in london.every(Declared)}
    untested = [
        f"{card.name}: {spell(line)}"
        for card in pack.every(Declared)
        if not isinstance(card, Scenario | Ability) and (card.keyword, card.name) not in of_base
        for field in FIELDS
        for at, line in enumerate(getattr(card, field, None) or ())
        for lesser in [Rulebook(without(pack, card, field, at))]
        if not any(run_scenario(lesser, scenario) for scenario in touching[id(card)])
    ]
    assert untested == []
