"""Parses one field's value, from the grammar rule that the model names for it."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from lark import UnexpectedToken
from lark.lexer import LexerThread
from lark.parsers.lalr_interactive_parser import InteractiveParser

from lu_lang import limits
from lu_lang.syntax.building import Builder, Production, TooDeep
from lu_lang.syntax.grammar import value_tables
from lu_lang.syntax.lexing import END, Token
from lu_lang.syntax.mistakes import Mistake, Wanted, unexpected_token
from lu_lang.syntax.tokens import filled_in, keywords, split_items, tokenise
from lu_lang.syntax.tree import Node

RESERVED = frozenset(
    "and blank boss darkness if is max min none not or per room turn with".split()  # noqa: SIM905
)
"""The words that can't be bare names. Other keywords can."""

_MOST_READINGS = 24
_MOST_SUSPECTS = 6


def parse_value(
    text: str, wanted: Wanted, arguments: Iterable[tuple[str, str]] = ()
) -> list[Node | Mistake]:
    """The value, or each item of a list. The list `none` has no items.

    Each of `arguments` is a word, and the text to read wherever that word stands.
    """
    try:
        tokens = filled_in(tokenise(text), dict(arguments)) if arguments else tokenise(text)
        if tokens and tokens[-1].type == "COMMA":
            tokens.pop()
        if not tokens:
            return [Mistake(0, len(text), f"{wanted.what}, but there is none here.")]
        if wanted.many and len(tokens) == 1 and tokens[0].value.lower() == "none":
            return []
        items = split_items(tokens) if wanted.commas else [tokens]
    except Mistake as mistake:
        return [mistake]
    parsed = [_parse_item(item, wanted) for item in items]
    # The same slip in every item of a list is one misunderstanding.
    slips = [(item.message, item.hint) for item in parsed if isinstance(item, Mistake)]
    return parsed[:1] if len(slips) == len(parsed) and len(set(slips)) == 1 else parsed


def _parse_item(tokens: list[Token], wanted: Wanted) -> Node | Mistake:
    if len(tokens) > limits.NESTING and _bracket_depth(tokens) > limits.NESTING:
        return _too_deep(tokens)
    # A word is first read as a keyword. If that fails, those that could be names are tried so.
    pending: list[frozenset[int]] = [frozenset()]
    first_try: list[Token] | None = None
    for _ in range(_MOST_READINGS):
        as_names = pending.pop(0)
        fed: list[Token] = []
        doubtful: list[int] = []
        try:
            return _read(tokens, wanted.rule, as_names, fed, doubtful)
        except TooDeep:
            return _too_deep(tokens)
        except UnexpectedToken:
            first_try = fed if first_try is None else first_try
            latest = max(as_names, default=-1)
            pending[:0] = [as_names | {at} for at in reversed(doubtful) if at > latest]
            if not pending:
                break
    apart = [part for token in tokens for part in _count_and_name(token)]
    if len(apart) > len(tokens) and isinstance(node := _parse_item(apart, wanted), Node):
        return node
    return _explain(tokens, first_try or [], wanted)


def _count_and_name(token: Token) -> list[Token]:
    """Where no dice can stand, `2df` is read as `2bone` is."""
    name = token.value.lstrip("0123456789")
    if token.type != "NOTATION" or not name.isalnum():
        return [token]
    cut = token.end_pos - len(name)
    count = Token("NUMBER", token.value.removesuffix(name), token.start_pos, cut)
    return [count, Token("NAME", name, cut, token.end_pos)]


def _read(
    tokens: list[Token], rule: str, as_names: frozenset[int], fed: list[Token], doubtful: list[int]
) -> Node:
    state = _start(rule)
    table, stack, words = state.parse_conf.states, state.state_stack, keywords()
    for at, token in enumerate(tokens):
        if token.type == "NAME":
            word, possible = token.value.lower(), table[stack[-1]]
            terminal, keyword = "NAME", words.get(word)
            if (
                "DAMAGE_TYPE" in possible
                and at + 1 < len(tokens)
                and tokens[at + 1].value.lower() == "damage"
            ):
                terminal = "DAMAGE_TYPE"
            if keyword and word in RESERVED and rule != "code":
                terminal = keyword
            elif keyword and keyword in possible and at not in as_names:
                doubtful += [at] * (terminal in possible)
                terminal = keyword
            token = token if terminal == "NAME" else token.read_as(terminal)
        state.feed_token(token)
        fed.append(token)
    node: Node = state.feed_token(END, is_end=True)
    return node


def _start(rule: str) -> Any:
    return value_tables().parser(rule, _builders())


@cache
def _builders() -> dict[Production, Builder]:
    return {production: production.builder() for production in value_tables().productions}


def _explain(tokens: list[Token], fed: list[Token], wanted: Wanted) -> Mistake:
    def mistake_at(at: int) -> Mistake:
        return unexpected_token(tokens, at, _accepted(fed[:at], wanted.rule), wanted)

    # A misspelt or misplaced keyword passes for a name, so the parser may have stopped late.
    names = [at for at, token in enumerate(fed) if token.type == "NAME"]
    for at in names[-_MOST_SUSPECTS:]:
        if tokens[at].value.lower() not in keywords():
            guess = mistake_at(at)
            if guess.replacements and _reads_further(tokens, at, guess, wanted.rule, len(fed)):
                guess.message = f"`{tokens[at].value}` isn't a word that fits here."
                return guess
    last_run = (at for at in names if all(token.type == "NAME" for token in fed[at:]))
    return mistake_at(
        next((at for at in last_run if fed[at].value.lower() in keywords()), len(fed))
    )


def _reads_further(tokens: list[Token], at: int, guess: Mistake, rule: str, reached: int) -> bool:
    mended = [*tokens[:at], tokens[at].read_as("NAME", guess.replacements[0]), *tokens[at + 1 :]]
    fed: list[Token] = []
    try:
        _read(mended, rule, frozenset(), fed, [])
    except (UnexpectedToken, TooDeep):
        return len(fed) > reached
    return True


def _accepted(fed: list[Token], rule: str) -> dict[str, str]:
    state = _start(rule)
    for token in fed:
        state.feed_token(token)
    return _accepted_at(rule, tuple(state.state_stack))


@lru_cache(maxsize=1024)
def _accepted_at(rule: str, stack: tuple[int, ...]) -> dict[str, str]:
    state = value_tables().parser(rule, {})
    state.state_stack, state.value_stack = list(stack), [None] * len(stack)
    parser = InteractiveParser(None, state, LexerThread(None, None))  # type: ignore[arg-type]
    texts = value_tables().spellings
    return {name: texts.get(name, "") for name in sorted(parser.accepts())}


def _bracket_depth(tokens: list[Token]) -> int:
    depth = deepest = 0
    for token in tokens:
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        deepest = max(deepest, depth)
    return deepest


def _too_deep(tokens: list[Token]) -> Mistake:
    message = f"This has more than {limits.NESTING} parts inside each other, which is the limit."
    start, end = tokens[0].start_pos, tokens[-1].end_pos
    return Mistake(start, end, message, "Write it more simply.", "too-large")
