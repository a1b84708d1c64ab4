"""Comments that silence one code in one place: `# lu-ignore darkness-gap: the reason`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lu_lang.checks.check import Context
from lu_lang.checks.registry import all_checks, unknown_code_hints
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from lu_lang.syntax.tree import Document

UNUSED_IGNORE = "unused-ignore"
_IGNORE = re.compile(r"#\s*lu[-–]ignore\b:?\s*(?P<code>[\w–-]*)", re.IGNORECASE)
_BLANKS_AND_COMMENTS = re.compile(r"(?:\s++|#[^\n]*+)*+")


@dataclass
class Ignore:
    code: str
    comment: Span
    scope: range
    used: bool = False


class Ignores:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._all = [i for document in context.compilation.documents for i in _ignores(document)]
        self._by_line: dict[tuple[Source, int], list[Ignore]] = defaultdict(list)
        for ignore in self._all:
            source, scope = ignore.comment.source, ignore.scope
            for line in range(source.position(scope.start)[0], source.position(scope.stop)[0] + 1):
                self._by_line[source, line].append(ignore)

    def silences(self, diagnostic: Diagnostic) -> bool:
        if not self._all:
            return False
        for ignore in self._by_line.get((diagnostic.span.source, diagnostic.span.line), ()):
            if ignore.code == diagnostic.code and diagnostic.span.start in ignore.scope:
                ignore.used = True
                return True
        return False

    def unused(self) -> Iterator[Diagnostic]:
        """Those of the pack itself: its bases are checked on their own."""
        own = {document.source for document in self._context.compilation.layers[-1]}
        for ignore in self._all:
            if not ignore.used and ignore.comment.source in own and (why := self._why(ignore)):
                yield Diagnostic(UNUSED_IGNORE, why[0], ignore.comment, why[1:], severity="warning")

    def _why(self, ignore: Ignore) -> tuple[str, ...]:
        check = all_checks().get(ignore.code)
        if not ignore.code:
            return "This comment names no code.", "Write `# lu-ignore CODE: the reason`."
        if check is None:
            return f"There is no check called `{ignore.code}`.", *unknown_code_hints(ignore.code)
        if check.find is None:
            return f"`{ignore.code}` can't be ignored.", "Mend the mistake, and take this out."
        if not self._context.whole or (check.on_request and not self._context.thorough):
            return ()
        return f"There is no `{ignore.code}` here to ignore.", "Take the comment out."


def is_ignore(comment: str) -> bool:
    return bool(_IGNORE.match(comment))


def _ignores(document: Document) -> Iterator[Ignore]:
    text, at = document.source.text, -1
    starts: list[int] = []
    for comment in document.comments:
        if match := _IGNORE.match(comment.text):
            starts = starts or [declaration.header.start for declaration in document.declarations]
            # It applies to its own line or, if it stands alone, to the next that has content.
            if at < comment.start:
                blanks = _BLANKS_AND_COMMENTS.match(text, text.rfind("\n", 0, comment.start) + 1)
                at = blanks.end() if blanks else at
            code = match["code"].lower().replace("–", "-")
            yield Ignore(code, comment, _scope(at, document, starts))


def _scope(at: int, document: Document, starts: list[int]) -> range:
    """The declaration, field or bullet that starts at an offset."""
    text = document.source.text
    line_end = end if (end := text.find("\n", at)) >= 0 else len(text)
    if index := bisect_right(starts, at):
        declaration = document.declarations[index - 1]
        if at == declaration.header.start or text[at : at + 1] in ("{", "}"):
            return range(declaration.header.start, declaration.end)
        for field in declaration.fields:
            if field.start == at:
                return range(at, field.end)
    return range(at, line_end)
