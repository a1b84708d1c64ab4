"""How many rounds an attacker needs to bring its target down."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.attacks.branches import Branches, Watched
from lu_lang.analysis.attacks.stage import Duel, Staged
from lu_lang.analysis.attacks.strike import Striker, reads
from lu_lang.analysis.attacks.unfollowed import between_attacks
from lu_lang.analysis.dice.weights import (
    Chances,
    RollCombiner,
    TooManyOutcomes,
    Weights,
    mean_of,
    weights_from,
)
from lu_lang.engine.rules.standing import actions_of, reload_time, rules
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.aspects import HEALTH
from lu_lang.model.figures import Hero
from lu_lang.model.variables import variables_in


class Rounds(NamedTuple):
    """The attacker spends every action on attacking and reloading, and the target stands still."""

    health: Chances
    falls_in: Chances
    """The chance of each round, up to a stalemate."""
    stalemate_after: int
    left_out: tuple[str, ...]
    """Cards that carry something from one attack to the next, which isn't followed."""

    @property
    def stalemate(self) -> Fraction:
        return 1 - sum(self.falls_in.values(), Fraction())

    @property
    def mean(self) -> Fraction | None:
        """Over the fights in which the target falls."""
        return mean_of(self.falls_in) if self.falls_in else None

    def within(self, rounds: int) -> Fraction:
        return sum((chance for n, chance in self.falls_in.items() if n <= rounds), Fraction())


def rounds_to_kill(striker: Striker, duel: Duel) -> Rounds | None:
    """None if there is no target with a health. Raises `TooManyOutcomes`."""
    target = duel.target
    if target is None or not (target.health or isinstance(target, Hero)):
        return None
    staged = striker.glimpse(duel)
    last = rules(staged.table).stalemate_rounds
    parts = list(striker.parts_in(staged))
    by_round = "round" in variables_in(parts)
    by_health = reads(parts, HEALTH)
    most_stagings = striker.stagings + limits.ATTACKS_PLAYED
    known: dict[tuple[int, int | None], Weights] = {}

    def damage(round_: int, health: int) -> Weights:
        key = (round_ if by_round else 1, health if by_health else None)
        if key not in known:
            if striker.stagings > most_stagings:
                raise TooManyOutcomes
            known[key] = striker.damage(replace(duel, round=key[0], health=key[1]))
        return known[key]

    health = starting_health(striker, duel)
    standing = weights_from(health)
    whole, combiner = sum(standing.values()), RollCombiner()
    falls_in: Chances = defaultdict(Fraction)
    for round_ in _attack_rounds(striker, duel, staged, last, by_round):
        rolls = {left: damage(round_, left) for left in standing}
        common = lcm(*{sum(weights.values()) for weights in rolls.values()})
        after: Weights = defaultdict(int)
        for left, weights in rolls.items():
            combiner.spend(len(weights) * (1 + whole.bit_length() // 1000))
            share = standing[left] * (common // sum(weights.values()))
            for dealt, weight in weights.items():
                after[max(0, left - dealt)] += share * weight
        whole *= common
        if fallen := after.pop(0, 0):
            falls_in[round_] += Fraction(fallen, whole)
        standing = after
    return Rounds(health, dict(falls_in), last, between_attacks(staged, parts))


def starting_health(striker: Striker, duel: Duel) -> Chances:
    branches = Branches(Watched(None, frozenset()))
    health: Chances = defaultdict(Fraction)
    starts = branches.each(lambda: striker.stage(duel, branches, Watcher()).target.health)
    for plays, (value, chance) in enumerate(starts):
        health[value] += chance
        if plays > limits.ATTACKS_PLAYED:
            raise TooManyOutcomes
    return dict(sorted(health.items()))


def _attack_rounds(
    striker: Striker, duel: Duel, staged: Staged, last: int, by_round: bool
) -> Iterator[int]:
    """The round of each attack."""
    wait = 0
    for round_ in range(1, last + 1):
        table, attacker, arm, _ = (
            striker.glimpse(replace(duel, round=round_)) if by_round else staged
        )
        for _ in range(actions_of(table, attacker)):
            if wait:
                wait -= 1
            else:
                yield round_
                wait = reload_time(table, attacker, arm.weapon) if arm.weapon else 0
