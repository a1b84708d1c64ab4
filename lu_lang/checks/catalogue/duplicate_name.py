from lu_lang.checks.check import Check

CHECK = Check(
    code="duplicate-name",
    severity="error",
    summary="One name is declared twice.",
    explanation=(
        "A name means one thing, whatever its letter case. All items share their names, and so "
        "do traits, tags and damage types. To override a card of a pack that yours extends, put "
        "`replace` or `change` before it."
    ),
    bad="""\
die iron { faces: 4 dot, 1 star, 1 blank }
die iron { faces: 3 dot, 3 blank }
""",
    mended="""\
die iron { faces: 4 dot, 1 star, 1 blank }
die saw { faces: 3 dot, 3 blank }
""",
)
