"""Holds a mission's games against the aims of a game of this shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import sqrt

from lu_lang.english import counted
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.playtest.policies import DARKER, LIGHTER, RANDOM, Policy
from lu_lang.playtest.results import Goal, Power, Rival, Simulation
from lu_lang.playtest.statistics import Spread, percent, ratio, z_for

WORTHWHILE_LEAD = 0.15
"""The gain in win rate from which a choice is said to matter."""
_FEWEST_FIGHTS = 30


def rival_policies(mission: Mission) -> list[Policy]:
    scale = mission.darkness_scale
    level = scale.low + (scale.high - scale.low) * 2 // 5
    return [RANDOM, LIGHTER, DARKER, Policy("hold", level, mission.last_turn * 2 // 5)]


def goals_of(best: Simulation, rivals: Sequence[Rival], boss: Boss | None) -> list[Goal]:
    by_policy = {rival.score.policy: rival for rival in rivals}
    sides, farming = (
        _lead(aim, habit, best, by_policy[policy], boss)
        for aim, habit, policy in (
            ("Left or right matters", "taking exits at random", "random"),
            ("Farming doesn't pay", "staying in the light", "lighter"),
        )
    )
    if ahead_of_best(rivals):
        # What `best` fails to gain, better play still might.
        sides, farming = (replace(goal, met=goal.met or None) for goal in (sides, farming))
    return [_pace(best), sides, _rooms(best), farming]


def ahead_of_best(rivals: Sequence[Rival]) -> list[Rival]:
    return [rival for rival in rivals if rival.behind.clear and rival.behind.change < 0]


def _pace(games: Simulation) -> Goal:
    """The darker half of the fights costs no less than the lighter, and the boss costs most."""
    aim = "Monsters keep pace with heroes"
    levels = games.power_by_darkness
    total = _fights(levels.values())
    below = {at: _fights(levels[other] for other in levels if other <= at) for at in levels}
    border = min(below, key=lambda at: abs(2 * below[at] - total), default=0)
    light = [power for at, power in levels.items() if at <= border]
    dark = [power for at, power in levels.items() if at > border]
    if min(_fights(light), _fights(dark)) < _FEWEST_FIGHTS:
        return Goal(aim, None, "There were too few fights at different Darknesses to tell.")

    def growth(measure: str) -> str:
        return f"from {_mean(light, measure):.1f} to {_mean(dark, measure):.1f}"

    finding = (
        f"Past Darkness {border}, a hero's attack goes {growth('hero_attack')}, a monster's"
        f" {growth('monster_attack')} and its health {growth('monster_health')}."
        f" What a fight costs the party goes {growth('damage_taken')} health."
    )
    met = _mean(dark, "damage_taken") >= _mean(light, "damage_taken")
    if fight := games.boss.fight:
        finding += f" The boss costs {fight.damage_taken:.1f}."
        met = met and fight.damage_taken > _mean(dark, "damage_taken")
    return Goal(aim, met, finding)


def _fights(powers: Iterable[Power]) -> int:
    return sum(power.fights for power in powers)


def _mean(powers: Sequence[Power], measure: str) -> float:
    return ratio(sum(getattr(power, measure) * power.fights for power in powers), _fights(powers))


def _lead(aim: str, habit: str, best: Simulation, rival: Rival, boss: Boss | None) -> Goal:
    lead = rival.behind
    change, low, high = (round(100 * it) for it in (lead.change, lead.low, lead.high))
    finding = (
        f"Choosing exits well wins {percent(best.win_rate.share)} of games, and {habit} wins"
        f" {percent(rival.score.win_rate.share)}: a lead of {change} points ({low} to {high})."
    )
    if lead.change >= WORTHWHILE_LEAD and lead.clear:
        return Goal(aim, True, finding)
    finding += f" The aim is {100 * WORTHWHILE_LEAD:.0f}."
    if lead.high >= WORTHWHILE_LEAD:
        return Goal(aim, None, finding + " More games would settle it.")
    if boss and boss.appears:
        finding += (
            f" The boss appears when `{spell(boss.appears)}`, so such a game lasts"
            f" {counted(round(rival.score.turns.mean), 'turn')}, against {best.turns.mean:.0f}."
        )
    return Goal(aim, False, finding)


def _rooms(games: Simulation) -> Goal:
    """A room's traits change what it costs, bring encounters of their own, and finish quests."""
    aim, rooms = "Rooms matter", games.rooms
    costs = {
        trait: harm
        for trait, harm in rooms.damage_by_trait.items()
        if sum(harm.counts.values()) >= _FEWEST_FIGHTS
    }
    if len(costs) < 2:
        return Goal(aim, None, "Too few rooms with different traits were entered to tell.")
    kindest, *_, harshest = sorted(costs, key=lambda trait: costs[trait].mean)
    finished = sum(quest.finished.count for quest in games.quests)
    finding = (
        f"The party loses {costs[harshest].mean:.1f} health in {harshest} rooms, and"
        f" {costs[kindest].mean:.1f} in {kindest} ones. {percent(rooms.matching.share)} of"
        f" encounters share a trait with their room, and {percent(rooms.widened.share)} come only"
        f" for that reason. Rooms finished {counted(finished, 'quest')},"
        f" {games.quests_finished.mean:.1f} a game."
    )
    noise = sqrt(_variance_of_mean(costs[harshest]) + _variance_of_mean(costs[kindest]))
    pairs = len(costs) * (len(costs) - 1) // 2
    if not (rooms.widened.count and finished):
        return Goal(aim, False, finding)
    differs = costs[harshest].mean - costs[kindest].mean > z_for(pairs) * noise
    return Goal(aim, differs or None, finding)


def _variance_of_mean(values: Spread) -> float:
    squares = sum((value - values.mean) ** 2 * count for value, count in values.counts.items())
    return squares / sum(values.counts.values()) ** 2
