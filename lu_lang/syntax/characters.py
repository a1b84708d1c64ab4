"""Names a character that can't be seen."""

import unicodedata

from lu_lang.source import CONTROL


def strange_character(text: str) -> tuple[int, str, str] | None:
    """The offset of the first invisible character, with a message and a hint."""
    for at, character in enumerate(text):
        if CONTROL.match(character) or not (character.isprintable() or character.isspace()):
            name = unicodedata.name(character, "control character").lower()
            message = f"There is an invisible character here ({name}, U+{ord(character):04X})."
            return at, message, "It probably came with pasted text. Type the line again."
    return None
