"""Holds a mission's games against the aims of a game of this shape.

A goal is met, or missed, only if a whole interval says so.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from lu_lang.bots.policies import DARKER, LIGHTER, RANDOM, Policy
from lu_lang.english import counted
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.numerals import percent
from lu_lang.playtest.growth import FEWEST_FIGHTS
from lu_lang.playtest.results import DesignGoal, Power, Rival, Simulation
from lu_lang.playtest.statistics import Sample, mean_difference, rate, ratio, z_for

WORTHWHILE_LEAD = 0.15
"""The gain in win rate from which a choice is said to matter."""
WORTHWHILE_GROWTH = 1.75
"""From this factor, gear is said to have about doubled the heroes' attacks."""
_RARE_ENCOUNTER, _RARE_QUEST = 0.02, 0.05
"""What no game showed is called missing only if it is surely rarer than this."""


def rival_policies(mission: Mission) -> list[Policy]:
    scale = mission.darkness_scale
    level = scale.low + (scale.high - scale.low) * 2 // 5
    return [RANDOM, LIGHTER, DARKER, Policy("hold", level, mission.last_turn * 2 // 5)]


def goals_of(best: Simulation, rivals: Sequence[Rival], boss: Boss | None) -> list[DesignGoal]:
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


def is_settled(rival: Rival) -> bool:
    """Whether more of its games would change no goal, and show no worthwhile gain over `best`."""
    lead = rival.behind
    if (
        rival.score.policy in (str(RANDOM), str(LIGHTER))
        and lead.low < WORTHWHILE_LEAD <= lead.high
    ):
        return False
    return lead.low > -WORTHWHILE_LEAD or lead.clear


def ahead_of_best(rivals: Sequence[Rival]) -> list[Rival]:
    return [rival for rival in rivals if rival.behind.clear and rival.behind.change < 0]


def _pace(games: Simulation) -> DesignGoal:
    """The heroes' attacks about double, yet darker fights cost no less, and the boss costs most."""
    aim = "Monsters keep pace with heroes"
    levels = games.power_by_darkness
    total = _fights(levels.values())
    below = {at: _fights(levels[other] for other in levels if other <= at) for at in levels}
    border = min(below, key=lambda at: abs(2 * below[at] - total), default=0)
    light = [power for at, power in levels.items() if at <= border]
    dark = [power for at, power in levels.items() if at > border]
    if min(_fights(light), _fights(dark)) < FEWEST_FIGHTS:
        return DesignGoal(aim, None, "There were too few fights at different Darknesses to tell.")

    def growth(measure: Callable[[Power], float]) -> str:
        return f"from {_mean(light, measure):.1f} to {_mean(dark, measure):.1f}"

    finding = (
        f"Past Darkness {border}, a hero's attack goes {growth(lambda it: it.hero_attack)}, a"
        f" monster's {growth(lambda it: it.monster_attack)} and its health"
        f" {growth(lambda it: it.monster_health)}. What a fight costs the party goes"
        f" {growth(lambda it: it.damage_taken)} health."
    )
    z = z_for(3)
    rise = mean_difference(_cost(dark), _cost(light), z)
    verdicts = [True if rise.low >= 0 else False if rise.high < 0 else None]
    fight = games.boss.fight
    if fight:
        finding += f" The fight with the boss costs it {fight.damage_taken:.1f} health."
    if fight and fight.fights >= FEWEST_FIGHTS:
        rise = mean_difference(_cost([fight]), _cost(dark), z)
        verdicts.append(True if rise.low > 0 else False if rise.high <= 0 else None)
    elif fight or games.boss.name:
        verdicts.append(None)
    if gain := games.growth.factor(z):
        finding += (
            f" From the first fight to the boss, a hero's attack goes from"
            f" {games.growth.first.mean:.1f} to {games.growth.boss.mean:.1f}, a factor of"
            f" {gain.text}."
        )
        if gain.low < WORTHWHILE_GROWTH:
            finding += f" The aim is {WORTHWHILE_GROWTH}."
        is_short = gain.high < WORTHWHILE_GROWTH
        verdicts.append(True if gain.low >= WORTHWHILE_GROWTH else False if is_short else None)
    elif fight:
        verdicts.append(None)
    return _all_of(aim, verdicts, finding)


def _all_of(aim: str, verdicts: Sequence[bool | None], finding: str) -> DesignGoal:
    if False in verdicts or None not in verdicts:
        return DesignGoal(aim, all(verdicts), finding)
    return DesignGoal(aim, None, f"{finding} More games may settle it.")


def _cost(powers: Sequence[Power]) -> Sample:
    mean = _mean(powers, lambda it: it.damage_taken)
    return Sample(_fights(powers), mean, _mean(powers, lambda it: it.damage_taken_squared))


def _fights(powers: Iterable[Power]) -> int:
    return sum(power.fights for power in powers)


def _mean(powers: Sequence[Power], measure: Callable[[Power], float]) -> float:
    return ratio(sum(measure(power) * power.fights for power in powers), _fights(powers))


def _lead(aim: str, habit: str, best: Simulation, rival: Rival, boss: Boss | None) -> DesignGoal:
    lead = rival.behind
    finding = (
        f"Choosing exits well wins {percent(best.win_rate.share)} of games, and {habit} wins"
        f" {percent(rival.score.win_rate.share)}: in points, a lead of {lead.text}."
    )
    if lead.low >= WORTHWHILE_LEAD:
        return DesignGoal(aim, True, finding)
    finding += f" The aim is {100 * WORTHWHILE_LEAD:.0f}."
    if lead.high >= WORTHWHILE_LEAD:
        return _all_of(aim, [None], finding)
    if boss and boss.appears:
        finding += (
            f" The boss appears when `{spell(boss.appears)}`, so such a game lasts"
            f" {counted(round(rival.score.turns.mean), 'turn')}, against {best.turns.mean:.0f}."
        )
    return DesignGoal(aim, False, finding)


def _rooms(games: Simulation) -> DesignGoal:
    """A room's traits change what it costs, bring encounters of their own, and finish quests."""
    aim, rooms = "Rooms matter", games.rooms
    costs = {
        trait: harm.sample
        for trait, harm in rooms.damage_by_trait.items()
        if harm.sample.size >= FEWEST_FIGHTS
    }
    if len(costs) < 2:
        return DesignGoal(aim, None, "Too few rooms with different traits were entered to tell.")
    kindest, *_, harshest = sorted(costs, key=lambda trait: costs[trait].mean)
    finished = sum(quest.finished.count for quest in games.quests)
    finding = (
        f"The party loses {costs[harshest].mean:.1f} health in {harshest} rooms, and"
        f" {costs[kindest].mean:.1f} in {kindest} ones. {percent(rooms.matching.share)} of"
        f" encounters share a trait with their room, and {percent(rooms.widened.share)} come only"
        f" for that reason. Rooms finished {counted(finished, 'quest')},"
        f" {games.quests_finished.mean:.1f} a game."
    )
    z = z_for(len(costs) * (len(costs) - 1) // 2)
    verdicts = [
        mean_difference(costs[harshest], costs[kindest], z).clear or None,
        _ever(rooms.widened.count, rooms.widened.total, _RARE_ENCOUNTER),
        _ever(finished, games.games, _RARE_QUEST),
    ]
    return _all_of(aim, verdicts, finding)


def _ever(count: int, tries: int, rare: float) -> bool | None:
    return True if count else False if rate(0, tries).high < rare else None
