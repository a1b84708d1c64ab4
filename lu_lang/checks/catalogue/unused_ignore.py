from lu_lang.checks.check import Check

CHECK = Check(
    code="unused-ignore",
    severity="warning",
    summary="An ignore comment silences nothing.",
    explanation=(
        "`# lu-ignore CODE: the reason` silences one code for the declaration, field or bullet "
        "on its line or, if it stands alone, on the next. Once the finding is gone, the comment "
        "would only hide a new one."
    ),
    bad="""\
# lu-ignore stranding-room: a deliberate trap
room "Oubliette" { exits: none }
""",
    mended="""\
# lu-ignore stranding-room: a deliberate trap
room "Oubliette" {
  exits: none
  one way: yes
}
""",
)
