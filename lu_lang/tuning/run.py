"""Reads what is asked, has the search made, and tells its result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import ceil

from lu_lang import limits
from lu_lang.bots.choice import parse_bot
from lu_lang.diagnostics import UsageError
from lu_lang.model.missions import Mission
from lu_lang.playtest.batches import Effort, Interrupted, workers_for
from lu_lang.playtest.tally import Tally
from lu_lang.questions.simulation import Party, trial_of
from lu_lang.questions.varying import Address, Values, Varier, change_text
from lu_lang.tuning import writing
from lu_lang.tuning.estimates import Case, Choice, Estimates
from lu_lang.tuning.results import Measurement, TunedField, Tuning
from lu_lang.tuning.search import SURE, Search
from lu_lang.tuning.shapes import Shape
from lu_lang.tuning.targets import (
    Minutes,
    Target,
    Wanted,
    Wins,
    minutes_of,
    targets_of,
    win_rate_of,
)
from lu_lang.workspace.loading import PackLike, loaded

_FEWEST_GAMES = 400
_EXPERT_GAMES, _EXPERT_WITHIN = 100, 10
"""Its games take far longer, so by default it is tuned more roughly."""


def tune(
    pack: PackLike,
    vary: str | Sequence[str] | Mapping[str, str | None],
    mission: str | Sequence[str] | None = None,
    parties: Sequence[Party] = (),
    policy: str = "best",
    settings: Values | None = None,
    *,
    wins: Wanted | None = None,
    minutes: Wanted | None = None,
    within: float | None = None,
    write: bool = False,
    bot: str = "sensible",
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_curve: Callable[[list[Measurement]], object] | None = None,
) -> Tuning:
    """The smallest change to the fields in `vary` that meets the target, in every mission given.

    A mapping gives values to start from, in which `[3]` picks a number to move. `games` confirm the
    result. `on_curve` is told the curve as it grows. After Ctrl-C, `Interrupted.done` is the curve.
    """
    is_slow = parse_bot(bot) == "expert"
    if within is None and is_slow and wins is not None:
        within = _EXPERT_WITHIN
    varier, targets = Varier(loaded(pack)), targets_of(wins, minutes, within)
    names: Sequence[str | None] = [mission] if isinstance(mission, str) else mission or [None]
    missions = list({it.name: it for it in map(varier.pack.mission, names)}.values())
    fixed = {
        varier.address(name, card): value
        for card, (name, value) in product(missions, (settings or {}).items())
    }
    trials = dict.fromkeys(
        trial_of(varier.pack, card.name, party, policy, settings, bot)
        for card, party in product(missions, parties or [None])
    )
    sizes = [len(trial.party) for trial in trials]
    sizes += [end for it in missions for end in (it.party_size.low, it.party_size.high)]
    shapes = _shapes(varier, vary, missions, range(min(sizes), max(sizes) + 1))
    if write:
        if settings:
            raise UsageError(
                "--write doesn't go with --set.", "Put those values in the pack first."
            )
        writing.own_root(varier.pack)
    usual = _EXPERT_GAMES if is_slow else _games_to_confirm(targets)
    effort = Effort(usual if games is None else games, seed, jobs, scheduler)
    if not 1 <= effort.games <= limits.TUNING_GAMES:
        raise UsageError(f"Tuning confirms on 1 to {limits.TUNING_GAMES:,} games, not {games:,}.")

    estimates = Estimates(list(trials), shapes, targets)

    def after_round() -> None:
        if on_curve:
            on_curve(_curve(estimates))

    search = Search(varier, estimates, list(fixed.items()), effort, after_round)
    search.variant(estimates.start)
    try:
        with workers_for(list(trials), effort):
            choice, tallies = search.run()
    except KeyboardInterrupt:
        raise Interrupted(_curve(estimates)) from None
    tuning = _result(estimates, search, choice, tallies)
    if write and tuning.met:
        written = writing.write_tuning(varier.pack, tuning, missions[0].name)
        return replace(tuning, written=written)
    return tuning


def _shapes(
    varier: Varier,
    vary: str | Sequence[str] | Mapping[str, str | None],
    missions: Sequence[Mission],
    sizes: range,
) -> list[Shape]:
    starts = (
        vary
        if isinstance(vary, Mapping)
        else dict.fromkeys([vary] if isinstance(vary, str) else vary)
    )
    if not starts:
        raise UsageError("Say what may change.", """For example: --vary 'health of "Rat King"'""")
    shapes = []
    for name, start in starts.items():
        address = varier.address(name, missions[0])
        if address.is_setting and missions[1:]:
            hint = f"Name the mission: --vary '{Address(address.owner, address.spec)}'"
            raise UsageError(f"Each mission has its own `{address}`.", hint)
        shapes.append(Shape(varier, address, None if start is None else str(start), sizes))
    if (count := sum(len(it.dials) for it in shapes)) > limits.TUNED_NUMBERS:
        message = (
            f"At most {limits.TUNED_NUMBERS} numbers are tuned at once, and these have {count}."
        )
        hint = """Vary fewer fields, or pick numbers: --vary 'health of "Rat"=[6] * heroes + 9'"""
        raise UsageError(message, hint)
    return shapes


def _games_to_confirm(targets: Sequence[Target]) -> int:
    """Enough that luck seldom takes a right value out of the target's band."""
    needed = [(0.5 * SURE / max(it.margin, 0.003)) ** 2 for it in targets if isinstance(it, Wins)]
    return max([_FEWEST_GAMES, *(100 * ceil(it / 100 - 0.5) for it in needed)])


