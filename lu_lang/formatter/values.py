"""The clean form of one value: the same words, in lower case and evenly spaced."""

from collections.abc import Iterator

from lu_lang.names import bare_name
from lu_lang.syntax.tokens import tokenise
from lu_lang.syntax.tree import Node

_UNBROKEN = ("code", "quotient")
"""The rules whose tokens have no space between them."""
_SIGNS = ("+", "-")
_CLINGS_TO_LAST = (",", ")", ":", ";", "..", "%")
_CLINGS_TO_NEXT = ("(", "..", "$", "£", "€")


def clean_value(text: str, items: list[Node]) -> str:
    """`items` are the trees that the text parsed to."""
    tokens = tokenise(text)
    if tokens[-1].value == ",":
        tokens.pop()
    nodes = [node for item in items for node in _walk(item)]
    operators = {
        child.start
        for node in nodes
        for child in node.children[1:]
        if child and child.rule in ("say_plus", "say_minus")
    }
    suffixes = {node.start for node in nodes if node.rule == "say_or_more"}
    functions = {
        child.start
        for node in nodes
        for child in node.children[:1]
        if child and node.rule == "extremum"
    }
    unbroken = {
        at for node in nodes if node.rule in _UNBROKEN for at in range(node.start + 1, node.end)
    }
    words: list[str] = []
    clings = True
    for token in tokens:
        word, start = token.value, token.start_pos
        is_suffix = word in _CLINGS_TO_LAST or (word in _SIGNS and start in suffixes)
        if not (clings or is_suffix or start in unbroken):
            words.append(" ")
        clean = straight_quotes(word) if token.type == "STRING" else bare_name(word)
        words.append(clean.replace("df", "dF") if token.type == "NOTATION" else clean)
        is_sign = word in _SIGNS and not is_suffix and start not in operators
        clings = is_sign or word in _CLINGS_TO_NEXT or start in functions
    return "".join(words)


def straight_quotes(quoted: str) -> str:
    return f'"{quoted[1:-1]}"'


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        if child:
            yield from _walk(child)
