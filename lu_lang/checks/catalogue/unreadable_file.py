from lu_lang.checks.check import Check

CHECK = Check(
    code="unreadable-file",
    severity="error",
    summary="A file of the pack can't be opened, or is a link that leads out of it.",
    explanation=(
        "A pack reads nothing outside its own folder and the packs that it extends. To share "
        "cards, put them in a pack of their own and name it under `extends`."
    ),
    bad="""\
# file: mine/pack.lu
pack "Mine"
# link: mine/dice.lu -> ../common/dice.lu
# file: common/dice.lu
die bone { faces: 3 dot, 3 blank }
""",
    mended="""\
# file: mine/pack.lu
pack "Mine" { extends: "../common" }
# file: common/pack.lu
pack "Common"
# file: common/dice.lu
die bone { faces: 3 dot, 3 blank }
""",
)
