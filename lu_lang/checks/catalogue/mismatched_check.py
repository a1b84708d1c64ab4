from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import listed, quoted, ticked
from lu_lang.model import formulas as f
from lu_lang.model.dice_checks import DiceCheck, NumberedPool
from lu_lang.model.fields import phrases
from lu_lang.model.scenes import Challenge, Detail
from lu_lang.model.vocabulary import Die
from lu_lang.rules.dice_checks import Side, check_of, sides_in


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    if pack.checks and context.sure_of(Die, "faces") and context.sure_of(NumberedPool, "die"):
        for check in pack.checks:
            yield from _against_its_dice(context, check)
    if pack.challenges and context.sure_of(DiceCheck, "rolls", "against", "outcomes"):
        for challenge in pack.challenges:
            if context.sure(challenge, "check"):
                yield from _against_its_check(context, challenge)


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


def _lacking(reading: f.DiceLeft, sides: tuple[Side, ...]) -> str | None:
    wanted = reading.showing if isinstance(reading, f.DiceShowing) else reading
    if wanted is None:
        return None
    if symbol := getattr(wanted, "symbol", None):
        is_shown = any(isinstance(side, tuple) and symbol in side for side in sides)
        return None if is_shown else f"`{symbol}`"
    number = getattr(wanted, "number", None)
    return None if (number or 1) in sides else str(number or "a number")


def _shows(sides: tuple[Side, ...]) -> str:
    symbols = sorted({symbol for side in sides if isinstance(side, tuple) for symbol in side})
    return f"Its faces show {listed(ticked(symbols)) or f'1 to {len(sides)}'}."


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
        "that its check rolls, and have results only for that check's outcomes."
    ),
    bad=_PACK.format(8),
    mended=_PACK.format(6),
    find=find,
)
