from lu_lang.checks.check import Check

CHECK = Check(
    code="missing-field",
    severity="error",
    summary="A declaration means nothing without a field that it lacks.",
    explanation=(
        "Most missing fields only make a card `unfinished`. A few, such as a die's faces, are "
        "the whole of the declaration."
    ),
    bad="""\
die bone
""",
    mended="""\
die bone { faces: 2 dot, 1 star, 3 blank }
""",
)
