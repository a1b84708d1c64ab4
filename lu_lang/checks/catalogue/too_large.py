from lu_lang import limits
from lu_lang.checks.check import Check

CHECK = Check(
    code="too-large",
    severity="error",
    summary="The content is past one of lu's limits.",
    explanation=(
        "The limits on file size, line length and nesting are far above what a game needs. They "
        "are there so that a broken or hostile pack is refused at once."
    ),
    bad='boss "Rat King" { health: ' + "1 + " * limits.NESTING + "1 }\n",
    mended="""\
boss "Rat King" { health: 101 }
""",
)
