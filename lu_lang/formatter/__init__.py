"""Writes a file in the one layout. `fragments` cleans what it says, and `layout` lays that out."""

from lu_lang import limits
from lu_lang.diagnostics import ContentError, Diagnostic, in_reading_order
from lu_lang.formatter.fragments import blocks_of
from lu_lang.formatter.layout import lay_out
from lu_lang.source import Source, Span
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Document


def format_text(text: str, path: str = "the text") -> str:
    """The same declarations and comments, as `lu fmt` writes them.

    Raises `ContentError`, which holds the diagnostics, if the text has a syntax error.
    """
    return format_document(parse_document(Source(path, text)))


def format_document(document: Document) -> str:
    """The same, for text that is parsed already."""
    source = document.source
    mistakes: list[Diagnostic] = []
    blocks = blocks_of(document, mistakes)
    lines = [] if mistakes else lay_out(blocks, document)
    if max(map(len, lines), default=0) > limits.LINE_CHARACTERS:
        message = (
            f"Spaced out, a line would pass the limit of {limits.LINE_CHARACTERS:,} characters."
        )
        at = source.text.index(max(source.lines, key=len))
        hint = "Write a long list one item to a bullet."
        mistakes.append(Diagnostic("too-large", message, Span(source, at, at + 1), (hint,)))
    if mistakes:
        message = f"{source.path} has mistakes, so it is left as it is."
        raise ContentError(message, diagnostics=in_reading_order(mistakes))
    return "".join(f"{line}\n" for line in lines)
