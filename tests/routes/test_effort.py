from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.model.items import Quest
from tests.helpers import pack_of
from tests.routes.test_cases import on_london


def test_a_check_spends_little_more_on_a_quest_that_it_left_unknown(monkeypatch):
    text, base = on_london("quest-out-of-time")
    pack = pack_of(text.replace("darkness >= 20", "darkness >= 20 and turn > 1"), base)
    spent, spend = [], Effort.spend

    def counted(effort, steps):
        spend(effort, steps)
        spent[-1] += steps

    monkeypatch.setattr(Effort, "spend", counted)
    explorer = Explorer(pack, shortest=False, effort=20_000)
    for mission in pack.missions[:2]:
        spent.append(0)
        assert explorer.quest(mission, pack.named(Quest)["Too Far"]).verdict == "unknown"
    assert spent[1] < 1.2 * limits.SEARCH_MOVES_ONCE_UNKNOWN < spent[0] < 1.2 * 20_000
