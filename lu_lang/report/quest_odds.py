"""Each quest's route and chance in each mission, as far as the pack's mistakes allow."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from lu_lang.analysis.exploration.chances.estimates import GLANCE, LOOK, SKIM
from lu_lang.analysis.exploration.chances.prospects import Prospect, care_for, quest_prospects
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Answer, Explorer, Reason
from lu_lang.analysis.maps.access import access_of
from lu_lang.checks.check import Context
from lu_lang.checks.exploring import sure_of_routes
from lu_lang.compile.packs import Compilation
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.questions.quest_odds import quests_under_way

ByQuest = dict[str, dict[str, Prospect]]
"""By quest, and then by each mission that has it."""

NEAR_IMPOSSIBLE = 0.1
_IN_DOUBT = Prospect(Answer("unknown", partial(Reason, "A mistake in the pack bears on it.")), None)


@contextmanager
def quest_odds(
    compilation: Compilation, missions: Sequence[Mission], quests: Sequence[Quest], jobs: int | None
) -> Iterator[Callable[[], ByQuest]]:
    """Starts the work, and gives a function that waits for it."""
    context, explorer = Context(compilation), Explorer(compilation.pack)
    names = {quest.name: context.sure(quest) for quest in quests}
    found: ByQuest = {name: {} for name in names}
    pairs = []
    for mission in missions if quests else ():
        is_sure = sure_of_routes(context, mission, Thing(Aspect.QUEST_END))
        for quest in (it for it in explorer.quests_of(mission) if it.name in names):
            found[quest.name][mission.name] = _IN_DOUBT
            pairs += [(mission, quest)] * (is_sure and names[quest.name])
    care = SKIM if care_for(len(pairs)) is SKIM else GLANCE
    with quests_under_way(explorer, pairs, care, jobs) as rows:

        def gathered() -> ByQuest:
            for mission, quest, prospect in rows():
                found[quest][mission] = prospect
            for each, goal in pairs if care is GLANCE else ():
                if _is_worth_a_closer_look(explorer, each, goal, found[goal.name][each.name]):
                    [found[goal.name][each.name]] = quest_prospects(explorer, each, [goal], LOOK)
            return {quest: row for quest, row in found.items() if row}

        yield gathered


def _is_worth_a_closer_look(
    explorer: Explorer, mission: Mission, quest: Quest, prospect: Prospect
) -> bool:
    """A drawn map's objective that a glance left wide open. With a deck, it seldom helps."""
    is_open = prospect.chance and (prospect.chance.low, prospect.chance.high) == (0, 1)
    if not (is_open and mission.objective and mission.objective.quest == quest.name):
        return False
    dungeon = Dungeon.of(explorer.pack, mission)
    return bool(dungeon and not access_of(dungeon, True).draws_tiles)
