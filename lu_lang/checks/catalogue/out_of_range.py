from lu_lang.checks.check import Check

CHECK = Check(
    code="out-of-range",
    severity="error",
    summary="A range runs backwards, or a number is outside its scale.",
    explanation=(
        "A range starts with its smaller end. Darkness stays on the pack's scale, at most six "
        "exits of a tile draw another, and a count such as `copies` is never negative."
    ),
    bad="""\
treasure "Lantern" { darkness: 9..3 }
""",
    mended="""\
treasure "Lantern" { darkness: 3..9 }
""",
)
