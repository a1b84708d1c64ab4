"""Words a value that doesn't parse, from what the parser could have taken instead."""

from collections.abc import Sequence
from typing import NamedTuple

from lu_lang.english import did_you_mean, listed, ticked
from lu_lang.names import NearNames
from lu_lang.syntax import quotes
from lu_lang.syntax.characters import strange_character
from lu_lang.syntax.grammar import value_tables
from lu_lang.syntax.lexing import Token
from lu_lang.syntax.recipes import clause_at, nearest_recipe
from lu_lang.syntax.slips import SENTENCES, familiar_slip


class Mistake(Exception):
    """Offsets count from the start of the value."""

    def __init__(
        self,
        start: int,
        end: int,
        message: str,
        hint: str = "",
        code: str = "syntax-error",
        replacements: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.start, self.end, self.message, self.hint = start, end, message, hint
        self.code, self.replacements = code, tuple(replacements)


class Wanted(NamedTuple):
    """What a value should be, in the designer's words."""

    rule: str
    what: str
    """A whole clause: "`copies` takes a whole number"."""
    example: str
    many: bool = False
    commas: bool = False
    """It is a list whose items are separated by commas."""


_CHARACTER_HINTS = {
    "'‘’": 'Names go in double quotes: "Like This".',
    "…": "A range has two dots: `3..9`.",
    ".": "A range has two dots, `3..9`, and a value needs no full stop.",
    "≥≤≠": "Write `>=`, `<=` or `!=`.",
    "×÷": "Write `*` to multiply and `/` to divide.",
    "&|!": "Write `and`, `or` and `not`.",
    "[]": "A list needs only commas, and a formula uses round brackets.",
}
_CLASSES = {
    "NUMBER": "a number",
    "STRING": "a name in double quotes",
    "NAME": "a name",
    "DICE": "dice such as `d6`",
    "$END": "the end of the line",
}
_MOST_WORDS_TO_LIST = 9
_EVENTS = ("attacks", "hits", "misses", "takes damage", "heals", "falls", "activates", "appears")
_STEPS = ("deal", "heal", "give", "raise", "add", "resist", "summon")
_SAY_WHAT_TO_DO = f"Say what to do, starting with a word such as {listed(ticked(_STEPS), 'or')}."


def unexpected_character(text: str, at: int) -> Mistake:
    character = text[at]
    if character in quotes.QUOTES:
        return Mistake(at, len(text), quotes.UNCLOSED, quotes.UNCLOSED_HINT)
    if strange := strange_character(character):
        return Mistake(at, at + 1, strange[1], strange[2])
    hint = next((hint for group, hint in _CHARACTER_HINTS.items() if character in group), "")
    return Mistake(at, at + 1, f"`{character}` has no meaning here.", hint)


def unexpected_token(
    tokens: list[Token], at: int, accepted: dict[str, str], wanted: Wanted
) -> Mistake:
    """`accepted` gives the text of each terminal that could have come at position `at`."""
    example = f"For example: `{wanted.example}`."
    if special := _slip_with_a_place(tokens, at, accepted, wanted):
        return special
    if slip := familiar_slip(tokens, at, wanted.rule):
        return Mistake(slip[0], slip[1], slip[2].message, slip[2].hint)
    token = tokens[min(at, len(tokens) - 1)]
    start, end = token.start_pos, token.end_pos
    words = [text for text in accepted.values() if text.isalpha()]
    # A misspelt keyword can pass for a name, so that the parser stops only at the next word.
    is_word = at < len(tokens) and token.type == "NAME"
    near = NearNames(words).to(token.value, misspelt_only=True) if is_word else []
    hint = "".join(did_you_mean(ticked(near)))
    # A real word of the language is no misspelling.
    if wanted.rule in SENTENCES and (not near or _is_keyword(token.value)):
        near, hint = [], _what_can_be_said(clause_at(tokens, at), accepted)
    if at == 0:
        message = f"{wanted.what}, but this starts with `{token.value}`."
        if len(tokens) == 1:
            message = f"{wanted.what}, but this is `{token.value}`."
        return Mistake(start, end, message, hint or example, replacements=near)
    if at == len(tokens):
        message = f"Something is missing after `{token.value}`."
    else:
        message = f"`{token.value}` can't come after `{tokens[at - 1].value}`."
    if wanted.commas and "$END" in accepted and not hint and wanted.rule != "formula":
        hint = "To start another item, put a comma before it."
    return Mistake(start, end, message, hint or _options(accepted) or example, replacements=near)


def _what_can_be_said(clause: list[str], accepted: dict[str, str]) -> str:
    recipe = nearest_recipe(clause)
    starts_unknown = bool(clause) and clause[0].isalpha() and clause[0].islower()
    starts_unknown = starts_unknown and not _is_keyword(clause[0])
    # An unknown verb passes for a label, and a figure for the start of `... cannot move`.
    lacks_verb = starts_unknown or "CANNOT" in accepted
    options = _SAY_WHAT_TO_DO if lacks_verb and "HITS" not in accepted else _options(accepted)
    # Nobody who writes `add an extra die` is after a sum, or an exit's sign.
    if recipe and "PLUS" in accepted and "DAMAGE" not in accepted:
        return recipe.hint
    return f"{recipe.hint} {options}".strip() if recipe else options


def _is_keyword(word: str) -> bool:
    return word.lower() in value_tables().spellings.values()


def _options(accepted: dict[str, str]) -> str:
    words = sorted(text for name, text in accepted.items() if name not in _CLASSES and text)
    classes = [text for name, text in _CLASSES.items() if name in accepted]
    if "COLON" in accepted and "IF" in accepted:
        return "After the event comes a colon, and then what happens."
    if "HITS" in accepted:
        return f"Say what happens: {listed(ticked(_EVENTS), 'or', most=len(_EVENTS))}."
    if "DEAL" in accepted:
        return _SAY_WHAT_TO_DO
    if "NUMBER" in accepted and "LPAR" in accepted:
        return "A number or a formula should come next."
    if "SELF" in accepted and "NUMBER" not in accepted and "DEAL" not in accepted:
        return "Say who it is about: `self`, `the target`, `heroes`, `enemies within 2`..."
    if "PLUS" in accepted and "STAR" in accepted and "DAMAGE" not in accepted:
        return "Between two parts of a formula comes a sign such as `+`, `*` or `>`."
    if "DAMAGE" in accepted and "PLUS" in accepted:
        return "After the amount comes the word `damage`, as in `deal 2 damage to the target`."
    if len(words) > _MOST_WORDS_TO_LIST:
        return ""
    return f"What can come next is {listed([*ticked(words), *classes], 'or')}."


def _slip_with_a_place(
    tokens: list[Token], at: int, accepted: dict[str, str], wanted: Wanted
) -> Mistake | None:
    """Slips whose place or cure depends on the words."""
    first, last = tokens[0].start_pos, tokens[-1].end_pos
    token = tokens[at] if at < len(tokens) else None
    here = (token.start_pos, token.end_pos) if token else (last - 1, last)
    texts = [token.value.lower() for token in tokens]
    if wanted.rule not in ("effect", "steps") and ":" in texts[at:] and "COLON" not in accepted:
        colon = tokens[texts.index(":", at)]
        if tokens[texts.index(":", at) - 1].type == "NAME":
            hint = "Put each field on a line of its own."
            return Mistake(here[0], colon.end_pos, "This looks like another field.", hint)
    if token is None:
        if "RPAR" in accepted and texts.count("(") > texts.count(")"):
            return Mistake(first, last, "A bracket here is never closed.", "Add a `)`.")
        return None
    if token.type == "DECIMAL":
        return Mistake(*here, "Numbers are whole.", "Round it. In a formula, `/` rounds down.")
    if token.type == "RPAR" and texts.count(")") > texts.count("("):
        return Mistake(*here, "This `)` has nothing to close.", "Take it out, or add a `(`.")
    numbers = [token.value for token in tokens if token.type == "NUMBER"]
    if wanted.rule == "range" and len(numbers) == 2 and at:
        right = "..".join(numbers)
        hint = f"Write `{right}`."
        return Mistake(first, last, "A range is written with two dots.", hint, replacements=[right])
    only_words = all(other.type in ("NAME", "NUMBER") for other in tokens[at:])
    if (
        wanted.rule in ("quoted", "stack")
        and token.type == "NAME"
        and "STRING" in accepted
        and only_words
    ):
        right = '"' + " ".join(token.value for token in tokens[at:]) + '"'
        message = "This needs double quotes around it."
        return Mistake(here[0], last, message, f"Write {right}.", replacements=[right])
    if token.type == "STRING" and texts[max(0, at - 3) : at] == ["number", "of", "other"]:
        hint = f"Count them all, and take one off: `number of {token.value} - 1`."
        return Mistake(*here, "`other` goes with a group such as `allies`, not a name.", hint)
    if token.type == "STRING" and "NAME" in accepted and "STRING" not in accepted:
        hint = "Only cards have quoted names. Traits, dice and slots have bare ones."
        return Mistake(*here, "This name shouldn't have quotes.", hint)
    return None
