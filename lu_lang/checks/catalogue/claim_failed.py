from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.compile.places import key_of
from lu_lang.english import quoted


def find(context: Context) -> Iterator[Finding]:
    if not context.pack.claims:
        return
    from lu_lang.checks.judged_claims import judgements

    for claim, span, judgement in context.shared(judgements):
        if judgement.holds is False:
            message = f"The claim {quoted(claim.name)} fails. {judgement.truth}"
            hint, key = "Change the cards or, if this is meant, the claim.", key_of(claim)
            if not context.is_own(claim):
                hint = f"It is a base pack's claim. If this is meant, write `remove {key}`."
            yield Finding(message, span, (hint,))


_EXAMPLE = """\
boss "Rat King" {{ appears: d6 + turn > {} }}
claim "Time to gear up" {{ that: "Rat King" never comes before turn 11 }}
"""

CHECK = Check(
    code="claim-failed",
    severity="error",
    summary="Something that a claim says isn't so.",
    explanation=(
        "A claim writes down an intention, so that a later change can't break it unnoticed. The "
        "message gives the true value, and `lu claims` gives it for every claim."
    ),
    bad=_EXAMPLE.format(14),
    mended=_EXAMPLE.format(16),
    find=find,
    on_request=True,
)
