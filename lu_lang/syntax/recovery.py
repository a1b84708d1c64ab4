"""Mends a file's tokens so that they always parse, with one message for each mistake."""

from collections.abc import Iterable

from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.source import Span
from lu_lang.syntax.characters import strange_character
from lu_lang.syntax.headers import HEADER
from lu_lang.syntax.lexing import Token
from lu_lang.syntax.quotes import QUOTES
from lu_lang.syntax.tree import Document


class Mender:
    def __init__(self, document: Document) -> None:
        self.damaged: set[int] = set()
        """The offsets of the headers whose declarations lost a line."""
        self._document = document
        self._tokens: list[Token] = []
        self._mended: list[Token] = []

    def mend(self, tokens: Iterable[Token]) -> list[Token]:
        for token in tokens:
            if token.type == "COMMENT":
                start = token.start_pos
                end = start + len(token.value.rstrip())
                self._document.comments.append(Span(self._document.source, start, end))
            else:
                self._tokens.append(token)
        self._types = [token.type for token in self._tokens] + ["END"] * 2
        at = 0
        while self._types[at] != "END":
            at = self._declaration(at)
        return self._mended

    def _declaration(self, at: int) -> int:
        """Takes one declaration, or one mistake between two, and gives the next position."""
        header, following = self._tokens[at], self._types[at + 1]
        if header.type == "FIELDS" and following == "OPEN" and "\n" not in header.value.rstrip():
            self._report(header, "A declaration has no colon.", 'Write it as `room "Name" {`.')
            header = header.read_as("HEADER", header.value.replace(":", " ", 1))
            if not HEADER.match(header.value):
                self._document.lost_text.append(header.value)
                return self._skip(at + 1)
        elif header.type != "HEADER":
            self._report_stray(header)
            return self._skip(at)
        self._mended.append(header)
        if following == "OPEN":
            self._mended.append(self._tokens[at + 1])
            return self._body(header, at + 2, opened=True)
        if following == "FIELDS" and self._types[at + 2] != "OPEN":
            if HEADER.match(header.value):
                hint = "Put `{` at the end of this line, and `}` after the last field."
                self._report(header, "The fields of a declaration go inside braces.", hint)
            self._mended.append(header.read_as("OPEN"))
            return self._body(header, at + 1, opened=False)
        return at + 1

    def _body(self, header: Token, at: int, opened: bool) -> int:
        types, tokens, mended = self._types, self._tokens, self._mended
        after_field = False
        closed_at = -1
        while (kind := types[at]) != "CLOSE":
            if (kind == "FIELDS" and types[at + 1] != "OPEN") or (kind == "BULLET" and after_field):
                mended.append(tokens[at])
                after_field = True
            elif kind == "END" or (types[at + 1] == "OPEN" and self._opens_declaration(at)):
                return self._unclosed(header, at, opened)
            elif kind == "FIELDS" or kind == "OPEN":
                at = self._inner_braces(header, at)
            else:
                if closed_at < at:
                    closed_at = self._next_brace(at)
                if types[closed_at] != "CLOSE" and HEADER.match(tokens[at].value):
                    return self._unclosed(header, at, opened)
                self._report_line(header, tokens[at])
                after_field = False
                while types[at + 1] == "BULLET":
                    at += 1
            at += 1
        mended.append(tokens[at])
        return at + 1

    def _opens_declaration(self, at: int) -> bool:
        return self._types[at] == "HEADER" and bool(HEADER.match(self._tokens[at].value))

    def _next_brace(self, at: int) -> int:
        while self._types[at] not in ("OPEN", "CLOSE", "END"):
            at += 1
        return at

    def _unclosed(self, header: Token, at: int, opened: bool) -> int:
        last = self._mended[-1]
        if opened:
            where = (
                (Label(self._span(last, True), "This is its last line."),)
                if last.type != "OPEN"
                else ()
            )
            hint = "Put `}` on a line of its own after the last field."
            self._report(header, "This declaration's `{` is never closed.", hint, where)
        self._mended.append(last.read_as("CLOSE"))
        return at

    def _inner_braces(self, header: Token, at: int) -> int:
        """Drops a `{`, the field that it spoils, and its own `}` if it has one."""
        at += self._types[at] == "FIELDS"
        hint = "Separate a list's items with commas, or put each on a line that starts with `- `."
        self._report(self._tokens[at], "Braces go only around a whole declaration.", hint)
        self._damage(header)
        while self._types[at + 1] == "OPEN":
            at += 1
        close = self._next_brace(at + 1)
        if self._types[close] == "CLOSE" and self._types[self._next_brace(close + 1)] == "CLOSE":
            return close
        return at

    def _report_line(self, header: Token, line: Token) -> None:
        self._damage(header)
        quotes = (sum(map(token.value.count, QUOTES)) for token in (self._mended[-1], line))
        if all(count % 2 for count in quotes):
            return  # The end of a text that runs over two lines, whose start is reported.
        if strange := strange_character(line.value):
            self._report(line, strange[1], strange[2])
        elif line.type == "BULLET":
            self._report(line, "This bullet has no field above it.", "Start with `effect:`, say.")
        else:
            hints = "A field needs a colon after its name, as in `copies: 2`. A value stays on "
            hints += "one line, or goes on in lines that start with `- `. A note starts with `#`."
            self._report(line, "This line isn't a field.", hints)

    def _report_stray(self, token: Token) -> None:
        if token.type == "CLOSE":
            self._report(token, "This `}` has nothing to close.", "Take it out.")
        elif token.type == "OPEN":
            hint = 'Put a kind and a name in front of it, as in `room "Name" {`.'
            self._report(token, "This `{` belongs to no declaration.", hint)
        else:
            hint = "Move it between a declaration's braces or, if it is a note, start it with `#`."
            self._report(token, "This line is outside every declaration.", hint)
            if self._mended and self._mended[-1].type == "CLOSE":
                self._damage(next(t for t in reversed(self._mended) if t.type == "HEADER"))

    def _skip(self, at: int) -> int:
        """Passes what belongs to no declaration, up to the next thing that could start one."""
        while self._types[at] not in ("HEADER", "END"):
            self._document.lost_declaration |= self._types[at] == "OPEN"
            self._document.lost_text.append(self._tokens[at].value)
            at += 1
        return at

    def _damage(self, header: Token) -> None:
        self.damaged.add(header.start_pos)

    def _span(self, token: Token, last_line: bool = False) -> Span:
        start = token.start_pos
        lines = token.value.rstrip().split("\n")
        if last_line:
            start += len(token.value.rstrip()) - len(lines[-1].lstrip())
        text = lines[-1].lstrip() if last_line else lines[0].rstrip()
        return Span(self._document.source, start, start + len(text))

    def _report(
        self, token: Token, message: str, hint: str, others: tuple[Label, ...] = ()
    ) -> None:
        diagnostic = Diagnostic("syntax-error", message, self._span(token), (hint,), others)
        self._document.diagnostics.append(diagnostic)
