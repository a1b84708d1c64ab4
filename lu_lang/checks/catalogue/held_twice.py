from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.english import quoted
from lu_lang.model.components import Component


def find(context: Context) -> Iterator[Finding]:
    holders: dict[str, Component] = {}
    for component in context.pack.components:
        held = [("holds", f"`{holding.word}`") for holding in component.holds]
        for field, what in [*held, *(("cards", quoted(name)) for name in component.cards)]:
            first = holders.setdefault(what, component)
            if first is not component:
                yield Finding(
                    f"Both {quoted(first.name)} and {quoted(component.name)} hold {what}.",
                    context.places.of(component, field),
                    ("Take it off one of them.",),
                    (Label(context.places.of(first, field), "The other one is here."),),
                )


CHECK = Check(
    code="held-twice",
    severity="error",
    summary="Two components hold the same card or kind of piece.",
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
