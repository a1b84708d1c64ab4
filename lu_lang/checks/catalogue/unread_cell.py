from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding

MARK = "not imported:"


def find(context: Context) -> Iterator[Finding]:
    for document in context.compilation.layers[-1]:
        for comment in document.comments:
            if comment.text.startswith(f"# {MARK}"):
                message = "This came from a spreadsheet, but `lu import` didn't understand it."
                hint = "Put a field in its place, or mend the sheet and import again."
                yield Finding(message, comment, (hint,))


CHECK = Check(
    code="unread-cell",
    severity="warning",
    summary="A spreadsheet's cell was kept as a comment, so it has no effect.",
    explanation=(
        "`lu import` keeps a cell that it doesn't understand as a comment. Until that is settled, "
        "the card plays without the value, which is unlikely to be what the sheet meant."
    ),
    bad='treasure "Old Coin" {\n  # not imported: Copies: a few\n}\n',
    mended='treasure "Old Coin" {\n  copies: 3\n}\n',
    find=find,
)
