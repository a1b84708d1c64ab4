"""The codes that only `lu import` and `lu print` report, for `lu explain`.

An example's `# run:` line is the command that goes with its files.
"""

from lu_lang.checks.check import Check

_DICE = "# file: dice.lu\ndie bone { faces: 3 pip, 3 blank }\n"
_WEAPONS = "# file: weapons.csv\nName,Attack Dice\nCudgel,3\n"
_ROOMS = "# file: rooms.csv\nName,Exits\nCellar,+1\n"
_ROOMS_WITH_DOORS = _ROOMS.replace("Exits", "Doors")
_DEEP_ROOMS = _ROOMS.replace("+1", "Deep")
_OLD_FILE = "# file: rooms.csv, saved as windows-1252\nName,Exits\nCafé,+1\n"
_POTIONS = "Name,Uses\nTonic,2\n"
_MICRO_CARDS = """\
# file: cards.lu
component "Micro" {
  holds: treasures
  size: 1.25 x 1.75
}
"""
_SHUFFLING = """\
# file: cards.lu
track alarm
treasure "Coin" {
  darkness: 1..3
  effect: after a fight ends: shuffle COUNT "Coin" into the treasure deck
}
# run: lu print -p cards.lu -o out
"""

COMMAND_CODES = (
    Check(
        code="not-printed",
        severity="warning",
        summary="`lu print` has no place for something that a card says.",
        explanation=(
            "Nothing is left off without a word: a cell that was imported as a comment, or a kind "
            "that has no printed piece, such as a challenge. A field of the pack's own is printed."
        ),
        bad='# file: cards.lu\ncard "Mill" {\n  # not imported: Cost: 2\n}\n'
        "# run: lu print -p cards.lu -o out\n",
        mended='# file: cards.lu\nfield "cost" { type: number }\ncard "Mill" { cost: 2 }\n'
        "# run: lu print -p cards.lu -o out\n",
    ),
    Check(
        code="assumed-die",
        severity="warning",
        summary="`lu import` had to guess which die a column counts.",
        explanation=(
            'Under a heading with "dice" in it, a bare 3 is three dice. With no die named, they '
            "are the pack's only die, or the one that most such cards roll."
        ),
        bad=f"{_DICE}{_WEAPONS}"
        '# run: lu import weapons.csv -p dice.lu --column "Attack Dice=attack"\n',
        mended=f"{_DICE}{_WEAPONS}"
        '# run: lu import weapons.csv -p dice.lu --column "Attack Dice=attack: {} bone"\n',
    ),
    Check(
        code="guessed-encoding",
        severity="warning",
        summary="`lu import` read a file that isn't Unicode as Western Windows text.",
        explanation=(
            "Such a file doesn't say which alphabet it is in, so accented letters may be wrong. "
            "Save it as CSV UTF-8, or name its encoding."
        ),
        bad=f"{_OLD_FILE}# run: lu import rooms.csv\n",
        mended=f"{_OLD_FILE}# run: lu import rooms.csv --encoding windows-1252\n",
    ),
    Check(
        code="skipped-sheet",
        severity="warning",
        summary="`lu import` left out a whole sheet.",
        explanation=(
            "Nothing says what kind of card the sheet holds, or no column has the cards' names. "
            "Name it for its kind or, if it holds no cards, pick the others with `--sheet`."
        ),
        bad=f"{_ROOMS}# file: sheet2.csv\n{_POTIONS}# run: lu import rooms.csv sheet2.csv\n",
        mended=f"{_ROOMS}# file: potions.csv\n{_POTIONS}# run: lu import rooms.csv potions.csv\n",
    ),
    Check(
        code="title-row",
        severity="note",
        summary="`lu import` kept a row above the headings as a comment.",
        explanation=(
            "A title does no harm. A row with more than two cells may be a card that was sorted "
            "above the headings, so that is a warning. The note also marks a trait or a slot that "
            "has only a name, among fuller rows: it is imported, but may be a heading."
        ),
        bad=_ROOMS.replace("Name", "My rooms\nName") + "# run: lu import rooms.csv\n",
        mended=f"{_ROOMS}# run: lu import rooms.csv\n",
    ),
    Check(
        code="unknown-column",
        severity="warning",
        summary="`lu import` met a heading that isn't a field.",
        explanation=(
            "The column's cells are kept as comments, so they have no effect. Rename the heading, "
            "or say what the column holds with `--column`: a field, `comments` or `skip`."
        ),
        bad=f"{_ROOMS_WITH_DOORS}# run: lu import rooms.csv\n",
        mended=f"{_ROOMS_WITH_DOORS}# run: lu import rooms.csv --column Doors=exits\n",
    ),
    Check(
        code="unused-meaning",
        severity="warning",
        summary="A `--meaning` of `lu import` changed no cell.",
        explanation=(
            "A meaning replaces whole words, in cells that aren't understood as they are. One that "
            "matches none is misspelt, or no longer needed."
        ),
        bad=f"{_DEEP_ROOMS}# run: lu import rooms.csv --meaning Deep=+2 --meaning High=-2\n",
        mended=f"{_DEEP_ROOMS}# run: lu import rooms.csv --meaning Deep=+2\n",
    ),
    Check(
        code="unprintable",
        severity="error",
        summary="`lu print` can't fit a piece's text, or the font lacks one of its letters.",
        explanation=(
            "Text is shrunk as far as stays legible, and is never cut off. Shorten it, split a "
            "word that is too wide, or name the card in a larger component's `cards`."
        ),
        bad=f'{_MICRO_CARDS}treasure "Thequitemagnificentlyunbreakablewalkingstick"\n'
        "# run: lu print -p cards.lu -o out\n",
        mended=f'{_MICRO_CARDS}treasure "Walking Stick"\n# run: lu print -p cards.lu -o out\n',
    ),
    Check(
        code="uncounted-spares",
        severity="warning",
        summary="`lu print` can't tell how many spares an effect needs.",
        explanation=(
            "A count that hangs on the Darkness, the turn, the heroes or dice is taken at its "
            "greatest. One that hangs on anything else has no greatest, unless `min` gives it one."
        ),
        bad=_SHUFFLING.replace("COUNT", "(alarm)"),
        mended=_SHUFFLING.replace("COUNT", "(min(alarm, 3))"),
    ),
)
