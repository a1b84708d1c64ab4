"""Parses one field's value, from the grammar rule that the model names for it."""

from collections.abc import Iterator
from functools import lru_cache

from lark import Token, Tree, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from lu_lang import limits
from lu_lang.names import bare_name
from lu_lang.syntax.grammar import value_parser
from lu_lang.syntax.mistakes import Mistake, Wanted, unexpected_token
from lu_lang.syntax.quotes import unquoted
from lu_lang.syntax.tokens import keywords, split_items, tokenise
from lu_lang.syntax.tree import Node

RESERVED = frozenset(
    "and blank boss darkness if is max min none not or per room turn with".split()  # noqa: SIM905
)
"""The words that can't be bare names. Other keywords can."""

_MOST_READINGS = 24
_MOST_SUSPECTS = 6


def parse_value(text: str, wanted: Wanted) -> list[Node | Mistake]:
    """The value, or each item of a list. The list `none` has no items."""
    try:
        tokens = tokenise(text)
        if tokens and tokens[-1].type == "COMMA":
            tokens.pop()
        if not tokens:
            return [Mistake(0, len(text), f"{wanted.what}, but there is none here.")]
        if wanted.many and len(tokens) == 1 and tokens[0].value.lower() == "none":
            return []
        items = split_items(tokens) if wanted.commas else [tokens]
    except Mistake as mistake:
        return [mistake]
    return [_parse_item(item, wanted) for item in items]


def _parse_item(tokens: list[Token], wanted: Wanted) -> Node | Mistake:
    if _bracket_depth(tokens) > limits.NESTING:
        return _too_deep(tokens)
    # A word is first read as a keyword. If that fails, those that could be names are tried so.
    pending: list[frozenset[int]] = [frozenset()]
    first_failure: tuple[int, list[Token]] | None = None
    for _ in range(_MOST_READINGS):
        as_names = pending.pop(0)
        fed: list[Token] = []
        doubtful: list[int] = []
        try:
            tree = _read(tokens, wanted.rule, as_names, fed, doubtful)
        except UnexpectedToken:
            first_failure = first_failure or (len(fed), fed)
            latest = max(as_names, default=-1)
            pending[:0] = [as_names | {at} for at in reversed(doubtful) if at > latest]
            if not pending:
                break
        else:
            try:
                return _node(tree, 0)
            except RecursionError:
                return _too_deep(tokens)
    assert first_failure
    return _explain(tokens, first_failure[1], wanted)


def _read(
    tokens: list[Token], rule: str, as_names: frozenset[int], fed: list[Token], doubtful: list[int]
) -> Tree[Token] | Token:
    parser = value_parser().parse_interactive(start=rule)
    state = parser.parser_state
    table = state.parse_conf.states
    for at, token in enumerate(tokens):
        if token.type == "NAME":
            word, possible = token.value.lower(), table[state.position]
            before_damage = at + 1 < len(tokens) and tokens[at + 1].value.lower() == "damage"
            name = "DAMAGE_TYPE" if before_damage and "DAMAGE_TYPE" in possible else "NAME"
            keyword = keywords().get(word)
            if keyword and word in RESERVED and rule != "code":
                token = token.update(keyword)
            elif keyword in possible and at not in as_names:
                token = token.update(keyword)
                if name in possible:
                    doubtful.append(at)
            elif name != "NAME":
                token = token.update(name)
        state.feed_token(token)
        fed.append(token)
    result: Tree[Token] | Token = parser.feed_eof(tokens[-1])
    return result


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
    return mistake_at(next((at for at in last_run if fed[at].lower() in keywords()), len(fed)))


def _reads_further(tokens: list[Token], at: int, guess: Mistake, rule: str, reached: int) -> bool:
    mended = [*tokens[:at], tokens[at].update(value=guess.replacements[0]), *tokens[at + 1 :]]
    fed: list[Token] = []
    try:
        _read(mended, rule, frozenset(), fed, [])
    except UnexpectedToken:
        return len(fed) > reached
    return True


def _accepted(fed: list[Token], rule: str) -> dict[str, str]:
    parser = value_parser().parse_interactive(start=rule)
    for token in fed:
        parser.feed_token(token)
    return _accepted_by(_Position(parser))


class _Position:
    """Parsers with the same stack of states accept the same tokens."""

    def __init__(self, parser: InteractiveParser) -> None:
        self.parser = parser
        self._stack = tuple(parser.parser_state.state_stack)

    def __hash__(self) -> int:
        return hash(self._stack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Position) and self._stack == other._stack


@lru_cache(maxsize=256)
def _accepted_by(position: _Position) -> dict[str, str]:
    texts = {t.name: t.pattern.value for t in value_parser().terminals if t.pattern.type == "str"}
    return {name: texts.get(name, "") for name in sorted(position.parser.accepts())}


def next_words(text: str, rule: str) -> list[str]:
    """The keywords that can follow some text, and NAME, STRING or NUMBER where those can."""
    fed: list[Token] = []
    try:
        tokens = tokenise(text)
        if tokens:
            _read(tokens, rule, frozenset(), fed, [])
    except Mistake:
        return []
    except UnexpectedToken:
        if len(fed) < len(tokens):
            return []
    return [
        word or name for name, word in _accepted(fed, rule).items() if word.isalpha() or not word
    ]


def _node(tree: Tree[Token] | Token, depth: int) -> Node:
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(tree, Token):
        text = unquoted(tree.value) if tree.type == "STRING" else bare_name(tree.value)
        rule = "NAME" if tree.type == "DAMAGE_TYPE" else tree.type
        return Node(rule, (), tree.start_pos or 0, tree.end_pos or 0, text)
    children = tuple(
        None if child is None else _node(child, depth + 1) for child in _children(tree)
    )
    start, end = getattr(tree.meta, "start_pos", 0), getattr(tree.meta, "end_pos", 0)
    return Node(str(tree.data), children, start, end)


def _children(tree: Tree[Token]) -> Iterator[Tree[Token] | Token | None]:
    for child in tree.children:
        yield None if isinstance(child, Tree) and child.data == "absent" else child


def _bracket_depth(tokens: list[Token]) -> int:
    depth = deepest = 0
    for token in tokens:
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        deepest = max(deepest, depth)
    return deepest


def _too_deep(tokens: list[Token]) -> Mistake:
    message = f"This has more than {limits.NESTING} parts inside each other, which is the limit."
    start, end = tokens[0].start_pos or 0, tokens[-1].end_pos or 0
    return Mistake(start, end, message, "Write it more simply.", "too-large")
