"""Cuts a value into tokens, and a list into its items."""

from functools import cache

from lark import Token, UnexpectedCharacters
from lark.lexer import BasicLexer, LexerThread

from lu_lang import limits
from lu_lang.syntax import quotes
from lu_lang.syntax.grammar import value_tables
from lu_lang.syntax.mistakes import Mistake, unexpected_character

_DASHES = str.maketrans("−–—‑", "----")


@cache
def keywords() -> dict[str, str]:
    """The terminal that each word of the grammar stands for."""
    return {text: name for name, text in value_tables().spellings().items() if text.isalpha()}


@cache
def _lexer() -> BasicLexer:
    """Without the keywords, which are settled by their place in the sentence."""
    return value_tables().lexer(leaving_out=set(keywords().values()))


def tokenise(text: str) -> list[Token]:
    """Words come as NAME, whether or not they could be keywords. Raises `Mistake`."""
    try:
        lexer = LexerThread.from_text(_lexer(), text if text.isascii() else text.translate(_DASHES))
        tokens: list[Token] = list(lexer.lex(None))
    except UnexpectedCharacters as error:
        raise unexpected_character(text, error.pos_in_stream or 0) from None
    for token in tokens:
        start, end = token.start_pos or 0, token.end_pos or 0
        if token.type == "STRING":
            token.value = text[start:end]
            if flaw := quotes.flaw(token.value):
                raise Mistake(start + flaw[0], start + flaw[1], flaw[2], flaw[3])
        elif token.type in ("NUMBER", "DICE", "DECIMAL") and end - start > 15:
            message = f"This number is larger than the limit of {limits.NUMBER:,}."
            raise Mistake(start, end, message, "Use a smaller one.", "out-of-range")
    return tokens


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
            start = token.start_pos or 0
            raise Mistake(start, start + 1, "There is nothing before this comma.", "Take it out.")
    return [item for item in items if item]
