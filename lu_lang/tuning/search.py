"""Decides which games to play next: few at a far guess, and many at a near one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from lu_lang import limits, progress
from lu_lang.diagnostics import LuError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.playtest.batches import Effort, play_batches
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import Trial
from lu_lang.playtest.variants import Variant
from lu_lang.questions.varying import Address, Varier
from lu_lang.tuning.estimates import Case, Choice, Estimates, moved
from lu_lang.tuning.targets import Minutes

_PROBES = ((1.3, 1), (2, 3), (4, 10), (16, 40), (1000, 100))
"""Ever farther from the start: by this factor, and by at least this much."""
_FIRST_GAMES = 100
_MOST_ROUNDS = 40
_MOST_CONFIRMATIONS = 3
_BUDGET = 3
"""The search plays at most so many times the games of a confirmation, and one part on target."""
_LEAST_BUDGET = 200
SURE = 1.6
"""A margin should be so many standard deviations wide."""


class Search:
    def __init__(
        self,
        varier: Varier,
        estimates: Estimates,
        fixed: Sequence[tuple[Address, object]],
        effort: Effort,
        after_round: Callable[[], None],
    ) -> None:
        """`effort.games` is for each confirmation."""
        self._varier, self._estimates, self._fixed = varier, estimates, fixed
        self._effort, self._after_round = effort, after_round
        self._book = Rulebook(varier.pack)
        self._variants: dict[Choice, Variant] = {}
        self._probes = iter(_PROBES)
        self._few = min(_FIRST_GAMES, max(10, effort.games // 4))
        # Far from the games that claims and `lu simulate` play, which so stay unfitted.
        self._skip = limits.BATCH_GAMES // 2
        self.games = 0
        self.seed = effort.seed
        """That of the last confirmation."""

    def run(self) -> tuple[Choice, list[Tally]]:
        """The best choice, and how it did in each case on games that had no part in choosing it."""
        estimates = self._estimates
        self._probe(estimates.start)
        for _ in range(_MOST_CONFIRMATIONS):
            choice = self._narrow_down()
            self.seed += 1
            is_hopeless = estimates.miss(choice, hope=4) > 0
            games = min(self._effort.games, 4 * self._few) if is_hopeless else self._effort.games
            effort = replace(self._effort, games=games, seed=self.seed)
            tallies = self._play("Confirming", [(choice, it) for it in estimates.cases], effort)
            measures = product(estimates.targets, tallies)
            met = all(target.holds(target.measured(it)[0]) for target, it in measures)
            if met or estimates.miss(self._best()):
                break
        return choice, tallies

    def variant(self, choice: Choice) -> Variant:
        """Raises if the pack can't take it, or can't then be played."""
        if choice not in self._variants:
            shapes = zip(self._estimates.shapes, choice, strict=True)
            values = [(shape.address, shape.text(own)) for shape, own in shapes]
            variant = self._varier.variant([*self._fixed, *values])
            for case in self._estimates.cases:
                replace(case.trial, variant=variant).setup(self._book)
            self._variants[choice] = variant
        return self._variants[choice]

    def _narrow_down(self) -> Choice:
        estimates, spent, on_target = self._estimates, 0, 0
        for _ in range(_MOST_ROUNDS):
            choice = self._best()
            if estimates.miss(choice):
                pairs = product(estimates.cases, estimates.targets)
                if not all(case.surrounds(it) for case, it in pairs) and self._probe(choice):
                    continue
                if not self._unsettled(choice):
                    choice = self._best(hope=2)
            else:
                choice = next(self._steps_back(choice), choice)
            cases = self._unsettled(choice)
            if not cases or max(spent / _BUDGET, on_target) >= max(
                self._effort.games, _LEAST_BUDGET
            ):
                break
            games = max(self._few, min(case.games_at(choice) for case in cases), spent // 3)
            games = min(games, max(self._few, self._effort.games // 3))
            self._try([(choice, case) for case in cases], games)
            spent += games
            on_target += 0 if estimates.miss(choice) else games
        return self._best()

    def _best(self, hope: float = 0) -> Choice:
        """What is right already stays as it is."""
        estimates = self._estimates
        if (
            not estimates.miss(estimates.start)
            and estimates.miss(estimates.start, inner=True) <= 0.5
        ):
            return estimates.start
        while not self._accepts(choice := estimates.best(hope)):
            pass
        return choice

    def _steps_back(self, choice: Choice) -> Iterator[Choice]:
        """Smaller changes that may meet the target too, whatever the curve expects."""
        estimates = self._estimates
        for field, (now, first) in enumerate(zip(choice, estimates.start, strict=True)):
            for dial, (number, start) in enumerate(zip(now, first, strict=True)):
                most = max(1, abs(number) // 10)
                back = moved(choice, field, dial, max(-most, min(most, start - number)))
                is_other = estimates.allows(back) and estimates.cases[0].is_far(back, choice)
                if is_other and self._is_hopeful(back) and self._accepts(back):
                    yield back

    def _is_hopeful(self, choice: Choice) -> bool:
        """It has had few games, and none that speak against it."""
        cases = self._estimates.cases
        is_new = any(case.games_at(choice) < 4 * self._few for case in cases)
        return (
            is_new
            and all(case.met_so_far(choice) for case in cases)
            and bool(self._unsettled(choice))
        )

    def _unsettled(self, choice: Choice) -> list[Case]:
        """Those in which more games could tell more about this choice."""

        def is_open(case: Case) -> bool:
            if case.games_at(choice) >= self._effort.games:
                return False
            for target in self._estimates.targets:
                low, high = case.likely(choice, target, 2.5)
                inside = target.low <= low and high <= target.high
                outside = high < target.low or target.high < low
                if not (inside or outside or (high - low) / 5 <= target.margin / SURE):
                    return True
            return not case.games_at(choice)

        return list(filter(is_open, self._estimates.cases))

    def _probe(self, centre: Choice) -> bool:
        """Tries each field higher and lower, farther each time. False once there is no farther."""
        reach = next(self._probes, None)
        if reach:
            pairs = product([centre, *self._away_from(centre, *reach)], self._estimates.cases)
            plays = {(case.features(it), case): (it, case) for it, case in reversed(list(pairs))}
            self._try(
                [(it, case) for it, case in plays.values() if not case.games_at(it)], self._few
            )
        return reach is not None

    def _away_from(self, centre: Choice, factor: float, least: int) -> Iterator[Choice]:
        for field, shape in enumerate(self._estimates.shapes):
            dials = range(len(shape.dials))
            groups = [list(dials)] if shape.is_amount else [[it] for it in dials]
            for group, up in product(groups, (True, False)):
                steps = [centre[field][it] * ((factor if up else 1 / factor) - 1) for it in group]
                steps[0] = max(least, abs(steps[0])) * (1 if up else -1)
                # Where that is out of bounds, it goes as far as it can.
                to_one = min(1, abs((centre[field][group[0]] - 1) / steps[0])) or 1
                for share in (1, to_one, 0.9, 0.8, 0.6, 0.4, 0.2, 0.1, 0.05, 0.02):
                    choice = centre
                    for dial, step in zip(group, steps, strict=True):
                        choice = moved(choice, field, dial, round(step * share))
                    if self._accepts(choice):
                        yield choice
                        break

    def _accepts(self, choice: Choice) -> bool:
        estimates = self._estimates
        if choice == estimates.start:
            return True
        if not estimates.allows(choice):
            return False
        try:
            self.variant(choice)
        except LuError:
            estimates.refused.add(choice)
            for at, own in enumerate(choice):
                if not self._accepts((*estimates.start[:at], own, *estimates.start[at + 1 :])):
                    estimates.refused.add((at, own))
            return False
        return True

    def _try(self, plays: Sequence[tuple[Choice, Case]], games: int) -> None:
        """The values of a round share their seeds, so luck hardly tilts the curve."""
        if plays:
            self._play("Trying", plays, replace(self._effort, games=games, skip=self._skip))
            self._skip += games

    def _play(
        self, doing: str, plays: Sequence[tuple[Choice, Case]], effort: Effort
    ) -> list[Tally]:
        trials: list[Trial] = [replace(case.trial, variant=self.variant(it)) for it, case in plays]
        variants = list(dict.fromkeys(trial.variant for trial in trials))
        values = [text for _, text in variants[0].values[len(self._fixed) :]]
        what = (
            f"{len(variants)} values" if variants[1:] else " and ".join(values).replace("\n", " ")
        )
        timed = any(isinstance(target, Minutes) for target in self._estimates.targets)
        tallies = []
        with progress.task(f"{doing} {what}"):
            played = play_batches(self._varier.pack, trials, effort, details=timed, outcomes=False)
            for at, (_, tally) in enumerate(played):
                choice, case = plays[at]
                case.add(choice, tally)
                self.games += tally.games
                tallies.append(tally)
        self._after_round()
        return tallies
