from lu_lang.checks.check import Check

CHECK = Check(
    code="unknown-field",
    severity="error",
    summary="A declaration has a field that its kind doesn't take.",
    explanation=(
        "No field is ever skipped in silence, because a misspelt one would change the game "
        "without a word."
    ),
    bad="""\
room "Cellar" {
  exits: +1
  oneway: yes
}
""",
    mended="""\
room "Cellar" {
  exits: +1
  one way: yes
}
""",
)
