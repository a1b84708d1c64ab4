from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.compile.scope import family, shown
from lu_lang.diagnostics import Label
from lu_lang.model.base import Declared
from lu_lang.names import unspaced


def find(context: Context) -> Iterator[Finding]:
    seen: dict[tuple[str, str], Declared] = {}
    for card in context.pack.every(Declared):
        first = seen.setdefault((family(card.keyword), unspaced(card.name)), card)
        if first is not card:
            one, other = (shown(each.keyword, each.name) for each in (card, first))
            yield Finding(
                f"{one} and {other} differ only in spacing.",
                context.places.of(card),
                ("If they are one thing, keep one and list the other spelling under `also:`.",),
                (Label(context.places.of(first), "The other one is here."),),
            )


CHECK = Check(
    code="similar-names",
    severity="warning",
    summary="Two names differ only in spacing.",
    explanation=(
        "They are probably one thing that was typed twice, and players won't tell them apart."
    ),
    bad="""\
armour "Top Hat"
armour "Tophat"
""",
    mended="""\
armour "Tophat" { also: "Top Hat" }
""",
    find=find,
)
