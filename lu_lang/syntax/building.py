"""Callbacks with which Lark's parser builds `Node`s directly.

They follow the grammar's marks as Lark's own trees do (`?rule`, `_rule`, `[maybe]`), and keep
places at a third of the cost of a tree with `propagate_positions`.
"""

from collections.abc import Callable
from typing import Any

from lark import Token
from lark.grammar import Rule

from lu_lang import limits
from lu_lang.names import bare_name
from lu_lang.syntax.quotes import unquoted
from lu_lang.syntax.tree import Node

END = Token("$END", "")
NO_LEXER: Any = None
"""Tokens are fed to the parsers one by one."""
_NOWHERE = -1
_new = tuple.__new__


class TooDeep(Exception):
    pass


class Builders(dict[Any, Callable[[Any], Any]]):
    """A rule's callback is made when the rule is first used."""

    def __bool__(self) -> bool:
        return True

    def __missing__(self, rule: Rule) -> Callable[[list[Any]], Any]:
        builder = self[rule] = self.builder(rule)
        return builder

    def builder(self, rule: Rule) -> Callable[[list[Any]], Any]:
        return _builder(rule)


def leaf(token: Token) -> Node:
    text = unquoted(token.value) if token.type == "STRING" else bare_name(token.value)
    rule = "NAME" if token.type == "DAMAGE_TYPE" else token.type
    return _new(Node, (rule, (), token.start_pos, token.end_pos, text, 0))


def _builder(rule: Rule) -> Callable[[list[Any]], Any]:
    name = str(rule.alias or rule.origin.name)
    inlines = rule.options.expand1 and not rule.alias
    symbols = iter(enumerate(rule.expansion))
    # The position of each part that is kept, or None for an optional part that is missing.
    kept: list[int | None] = []
    for missing in rule.options.empty_indices or [False] * len(rule.expansion):
        at, symbol = (None, None) if missing else next(symbols)
        if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            kept.append(at)
    if inlines and kept == [0] and len(rule.expansion) == 1 and rule.expansion[0].name[0] != "_":
        return _only_leaf if rule.expansion[0].is_term else _only_child

    def build(parts: list[Any]) -> Node:
        children: list[Node | None] = []
        depth = 0
        for at in kept:
            part = None if at is None else parts[at]
            if part is None or isinstance(part, Token):
                children.append(None if part is None else leaf(part))
                continue
            depth = max(depth, part.depth)
            if part.rule[0] == "_":
                children += part.children
            else:
                children.append(None if part.rule == "absent" else part)
        start = end = _NOWHERE
        for part in parts:
            low, high = part[2:4] if type(part) is Node else (part.start_pos, part.end_pos)
            if high != _NOWHERE:
                start, end = (low if start == _NOWHERE else start), high
        if inlines and len(children) == 1 and (only := children[0]):
            return _new(Node, (*only[:2], start, end, *only[4:]))
        depth += name[0] != "_"
        if depth > limits.NESTING:
            raise TooDeep
        return _new(Node, (name, tuple(children), start, end, "", depth))

    return build


def _only_child(parts: list[Any]) -> Any:
    return parts[0]


def _only_leaf(parts: list[Any]) -> Node:
    return leaf(parts[0])
