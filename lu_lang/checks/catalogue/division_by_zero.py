from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.formula_trials import trials
from lu_lang.model.spelling import spell


def find(context: Context) -> Iterator[Finding]:
    for trial in context.shared(trials):
        if trial.suspect.is_divisor and (found := trial.outcomes.where(0, 0)):
            text = spell(trial.suspect.formula)
            yield Finding(
                f"This divides by `{text}`, which can be zero{found.when}.",
                trial.span(context),
                (f"Divide by `max(1, {text})`, or by another number.",),
            )


CHECK = Check(
    code="division-by-zero",
    severity="error",
    summary="A formula can divide by zero.",
    explanation=(
        "Each divisor is tried at every turn, Darkness and party size, except where a condition "
        "rules the division out. In play, dividing by zero gives 0."
    ),
    bad="""\
boss "Rat King" { health: 20 + 60 / (turn - 1) }
""",
    mended="""\
boss "Rat King" { health: 20 + 60 / max(1, turn - 1) }
""",
    find=find,
)
