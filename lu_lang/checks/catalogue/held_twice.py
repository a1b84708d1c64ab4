from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.english import quoted
from lu_lang.model.components import Holder


def find(context: Context) -> Iterator[Finding]:
    holders: dict[tuple[str, str], Holder] = {}
    for holder in context.pack.every(Holder):
        held = [("holds", f"`{holding.word}`") for holding in holder.holds]
        for field, what in [*held, *(("cards", quoted(name)) for name in holder.cards)]:
            first = holders.setdefault((holder.keyword, what), holder)
            if first is not holder:
                yield Finding(
                    f"Both {quoted(first.name)} and {quoted(holder.name)} hold {what}.",
                    context.places.of(holder, field),
                    ("Take it off one of them.",),
                    (Label(context.places.of(first, field), "The other one is here."),),
                )


CHECK = Check(
    code="held-twice",
    severity="error",
    summary="Two components, or two backs, hold the same card or kind of piece.",
    explanation="`lu print` and `lu cost` need to know which one the pieces go on.",
    bad="""\
component "Small Card" { holds: encounters, treasures }
component "Tall Card" { holds: encounters }
""",
    mended="""\
component "Small Card" { holds: treasures }
component "Tall Card" { holds: encounters }
""",
    find=find,
)
