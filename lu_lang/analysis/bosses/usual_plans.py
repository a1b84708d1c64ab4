"""When a mission's boss comes for three plain ways of going down."""

from lu_lang.analysis.bosses.summary import darkness_by_turn, rolls_in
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
    rolls = rolls_in(pack, mission)
    arrivals = {
        spell(plan): rolls.arrival(
            darkness_by_turn(plan, pack, mission, rolls.last_turn), None
        ).turns
        for plan in (construct(Plan, {"legs": (leg,)}) for leg in legs)
    }
    return {plan: turns for plan, turns in arrivals.items() if turns}
