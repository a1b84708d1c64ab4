"""When a boss comes: the chance of one roll, and the turn of arrival for a party's plan."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.dice.distributions import terms_of, weights_of
from lu_lang.analysis.dice.weights import Chances, RollCombiner
from lu_lang.english import a, listed
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.settings import Settings
from lu_lang.model.variables import variables_in
from lu_lang.rules.exploration import boss_is_due
from lu_lang.rules.formulas import Place, actual_trait, compile_place_formula

Traits = frozenset[str]
NO_TRAITS: Traits = frozenset()
_FRACTION_STEPS = 25


class BossRoll:
    """The chance that a boss's `appears` is true. `at` raises `TooManyOutcomes`."""

    def __init__(self, appears: f.Formula, pack: Pack, boss_traits: tuple[str, ...]) -> None:
        self._appears, self._pack, self._boss_traits = appears, pack, boss_traits
        parts = list(phrases(appears))
        labels = (actual_trait(p.label, boss_traits) for p in parts if isinstance(p, f.HasLabel))
        self.traits = frozenset(filter(None, labels))
        """Those that the formula asks about."""
        names = variables_in(parts)
        self.uses_turn, self.uses_darkness = "turn" in names, "darkness" in names
        self._combiner = RollCombiner()
        self._givens = _givens(appears)
        self._known: dict[tuple[int, ...], Fraction] = {}

    def at(self, darkness: int, turn: int, traits: Traits = NO_TRAITS) -> Fraction:
        place = Place(darkness, turn, traits, self._boss_traits)
        key = tuple([given(place) for given in self._givens])
        chance = self._known.get(key)
        if chance is None:
            weights = weights_of(self._appears, self._pack, place, self._combiner)
            chance = self._known[key] = Fraction(weights.get(1, 0), sum(weights.values()))
        return chance

    def kinds_of_room(self, rooms: Iterable[Traits]) -> list[Traits]:
        """Those that the formula can tell apart, the plainest first."""
        kinds = {traits & self.traits for traits in rooms}
        return sorted(kinds, key=lambda kind: (len(kind), sorted(kind)))


def _givens(formula: f.Formula) -> list[Callable[[Place], int]]:
    """The parts without dice. Places where they come out the same have the same chance."""
    terms = terms_of(formula)
    fixed = [compile_place_formula(t) for t in terms if not _rolls(t) and t.type != "number"]
    givens = [lambda place: sum([term(place) for term in fixed])] if len(fixed) > 1 else fixed
    for term in filter(_rolls, terms):
        for part in term.__dict__.values():
            for inner in part if isinstance(part, tuple) else (part,):
                givens = givens + _givens(inner) if isinstance(inner, f.Formula) else givens
    return givens


def _rolls(formula: f.Formula) -> bool:
    return any("dice" in part.needs() for part in phrases(formula))


class Point(NamedTuple):
    darkness: int
    turn: int


class Firsts(NamedTuple):
    """Where the boss's own roll first brings it, in one kind of room. None where it never does."""

    traits: tuple[str, ...]
    possible_soonest: Point | None
    """The earliest turn, and the lightest Darkness on that turn."""
    possible_lightest: Point | None
    """The lightest Darkness, and the earliest turn at that Darkness."""
    certain_soonest: Point | None
    certain_lightest: Point | None


def room_words(traits: Iterable[str]) -> str:
    """`an ordinary room`, or `a damp and dark room`."""
    return f"{a(listed(sorted(traits)) or 'ordinary')} room"


def grid_of(roll: BossRoll, settings: Settings, traits: Traits) -> dict[Point, Fraction]:
    """The roll's own chance, so the last turn is no different."""
    return {
        Point(darkness, turn): roll.at(darkness, turn, traits)
        for darkness in settings.darkness_scale.numbers()
        for turn in range(1, settings.last_turn + 1)
    }


def firsts_of(grid: Mapping[Point, Fraction], traits: Traits) -> Firsts:
    possible = [point for point, chance in grid.items() if chance]
    certain = [point for point, chance in grid.items() if chance == 1]
    return Firsts(
        tuple(sorted(traits)),
        min(possible, key=lambda point: point[::-1], default=None),
        min(possible, default=None),
        min(certain, key=lambda point: point[::-1], default=None),
        min(certain, default=None),
    )


def arrival_turns(
    roll: BossRoll, settings: Settings, darkness: Sequence[int], rooms: Mapping[Traits, int]
) -> Chances:
    """The turn on which the boss comes, given each turn's Darkness and a shuffled deck of rooms.

    A deck that runs out is shuffled anew. Raises `TooManyOutcomes`.
    """
    deck: Counter[Traits] = Counter()
    for traits, copies in rooms.items():
        deck[traits & roll.traits] += copies
    kinds, whole = list(deck), tuple(deck.values())
    waiting = {whole: Fraction(1)}
    arrives: Chances = {}
    combiner = RollCombiner()
    for turn, depth in enumerate(darkness, 1):
        combiner.spend(len(waiting) * len(kinds) * _FRACTION_STEPS)
        due = boss_is_due(turn, settings)
        comes = [1 if due else roll.at(depth, turn, kind) for kind in kinds]
        after: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for left, chance in waiting.items():
            for at, copies in enumerate(left):
                if copies and comes[at] < 1:
                    rest = (*left[:at], copies - 1, *left[at + 1 :])
                    after[rest if any(rest) else whole] += (
                        chance * copies * (1 - comes[at]) / sum(left)
                    )
        if now := sum(waiting.values(), Fraction()) - sum(after.values()):
            arrives[turn] = now
        waiting = after
    return arrives