def _result(estimates: Estimates, search: Search, choice: Choice, tallies: list[Tally]) -> Tuning:
    values = [(it, it.text(own)) for it, own in zip(estimates.shapes, choice, strict=True)]
    cases = list(zip(estimates.cases, tallies, strict=True))
    whole = _measurement(estimates, estimates.cases[0], choice, sum(tallies, Tally()))
    reason = _shortfall(estimates, cases)
    return Tuning(
        " and ".join(target.text for target in estimates.targets),
        reason is None,
        reason,
        values[0][1],
        [TunedField(str(shape.address), shape.was, text) for shape, text in values],
        whole.win_rate,
        whole.minutes,
        [_measurement(estimates, case, choice, tally) for case, tally in cases],
        search.seed,
        _curve(estimates),
        search.games,
        change_text((shape.address, text) for shape, text in values if text != shape.was),
    )


def _shortfall(estimates: Estimates, cases: Sequence[tuple[Case, Tally]]) -> str | None:
    missed = [
        (case, target, target.measured(tally))
        for (case, tally), target in product(cases, estimates.targets)
        if not target.holds(target.measured(tally)[0])
    ]
    if not missed:
        return None
    for case, target, (measure, _, _) in missed:
        if not case.surrounds(target):
            side = "below" if measure < target.low else "above"
            return f"Every value that was tried stays {side} it. Vary another field, or one more."
    if all(low <= target.high and target.low <= high for _, target, (_, low, high) in missed):
        return (
            "The nearest value is just outside it, maybe by luck. Widen it, or play more --games."
        )
    if len(cases) > 1 or len(estimates.targets) > 1:
        return "No value that was found meets all of it at once. Widen it, or vary one more field."
    return "One step is too large: it jumps over the target. Widen it, or vary one more field."


def _curve(estimates: Estimates) -> list[Measurement]:
    return [
        _measurement(estimates, case, *case.tried[features])
        for case in estimates.cases
        for features in sorted(case.tried)
    ]


def _measurement(estimates: Estimates, case: Case, choice: Choice, tally: Tally) -> Measurement:
    fields = [(str(it.address), it, own) for it, own in zip(estimates.shapes, choice, strict=True)]
    heroes = len(case.trial.party)
    return Measurement(
        case.trial.mission,
        case.trial.party,
        {name: shape.text(own) for name, shape, own in fields},
        {name: shape.features(own, heroes)[0] for name, shape, own in fields if shape.is_amount},
        win_rate_of(tally),
        minutes_of(tally) if any(isinstance(it, Minutes) for it in estimates.targets) else None,
        case.likely(choice, estimates.targets[0])[0],
    )
