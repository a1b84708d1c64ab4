from collections.abc import Iterator

from lu_lang.analysis.dice.check_odds import odds_table
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import LuError
from lu_lang.english import listed, quoted, ticked
from lu_lang.model import formulas as f
from lu_lang.model.dice_checks import DiceCheck, NumberedPool
from lu_lang.model.fields import phrases
from lu_lang.model.scenes import Challenge, Detail
from lu_lang.model.vocabulary import Die
from lu_lang.rules.dice_checks import DiceCheckRules, Side, check_of, sides_in


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    if pack.checks and context.sure_of(Die, "faces") and context.sure_of(NumberedPool, "die"):
        for check in pack.checks:
            faults = list(_against_its_dice(context, check))
            yield from faults or _never_rolled(context, check)
    if pack.challenges and context.sure_of(DiceCheck, "rolls", "against", "outcomes"):
        for challenge in pack.challenges:
            if context.sure(challenge, "check"):
                yield from _against_its_check(context, challenge)
    if context.sure_of(DiceCheck, "rolls", "against"):
        yield from _idle_details(context)


def _against_its_dice(context: Context, check: DiceCheck) -> Iterator[Finding]:
    for field in ("outcomes", "counts"):
        for at, line in enumerate(getattr(check, field)):
            for reading in phrases(line):
                if isinstance(reading, f.DiceLeft):
                    sides = sides_in(context.pack, reading.pool)
                    if lacking := _lacking(reading, sides):
                        message = f"No `{reading.pool}` die shows {lacking}."
                        yield Finding(
                            message, context.places.of(check, field, at), (_shows(sides),)
                        )
    for at, rule in enumerate(check.cancelling):
        one, other = (sides_in(context.pack, it) for it in (rule.canceller, rule.cancelled))
        if set(one).isdisjoint(other):
            message = f"`{rule.canceller}` and `{rule.cancelled}` dice have no face in common."
            hint = "To set one symbol against another, subtract the two totals in a formula."
            yield Finding(message, context.places.of(check, "cancelling", at), (hint,))


def _never_rolled(context: Context, check: DiceCheck) -> Iterator[Finding]:
    """Small pools are tried first: they nearly always show every outcome."""
    if not context.sure(check):
        return
    unseen = {band.outcome for band in check.outcomes}
    most = 10 if len(check.pools) <= 2 else 4  # Each kind of dice multiplies the work.
    try:
        rules = DiceCheckRules(context.pack, check.model_copy(update={"counts": ()}))
        if rules.starting_tracks:  # Another value of the track may bring any outcome.
            return
        for more in (1, most):
            sizes = {pool: range(start + more + 1) for pool, start in rules.start.items()}
            for odds in odds_table(rules, sizes):
                unseen -= {outcome for outcome, chance in odds.outcomes.items() if chance}
            if not unseen:
                return
    except LuError:
        return
    for at, band in enumerate(check.outcomes):
        if band.outcome in unseen:
            yield Finding(
                f"`{check.name}` never comes out as `{band.outcome}`, even with up to "
                f"{most} more dice of each kind.",
                context.places.of(check, "outcomes", at),
                (
                    "The first outcome that holds decides, so put the hardest to get first.",
                    "Its condition may also ask for more than the dice can show.",
                ),
                severity="warning",
            )


def _idle_details(context: Context) -> Iterator[Finding]:
    """A scene's details are at hand in all its challenges, so any check may roll their dice."""
    pack = context.pack
    rolled = {pool for check in pack.checks for pool in check.pools}
    for scene in pack.scenes if rolled else ():
        for at, name in enumerate(scene.details):
            adds = pack.named(Detail)[name].adds
            if (
                adds
                and rolled.isdisjoint(it.pool for it in adds)
                and context.sure(scene, "details")
            ):
                span = context.places.of(scene, "details", at)
                hint = f"The checks roll {listed(ticked(sorted(rolled)))}."
                yield Finding(f"No check rolls `{adds[0].pool}` dice.", span, (hint,))


def _lacking(reading: f.DiceLeft, sides: tuple[Side, ...]) -> str | None:
    wanted = reading.showing if isinstance(reading, f.DiceShowing) else reading
    if wanted is None:
        return None
    if symbol := getattr(wanted, "symbol", None):
        is_shown = any(isinstance(side, tuple) and symbol in side for side in sides)
        return None if is_shown else f"`{symbol}`"
    number = getattr(wanted, "number", None)
    if number is None:
        return None if any(isinstance(side, int) for side in sides) else "a number"
    return None if number in sides else str(number)


def _shows(sides: tuple[Side, ...]) -> str:
    symbols = sorted({symbol for side in sides if isinstance(side, tuple) for symbol in side})
    numbers = sorted({side for side in sides if isinstance(side, int)})
    if numbers[2:] and len(numbers) > numbers[-1] - numbers[0]:
        return f"Its faces show {listed([f'{numbers[0]} to {numbers[-1]}', *ticked(symbols)])}."
    return f"Its faces show {listed([*map(str, numbers), *ticked(symbols)])}."


def _against_its_check(context: Context, challenge: Challenge) -> Iterator[Finding]:
    pack, places = context.pack, context.places
    check = check_of(pack, challenge)
    if check is None:
        names = listed(ticked(f"check: {it.name}" for it in pack.checks), "or")
        hint = f"Add {names}." if names else "Declare a `check`, with its dice and its outcomes."
        message = f"Nothing says which check {quoted(challenge.name)} calls for."
        yield Finding(message, places.of(challenge), (hint,))
        return
    if not check.rolls or not check.outcomes:
        return
    details = pack.named(Detail)
    brought = [("adds", at, [it]) for at, it in enumerate(challenge.adds)]
    brought += [("details", at, list(details[it].adds)) for at, it in enumerate(challenge.details)]
    for field, at, handfuls in brought:
        if handfuls and not any(it.pool in check.pools for it in handfuls):
            message = f"The check `{check.name}` rolls no `{handfuls[0].pool}` dice."
            hint = f"It rolls {listed(ticked(check.pools))}."
            yield Finding(message, places.of(challenge, field, at), (hint,))
    outcomes = [band.outcome for band in check.outcomes]
    for at, result in enumerate(challenge.results):
        if stray := [name for name in result.outcomes if name not in outcomes]:
            message = f"The check `{check.name}` never comes out as `{stray[0]}`."
            hint = f"Its outcomes are {listed(ticked(outcomes))}."
            yield Finding(message, places.of(challenge, "results", at), (hint,))


_PACK = """\
pool luck {{ die: d6 }}
outcome hit
outcome miss
check gamble {{
  rolls: 2 luck
  outcomes:
    - hit if number of luck dice showing {} > 0
    - miss
}}
"""

CHECK = Check(
    code="mismatched-check",
    severity="error",
    summary="A check doesn't fit its dice, or a challenge doesn't fit its check.",
    explanation=(
        "A `check` can ask only about faces that its dice have. A `challenge` can add only dice "
        "that its check rolls, and have results only for that check's outcomes. An outcome that "
        "no roll gives, even with many more dice, is a warning."
    ),
    bad=_PACK.format(8),
    mended=_PACK.format(6),
    find=find,
)
