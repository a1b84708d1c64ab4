from lu_lang.checks.check import Check

CHECK = Check(
    code="syntax-error",
    severity="error",
    summary="A line can't be read.",
    explanation=(
        'A file holds declarations such as `room "Name" { ... }`, with one `field: value` on '
        "each line between the braces. The message says what was expected at the place it "
        "marks. A file that isn't saved as UTF-8 gets this code too."
    ),
    bad="""\
room "Wood Store" {
  exits: +1, +2
  copies: many
}
""",
    mended="""\
room "Wood Store" {
  exits: +1, +2
  copies: 4
}
""",
)
