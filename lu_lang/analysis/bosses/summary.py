"""All that is known of one boss: where it can come, when it will, and how strong it is by then."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from statistics import median_low
from typing import NamedTuple

from lu_lang.analysis.bosses.arrival import Firsts, Point, firsts_of, grid_of
from lu_lang.analysis.bosses.comings import Coming
from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.dice.weights import Chances, TooManyOutcomes, mapped, mean_of
from lu_lang.analysis.exploration.conditions import NO_TRAITS, Traits
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.rolls import Rolls
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.plans import Plan, Slope, Stay
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.model.variables import variables_in
from lu_lang.rules import exploration as rules
from lu_lang.rules.formulas import NeedsGame, Place
from lu_lang.rules.made_formulas import number
from lu_lang.rules.missions import plain_mission

_USUAL_PACES = (2, 1)
"""Down and up, for a pack with no rooms yet."""


class RoomOdds(NamedTuple):
    firsts: Firsts
    grid: dict[Point, Fraction]


class Strength(NamedTuple):
    """Averages, for a boss that comes on this turn. None where the card doesn't say."""

    health: Fraction | None
    damage: Fraction | None
    modifiers: dict[str, Fraction]
    """The amount in each step of its time modifier that depends on the turn."""


class BossOdds(NamedTuple):
    boss: Boss
    mission: Mission
    rooms: list[RoomOdds]
    """For each kind of room that its formula tells apart."""
    plan: Plan
    darkness: list[int]
    """Where the plan puts the party on each turn, from the first."""
    traits: Traits | None
    """Those of every room on the way, or None for rooms that come from the shuffled deck."""
    arrival: Chances
    heroes: int
    strength: list[Strength]
    left_out: tuple[str, ...]
    """Cards that could change its coming unasked, and that are taken not to."""
    last_turn: int
    """With the cards that are in play as the game starts."""
    changed_by: tuple[str, ...] = ()
    """Cards that change the roll or the last turn, and that the odds follow."""
    unused: tuple[str, ...] = ()
    """Cards with which the party could change its coming."""
    comings: tuple[Coming, ...] = ()
    """Of every boss in the mission."""


def boss_odds(
    pack: Pack, boss: Boss, mission: Mission, plan: Plan, traits: Traits | None, heroes: int
) -> BossOdds:
    """The boss must be the mission's. Raises `TooManyOutcomes`."""
    rolls = rolls_in(pack, mission)
    darkness = darkness_by_turn(plan, pack, mission, rolls.last_turn)
    strength = list(_strength(pack, boss, mission, darkness, heroes))
    if boss.appears is None:
        return BossOdds(
            boss, mission, [], plan, darkness, traits, {}, heroes, strength, (), rolls.last_turn
        )
    arrival, left_out, unused = rolls.arrival(darkness, traits)
    rooms = room_odds(rolls) if traits is None else [_in(rolls, traits)]
    odds = (rooms, plan, darkness, traits, arrival, heroes, strength)
    return BossOdds(boss, mission, *odds, left_out, rolls.last_turn, rolls.changed_by, unused)


def rolls_in(pack: Pack, mission: Mission) -> Rolls:
    return Rolls(Explorer(pack).games_anyhow(mission))


def missions_of(pack: Pack, boss: Boss) -> list[Mission]:
    """Those that end with it or, if there are none, one with the pack's own settings."""
    found = [mission for mission in pack.missions if mission.boss == boss.name]
    return found or [plain_mission(pack).model_copy(update={"boss": boss.name})]


def room_odds(rolls: Rolls) -> list[RoomOdds]:
    singles = (frozenset({trait}) for trait in rolls.traits)
    kinds = rolls.kinds_of_room([NO_TRAITS, *singles, *rolls.dungeon.tiles_by_traits])
    return [_in(rolls, kind) for kind in kinds]


def first_points(pack: Pack, boss: Boss) -> list[Firsts]:
    """For each kind of room, in the boss's first mission. Raises `TooManyOutcomes`."""
    if boss.appears is None:
        return []
    return [room.firsts for room in room_odds(rolls_in(pack, missions_of(pack, boss)[0]))]


def _in(rolls: Rolls, traits: Traits) -> RoomOdds:
    grid = grid_of(rolls, traits)
    return RoomOdds(firsts_of(grid, traits), grid)


def darkness_by_turn(plan: Plan, pack: Pack, mission: Mission, last_turn: int) -> list[int]:
    """A leg ends on its turn or, with none, once it gets there. After the last, the party stays."""
    scale = mission.darkness_scale
    paces = usual_paces(pack, mission)
    depths = [rules.start_darkness(mission)]
    for leg in plan.legs:
        goal = leg.darkness
        if goal is None:
            goal = scale.high if isinstance(leg, Slope) and leg.way == "dive" else scale.low
        down, up = paces if isinstance(leg, Stay) or not leg.pace else (leg.pace, leg.pace)
        while len(depths) <= (leg.turn or last_turn) and (leg.turn or depths[-1] != goal):
            depths.append(depths[-1] + max(-up, min(down, goal - depths[-1])))
    return (depths + depths[-1:] * last_turn)[1 : last_turn + 1]


def usual_paces(pack: Pack, mission: Mission) -> tuple[int, int]:
    """How far a middling tile lets the party go down in a turn, and how far up. At least 1."""
    rooms = rules.deck_cards(pack, mission, Room)
    tiles = [room for room in rooms if room.exits for _ in range(room.copies)]
    if not tiles:
        return _USUAL_PACES
    down = median_low(tile.shift + max(tile.exit_numbers) for tile in tiles)
    up = median_low(-tile.shift - min(tile.exit_numbers) for tile in tiles)
    return max(1, down), max(1, up)


def _strength(
    pack: Pack, boss: Boss, mission: Mission, darkness: list[int], heroes: int
) -> Iterator[Strength]:
    from lu_lang.analysis.attacks.rounds import starting_health
    from lu_lang.analysis.attacks.stage import Duel
    from lu_lang.analysis.attacks.strike import Striker
    from lu_lang.engine.rulebook import Unfinished

    striker = Striker(pack)
    amounts = {
        spell(step): amount
        for step in phrases(boss.time_modifier)
        if isinstance(step, s.Operation)
        and (amount := getattr(step, "amount", None) or getattr(step, "count", None))
        and "turn" in variables_in(phrases(amount))
    }
    nothing = number(0)
    for turn, depth in enumerate(darkness, 1):
        duel = Duel(boss, mission=mission, darkness=depth, turn=turn, heroes=heroes)
        health = damage = None
        with suppress(TooManyOutcomes, Unfinished):
            if boss.health:
                health = mean_of(
                    starting_health(striker, replace(duel, attack=nothing, target=boss))
                )
            if boss.attack:
                damage = mean_of(striker.damage(duel))
        modifiers = {}
        place = Place(depth, turn, NO_TRAITS, boss.traits, heroes=heroes)
        for step, amount in amounts.items():
            with suppress(NeedsGame, TooManyOutcomes):
                weights = weights_of(amount, pack, place)
                modifiers[step] = mean_of(mapped(weights, lambda value: max(0, value)))
        yield Strength(health, damage, modifiers)
