from collections.abc import Iterator
from math import inf

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.formula_trials import trials
from lu_lang.model.spelling import spell


def find(context: Context) -> Iterator[Finding]:
    for trial in context.shared(trials):
        least = trial.suspect.at_least
        if least is not None and (found := trial.outcomes.where(-inf, least - 1)):
            text = spell(trial.suspect.formula)
            yield Finding(
                f"`{text}` can be as low as {found.lowest}{found.when}, but has to be "
                f"at least {least}.",
                trial.span(context),
                (f"Write `max({least}, {text})` to stop it at {least}.",),
            )
        most = trial.suspect.at_most
        if most is not None and (found := trial.outcomes.where(most + 1, inf)):
            text = spell(trial.suspect.formula)
            yield Finding(
                f"`{text}` can be as high as {found.highest:,}{found.when}, but a pool holds "
                f"at most {most} dice.",
                trial.span(context),
                (f"A game would stop there. Write `min({most}, {text})` to stop it at {most}.",),
            )


CHECK = Check(
    code="formula-out-of-range",
    severity="warning",
    summary="A formula can give a number that makes no sense for its field.",
    explanation=(
        "Each formula is tried at every turn, Darkness and party size. In play an amount stops "
        "at 0 and health at 1, but the card should say so. Formulas that depend on figures or "
        "counters aren't tried."
    ),
    bad="""\
creature "Rat"
boss "Rat King" { time modifier: after self appears: summon ((turn - 10) / 2) "Rat" }
""",
    mended="""\
creature "Rat"
boss "Rat King" { time modifier: after self appears: summon (max(0, (turn - 10) / 2)) "Rat" }
""",
    find=find,
)
