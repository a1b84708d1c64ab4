"""The grammar's rules as Lark's parser reduces by them, each building its `Node` directly.

They follow the grammar's marks as Lark's own trees do (`?rule`, `_rule`, `[maybe]`), and keep
places at a third of the cost of a tree with `propagate_positions`.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from lark.grammar import Rule

from lu_lang import limits
from lu_lang.names import bare_name
from lu_lang.syntax.lexing import Token
from lu_lang.syntax.quotes import unquoted
from lu_lang.syntax.tree import Node

Builder = Callable[[list[Any]], Any]
_NOWHERE = -1
_new = tuple.__new__


class TooDeep(Exception):
    pass


class Production:
    """Stands in the parse table for a `Rule`, which is slow to load, hash and compare."""

    def __init__(self, rule: Rule) -> None:
        self.origin = SimpleNamespace(name=str(rule.origin.name))
        self.expansion = [str(symbol.name) for symbol in rule.expansion]
        self._name = str(rule.alias or rule.origin.name)
        self._inlines = rule.options.expand1 and not rule.alias
        symbols = iter(enumerate(rule.expansion))
        # The position of each part that is kept, or None for an optional part that is missing.
        self._kept: list[int | None] = []
        for missing in rule.options.empty_indices or [False] * len(rule.expansion):
            at, symbol = (None, None) if missing else next(symbols)
            if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
                self._kept.append(at)

    def builder(self) -> Builder:
        alone = self._kept == [0] and len(self.expansion) == 1 and self.expansion[0][0] != "_"
        if self._inlines and alone:
            return _only_leaf if self.expansion[0].isupper() else _only_child
        return self._build

    def _build(self, parts: list[Any]) -> Node:
        children: list[Node | None] = []
        depth = 0
        for at in self._kept:
            if at is None:
                children.append(None)
            elif type(part := parts[at]) is Token:
                children.append(_only_leaf([part]))
            else:
                rule, inner, _, _, _, below = part
                if below > depth:
                    depth = below
                if rule[0] == "_":
                    children += inner
                else:
                    children.append(None if rule == "absent" else part)
        start = end = _NOWHERE
        for part in parts:
            low, high = (part.start_pos, part.end_pos) if type(part) is Token else part[2:4]
            if high != _NOWHERE:
                start, end = (low if start == _NOWHERE else start), high
        if self._inlines and len(children) == 1 and (only := children[0]):
            return _new(Node, (*only[:2], start, end, *only[4:]))
        depth += self._name[0] != "_"
        if depth > limits.NESTING:
            raise TooDeep
        return _new(Node, (self._name, tuple(children), start, end, "", depth))


def _only_child(parts: list[Any]) -> Any:
    return parts[0]


def _only_leaf(parts: list[Token]) -> Node:
    token = parts[0]
    text = unquoted(token.value) if token.type == "STRING" else bare_name(token.value)
    rule = "NAME" if token.type == "DAMAGE_TYPE" else token.type
    return _new(Node, (rule, (), token.start_pos, token.end_pos, text, 0))
