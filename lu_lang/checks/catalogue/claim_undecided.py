from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted


def find(context: Context) -> Iterator[Finding]:
    if not context.pack.claims:
        return
    from lu_lang.checks.judged_claims import judgements

    hint = (
        "It may still be true. Fill in any field that is missing, or move the claim's number out "
        "of the range that is known. What hangs on cards' effects can be held with a scenario."
    )
    for claim, span, judgement in context.shared(judgements):
        if judgement.holds is None:
            message = f"The claim {quoted(claim.name)} is undecided. {judgement.truth}"
            yield Finding(message, span, (hint,))


_CLAIM = 'claim "Time to gear up" { that: "Rat King" never comes before turn 11 }\n'

CHECK = Check(
    code="claim-undecided",
    severity="warning",
    summary="The checker can't tell whether a claim is true.",
    explanation=(
        "A chance over a large deck is a bracket, and the claim's number may lie inside it. Or a "
        "card is unfinished, or has effects that exact odds don't follow."
    ),
    bad='boss "Rat King"\n' + _CLAIM,
    mended='boss "Rat King" { appears: d6 + turn > 16 }\n' + _CLAIM,
    find=find,
    on_request=True,
)
