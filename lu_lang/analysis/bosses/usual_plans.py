"""When a mission's boss comes for three plain ways of going down."""

from lu_lang.analysis.bosses.arrival import BossRoll, arrival_turns
from lu_lang.analysis.bosses.summary import darkness_by_turn, room_traits
from lu_lang.analysis.dice.weights import Chances
from lu_lang.model.base import construct
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.plans import Plan, Slope, Stay
from lu_lang.model.spelling import spell
from lu_lang.rules.exploration import boss_of


def usual_arrivals(pack: Pack, mission: Mission) -> dict[str, Chances]:
    """By the plan's words, the lightest first. Empty with no roll. Raises `TooManyOutcomes`."""
    boss = boss_of(pack, mission)
    if boss is None or boss.appears is None:
        return {}
    scale = mission.darkness_scale
    legs = (
        construct(Stay, {"darkness": scale.low}),
        construct(Stay, {"darkness": (scale.low + scale.high) // 2}),
        construct(Slope, {"way": "dive"}),
    )
    roll, rooms = BossRoll(boss.appears, pack, boss.traits), room_traits(pack, mission)
    return {
        spell(plan): arrival_turns(roll, mission, darkness_by_turn(plan, pack, mission), rooms)
        for plan in (construct(Plan, {"legs": (leg,)}) for leg in legs)
    }
