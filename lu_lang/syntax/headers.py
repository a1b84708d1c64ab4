"""Reads the line that opens a declaration: `replace room "Sump"`."""

import re

from lu_lang.diagnostics import Diagnostic
from lu_lang.english import quoted
from lu_lang.names import bare_name, words_of
from lu_lang.source import Span
from lu_lang.syntax import quotes
from lu_lang.syntax.characters import strange_character
from lu_lang.syntax.tree import VERBS, Declaration, Document

_WORD = r"[^\W\d](?:\w|[\u0300-\u036f])*+"
_LEAD = rf"(?:(?P<verb>(?i:{'|'.join(VERBS)}))\s+)?(?P<kind>{_WORD})\s*"
HEADER = re.compile(rf"{_LEAD}(?P<name>{_WORD}|{quotes.QUOTED})?(?=\s*,?\s*$)")
_ANY_NAME = re.compile(rf"{_LEAD}(?P<name>.*\S)?")
_FIRST_QUOTED = re.compile(quotes.QUOTED)


def read_header(text: str, start: int, document: Document) -> Declaration | None:
    """A faulty header still gives a declaration where its kind and name can be guessed."""
    clean = HEADER.match(text)
    match = clean or _ANY_NAME.match(text)
    if match is None:
        _report_stray_text(text, start, document)
        return None
    verb, kind, written = match.groups()
    kind_start, name_start = start + match.start("kind"), start + match.start("name")
    end = name_start + len(written) if written else kind_start + len(kind)
    verb, kind = verb and verb.lower(), kind.lower()
    is_quoted = bool(written) and written[0] in quotes.QUOTES
    header = Span(document.source, start, end)
    declaration = Declaration(verb, kind, None, is_quoted, header, kind_start, name_start, [], end)
    if not clean:
        declaration.name = _guess_name(written)
        declaration.damaged = True
        document.diagnostics.append(_name_mistake(declaration, written))
        document.lost_text.append(text)
    elif declaration.quoted:
        declaration.name = quotes.unquoted(written)
        if flaw := quotes.flaw(written, is_name=True):
            span = declaration.name_span.part(flaw[0], flaw[1])
            document.diagnostics.append(Diagnostic("syntax-error", flaw[2], span, (flaw[3],)))
    elif written:
        declaration.name = bare_name(written)
    return declaration


def _guess_name(written: str) -> str:
    first = _FIRST_QUOTED.match(written)
    return quotes.unquoted(first[0]) if first else written.strip(quotes.QUOTES + "'‘’:= ")


def _name_mistake(declaration: Declaration, written: str) -> Diagnostic:
    span = declaration.name_span
    first = _FIRST_QUOTED.match(written)
    if first:
        rest = written[first.end() :].lstrip()
        span = span.part(len(written) - len(rest), len(written))
        message = "After the name, only `{` can follow."
        hint = 'Fields go inside braces. A quote inside a name is written `\\"`.'
    elif declaration.quoted:
        message, hint = quotes.UNCLOSED, quotes.UNCLOSED_HINT
    elif strange := strange_character(written):
        span = span.part(strange[0], strange[0] + 1)
        message, hint = strange[1:]
    else:
        message = "A name is either one word, or text in double quotes."
        name = declaration.name or ""
        joined = "_".join(words_of(name))
        hint = f"For a card, write {quoted(name)}. For a trait, a die or a slot, write `{joined}`."
    return Diagnostic("syntax-error", message, span, (hint,))


def _report_stray_text(text: str, start: int, document: Document) -> None:
    span = Span(document.source, start, start + len(text.rstrip()))
    message = "A declaration starts with its kind, such as `room` or `trait`."
    hint = "If this line is a note, put `#` in front of it."
    if (strange := strange_character(text)) and strange[0] == 0:
        span, (message, hint) = span.part(0, 1), strange[1:]
    document.diagnostics.append(Diagnostic("syntax-error", message, span, (hint,)))
    document.lost_text.append(text)
