"""Whatever compiles can be played, told, worded and spelt again."""

import pytest

from lu_lang.api.games import RandomBot, SensibleBot, prepare
from lu_lang.compile.fields import FieldReader
from lu_lang.compile.questions import scope_of
from lu_lang.engine.log import Recorder
from lu_lang.engine.state.table import TriggerLoop
from lu_lang.model.base import Declared
from lu_lang.model.fields import fields_by_name
from lu_lang.model.spelling import spell
from lu_lang.terminal import table_view
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.narration import story
from tests.engine.invariants import check_cards_conserved, checked
from tests.engine.random_effects import random_pack


def shown(bot):
    def player(table, decision):
        assert table_view.table_lines(table) and table_view.question_lines(decision)
        assert all(table_view.option_text(table, decision, it) for it in decision.options)
        return bot(table, decision)

    return player


def see_spelt_the_same(pack):
    scope = scope_of(pack)
    for card in pack.every(Declared):
        for effect in getattr(card, "effect", ()):
            reading = FieldReader(scope).read(fields_by_name(type(card))["effect"], spell(effect))
            assert reading.items == (effect,), spell(effect)


def play_pack(pack):
    assert all(line.endswith(".") for card in pack.every(Declared) for line in rules_text(card))
    setup = prepare(pack)
    for seed, bot in enumerate([RandomBot(1), RandomBot(2), shown(SensibleBot(setup))]):
        recorder = Recorder()
        try:
            table = setup.play(checked(bot), seed, recorder)
        except TriggerLoop:
            continue
        assert story(recorder.entries).endswith(("win.", "lose.", "stalemate."))
        if table.outcome.reason != "card":
            check_cards_conserved(table)


@pytest.mark.parametrize("seed", range(8))
def test_random_effects_play_to_an_end(seed):
    pack = random_pack(seed)[0]
    play_pack(pack)
    see_spelt_the_same(pack)
