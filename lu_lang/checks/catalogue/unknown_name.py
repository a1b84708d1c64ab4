from lu_lang.checks.check import Check

CHECK = Check(
    code="unknown-name",
    severity="error",
    summary="A name refers to nothing.",
    explanation=(
        "Every trait, die, slot and card must be declared somewhere in the pack, or in a pack "
        "that it extends. Letter case doesn't matter, but spacing does. If two words mean the "
        "same thing, list one under the other's `also:`."
    ),
    bad="""\
trait haunted

room "Crypt" {
  traits: ghostly
  exits: +1
}
""",
    mended="""\
trait haunted { also: ghostly }

room "Crypt" {
  traits: ghostly
  exits: +1
}
""",
)
