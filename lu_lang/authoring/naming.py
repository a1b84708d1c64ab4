"""Names as a person types them into a command or a dialog."""

from lu_lang.compile.definitions import FIELD_NAME
from lu_lang.compile.layers import reserved_word
from lu_lang.compile.scope import Scope, family, is_quoted, shown
from lu_lang.diagnostics import UsageError
from lu_lang.english import a
from lu_lang.model.definitions import OwnField
from lu_lang.names import bare_name
from lu_lang.source import Source, Span
from lu_lang.syntax import quotes
from lu_lang.syntax.headers import HEADER


def new_name(kind: str, typed: str) -> str:
    """Raises `UsageError` unless a declaration of this kind can have the name."""
    typed = typed.strip()
    header = HEADER.fullmatch(f"kind {typed}")
    is_one_token = bool(header and header["name"] == typed)
    has_quotes = is_one_token and typed[0] in quotes.QUOTES
    if is_quoted(kind):
        name = quotes.unquoted(typed) if has_quotes else typed
        if not name.strip() or "\n" in name or quotes.flaw(name.replace("\\", "")):
            raise UsageError("A name is one line of text.")
        if kind == OwnField.keyword and not FIELD_NAME.fullmatch(name):
            raise UsageError("The name of a field is made of words, such as `set number`.")
        return name
    if not is_one_token or has_quotes:
        raise UsageError(f"The name of {a(kind)} is one word, such as `left_hand`.")
    if mistake := reserved_word(bare_name(typed), Span(Source("", ""), 0, 0)):
        raise UsageError(mistake.message, *mistake.hints)
    return bare_name(typed)


def refuse_if_taken(kind: str, name: str, scope: Scope) -> None:
    for other in scope.kinds_of(name):
        if family(other) == family(kind):
            raise UsageError(f"There is already {a(other)} called {shown(kind, name)}.")
