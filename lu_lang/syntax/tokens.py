"""Cuts a value into tokens, and a list into its items."""

from functools import cache

from lu_lang import limits
from lu_lang.names import bare_name
from lu_lang.syntax import quotes
from lu_lang.syntax.grammar import value_tables
from lu_lang.syntax.lexing import STRAY, Token, scan
from lu_lang.syntax.mistakes import Mistake, unexpected_character

_DASHES = str.maketrans("−–—‑", "----")


@cache
def keywords() -> dict[str, str]:
    """The terminal that each word of the grammar stands for."""
    return {text: name for name, text in value_tables().spellings.items() if text.isalpha()}


def tokenise(text: str) -> list[Token]:
    """Words come as NAME, whether or not they could be keywords. Raises `Mistake`."""
    tokens = scan(value_tables().tokens, text if text.isascii() else text.translate(_DASHES))
    for token in tokens:
        if token.type == STRAY:
            raise unexpected_character(text, token.start_pos)
    for token in tokens:
        start, end = token.start_pos, token.end_pos
        if token.type == "STRING":
            token.value = text[start:end]
            if flaw := quotes.flaw(token.value):
                raise Mistake(start + flaw[0], start + flaw[1], flaw[2], flaw[3])
        elif token.type in ("NUMBER", "DICE", "NOTATION", "DECIMAL") and _is_huge(token.value):
            message = f"This number is larger than the limit of {limits.NUMBER:,}."
            raise Mistake(start, end, message, "Use a smaller one.", "out-of-range")
    return tokens


def filled_in(tokens: list[Token], texts: dict[str, str]) -> list[Token]:
    """With some words replaced. What replaces a word has that word's place."""
    filled = []
    for token in tokens:
        if token.type == "NAME" and (text := texts.get(bare_name(token.value))):
            *inside, last = tokenise(text)
            # Only a closing bracket reaches the end, as it would if the text stood here.
            filled += [Token(it.type, it.value, token.start_pos, token.start_pos) for it in inside]
            token = token.read_as(last.type, last.value)
        filled.append(token)
    return filled


def _is_huge(digits: str) -> bool:
    whole, _, decimals = digits.partition(".")
    return len(whole) > 15 or len(decimals) > 30


def split_items(tokens: list[Token]) -> list[list[Token]]:
    """Cuts at the commas outside brackets. Raises `Mistake` for an item that is empty."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        if token.type != "COMMA" or depth > 0:
            items[-1].append(token)
        elif items[-1]:
            items.append([])
        else:
            start = token.start_pos
            raise Mistake(start, start + 1, "There is nothing before this comma.", "Take it out.")
    return [item for item in items if item]
