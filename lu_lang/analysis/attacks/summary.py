"""The odds of a roll or an attack, as plain data."""

from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.attacks.rounds import Rounds, rounds_to_kill
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.attacks.unfollowed import before_the_attack
from lu_lang.analysis.dice.bounds import doubtful_divisors
from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.dice.given import Given, damage_given, roll_given
from lu_lang.analysis.dice.weights import Chances, TooManyOutcomes, Weights, chances_of, mean_of
from lu_lang.model.fields import phrases
from lu_lang.model.formulas import Formula, Pool
from lu_lang.model.variables import variables_in
from lu_lang.model.vocabulary import Die
from lu_lang.rules.exploration import boss_traits
from lu_lang.rules.formulas import Place


class Odds(NamedTuple):
    duel: Duel
    distribution: Chances
    """The value of a bare formula, where true is 1. Otherwise the damage that gets through."""
    mean: Fraction
    rounds: Rounds | None
    """None without a target that has a health, or if there are too many outcomes."""
    circumstances: frozenset[str]
    """Which of `darkness`, `turn`, `round` and `heroes` the cards in play speak of."""
    doubtful_divisors: tuple[str, ...] = ()
    """Those of a formula that may be 0."""
    left_out: tuple[str, ...] = ()
    """Cards that would have changed something before the attack, which isn't followed."""
    given: Given | None = None
    """The condition, if the odds are those among the rolls that meet it."""
    counted_by_face: tuple[Pool, ...] = ()
    """A formula's pools that count a face as 1, though it may show several symbols."""


class OddsComparison(NamedTuple):
    first: Odds
    second: Odds
    more: Fraction
    """The chance that one roll of the first beats one of the second."""
    same: Fraction
    less: Fraction


class BestBuilds(NamedTuple):
    builds: list[Odds]
    tried: int
    complete: bool
    """False if there were too many to try, so that a better one may have been missed."""
    unknown: tuple[str, ...] = ()
    """Cards with which some builds had too many outcomes to be ranked."""


def outcome_weights(striker: Striker, duel: Duel) -> Weights:
    """Raises `TooManyOutcomes`."""
    if not is_bare_roll(duel):
        return striker.damage(duel)
    assert isinstance(duel.attack, Formula)
    return weights_of(duel.attack, striker.pack, _place_of(striker, duel))


def _place_of(striker: Striker, duel: Duel) -> Place:
    mission = duel.mission or striker.book.plain_mission
    of_boss = boss_traits(striker.pack, mission)
    return Place(duel.darkness_in(mission), duel.turn, duel.traits, of_boss, heroes=duel.heroes)


def is_bare_roll(duel: Duel) -> bool:
    return isinstance(duel.attack, Formula) and not (duel.target or duel.gear)


def odds_of(striker: Striker, duel: Duel) -> Odds:
    """Raises `TooManyOutcomes`."""
    weights = outcome_weights(striker, duel)
    try:
        rounds = rounds_to_kill(striker, duel)
    except TooManyOutcomes:
        rounds = None
    parts = phrases(duel.attack) if is_bare_roll(duel) else striker.parts_in(striker.glimpse(duel))
    spoken_of = variables_in(parts)
    circumstances, divisors = spoken_of & _CIRCUMSTANCES, _divisors(striker, duel)
    chances, unfollowed = chances_of(weights), left_out(striker, duel)
    return Odds(
        duel,
        chances,
        mean_of(weights),
        rounds,
        circumstances,
        divisors,
        unfollowed,
        counted_by_face=_counted_by_face(striker, duel),
    )


def odds_given(striker: Striker, duel: Duel, condition: Formula) -> Odds:
    """Of one attack, so with no rounds to kill. Raises `TooManyOutcomes`."""
    odds, place = odds_of(striker, duel), _place_of(striker, duel)
    if isinstance(duel.attack, Formula) and is_bare_roll(duel):
        chances, given = roll_given(duel.attack, condition, striker.pack, place)
    else:
        chances, given = damage_given(outcome_weights(striker, duel), condition, place)
    spoken_of = odds.circumstances | (variables_in(phrases(condition)) & _CIRCUMSTANCES)
    return odds._replace(
        distribution=chances,
        mean=mean_of(chances),
        rounds=None,
        circumstances=spoken_of,
        given=given,
    )


def _counted_by_face(striker: Striker, duel: Duel) -> tuple[Pool, ...]:
    parts = phrases(duel.attack) if isinstance(duel.attack, Formula) else ()
    pools = dict.fromkeys(it for it in parts if isinstance(it, Pool) and not it.symbol)
    dice = striker.pack.named(Die)
    return tuple(it for it in pools if any(face.symbols[1:] for face in dice[it.die].faces))


def left_out(striker: Striker, duel: Duel) -> tuple[str, ...]:
    if is_bare_roll(duel):
        return ()
    staged = striker.glimpse(duel)
    return before_the_attack(striker, duel, staged, list(striker.parts_in(staged)))


def _divisors(striker: Striker, duel: Duel) -> tuple[str, ...]:
    if not isinstance(duel.attack, Formula):
        return ()
    darkness = duel.darkness_in(duel.mission or striker.book.plain_mission)
    values = {"darkness": darkness, "turn": duel.turn, "heroes": duel.heroes}
    return doubtful_divisors(
        duel.attack, {name: (it, it) for name, it in values.items()}, striker.pack.named(Die)
    )


_CIRCUMSTANCES = frozenset({"darkness", "turn", "round", "heroes"})


def compared(first: Odds, second: Odds) -> OddsComparison:
    more = same = below = Fraction()
    for value in sorted(first.distribution | second.distribution):
        one, other = first.distribution.get(value, 0), second.distribution.get(value, 0)
        more, same, below = more + one * below, same + one * other, below + other
    return OddsComparison(first, second, more, same, 1 - more - same)
