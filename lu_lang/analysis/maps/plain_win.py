"""An objective that only asks for rooms and items, as a `win` that a chart can test."""

from itertools import pairwise

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.stand_ins import changed, with_cards
from lu_lang.analysis.maps.access import access_of
from lu_lang.model import formulas as f
from lu_lang.model import stages as q
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, construct
from lu_lang.model.items import Treasure
from lu_lang.model.rooms import Room
from lu_lang.rules.made_formulas import both
from lu_lang.rules.stages import objectives, place_wanted


def with_plain_win(dungeon: Dungeon) -> Dungeon | None:
    """None if there is more to it. The last room to be reached on the way gives a token."""
    pack, mission, whole = dungeon.pack, dungeon.mission, access_of(dungeon).unlocked
    quest, *follow_ups = objectives(pack, mission)
    if follow_ups or quest.within or quest.effect or mission.win or not quest.stages:
        return None
    *earlier, last = quest.stages
    rooms = [it.room or "" for it in earlier if isinstance(it, q.ReachStage)]
    writers = dungeon.in_play.writing(Thing(Aspect.QUEST_END, quest.name))
    if (
        not isinstance(last, q.ReachStage | q.CarryStage)
        or len(rooms) < len(earlier)
        or not all(it in whole.rooms and isinstance(whole.tile(it), Room) for it in rooms)
        # Only a room's first time gives a token, so they must come in order.
        or not all(a != b and a in whole.passed_first[b] for a, b in pairwise(rooms))
        or not all(it.is_a_stage for it in writers)
    ):
        return None
    win = place_wanted(last)
    if rooms:

        def stocked(card: Declared) -> Declared:
            if isinstance(card, Room) and card.name == rooms[-1]:
                return changed(card, contains=(*card.contains, token.name))
            return card

        token = construct(Treasure, {"name": f"{quest.name}: stage {len(rooms)}"})
        pack = with_cards(pack, stocked, treasures=(*pack.treasures, token))
        party = construct(f.Pronoun, {"word": "party"})
        has = construct(f.HasCard, {"subject": party, "card": token.name})
        win = both(win, has) if win else has
    return Dungeon(pack, changed(mission, objective=None, win=win), dungeon.entrance)
