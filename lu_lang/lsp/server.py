"""Turns the editor's requests into calls, and their answers into the protocol's types."""

import gc
import logging
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.editing.aside import aside
from lu_lang.editing.completion import complete
from lu_lang.editing.findings import load_checks
from lu_lang.editing.hover import hover_at
from lu_lang.editing.mentions import definitions, mention_at
from lu_lang.editing.worker import Worker
from lu_lang.formatter import format_text
from lu_lang.lsp import outline, renaming
from lu_lang.lsp.protocol import ForgetfulProtocol
from lu_lang.lsp.publishing import Publisher, to_protocol
from lu_lang.lsp.session import Session, path_of
from lu_lang.source import Span

_FEW_WORDS = 6
_ITEM_KINDS = {
    "name": types.CompletionItemKind.Reference,
    "field": types.CompletionItemKind.Field,
    "kind": types.CompletionItemKind.Class,
    "word": types.CompletionItemKind.Keyword,
}


class Server(LanguageServer):
    session: Session
    publisher: Publisher

    @property
    def folders(self) -> list[Path]:
        uris = [*self.workspace.folders] or filter(None, [self.workspace.root_uri])
        return [path_of(uri) for uri in uris]

    def supports(self, capability: str) -> bool:
        with suppress(AttributeError):
            return bool(attrgetter(capability)(self.client_capabilities))
        return False


# Whole texts, for pygls counts lines by characters that the protocol doesn't take as line ends.
server = Server(
    "lu", version("lu_lang"), types.TextDocumentSyncKind.Full, protocol_cls=ForgetfulProtocol
)


def serve() -> None:
    """Speaks on standard input and output until the editor ends the session."""
    requests = _taken_input()
    checker = Worker()
    checker.warm_up(load_checks)
    server.session = Session()
    server.publisher = Publisher(
        server.session,
        checker,
        server.text_document_publish_diagnostics,
        lambda error: server.report_server_error(error, JsonRpcException),
    )
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    # A compilation is many objects and few cycles, so frequent collections would only cost time.
    gc.freeze()
    gc.set_threshold(300_000)
    try:
        # pygls closes its stream at the end, and standard output must outlive it.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            server.start_io(requests, output)
    finally:
        checker.stop()


def _taken_input() -> BinaryIO:
    """Moves standard input to a stream that only the server has.

    On Windows, loading NumPy looks at standard input, and hangs while a thread is reading that.
    """
    taken = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return open(taken, "rb")


@server.feature(types.INITIALIZED)
def initialized(ls: Server, _: types.InitializedParams) -> None:
    ls.session.codec = ls.workspace.position_codec
    if ls.supports("workspace.did_change_watched_files.dynamic_registration"):
        # A folder that is deleted or renamed is reported alone, without the files in it.
        coming_and_going = types.WatchKind.Create | types.WatchKind.Delete
        patterns = [{"globPattern": "**/*.lu"}, {"globPattern": "**", "kind": coming_and_going}]
        watchers = {"watchers": patterns}
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        ls.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def edited(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.session.edit(uri, ls.workspace.get_text_document(uri).source, params.text_document.version)
    ls.publisher.refresh(path_of(uri))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.close(params.text_document.uri)
    ls.publisher.refresh()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(ls: Server, _: object) -> None:
    ls.session.forget()
    ls.publisher.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    if not all(".git" in path_of(change.uri).parts for change in params.changes):
        saved(ls, params)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([" ", '"']))
def completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    cursor = ls.session.cursor(params.text_document.uri, params.position)
    start, end, suggestions = complete(cursor)
    span = Span(cursor.document.source, start, end)
    if params.context and params.context.trigger_character == " ":
        # After a mere space, a menu opens only where a name is the likely next thing.
        roles = Counter(suggestion.role for suggestion in suggestions)
        suggestions = suggestions if roles["name"] and roles["word"] <= _FEW_WORDS else []
    snippets = ls.supports("text_document.completion.completion_item.snippet_support")
    place = ls.session.range(span)
    return [
        types.CompletionItem(
            label=text.rstrip(": "),
            kind=_ITEM_KINDS[role],
            detail=detail or None,
            documentation=about or None,
            sort_text=f"{at:05}",
            filter_text=None if span.text[:1] == text[0] else text.strip('"'),
            text_edit=types.TextEdit(place, (snippets and snippet) or text),
            insert_text_format=types.InsertTextFormat.Snippet if snippets and snippet else None,
        )
        for at, (text, role, detail, about, snippet) in enumerate(suggestions)
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    found = hover_at(ls.session.cursor(params.text_document.uri, params.position))
    text = await aside(found.markdown) if found else ""
    if not (found and text):
        return None
    return types.Hover(
        types.MarkupContent(types.MarkupKind.Markdown, text), ls.session.range(found.span)
    )


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(ls: Server, params: types.DefinitionParams) -> list[types.Location]:
    cursor = ls.session.cursor(params.text_document.uri, params.position)
    mention = mention_at(cursor)
    spans = definitions(mention.key, cursor.compilation) if mention else []
    return [ls.session.location(span) for span in spans]


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(ls: Server, params: types.ReferenceParams) -> list[types.Location]:
    mention = mention_at(ls.session.cursor(params.text_document.uri, params.position))
    if mention is None:
        return []
    roots = renaming.packs_sharing(mention, ls.session, ls.folders)
    return [
        ls.session.location(other.span)
        for other in renaming.references(mention, ls.session, roots)
        if params.context.include_declaration or not other.declares
    ]


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(
    ls: Server, params: types.PrepareRenameParams
) -> types.PrepareRenamePlaceholder | None:
    cursor = ls.session.cursor(params.text_document.uri, params.position)
    mention = mention_at(cursor)
    if mention is None:
        return None
    with _refusing_kindly():
        renaming.refuse_if_fixed(mention, cursor.compilation)
    return types.PrepareRenamePlaceholder(ls.session.range(mention.span), mention.spelling)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    session = ls.session
    session.forget()
    mention = mention_at(session.cursor(params.text_document.uri, params.position))
    if mention is None:
        return None
    roots = renaming.packs_sharing(mention, session, ls.folders)
    with _refusing_kindly():
        text, spans = renaming.renaming(mention, params.new_name, session, roots)
    return _replacing(spans, text, session)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    session = ls.session
    source = session.document(params.text_document.uri).source
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    return [
        types.CodeAction(
            title=f"Change to {text}",
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[to_protocol(diagnostic, session)],
            is_preferred=len(diagnostic.replacements) == 1,
            edit=_replacing([diagnostic.span], text, session),
        )
        for diagnostic in ls.publisher.fixable(source)
        if diagnostic.span.line in lines
        for text in diagnostic.replacements
    ]


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    source = ls.session.document(params.text_document.uri).source
    try:
        tidy = format_text(source.text, source.path)
    except ContentError:
        return None
    whole = ls.session.range(Span(source, 0, len(source.text)))
    return [] if tidy == source.text else [types.TextEdit(whole, tidy)]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(ls: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return outline.of_document(ls.session.document(params.text_document.uri), ls.session)


@server.feature(types.WORKSPACE_SYMBOL)
def search(ls: Server, params: types.WorkspaceSymbolParams) -> list[types.WorkspaceSymbol]:
    return outline.matching(params.query, ls.session)


def _replacing(spans: list[Span], text: str, session: Session) -> types.WorkspaceEdit:
    edits: dict[str, list[types.TextEdit]] = {}
    for span in spans:
        edits.setdefault(span.source.path, []).append(types.TextEdit(session.range(span), text))
    return types.WorkspaceEdit({session.uri(file): found for file, found in edits.items()})


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """The editor shows a refusal's message, and the log needs no traceback for it."""
    return not record.exc_info or record.exc_info[0] is not JsonRpcException


@contextmanager
def _refusing_kindly() -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise JsonRpcException(error.message, types.LSPErrorCodes.RequestFailed) from None
