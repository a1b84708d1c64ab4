from lu_lang.checks.check import Check

CHECK = Check(
    code="wrong-type",
    severity="error",
    summary="A formula or an effect has a part that makes no sense in its place.",
    explanation=(
        "A condition must be true or false, and an amount must be a number. An effect can only "
        "speak of what is known at its moment: there is no target before there is an attack."
    ),
    bad="""\
boss "Rat King" { appears: d6 + darkness }
""",
    mended="""\
boss "Rat King" { appears: d6 + darkness > 19 }
""",
)
