"""What the dice of a check mean, for play and for the odds alike."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from operator import add
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.english import quoted
from lu_lang.model import formulas as f
from lu_lang.model.dice_checks import DiceCheck, NumberedPool
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge
from lu_lang.model.vocabulary import Die, Track
from lu_lang.rules.attack import Face, is_numbered, sides_of
from lu_lang.rules.formulas import compile_formula
from lu_lang.rules.past_limits import dice_in_pool, within

Side = int | Face
"""One side of a die: a number, or some symbols in order of name."""
Readings = Sequence[int]
"""The value of each of `DiceCheckRules.readings`."""
_ABOVE_NONE = limits.NUMBER + 1
"""Is added to a highest or lowest die, which may show 0 or less, so that 0 can stand for none."""


class Seen(NamedTuple):
    """What a check's formulas read."""

    readings: Readings
    tracks: Mapping[str, int]


class Verdict(NamedTuple):
    outcome: str
    counts: tuple[int, ...]
    """The amount of each of the check's `counts`."""


class DiceCheckRules:
    def __init__(self, pack: Pack, check: DiceCheck, also_asked: f.Formula | None = None) -> None:
        """The dice are also read for `also_asked`, which is no part of the check."""
        if not check.rolls or not check.outcomes:
            lacks = "outcomes" if check.rolls else "rolls"
            raise ContentError(f"The check `{check.name}` has no `{lacks}` yet.", "Give it some.")
        self.check = check
        self.sides = {pool: sides_in(pack, pool) for pool in check.pools}
        self.start = {
            handful.pool: dice_in_pool(compile_formula(handful.count, _no_leaf)(()), handful.pool)
            for handful in (*check.rolls, *check.against)
        }
        parts = list(phrases((*check.outcomes, *check.counts)))
        read = dict.fromkeys(it.track for it in parts if isinstance(it, f.TrackValue))
        self.starting_tracks = {name: pack.named(Track)[name].start for name in read}
        """Those that the check reads."""
        parts += phrases(also_asked)
        self.readings = list(dict.fromkeys(it for it in parts if isinstance(it, f.DiceLeft)))
        """All that the check asks about the dice that are left."""
        self._bands = [
            (band.outcome, band.condition and self.compiled(band.condition))
            for band in check.outcomes
        ]
        self._counts = [self.compiled(tally.amount) for tally in check.counts]

    def cancel(self, rolled: Mapping[str, Sequence[Side]]) -> dict[str, list[Side]]:
        """The dice that are left in each pool."""
        left = {pool: Counter(sides) for pool, sides in rolled.items()}
        for rule in self.check.cancelling:
            one, other = left[rule.cancelled], left[rule.canceller]
            for side in one:
                one[side], other[side] = uncancelled(one[side], other[side])
        return {pool: list(sides.elements()) for pool, sides in left.items()}

    def read(self, left: Mapping[str, Sequence[Side]]) -> list[int]:
        values = []
        for reading in self.readings:
            value, join = 0, joiner(reading)
            for side in left[reading.pool]:
                value = join(value, share(reading, side, 1))
            values.append(value)
        return values

    def verdict(self, readings: Readings, tracks: Mapping[str, int]) -> Verdict:
        """The tracks are as they stood before the roll."""
        seen = Seen(readings, tracks)
        outcome = next(name for name, holds in self._bands if not holds or holds(seen))
        amounts = (
            within(limits.NUMBER, max(0, count(seen)), f"the count of `{tally.quantity}`")
            for count, tally in zip(self._counts, self.check.counts, strict=True)
        )
        return Verdict(outcome, tuple(amounts))

    def compiled(self, formula: f.Formula) -> Callable[[Seen], int]:
        def leaf(part: f.Formula) -> Callable[[Seen], int]:
            if isinstance(part, f.TrackValue):
                return lambda seen: seen.tracks[part.track]
            assert isinstance(part, f.DiceLeft)
            at = self.readings.index(part)
            shift = _ABOVE_NONE if isinstance(part, f.TopDie) else 0
            return lambda seen: seen.readings[at] and seen.readings[at] - shift

        return compile_formula(formula, leaf)


def uncancelled(dice: int, cancellers: int) -> tuple[int, int]:
    """Of the dice that show one face, how many are left on each side."""
    pairs = min(dice, cancellers)
    return dice - pairs, cancellers - pairs


def share(reading: f.DiceLeft, side: Side, count: int) -> int:
    """The value of a reading, if all that is left is so many dice that show one side."""
    number, symbols = (side, ()) if isinstance(side, int) else (0, side)
    match reading:
        case f.DiceTotal(symbol=symbol):
            return count * (symbols.count(symbol) if symbol else number)
        case f.DiceShowing(showing=wanted):
            shows = not wanted or wanted.number == side or wanted.symbol in symbols
            return count * shows
    return number + _ABOVE_NONE if count else 0


def joiner(reading: f.DiceLeft) -> Callable[[int, int], int]:
    """Makes the value for two lots of dice from the value for each. No dice at all give 0."""
    if not isinstance(reading, f.TopDie):
        return add
    return max if reading.end == "highest" else lambda one, other: min(one or other, other or one)


def sides_in(pack: Pack, pool: str) -> tuple[Side, ...]:
    if numbered := pack.named(NumberedPool).get(pool):
        assert numbered.die
        return tuple(range(1, numbered.die.sides + 1))
    return tuple(map(side_of, sides_of(pack.named(Die)[pool])))


def side_of(face: Face) -> Side:
    return int(face[0]) if is_numbered(face) else tuple(sorted(face))


def pool_text(check: DiceCheck, dice: dict[str, int]) -> str:
    """`3 white against 2 black`, as `lu odds` reads it."""
    sides = (
        " + ".join(f"{dice[handful.pool]} {handful.pool}" for handful in side)
        for side in (check.rolls, check.against)
    )
    return " against ".join(filter(None, sides))


def check_of(pack: Pack, challenge: Challenge) -> DiceCheck | None:
    """The one that it names, or the pack's only one."""
    if challenge.check:
        return pack.named(DiceCheck)[challenge.check]
    return pack.checks[0] if len(pack.checks) == 1 else None


def needed_check(pack: Pack, challenge: Challenge) -> DiceCheck:
    if check := check_of(pack, challenge):
        return check
    hint = "Name one with `check:`." if pack.checks else "Declare a `check`."
    raise ContentError(f"The challenge {quoted(challenge.name)} has no `check`.", hint)


def _no_leaf(formula: f.Formula) -> Callable[[Readings], int]:
    raise AssertionError(f"A check's own dice can't depend on {formula!r}")
