from lu_lang.checks.check import Check

CHECK = Check(
    code="duplicate-field",
    severity="error",
    summary="A field is given twice.",
    explanation=(
        "Each field appears once. A field that takes several values lists them with commas, or "
        "on lines that start with `- `."
    ),
    bad="""\
room "Cellar" {
  exits: +1
  exits: +2
}
""",
    mended="""\
room "Cellar" {
  exits: +1, +2
}
""",
)
