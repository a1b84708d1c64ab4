from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding


def find(context: Context) -> Iterator[Finding]:
    if context.thorough and context.whole:
        for misfit in context.outside.misfits():
            yield Finding(misfit.message, misfit.span, misfit.hints)


_EXAMPLE = """\
component "Micro" {{
  holds: treasures
  size: 1.25 x 1.75
}}
treasure "{}"
"""

CHECK = Check(
    code="text-too-long",
    severity="warning",
    summary="A card's text doesn't fit on the card.",
    explanation=(
        "`--thorough` sets each finished card in type, as `lu print` does. Shorten the text, "
        "split a word that is too wide, or name the card in a larger component's `cards`."
    ),
    bad=_EXAMPLE.format("Thequitemagnificentlyunbreakablewalkingstick"),
    mended=_EXAMPLE.format("Walking Stick"),
    find=find,
    on_request=True,
)
