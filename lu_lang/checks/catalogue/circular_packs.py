from lu_lang.checks.check import Check

CHECK = Check(
    code="circular-packs",
    severity="error",
    summary="Packs extend each other.",
    explanation="An expansion is laid over its base, so one of the two has to come first.",
    bad="""\
# file: base/pack.lu
pack "Base" { extends: "../more" }
# file: more/pack.lu
pack "More" { extends: "../base" }
""",
    mended="""\
# file: base/pack.lu
pack "Base"
# file: more/pack.lu
pack "More" { extends: "../base" }
""",
)
