"""How a half-typed value can go on, read from the parser's own table."""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

from lark.parsers.lalr_analysis import Shift

from lu_lang.syntax.grammar import value_tables
from lu_lang.syntax.mistakes import Mistake, Wanted
from lu_lang.syntax.tokens import keywords, split_items, tokenise
from lu_lang.syntax.values import RESERVED

PROBE = "name_being_typed"
_END = "$END"
_BARE = ("NAME", "DAMAGE_TYPE")
_PROBES = {"STRING": f'"{PROBE}"'} | dict.fromkeys(_BARE, PROBE)
_SAMPLES = {"NUMBER": "1", "STRING": '"some"'} | dict.fromkeys(_BARE, "some")
_MOST_STEPS = 2_000

Stack = tuple[int, ...]


class Continuations(NamedTuple):
    words: list[str]
    """The keywords that can come next, each with those that must follow it."""
    sentences: list[str]
    """The item finished in each way that has a name next, with `PROBE` for that name."""


def continuations(text: str, wanted: Wanted) -> Continuations:
    """For the last item of `text`, which ends between two words."""
    try:
        tokens = tokenise(text)
        if wanted.commas and tokens:
            # A further word makes the last item one that holds something.
            tokens = split_items([*tokens, tokens[0].read_as("NAME")])[-1][:-1]
    except Mistake:
        return Continuations([], [])
    stacks = {(_table(wanted.rule).start_state,)}
    for token in tokens:
        stacks = {then for s in stacks for then in _readings(s, token.type, token.value, wanted)}
    item = text[tokens[0].start_pos :] if tokens else ""
    words = {word for stack in stacks for word in _next_words(stack, wanted.rule)}
    endings = {ending for stack in stacks for ending in _named_endings(stack, wanted.rule)}
    return Continuations(sorted(words), [f"{item} {ending}" for ending in sorted(endings)])


def _readings(stack: Stack, terminal: str, text: str, wanted: Wanted) -> list[Stack]:
    """A word is a keyword where it can be one, and otherwise a name."""
    choices = [(terminal,)] if terminal != "NAME" else [(keywords().get(text.lower(), ""),), _BARE]
    if text.lower() in RESERVED and text.lower() in keywords() and wanted.rule != "code":
        choices = choices[:1]
    for terminals in choices:
        if found := [then for t in terminals if (then := _after(stack, t, wanted.rule))]:
            return found
    return []


def _next_words(stack: Stack, rule: str) -> Iterator[str]:
    for terminal, then in _moves(stack, rule).items():
        if terminal not in keywords().values():
            continue
        words = [_spellings()[terminal]]
        while len(moves := _moves(then, rule)) == 1:
            [(terminal, then)] = moves.items()
            if terminal not in keywords().values():
                break
            words.append(_spellings()[terminal])
        yield " ".join(words)


def _named_endings(stack: Stack, rule: str) -> Iterator[str]:
    for terminal, probe in _PROBES.items():
        if not (named := _after(stack, terminal, rule)):
            continue
        # What the parser does with the following token settles what the name is.
        roles = _table(rule).states[named[-1]]
        endings: dict[Any, list[str]] = {}
        for following, then in _moves(named, rule).items():
            if roles[following] in endings and following != _END:
                continue
            if following == _END:
                endings[roles[following]] = []
            elif following in _spellings() and (rest := _shortest_ending(then, rule)) is not None:
                endings[roles[following]] = [_spellings()[following], *rest]
        yield from (" ".join([probe, *words]) for words in endings.values())


def _shortest_ending(stack: Stack, rule: str) -> tuple[str, ...] | None:
    """Tries first whatever leaves the least open."""
    pending: list[tuple[int, tuple[str, ...], Stack]] = [(0, (), stack)]
    seen = set()
    for _ in range(_MOST_STEPS):
        if not pending:
            break
        _, words, stack = heappop(pending)
        if _after(stack, _END, rule):
            return words
        for terminal, then in _moves(stack, rule).items():
            if terminal in _spellings() and (mark := (len(then), then[-2:])) not in seen:
                seen.add(mark)
                heappush(pending, (len(then) + len(words), (*words, _spellings()[terminal]), then))
    return None


@lru_cache(maxsize=8192)
def _moves(stack: Stack, rule: str) -> dict[str, Stack]:
    terminals = sorted(name for name in _table(rule).states[stack[-1]] if name.isupper())
    return {terminal: then for terminal in terminals if (then := _after(stack, terminal, rule))}


def _after(stack: Stack, terminal: str, rule: str) -> Stack | None:
    """The parser's stack once it has taken a token, or None if it can't take it."""
    table = _table(rule)
    while terminal in table.states[stack[-1]]:
        action, result = table.states[stack[-1]][terminal]
        if action is Shift:
            return (*stack, result)
        stack = stack[: len(stack) - len(result.expansion)]
        stack += (table.states[stack[-1]][result.origin.name][1],)
        if terminal == _END and stack[-1] == table.end_state:
            return stack
    return None


@cache
def _table(rule: str) -> Any:
    return value_tables().parser(rule, {}).parse_conf


@cache
def _spellings() -> dict[str, str]:
    return value_tables().spellings | _SAMPLES
